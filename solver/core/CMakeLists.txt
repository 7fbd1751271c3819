# The core proves and counts. It needs only threads, with OpenMP and hwloc if they are wanted, and
# its include path does not reach the rest of the library.
add_library(outflank_core_headers INTERFACE)
target_include_directories(outflank_core_headers INTERFACE . ../include ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(outflank_core_headers
                           INTERFACE OUTFLANK_STATISTICS=$<BOOL:${OUTFLANK_STATISTICS}>)

# Builds `generator` from the sources that follow, for this machine, and runs it to write `output`.
function(outflank_generate output generator)
  if(CMAKE_CROSSCOMPILING)
    set(here ${CMAKE_CURRENT_SOURCE_DIR})
    list(TRANSFORM ARGN PREPEND ${here}/)
    add_custom_command(OUTPUT ${output}
                       COMMAND cc -O1 -I${here} -I${here}/../include ${ARGN} -o ${generator}
                       COMMAND ./${generator} ${output} DEPENDS ${ARGN})
    return()
  endif()
  add_executable(${generator} ${ARGN})
  target_link_libraries(${generator} PRIVATE outflank_core_headers)
  set_target_properties(${generator} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${CMAKE_CURRENT_BINARY_DIR})
  add_custom_command(OUTPUT ${output} COMMAND ${generator} ${output} DEPENDS ${generator})
endfunction()

outflank_generate(kernel_tables.c outflank_make_kernel_tables kernels/make_tables.c
                  board/reference.c)
outflank_generate(pattern_tables.c outflank_make_pattern_tables order/make_patterns.c)

# The hot code, which is compiled once for each instruction set.
set(hot_sources order/evaluate.c perft/walk.c search/look_ahead.c search/move_order.c search/prove.c
                search/routines.c search/selective.c search/shallow.c)
include(isas.cmake)
if(OUTFLANK_FUZZ)
  include(fuzzing.cmake)
endif()

file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM common_sources ${hot_sources})
list(FILTER common_sources EXCLUDE REGEX "/make_|/systems/")
include(systems.cmake)
add_library(outflank_core_common OBJECT ${common_sources} kernel_tables.c pattern_tables.c)
target_compile_definitions(outflank_core_common PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")
target_link_libraries(outflank_core_common PRIVATE outflank_core_headers ${system_libraries})

# Asked at every build, so that a benchmark names the code that it ran.
add_custom_target(outflank_commit COMMAND ${CMAKE_COMMAND} -DCHECKOUT=${PROJECT_SOURCE_DIR} -P
                  ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake BYPRODUCTS commit.h VERBATIM)
add_dependencies(outflank_core_common outflank_commit)
set_source_files_properties(solver/machine.c PROPERTIES COMPILE_DEFINITIONS
                            "COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\"")

set(core_objects $<TARGET_OBJECTS:outflank_core_common> ${isa_objects})
set(core_libraries ${system_libraries} Threads::Threads m)
add_library(outflank_core STATIC ${core_objects} ${stall_objects})
target_link_libraries(outflank_core PUBLIC outflank_core_headers PRIVATE ${core_libraries})

foreach(variable core_objects core_libraries isas)
  set(${variable} ${${variable}} PARENT_SCOPE)
endforeach()
