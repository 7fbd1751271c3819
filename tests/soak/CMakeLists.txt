add_executable(outflank-soak draw.c main.c round.c watchdog.c ../races/stalls.c)
target_link_libraries(outflank-soak PRIVATE outflank_test_support)
if(OUTFLANK_SANITIZE) # the evaluator is then dozens of times slower
  add_test(NAME soak COMMAND outflank-soak --seed 1 --rounds 30 --empties 10 --threads 16)
else()
  add_test(NAME soak COMMAND outflank-soak --seed 1 --rounds 60 --empties 13)
endif()

# The library calls the stalls at each shared access. They bring no such calls of their own.
if(OUTFLANK_STALLS)
  get_directory_property(library_parts DIRECTORY ${PROJECT_SOURCE_DIR}/solver BUILDSYSTEM_TARGETS)
  list(FILTER library_parts EXCLUDE REGEX "_(internal|commit|make_.*)$|^outflank$")
  foreach(part IN LISTS library_parts)
    target_compile_options(${part} PRIVATE -include
                                           ${PROJECT_SOURCE_DIR}/tests/races/shared_access.h)
  endforeach()
  add_library(outflank_stalls OBJECT ../races/stalls.c)
  target_link_libraries(outflank_stalls PRIVATE outflank_internal)
  target_sources(outflank PRIVATE $<TARGET_OBJECTS:outflank_stalls>)
  target_compile_definitions(outflank-soak PRIVATE STALLS_EXPECTED=true)
endif()
