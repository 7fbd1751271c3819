# What every part of the library is compiled with. Tests, benchmarks and the trainer link it to
# see the internal headers.
add_library(outflank_internal INTERFACE)
target_include_directories(outflank_internal INTERFACE . core include)
target_compile_definitions(outflank_internal
                           INTERFACE OUTFLANK_STATISTICS=$<BOOL:${OUTFLANK_STATISTICS}>)

# Builds `generator` from the sources that follow, for this machine, and runs it to write `output`.
function(outflank_generate output generator)
  if(CMAKE_CROSSCOMPILING)
    set(here ${CMAKE_CURRENT_SOURCE_DIR})
    list(TRANSFORM ARGN PREPEND ${here}/)
    add_custom_command(OUTPUT ${output}
                       COMMAND cc -O1 -I${here}/core -I${here}/include ${ARGN} -o ${generator}
                       COMMAND ./${generator} ${output} DEPENDS ${ARGN})
    return()
  endif()
  add_executable(${generator} ${ARGN})
  target_link_libraries(${generator} PRIVATE outflank_internal)
  set_target_properties(${generator} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${CMAKE_CURRENT_BINARY_DIR})
  add_custom_command(OUTPUT ${output} COMMAND ${generator} ${output} DEPENDS ${generator})
endfunction()

outflank_generate(kernel_tables.c outflank_make_kernel_tables core/kernels/make_tables.c
                  core/board/reference.c)

outflank_generate(pattern_tables.c outflank_make_pattern_tables core/order/make_patterns.c)

# The hot code, which is compiled once for each instruction set.
set(hot_sources core/order/evaluate.c core/search/look_ahead.c core/search/prove.c
                core/search/move_order.c core/search/routines.c core/search/selective.c
                core/search/shallow.c core/perft/walk.c tasks/estimate/midgame.c)
include(isas.cmake)
if(OUTFLANK_FUZZ)
  include(fuzzing.cmake)
endif()

file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM common_sources ${hot_sources})
list(FILTER common_sources EXCLUDE REGEX "/make_|/systems/")
include(systems.cmake)
set(libraries PkgConfig::JANSSON CSV::CSV Iconv::Iconv ${system_libraries})
add_library(outflank_common OBJECT ${common_sources} kernel_tables.c pattern_tables.c)
target_compile_definitions(outflank_common PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")
target_include_directories(outflank_common PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(outflank_common PRIVATE outflank_internal ${libraries})

# Asked at every build, so that a benchmark names the code that it ran.
add_custom_target(outflank_commit COMMAND ${CMAKE_COMMAND} -DCHECKOUT=${PROJECT_SOURCE_DIR} -P
                  ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake BYPRODUCTS commit.h VERBATIM)
add_dependencies(outflank_common outflank_commit)
set_source_files_properties(core/solver/machine.c PROPERTIES COMPILE_DEFINITIONS
                            "COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\"")

# For the project's own programs and tests. tools/package makes the libraries that users link.
add_library(outflank STATIC $<TARGET_OBJECTS:outflank_common> ${isa_objects})
target_include_directories(outflank PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(outflank PRIVATE ${libraries} Threads::Threads m)

if(OUTFLANK_STALLS)
  include(stalls.cmake)
endif()
