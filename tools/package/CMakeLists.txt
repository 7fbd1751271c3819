# The libraries that users link, and all that is installed. Inside the project, `outflank` is
# the same objects with their internal names still visible.
get_target_property(objects outflank SOURCES)
get_target_property(dependencies outflank LINK_LIBRARIES)
include(GNUInstallDirs)

add_library(outflank_shared SHARED ${objects})
target_link_libraries(outflank_shared PRIVATE ${dependencies})
set_target_properties(outflank_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                                 SOVERSION ${PROJECT_VERSION_MAJOR})

# Windows has no visibility, so the DLL exports what the public headers declare.
if(WIN32)
  file(GLOB headers ${PROJECT_SOURCE_DIR}/solver/include/outflank/*.h)
  set(exports EXPORTS)
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\nOUTFLANK_API[^(;]*\\(" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*(outflank_[a-z_0-9]+)\\($" "\\1")
    list(APPEND exports ${declarations})
  endforeach()
  list(JOIN exports "\n" exports)
  file(CONFIGURE OUTPUT outflank.def CONTENT "${exports}\n")
  target_sources(outflank_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/outflank.def)
  set_target_properties(outflank_shared PROPERTIES PREFIX "")
endif()

# Hidden names in an archive would still clash with a user's own, so the objects are joined into
# one in which they are local. Apple's linker does that by itself.
if(NOT APPLE)
  set(localize COMMAND ${CMAKE_OBJCOPY} --localize-hidden outflank.o)
endif()
set(object_targets ${objects})
list(TRANSFORM object_targets REPLACE "^\\$<TARGET_OBJECTS:(.*)>$" "\\1")
separate_arguments(user_flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
add_custom_command(
  OUTPUT outflank.o
  COMMAND ${CMAKE_C_COMPILER} ${user_flags} -r -nostdlib -o outflank.o ${objects} ${localize}
  DEPENDS ${object_targets} ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(outflank_static STATIC outflank.o)
set_target_properties(outflank_static PROPERTIES LINKER_LANGUAGE C)

# As flags, not targets, so that an installed copy serves a project that has only C++.
set(static_flags ${OpenMP_C_FLAGS} -pthread ${HWLOC_LDFLAGS} ${JANSSON_LDFLAGS} ${SQLITE_LDFLAGS}
                 -lcsv -lm)
if(APPLE AND OUTFLANK_OPENMP) # its flags alone link no runtime
  list(APPEND static_flags ${OpenMP_C_LIBRARIES})
endif()
if(NOT Iconv_IS_BUILT_IN)
  list(APPEND static_flags -liconv)
endif()
target_link_libraries(outflank_static PRIVATE "$<BUILD_INTERFACE:${dependencies}>"
                                      INTERFACE "$<INSTALL_INTERFACE:${static_flags}>")

foreach(library outflank_shared outflank_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME outflank)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/solver/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
set_target_properties(outflank_shared PROPERTIES EXPORT_NAME outflank)
set_target_properties(outflank_static PROPERTIES EXPORT_NAME static)

add_library(outflank::static ALIAS outflank_static)
if(BUILD_SHARED_LIBS)
  add_library(outflank::outflank ALIAS outflank_shared)
else()
  add_library(outflank::outflank ALIAS outflank_static)
endif()

if(OUTFLANK_INSTALL)
  include(install.cmake)
endif()
