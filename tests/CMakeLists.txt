# Each test_*.c in a folder below is one cmocka program, named FOLDER.NAME in ctest. Those of the
# core's folders are linked with the core alone.
set(core_tests "^(board|kernels|table|order|parallel|search|perft|driver)/")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(outflank_core_test_support STATIC ${support_sources})
target_include_directories(outflank_core_test_support PUBLIC .)
target_link_libraries(outflank_core_test_support PUBLIC outflank_core_headers PkgConfig::CMOCKA
                                                        PkgConfig::HWLOC OpenMP::OpenMP_C)
target_compile_definitions(outflank_core_test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
if(OUTFLANK_CORE_ONLY)
  list(FILTER test_sources INCLUDE REGEX ${core_tests})
endif()
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1.\\2" name ${source})
  add_executable(${name} ${source})
  if(source MATCHES ${core_tests})
    target_link_libraries(${name} PRIVATE outflank_core_test_support outflank_core)
  else()
    target_link_libraries(${name} PRIVATE outflank_test_support)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# This test pauses inside the table's growth too, so it has its own copy of that.
target_sources(table.interleavings PRIVATE ${PROJECT_SOURCE_DIR}/solver/core/table/table.c)
target_compile_options(table.interleavings PRIVATE -include races/shared_access.h)

if(OUTFLANK_CORE_ONLY)
  return()
endif()

add_library(outflank_test_support INTERFACE)
target_include_directories(outflank_test_support INTERFACE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(outflank_test_support INTERFACE outflank_core_test_support outflank
                                                      outflank_internal Threads::Threads)

target_sources(bench.statistics PRIVATE ${PROJECT_SOURCE_DIR}/bench/run/statistics.c)
target_include_directories(bench.statistics PRIVATE ${PROJECT_SOURCE_DIR}/bench)

add_subdirectory(compat)
add_subdirectory(soak)

# These link the command's own objects, and rest on the GNU C library and linker.
if(TARGET outflank_cli AND CMAKE_LIBRARY_ARCHITECTURE MATCHES "linux-gnu")
  add_library(outflank_commands STATIC
              $<FILTER:$<TARGET_OBJECTS:outflank_cli>,EXCLUDE,outflank_cli.dir/main>)
  set_target_properties(outflank_commands PROPERTIES LINKER_LANGUAGE C)
  get_target_property(command_libraries outflank_cli LINK_LIBRARIES)
  target_link_libraries(outflank_commands PUBLIC ${command_libraries})
  add_subdirectory(faults)
  add_subdirectory(fuzz)
endif()

find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT TARGET outflank_cli)
  message(STATUS "No Python or no command: the tests in Python are left out")
  return()
endif()

# The unittest file FOLDER/test_NAME.py, as FOLDER.NAME in ctest. The rest is its environment.
function(outflank_python_test folder name)
  add_test(NAME ${folder}.${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_property(TEST ${folder}.${name} PROPERTY ENVIRONMENT ${ARGN})
endfunction()

file(GLOB cli_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/test_*.py)
foreach(source IN LISTS cli_tests)
  string(REGEX REPLACE "cli/test_(.*)\\.py" "\\1" name ${source})
  outflank_python_test(cli ${name} OUTFLANK=$<TARGET_FILE:outflank_cli>)
endforeach()
if(TARGET outflank-mpi AND MPIEXEC_EXECUTABLE)
  set_property(TEST cli.mpi APPEND PROPERTY ENVIRONMENT OUTFLANK_MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()

outflank_python_test(bench chart)
outflank_python_test(bench version)
outflank_python_test(bench programs PROGRAMS=${PROJECT_BINARY_DIR})
outflank_python_test(compat command OUTFLANK=$<TARGET_FILE:outflank_cli>
                     PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli)
outflank_python_test(compat declarations)
outflank_python_test(docs links)
outflank_python_test(docs picture)
outflank_python_test(lint includes)
if(TARGET outflank-microbench)
  outflank_python_test(bench micro MICROBENCH=$<TARGET_FILE:outflank-microbench>)
endif()
if(OUTFLANK_PYTHON)
  outflank_python_test(compat python PYTHONPATH=${PROJECT_BINARY_DIR}/python)
  file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} python/test_*.py)
  foreach(source IN LISTS python_tests)
    string(REGEX REPLACE "python/test_(.*)\\.py" "\\1" name ${source})
    outflank_python_test(python ${name}
                         PYTHONPATH=${PROJECT_BINARY_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}/cli)
  endforeach()
endif()
