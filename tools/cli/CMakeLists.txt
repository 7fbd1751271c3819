# system/ is the process: its streams, signals and exit status. frame/, above it, is what the
# commands share. Every other source here, or in a folder below, is a command's.
file(GLOB frame_sources CONFIGURE_DEPENDS frame/*.c system/*.c)
file(GLOB host_sources system/hosts/*.c)
add_library(outflank_cli_frame STATIC ${frame_sources} system/hosts/$<IF:$<BOOL:${WIN32}>,windows,posix>.c)
target_include_directories(outflank_cli_frame PUBLIC . ${PROJECT_SOURCE_DIR}/solver)
target_link_libraries(outflank_cli_frame PUBLIC outflank PkgConfig::JANSSON CSV::CSV Threads::Threads m)

# `solve` is a library, since outflank-mpi runs it too.
file(GLOB solve_sources CONFIGURE_DEPENDS solve/*.c against/*.c)
add_library(outflank_cli_solve STATIC ${solve_sources})
target_link_libraries(outflank_cli_solve PUBLIC outflank_cli_frame)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM command_sources ${frame_sources} ${host_sources} ${solve_sources})
add_executable(outflank_cli ${command_sources})
target_link_libraries(outflank_cli PRIVATE outflank_cli_solve)
add_dependencies(outflank_cli outflank-train) # which it runs for three of its commands
set_target_properties(outflank_cli PROPERTIES OUTPUT_NAME outflank)
if(WIN32)
  enable_language(RC)
  add_library(outflank_manifest OBJECT system/hosts/windows.rc)
  target_sources(outflank_cli PRIVATE $<TARGET_OBJECTS:outflank_manifest>)
endif()

# Compiles a file of the project into the program, as the terminated `const unsigned char NAME[]`.
function(outflank_embed name file)
  set(path ${PROJECT_SOURCE_DIR}/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${hex}")
  file(CONFIGURE OUTPUT ${name}.c CONTENT "const unsigned char ${name}[] = {\n${bytes}0};\n")
  target_sources(outflank_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

outflank_embed(builtin_perft_suite positions/perft.tsv)
foreach(range 1-19 20-39 40-59 60-79)
  string(MAKE_C_IDENTIFIER ffo-${range} name)
  outflank_embed(${name} positions/ffo-${range}.obf)
endforeach()
outflank_embed(scored positions/scored.obf)
outflank_embed(bench_page_style tools/cli/bench/page.css)

include(analyze/page.cmake)
outflank_embed_analysis_page(outflank_cli)
