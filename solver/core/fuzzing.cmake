# What a build for the fuzzers leaves uninstrumented.

# Coverage of the search would slow it, and say nothing about the input.
foreach(isa avx2 avx512 neon)
  if(TARGET outflank_${isa})
    target_compile_options(outflank_${isa}_flags INTERFACE -fno-sanitize=fuzzer-no-link)
  endif()
endforeach()
set_source_files_properties(order/weights.c board/reference.c
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)

# Clang takes minutes to sanitize these, which the `sanitize` step covers.
target_compile_options(outflank_portable_flags INTERFACE -fno-sanitize=all)
set_source_files_properties(perft/walk.c PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-O0")
