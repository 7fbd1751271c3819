# outflank-simulate runs the real search on simulated threads. Its own clock, team, pause and watch
# take the place of the library's at link time, so the search has no hooks for it.
include(CheckSymbolExists)
check_symbol_exists(swapcontext ucontext.h HAVE_SWAPCONTEXT)
if(HAVE_SWAPCONTEXT AND NOT OUTFLANK_SANITIZE)
  set(real_split ${PROJECT_SOURCE_DIR}/solver/core/parallel/split.c)
  set_source_files_properties(${real_split} PROPERTIES COMPILE_DEFINITIONS
                                                       split_run=unpaced_split_run)
  add_executable(outflank-simulate main.c lockstep.c charges.c ${real_split})
  target_include_directories(outflank-simulate PRIVATE ${PROJECT_SOURCE_DIR}/tools)
  target_link_libraries(outflank-simulate PRIVATE outflank_train outflank_bench_program)
endif()
