# outflank-replay runs the real planner on simulated ranks, with the jobs that a checkpoint recorded.
add_executable(outflank-replay archive.c main.c ranks.c)
target_link_libraries(outflank-replay PRIVATE outflank_bench_program outflank_internal)
