# Under OUTFLANK_STALLS, all that is built after this calls the stalls of tests/races at each shared
# access. The stalls themselves come first, so they bring no such calls of their own.
add_library(outflank_stalls OBJECT ${PROJECT_SOURCE_DIR}/tests/races/stalls.c)
target_link_libraries(outflank_stalls PRIVATE outflank_core_headers)
set(stall_objects $<TARGET_OBJECTS:outflank_stalls>)
add_compile_options(-include${PROJECT_SOURCE_DIR}/tests/races/shared_access.h)
