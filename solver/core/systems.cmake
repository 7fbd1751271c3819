# The sources and settings that depend on the operating system, and on the optional libraries.

# How the assembler enters and leaves read-only data, and shares a name within the library.
set(weights_words .pushsection\ .rodata .popsection .globl builtin_weights)
set(weights_source order/builtin_weights.c)
if(WIN32)
  set(system_sources base/systems/windows.c)
  set(system_libraries synchronization)
  set(weights_words .section\ .rdata .text .globl builtin_weights)
elseif(EMSCRIPTEN)
  set(system_sources base/systems/wasm.c)
  set(weights_source order/loaded_weights.c)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(system_sources base/systems/posix.c base/systems/linux.c)
else()
  set(system_sources base/systems/posix.c base/systems/bsd.c)
endif()
if(APPLE)
  set(weights_words .const_data .text .private_extern _builtin_weights)
elseif(NOT WIN32)
  list(TRANSFORM weights_words REPLACE "^.globl$" ".hidden builtin_weights\\\\n.globl")
endif()

set(weights_file ${CMAKE_CURRENT_SOURCE_DIR}/order/weights.bin)
set(weights_names ENTER LEAVE EXPORT SYMBOL FILE)
list(APPEND weights_words ${weights_file})
foreach(name word IN ZIP_LISTS weights_names weights_words)
  set_property(SOURCE order/builtin_weights.c APPEND PROPERTY COMPILE_DEFINITIONS
               "WEIGHTS_${name}=\"${word}\"")
endforeach()
set_source_files_properties(order/builtin_weights.c PROPERTIES OBJECT_DEPENDS ${weights_file})
set_source_files_properties(parallel/topology.c PROPERTIES COMPILE_DEFINITIONS
                            TOPOLOGY_NEEDS_X86=$<PLATFORM_ID:FreeBSD>)

list(REMOVE_ITEM common_sources order/builtin_weights.c order/loaded_weights.c)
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

outflank_optional(OUTFLANK_OPENMP OpenMP::OpenMP_C parallel/no_openmp.c parallel/openmp.c)
outflank_optional(OUTFLANK_HWLOC PkgConfig::HWLOC parallel/no_placement.c
                  parallel/placement.c parallel/topology.c)
