/* A quick check against damage, not against forgery. */
#ifndef OUTFLANK_BASE_DIGEST_H
#define OUTFLANK_BASE_DIGEST_H

#include <stdint.h>
#include <string.h>

/* Adds whole 64-bit words to a digest. Each step is one-to-one, so a change to one always shows. */
static inline uint64_t digest_words(uint64_t digest, const void *bytes, size_t length) {
    for (size_t at = 0; at + sizeof digest <= length; at += sizeof digest) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        digest = ((digest << 23 | digest >> 41) ^ word) * 0x9e3779b97f4a7c15;
    }
    return digest;
}

#endif
