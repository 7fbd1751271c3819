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
add_library(outflank_bench_program STATIC program.c)
target_include_directories(outflank_bench_program PUBLIC .)
target_link_libraries(outflank_bench_program PUBLIC outflank_cli_frame outflank_internal)

add_subdirectory(micro)
add_subdirectory(perft)
add_subdirectory(replay)
add_subdirectory(simulate)
add_subdirectory(stops)
