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
target_link_libraries(outflank_cli PRIVATE outflank_cli_solve outflank_bench)
add_dependencies(outflank_cli outflank-train) # which it runs for three of its commands
set_target_properties(outflank_cli PROPERTIES OUTPUT_NAME outflank)
if(WIN32)
  enable_language(RC)
  add_library(outflank_manifest OBJECT system/hosts/windows.rc)
  target_sources(outflank_cli PRIVATE $<TARGET_OBJECTS:outflank_manifest>)
endif()

include(embed.cmake)
outflank_embed(outflank_cli builtin_perft_suite positions/perft.tsv)

set(report report.html review.css dom.js words.js board.js review.js report.js)
list(TRANSFORM report PREPEND tools/browser/page/)
outflank_embed_page(outflank_cli analysis_page ${report})
