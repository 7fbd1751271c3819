add_executable(outflank-stop-times main.c)
target_link_libraries(outflank-stop-times PRIVATE outflank_bench_program)
