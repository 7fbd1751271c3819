# The linker sends our own code's calls of these through inject.c. Other libraries' are left alone.
set(wrapped malloc calloc realloc aligned_alloc strdup strndup mmap munmap madvise pthread_create
            mkstemp write fsync rename read fflush fopen sched_getaffinity)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
add_library(outflank_inject OBJECT inject.c)
target_link_options(outflank_inject INTERFACE ${wrapped})

add_executable(faults.library library.c)
target_link_libraries(faults.library PRIVATE outflank_inject outflank_test_support)
set_target_properties(faults.library PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME faults.library COMMAND faults.library)

# The command, for cli/test_faults.py and cli/test_limits.py.
add_executable(outflank-faulty ${PROJECT_SOURCE_DIR}/tools/cli/main.c)
target_link_libraries(outflank-faulty PRIVATE outflank_inject outflank_commands)
target_sources(outflank-faulty PRIVATE inject_sqlite.c)
target_include_directories(outflank-faulty PRIVATE ${SQLITE_INCLUDE_DIRS})

# outflank-mpi with ranks that lie, for cli/test_mpi.py.
if(TARGET outflank-mpi)
  add_executable(outflank-mpi-lying lying_rank.c $<TARGET_OBJECTS:outflank-mpi>)
  find_package(MPI REQUIRED COMPONENTS C)
  target_link_libraries(outflank-mpi-lying PRIVATE outflank_cli_solve MPI::MPI_C)
  target_link_options(outflank-mpi-lying PRIVATE
    LINKER:--wrap=outflank_run_job,--wrap=outflank_plan_create,--wrap=outflank_store_error)
endif()
