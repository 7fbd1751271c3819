# The commands that improve the solver. Unlike the others, they see the library's inside.
file(GLOB train_sources CONFIGURE_DEPENDS *.c)
add_library(outflank_train STATIC ${train_sources})
target_include_directories(outflank_train PRIVATE ..)
target_link_libraries(outflank_train PRIVATE outflank_cli_frame outflank_internal)
if(OUTFLANK_OPENMP)
  target_link_libraries(outflank_train PRIVATE OpenMP::OpenMP_C)
else() # it then trains on one thread
  target_compile_options(outflank_train PRIVATE -Wno-unknown-pragmas -Wno-unused-parameter)
endif()
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(outflank_train PRIVATE -fno-math-errno)
endif()
