# The package is put together in BUILD/python, where the tests import it. pyproject.toml makes the
# wheel.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module)

file(GLOB native_sources CONFIGURE_DEPENDS native/*.c)
python3_add_library(outflank_python MODULE ${native_sources})
target_link_libraries(outflank_python PRIVATE outflank PkgConfig::JANSSON)
target_include_directories(outflank_python PRIVATE ${PROJECT_SOURCE_DIR}/solver)
# Python.h sets the feature macros its own way.
target_compile_options(outflank_python PRIVATE -U_GNU_SOURCE -U_DARWIN_C_SOURCE)

set(packages ${PROJECT_BINARY_DIR}/python)
set_target_properties(outflank_python PROPERTIES OUTPUT_NAME _native SUFFIX .abi3.so
                                                 LIBRARY_OUTPUT_DIRECTORY ${packages}/outflank)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} outflank/*.py)
foreach(module IN LISTS modules)
  configure_file(${module} ${packages}/${module} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS outflank_python LIBRARY DESTINATION outflank)
endif()
