# release/ holds the headers of release 0.2.0, which must never be edited.
set(release_headers ${CMAKE_CURRENT_SOURCE_DIR}/release)
set(current_headers ${PROJECT_SOURCE_DIR}/solver/include)
foreach(headers release current)
  set(name compat.${headers}_headers)
  add_executable(${name} program.c tasks.c)
  target_include_directories(${name} BEFORE PRIVATE ${${headers}_headers})
  target_link_libraries(${name} PRIVATE outflank_shared)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name} ${PROJECT_SOURCE_DIR}/tests/cli/fixtures/games.sgf
                                ${CMAKE_CURRENT_BINARY_DIR}/${headers})
endforeach()
