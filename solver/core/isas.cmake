# Compiles ${hot_sources} once for each instruction set that the compiler can target, slowest first.
# The rest of the library keeps the baseline flags, and picks a copy at run time.
include(CheckCSourceCompiles)

option(OUTFLANK_EMULATE_AVX512 "For tests: run the AVX-512 kernels through SIMDe" OFF)

# Small nodes wait on long chains of latency. GCC would lengthen them by packing a board's two words
# into a vector, and shortens them with an earlier scheduling pass: together, 6% of the time.
set_source_files_properties(
  search/shallow.c search/prove.c
  PROPERTIES COMPILE_OPTIONS
             "$<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize;-fschedule-insns;-fsched-pressure>")

# WORDS names the evaluator's arithmetic. PROBE is a program that compiles with FLAGS only if both
# the compiler and its target have the set.
function(outflank_add_isa name)
  cmake_parse_arguments(PARSE_ARGV 1 isa "" "WORDS;PROBE" "FLAGS")
  string(TOUPPER ${name} upper_name)
  if(isa_PROBE)
    list(JOIN isa_FLAGS " " CMAKE_REQUIRED_FLAGS)
    check_c_source_compiles("${isa_PROBE}" OUTFLANK_CAN_BUILD_${upper_name})
    if(NOT OUTFLANK_CAN_BUILD_${upper_name})
      return()
    endif()
  endif()
  set(flags outflank_${name}_flags)
  add_library(${flags} INTERFACE)
  target_compile_options(${flags} INTERFACE ${isa_FLAGS})
  target_compile_definitions(
    ${flags} INTERFACE ISA_SUFFIX=${name} ISA_KERNELS="kernels/${name}.h"
                       ISA_WORDS="kernels/words_${isa_WORDS}.h" ISA_SLICES="kernels/slices_${name}.h")
  add_library(outflank_${name} OBJECT ${hot_sources})
  target_link_libraries(outflank_${name} PRIVATE outflank_core_headers ${flags})
  set(isas ${isas} ${name} PARENT_SCOPE)
  set(built_isas "${built_isas} X(${name}, ${upper_name})" PARENT_SCOPE)
  set(isa_objects ${isa_objects} $<TARGET_OBJECTS:outflank_${name}> PARENT_SCOPE)
endfunction()

# Sets `variable` to a program that needs the header, the condition and the expression.
function(outflank_probe variable header condition expression)
  set(${variable} "#include <${header}>
#if !(${condition})
#error
#endif
int main(void) { return (int)${expression}; }" PARENT_SCOPE)
endfunction()

outflank_probe(avx2_probe immintrin.h "__x86_64__ && __AVX2__"
               "_mm256_movemask_epi8(_mm256_set1_epi8(1))")
outflank_probe(avx512_probe immintrin.h "__x86_64__ && __AVX512VL__ && __AVX512CD__"
               "_mm256_movemask_epi8(_mm256_lzcnt_epi64(_mm256_set1_epi8(1)))")
outflank_probe(neon_probe arm_neon.h "__aarch64__ && __ARM_NEON && !__ARM_BIG_ENDIAN"
               "vaddvq_u8(vrbitq_u8(vdupq_n_u8(1)))")

set(avx2_flags -mavx2 -mpopcnt -mbmi -mbmi2)
outflank_add_isa(portable WORDS portable)
outflank_add_isa(avx2 WORDS avx2 PROBE "${avx2_probe}" FLAGS ${avx2_flags})
# The evaluator's rows are 256 bits wide, so AVX-512 keeps AVX2's arithmetic.
if(OUTFLANK_EMULATE_AVX512)
  outflank_add_isa(avx512 WORDS avx2 FLAGS -Wno-psabi)
  target_include_directories(outflank_avx512_flags SYSTEM
                             INTERFACE ${PROJECT_SOURCE_DIR}/tests/emulation)
  set_property(SOURCE solver/entry_points.c PROPERTY COMPILE_DEFINITIONS AVX512_EMULATED=true)
else()
  outflank_add_isa(avx512 WORDS avx2 PROBE "${avx512_probe}"
                   FLAGS ${avx2_flags} -mavx512f -mavx512vl -mavx512cd)
endif()
outflank_add_isa(neon WORDS neon PROBE "${neon_probe}")
if(EMSCRIPTEN)
  outflank_add_isa(simd128 WORDS simd128 FLAGS -msimd128)
endif()

file(CONFIGURE OUTPUT built_isas.h CONTENT "#define BUILT_ISAS(X)${built_isas}\n")
