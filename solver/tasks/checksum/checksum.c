#include "tasks/checksum/checksum.h"

#include <inttypes.h>
#include <stdio.h>

uint64_t digest_text(uint64_t digest, const char *text) {
    do
        digest = (digest ^ (unsigned char)*text) * 0x100000001b3;
    while (*text++);
    return digest;
}

uint64_t digest_number(uint64_t digest, int64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    return digest_text(digest, text);
}

static uint64_t digest_bounds(uint64_t digest, int lower, int upper) {
    return digest_number(digest_number(digest, lower), upper);
}

Checksums checksums_of(const outflank_position *position, const outflank_result *result) {
    Checksums checksums;
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, text);
    uint64_t digest = digest_bounds(digest_text(EMPTY_DIGEST, text), result->lower, result->upper);
    snprintf(checksums.bounds, sizeof checksums.bounds, "%016" PRIx64, digest);

    digest = digest_number(digest_number(digest, result->move), result->pv_length);
    for (int ply = 0; ply < result->pv_length; ply++)
        digest = digest_number(digest, result->pv[ply]);
    for (const outflank_move_score *m = result->moves; m < result->moves + result->move_count; m++)
        digest = digest_bounds(digest_number(digest, m->move), m->lower, m->upper);
    snprintf(checksums.moves, sizeof checksums.moves, "%016" PRIx64, digest);
    return checksums;
}
