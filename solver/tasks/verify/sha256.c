#include "tasks/verify/sha256.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The fractions of the square roots of the first primes, and of their cube roots. */
static const uint32_t first_state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                        0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static void expand(const uint8_t block[64], uint32_t schedule[64]) {
    for (int t = 0; t < 16; t++, block += 4)
        schedule[t] = (uint32_t)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
    for (int t = 16; t < 64; t++) {
        uint32_t early = schedule[t - 15];
        uint32_t late = schedule[t - 2];
        schedule[t] = schedule[t - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                      schedule[t - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
}

static void compress(uint32_t state[8], const uint8_t block[64]) {
    enum { A, B, C, D, E, F, G, H }; /* the standard's working variables */
    uint32_t schedule[64];
    uint32_t v[8];
    expand(block, schedule);
    memcpy(v, state, sizeof v);
    for (int t = 0; t < 64; t++) {
        uint32_t first = v[H] + (rotate(v[E], 6) ^ rotate(v[E], 11) ^ rotate(v[E], 25)) +
                         ((v[E] & v[F]) ^ (~v[E] & v[G])) + round_constants[t] + schedule[t];
        uint32_t second = (rotate(v[A], 2) ^ rotate(v[A], 13) ^ rotate(v[A], 22)) +
                          ((v[A] & v[B]) ^ (v[A] & v[C]) ^ (v[B] & v[C]));
        for (int i = H; i > A; i--)
            v[i] = v[i - 1];
        v[E] += first;
        v[A] = first + second;
    }
    for (int i = A; i <= H; i++)
        state[i] += v[i];
}

void sha256_add(Sha256 *hash, const void *bytes, size_t length) {
    if (hash->length == 0)
        memcpy(hash->state, first_state, sizeof first_state);
    for (size_t i = 0; i < length; i++) {
        hash->block[hash->length++ % 64] = ((const uint8_t *)bytes)[i];
        if (hash->length % 64 == 0)
            compress(hash->state, hash->block);
    }
}

Digest sha256_digest(const Sha256 *hash) {
    Sha256 padded = *hash;
    sha256_add(&padded, &(uint8_t){0x80}, 1);
    while (padded.length % 64 != 56)
        sha256_add(&padded, &(uint8_t){0}, 1);
    for (int shift = 56; shift >= 0; shift -= 8)
        sha256_add(&padded, &(uint8_t){(uint8_t)(8 * hash->length >> shift)}, 1);
    Digest digest;
    for (size_t i = 0; i < 8; i++)
        snprintf(digest.hex + 8 * i, 9, "%08" PRIx32, padded.state[i]);
    return digest;
}
