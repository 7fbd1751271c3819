#include "order/weights.h"

#include <string.h>

#include "base/digest.h"

static const WeightsHeader blank_header = {.magic = "outflank-weights",
                                           .model_version = MODEL_VERSION};

static uint64_t checksum(const Weights *weights) {
    return digest_words(0, (const char *)weights + sizeof weights->header,
                        sizeof *weights - sizeof weights->header);
}

void weights_seal(Weights *weights) {
    memcpy(&weights->header, &blank_header, sizeof blank_header);
    weights->header.checksum = checksum(weights);
}

bool weights_outdated(const void *bytes, size_t size) {
    WeightsHeader header;
    if (size < sizeof header)
        return false;
    memcpy(&header, bytes, sizeof header);
    return memcmp(header.magic, blank_header.magic, sizeof header.magic) == 0 &&
           header.model_version < MODEL_VERSION;
}

bool weights_intact(const Weights *weights) {
    const WeightsHeader *header = &weights->header;
    return memcmp(header->magic, blank_header.magic, sizeof header->magic) == 0 &&
           header->model_version == MODEL_VERSION && header->checksum == checksum(weights);
}
