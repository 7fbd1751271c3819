# The graph of subproblems behind checkpoints, MPI and certificates. It sees the library's inside.
file(GLOB plan_sources CONFIGURE_DEPENDS *.c)
add_library(outflank_plan STATIC ${plan_sources})
target_include_directories(outflank_plan PUBLIC ..)
target_link_libraries(outflank_plan PUBLIC outflank_cli_frame outflank_internal)
