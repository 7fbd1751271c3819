# Each fuzz_NAME.c is one libFuzzer target. Other builds only compile them, for the linters.
file(GLOB targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)
add_library(outflank_fuzz_support STATIC streams.c)
target_include_directories(outflank_fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(outflank_fuzz_support PUBLIC outflank_commands outflank_test_support)
if(NOT OUTFLANK_FUZZ)
  target_sources(outflank_fuzz_support PRIVATE ${targets})
  return()
endif()

# Coverage of the search would slow it, and say nothing about the input.
foreach(isa avx2 avx512 neon)
  if(TARGET outflank_${isa})
    target_compile_options(outflank_${isa} PRIVATE -fno-sanitize=fuzzer-no-link)
  endif()
endforeach()
set_source_files_properties(
  ${PROJECT_SOURCE_DIR}/solver/order/weights.c ${PROJECT_SOURCE_DIR}/solver/board/reference.c
  DIRECTORY ${PROJECT_SOURCE_DIR}/solver PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)

# Clang takes minutes to sanitize these, which the `sanitize` step covers.
target_compile_options(outflank_portable PRIVATE -fno-sanitize=all)
set_source_files_properties(${PROJECT_SOURCE_DIR}/solver/perft/walk.c DIRECTORY
                            ${PROJECT_SOURCE_DIR}/solver PROPERTIES COMPILE_OPTIONS
                            "-fno-sanitize=all;-O0")

add_custom_target(fuzzers)
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE outflank_fuzz_support)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
target_link_options(fuzz_protocols PRIVATE LINKER:--wrap=outflank_reader_open_path)
