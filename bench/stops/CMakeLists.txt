add_executable(outflank-stop-times main.c)
target_link_libraries(outflank-stop-times PRIVATE outflank_cli_frame outflank_internal)
