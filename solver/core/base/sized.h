/* Copying public structs that start with their size, so that they can grow between releases. */
#ifndef OUTFLANK_BASE_SIZED_H
#define OUTFLANK_BASE_SIZED_H

#include "outflank.h"

/* clang-format off */
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a case of _Generic
#define ENDING_WITH(type, last) type: offsetof(type, last) + sizeof((type *)0)->last

/* The size that a struct had when first released. No program can have compiled a smaller one, so
 * that is a mistake, such as the size of a pointer. List a struct here before it first grows. */
#define FIRST_SIZE(pointer) _Generic(*(pointer),   \
    ENDING_WITH(outflank_analysis, steps),         \
    ENDING_WITH(outflank_analysis_request, step_done), \
    ENDING_WITH(outflank_batch, user),             \
    ENDING_WITH(outflank_bounds, upper_source),    \
    ENDING_WITH(outflank_config, weights_size),    \
    ENDING_WITH(outflank_import, improved),        \
    ENDING_WITH(outflank_machine, cpus),           \
    ENDING_WITH(outflank_perft_request, user),     \
    ENDING_WITH(outflank_perft_result, moves),     \
    ENDING_WITH(outflank_reader_options, ready),   \
    ENDING_WITH(outflank_record, title_line),      \
    ENDING_WITH(outflank_request, user),           \
    ENDING_WITH(outflank_result, moves),           \
    ENDING_WITH(outflank_store_options, job_seconds), \
    ENDING_WITH(outflank_store_summary, seconds),  \
    ENDING_WITH(outflank_verdict, cause),          \
    ENDING_WITH(outflank_verifier_options, parts), \
    default: sizeof *(pointer))
/* clang-format on */

/* Whether a caller's struct is there and has a believable size. */
#define sized_valid(theirs) sized_at_least(theirs, FIRST_SIZE(theirs))

/* Fills our struct from the caller's, which may be null; what it lacks is zero. Fails if the size
 * is wrong, or if a newer caller set a field that this release does not know. */
#define sized_read(ours, our_size, theirs) \
    sized_read_at_least(ours, our_size, theirs, FIRST_SIZE(ours))

/* Fills a valid caller's struct from ours, keeping its size. */
void sized_write(void *theirs, const void *ours, size_t our_size);

bool sized_at_least(const void *theirs, size_t first_size);
bool sized_read_at_least(void *ours, size_t our_size, const void *theirs, size_t first_size);

#endif
