# The sources and settings that depend on the operating system, and on the optional libraries.

# How the assembler enters and leaves read-only data, and shares a name within the library.
set(weights_words .pushsection\ .rodata .popsection .globl builtin_weights)
set(weights_source core/order/builtin_weights.c)
set(path_separators /)
if(WIN32)
  set(system_sources core/base/systems/windows.c)
  set(system_libraries synchronization)
  set(weights_words .section\ .rdata .text .globl builtin_weights)
  set(path_separators "/\\\\:")
elseif(EMSCRIPTEN)
  set(system_sources core/base/systems/wasm.c)
  set(weights_source core/order/loaded_weights.c)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(system_sources core/base/systems/posix.c core/base/systems/linux.c)
else()
  set(system_sources core/base/systems/posix.c core/base/systems/bsd.c)
endif()
if(APPLE)
  set(weights_words .const_data .text .private_extern _builtin_weights)
elseif(NOT WIN32)
  list(TRANSFORM weights_words REPLACE "^.globl$" ".hidden builtin_weights\\\\n.globl")
endif()

set(weights_file ${CMAKE_CURRENT_SOURCE_DIR}/core/order/weights.bin)
set(weights_names ENTER LEAVE EXPORT SYMBOL FILE)
list(APPEND weights_words ${weights_file})
foreach(name word IN ZIP_LISTS weights_names weights_words)
  set_property(SOURCE core/order/builtin_weights.c APPEND PROPERTY COMPILE_DEFINITIONS
               "WEIGHTS_${name}=\"${word}\"")
endforeach()
set_source_files_properties(core/order/builtin_weights.c PROPERTIES OBJECT_DEPENDS ${weights_file})
set_source_files_properties(io/formats/wthor.c PROPERTIES COMPILE_DEFINITIONS
                            "PATH_SEPARATORS=\"${path_separators}\"")
set_source_files_properties(core/parallel/topology.c PROPERTIES COMPILE_DEFINITIONS
                            TOPOLOGY_NEEDS_X86=$<PLATFORM_ID:FreeBSD>)

list(REMOVE_ITEM common_sources core/order/builtin_weights.c core/order/loaded_weights.c)
list(APPEND common_sources ${system_sources} ${weights_source})

# Takes the files that use a library if it is wanted, and else their stand-in.
macro(outflank_optional wanted library stand_in)
  if(${wanted})
    list(REMOVE_ITEM common_sources ${stand_in})
    list(APPEND system_libraries ${library})
  else()
    list(REMOVE_ITEM common_sources ${ARGN})
  endif()
endmacro()

outflank_optional(SQLITE_FOUND PkgConfig::SQLITE tasks/store/no_database.c tasks/store/database.c)
outflank_optional(OUTFLANK_OPENMP OpenMP::OpenMP_C core/parallel/no_openmp.c core/parallel/openmp.c)
outflank_optional(OUTFLANK_HWLOC PkgConfig::HWLOC core/parallel/no_placement.c
                  core/parallel/placement.c core/parallel/topology.c)
