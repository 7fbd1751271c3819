# The benchmark behind `outflank bench`, which is in every build of the command.
file(GLOB sources CONFIGURE_DEPENDS run/*.c report/*.c)
add_library(outflank_bench STATIC ${sources})
target_include_directories(outflank_bench PUBLIC .)
target_link_libraries(outflank_bench PUBLIC outflank_cli_frame PRIVATE Iconv::Iconv)

foreach(suite ffo-1-19 ffo-20-39 ffo-40-59 ffo-60-79 scored)
  string(MAKE_C_IDENTIFIER ${suite} name)
  outflank_embed(outflank_bench ${name} positions/${suite}.obf)
endforeach()

set(page page.html page.css dom.js charts.js machine.js page.js)
list(TRANSFORM page PREPEND bench/report/page/)
outflank_embed_page(outflank_bench bench_page ${page})

file(GLOB results CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} results/*.json)
foreach(file IN LISTS results)
  outflank_read(${file} document)
  string(APPEND documents "${comma}${document}")
  set(comma ",")
endforeach()
outflank_embed_text(outflank_bench shipped_results "[${documents}]")

# The contributors' measuring programs look inside OpenMP and hwloc.
if(NOT OUTFLANK_OPENMP OR NOT OUTFLANK_HWLOC)
  return()
endif()
add_subdirectory(micro)
add_subdirectory(simulate)

# The real planner on simulated ranks, with the jobs that a checkpoint recorded.
add_executable(outflank-replay replay/archive.c replay/main.c replay/ranks.c)
target_link_libraries(outflank-replay PRIVATE outflank_cli_frame outflank_internal)

add_executable(outflank-stop-times stops/main.c)
target_link_libraries(outflank-stop-times PRIVATE outflank_cli_frame outflank_internal)

# Times the library beside a plain AVX2 loop.
if(TARGET outflank_avx2)
  add_library(outflank_plain_perft OBJECT perft/plain_loop.c)
  target_link_libraries(outflank_plain_perft PRIVATE outflank_internal outflank_avx2_flags)
  add_executable(outflank-perft-speeds perft/speeds.c $<TARGET_OBJECTS:outflank_plain_perft>)
  target_link_libraries(outflank-perft-speeds PRIVATE outflank outflank_internal)
endif()
