/* The checksums with which a result or an exported bound says that Outflank proved it. They guard
 * against damage and mix-ups, not forgery. */
#ifndef OUTFLANK_CHECKSUM_CHECKSUM_H
#define OUTFLANK_CHECKSUM_CHECKSUM_H

#include "outflank/store.h"

typedef struct Checksums {
    char bounds[OUTFLANK_CHECKSUM_SIZE]; /* of the board, the side and the bounds */
    char moves[OUTFLANK_CHECKSUM_SIZE];  /* of those, the move, the line and the moves' bounds */
} Checksums;

Checksums checksums_of(const outflank_position *position, const outflank_result *result);

/* The 64-bit FNV-1a hash of a list of texts, each with its final zero byte. */
#define EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)
uint64_t digest_text(uint64_t digest, const char *text);
uint64_t digest_number(uint64_t digest, int64_t number);

#endif
