add_library(outflank_bench_program STATIC program.c)
target_include_directories(outflank_bench_program PUBLIC .)
target_link_libraries(outflank_bench_program PUBLIC outflank_cli_frame outflank_internal)

add_subdirectory(micro)
add_subdirectory(perft)
add_subdirectory(replay)
add_subdirectory(simulate)
add_subdirectory(stops)
