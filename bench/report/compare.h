/* `bench --compare`: the ratios of two saved results, and whether they exceed the noise. */
#ifndef OUTFLANK_BENCH_COMPARE_H
#define OUTFLANK_BENCH_COMPARE_H

void compare_results(const char *old_path, const char *new_path);

#endif
