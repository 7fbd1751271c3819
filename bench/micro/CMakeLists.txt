# outflank-microbench, where there is Google Benchmark and a C++ compiler for its shim.
if(OUTFLANK_EMULATE_AVX512)
  return() # there is nothing to learn from timing an emulation
endif()
find_package(benchmark 1.6 CONFIG QUIET)
if(benchmark_FOUND)
  include(CheckLanguage)
  check_language(CXX)
endif()
if(NOT benchmark_FOUND OR NOT CMAKE_CXX_COMPILER)
  message(STATUS "No Google Benchmark or no C++ compiler: outflank-microbench is left out")
  return()
endif()
enable_language(CXX)

add_executable(outflank-microbench calls.c inputs.c main.c rivals.c shim.cpp splits.c)
target_compile_features(outflank-microbench PRIVATE cxx_std_17)
# Google Benchmark deprecates its CSV reporter, but still offers the format.
set_source_files_properties(shim.cpp PROPERTIES COMPILE_OPTIONS -Wno-deprecated-declarations)
target_link_libraries(outflank-microbench PRIVATE outflank outflank_internal benchmark::benchmark
                                                  PkgConfig::HWLOC Threads::Threads)

# The inline code is compiled just as in each of the library's copies.
foreach(isa portable avx2 avx512 neon)
  if(TARGET outflank_${isa})
    add_library(outflank_micro_${isa} OBJECT kernels.c table.c)
    target_link_libraries(outflank_micro_${isa} PRIVATE outflank_internal outflank_${isa}_flags)
    target_sources(outflank-microbench PRIVATE $<TARGET_OBJECTS:outflank_micro_${isa}>)
  endif()
endforeach()
