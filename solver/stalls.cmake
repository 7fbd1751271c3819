# Under OUTFLANK_STALLS, the library calls the stalls of tests/races at each shared access.
# They bring no such calls of their own.
get_directory_property(library_parts BUILDSYSTEM_TARGETS)
list(FILTER library_parts EXCLUDE REGEX "_(internal|commit|make_.*)$|^outflank$")
foreach(part IN LISTS library_parts)
  target_compile_options(${part} PRIVATE -include ${PROJECT_SOURCE_DIR}/tests/races/shared_access.h)
endforeach()
add_library(outflank_stalls OBJECT ${PROJECT_SOURCE_DIR}/tests/races/stalls.c)
target_link_libraries(outflank_stalls PRIVATE outflank_internal)
target_sources(outflank PRIVATE $<TARGET_OBJECTS:outflank_stalls>)
