/* SHA-256, as in FIPS 180-4. It names a certificate, as sha256sum would, and ties a checkpoint to
 * the leaves that it stands for. */
#ifndef OUTFLANK_VERIFY_SHA256_H
#define OUTFLANK_VERIFY_SHA256_H

#include <stddef.h>
#include <stdint.h>

/* It starts as {0}. */
typedef struct Sha256 {
    uint32_t state[8];
    uint8_t block[64];
    uint64_t length;
} Sha256;

typedef struct Digest {
    char hex[65];
} Digest;

void sha256_add(Sha256 *hash, const void *bytes, size_t length);

/* Of the bytes so far. More may be added afterwards. */
Digest sha256_digest(const Sha256 *hash);

#endif
