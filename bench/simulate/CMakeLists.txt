# outflank-simulate runs the real search on simulated threads. Its own clock, team, pause and watch
# take the place of the library's at link time, so the search has no hooks for it.
include(CheckSymbolExists)
check_symbol_exists(swapcontext ucontext.h HAVE_SWAPCONTEXT)
if(HAVE_SWAPCONTEXT AND NOT OUTFLANK_SANITIZE)
  add_executable(outflank-simulate main.c lockstep.c charges.c lines.c counted_split.c)
  target_include_directories(outflank-simulate PRIVATE ${PROJECT_SOURCE_DIR}/tools)
  target_link_libraries(outflank-simulate PRIVATE outflank_train outflank_cli_frame outflank_internal)
endif()
