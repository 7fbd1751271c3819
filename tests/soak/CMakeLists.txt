add_executable(outflank-soak draw.c main.c round.c watchdog.c ../races/stalls.c)
target_link_libraries(outflank-soak PRIVATE outflank_test_support)
if(OUTFLANK_SANITIZE) # the evaluator is then dozens of times slower
  add_test(NAME soak COMMAND outflank-soak --seed 1 --rounds 30 --empties 10 --threads 16)
else()
  add_test(NAME soak COMMAND outflank-soak --seed 1 --rounds 60 --empties 13)
endif()

if(OUTFLANK_STALLS)
  target_compile_definitions(outflank-soak PRIVATE STALLS_EXPECTED=true)
endif()
