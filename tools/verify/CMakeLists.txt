# The checker of certificates. Of the library it uses the reference rules alone.
add_library(outflank_verify STATIC certificate.c leaves.c words.c)
target_include_directories(outflank_verify PUBLIC ..)
target_link_libraries(outflank_verify PRIVATE outflank outflank_internal Threads::Threads)
target_link_libraries(outflank_cli_solve PRIVATE outflank_verify)
