# `solve --predict`. It sees the library's inside, for the evaluator.
add_library(outflank_predict STATIC forecast.c predict.c speed.c)
target_include_directories(outflank_predict PUBLIC ..)
target_link_libraries(outflank_predict PRIVATE outflank_cli_frame outflank_internal)
target_link_libraries(outflank_cli_solve PRIVATE outflank_predict)
