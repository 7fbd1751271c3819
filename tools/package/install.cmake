# Nothing installed names an absolute path, so the tree can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS outflank_shared outflank_static EXPORT outflank)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/solver/include/ TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/outflank)
install(EXPORT outflank NAMESPACE outflank:: FILE outflankConfig.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(outflankConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/outflankConfigVersion.cmake DESTINATION ${cmake_folder})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN static_flags " " static_flags)
configure_file(outflank.pc.in outflank.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/outflank.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET outflank_cli)
  install(TARGETS outflank_cli outflank-train)
  install(FILES completion.bash RENAME outflank
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  add_custom_command(OUTPUT outflank.1 COMMAND outflank_cli help man > outflank.1
                     DEPENDS outflank_cli)
  add_custom_target(outflank_manual ALL DEPENDS outflank.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/outflank.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# It is tied to the MPI that it was built with, so it is in no package and installed only on request.
if(TARGET outflank-mpi)
  install(TARGETS outflank-mpi RUNTIME COMPONENT mpi EXCLUDE_FROM_ALL)
endif()

if(PROJECT_IS_TOP_LEVEL)
  find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
  set(CPACK_GENERATOR TGZ)
  if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The Outflank project" CACHE STRING "Maintainer named in the .deb")
  set(CPACK_PACKAGE_DESCRIPTION "The outflank command, and the C library with its headers.")
  set(CPACK_PACKAGE_FILE_NAME
      outflank-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # To link statically.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libhwloc-dev, libjansson-dev, libcsv-dev, libsqlite3-dev")
  include(CPack)
endif()
