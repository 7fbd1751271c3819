# All that is built after this calls the stalls of tests/races at each shared access. The stalls
# themselves come first, so they make no such calls.
if(OUTFLANK_STALLS)
  add_library(outflank_stalls OBJECT ${PROJECT_SOURCE_DIR}/tests/races/stalls.c)
  target_link_libraries(outflank_stalls PRIVATE outflank_core_headers)
  set(stall_objects $<TARGET_OBJECTS:outflank_stalls>)
  add_compile_options(-include${PROJECT_SOURCE_DIR}/tests/races/shared_access.h)
endif()
add_subdirectory(core)
if(OUTFLANK_CORE_ONLY)
  return()
endif()

# Tests, benchmarks and the trainer link this to see the internal headers.
add_library(outflank_internal INTERFACE)
target_include_directories(outflank_internal INTERFACE .)
target_link_libraries(outflank_internal INTERFACE outflank_core_headers)

# The midgame search is hot code too.
foreach(isa IN LISTS isas)
  add_library(outflank_midgame_${isa} OBJECT tasks/estimate/midgame.c)
  target_link_libraries(outflank_midgame_${isa} PRIVATE outflank_internal outflank_${isa}_flags)
  list(APPEND midgame_objects $<TARGET_OBJECTS:outflank_midgame_${isa}>)
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tasks/*.c io/*.c)
list(REMOVE_ITEM sources tasks/estimate/midgame.c)
set(libraries PkgConfig::JANSSON CSV::CSV Iconv::Iconv)
if(EMSCRIPTEN) # A browser has no files, and so no proof store.
  list(FILTER sources EXCLUDE REGEX "^tasks/store/|^io/encode/proofs")
else()
  list(APPEND libraries PkgConfig::SQLITE)
endif()
set_source_files_properties(io/formats/wthor.c PROPERTIES COMPILE_DEFINITIONS
                            "PATH_SEPARATORS=\"/$<$<BOOL:${WIN32}>:\\\\:>\"")
add_library(outflank_common OBJECT ${sources})
target_compile_definitions(outflank_common PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")
target_link_libraries(outflank_common PRIVATE outflank_internal ${libraries})

# For the project's own programs and tests. tools/package makes the libraries that users link.
add_library(outflank STATIC ${core_objects} ${midgame_objects} $<TARGET_OBJECTS:outflank_common>
                            ${stall_objects})
target_include_directories(outflank PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(outflank PRIVATE ${libraries} ${core_libraries})
