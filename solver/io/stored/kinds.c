#include "io/stored/kinds.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *start;
    StoredKind kind;
} signatures[] = {{"SQLite format 3", STORED_DATABASE},
                  {"\xd9\xd5\x05\xf9\x20\xa1\x63\xd7", STORED_DATABASE}, /* its journal */
                  {"\x37\x7f\x06", STORED_DATABASE},                     /* its write-ahead log */
                  {"outflank certificate", STORED_CERTIFICATE},
                  {"outflank verification", STORED_VERIFICATION},
                  {"outflank analysis checkpoint", STORED_ANALYSES},
                  {"outflank-weights", STORED_WEIGHTS},
                  {"PK\x03\x04", STORED_DATA_SET}, /* a shard of NumPy arrays */
                  {"PAR1", STORED_DATA_SET}};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A benchmark's results and a data set's manifest are JSON, which users may have reformatted. */
static StoredKind kind_of_json(FILE *file) {
    json_t *document = json_loadf(file, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, NULL);
    StoredKind kind = NOT_STORED;
    if (json_is_number(json_object_get(document, "format")))
        kind = json_object_get(document, "shards") ? STORED_DATA_SET : STORED_BENCHMARK;
    json_decref(document);
    return kind;
}

static StoredKind kind_of(FILE *file) {
    char start[32] = "";
    if (fread(start, 1, sizeof start - 1, file) == 0)
        return NOT_STORED;
    long skipped = starts_with(start, "\xef\xbb\xbf") ? 3 : 0; /* an editor's byte-order mark */
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++)
        if (starts_with(start + skipped, signatures[i].start))
            return signatures[i].kind;
    return fseek(file, skipped, SEEK_SET) == 0 ? kind_of_json(file) : NOT_STORED;
}

const char *stored_in_the_way(const char *path, StoredKind output) {
    static const char *const names[] = {[STORED_DATABASE] = "a proof store or another database",
                                        [STORED_CERTIFICATE] = "a certificate",
                                        [STORED_VERIFICATION] = "the checkpoint of a verification",
                                        [STORED_ANALYSES] = "a checkpoint of analyses",
                                        [STORED_BENCHMARK] = "a benchmark's results",
                                        [STORED_DATA_SET] = "part of a data set, or an archive",
                                        [STORED_WEIGHTS] = "a file of weights"};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    FILE *file = fopen(path, "rb");
    if (!file)
        return "a file that cannot be read";
    StoredKind there = kind_of(file);
    fclose(file);
    return there == output && there != STORED_DATABASE ? NULL : names[there];
}
