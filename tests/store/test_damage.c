/* With any one bit flipped, a store is read whole or refused, and a salvage loses at most one row.
 */
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/boards.h"
#include "tasks/checksum/checksum.h"

enum { PAGE = 4096, FILE_HEADER = 100, LARGEST_FILE = 32 * PAGE };

static char damaged_path[64];
static char salvaged_path[64];
static uint8_t original[LARGEST_FILE];
static size_t file_size;

static bool digest_bounds(const outflank_bounds *bounds, void *user) {
    uint64_t *digest = user;
    *digest = digest_number(digest_text(*digest, bounds->moves_checksum), bounds->lower);
    return true;
}

/* A digest of all that it holds, or 0 if it is refused. */
static uint64_t contents(const char *path) {
    outflank_store *store;
    outflank_store_options options = {.size = sizeof options, .flags = OUTFLANK_STORE_READ_ONLY};
    outflank_store_summary summary = {.size = sizeof summary};
    uint64_t digest = EMPTY_DIGEST;
    outflank_status status = outflank_store_open(path, &options, &store);
    assert_true(status == OUTFLANK_OK || status == OUTFLANK_ERROR_SYNTAX);
    assert_int_equal(outflank_store_export(store, digest_bounds, &digest), status);
    assert_int_equal(outflank_store_summarize(store, &summary), status);
    outflank_store_close(store);
    return status == OUTFLANK_OK ? digest + summary.nodes + summary.jobs : 0;
}

static void load(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    file_size = fread(original, 1, sizeof original, file);
    assert_in_range(file_size, PAGE, sizeof original - 1);
    fclose(file);
}

static void write_flipped(size_t place, int bit) {
    uint8_t mask = (uint8_t)(1 << bit);
    FILE *file = fopen(damaged_path, "wb");
    assert_non_null(file);
    original[place] ^= mask;
    assert_int_equal(fwrite(original, 1, file_size, file), file_size);
    original[place] ^= mask;
    fclose(file);
}

static void check_salvage(uint64_t whole) {
    outflank_store *store;
    outflank_salvage salvage = {.size = sizeof salvage};
    remove(salvaged_path);
    assert_int_equal(outflank_store_open(salvaged_path, NULL, &store), OUTFLANK_OK);
    assert_int_equal(outflank_store_salvage(store, damaged_path, &salvage), OUTFLANK_OK);
    outflank_store_close(store);
    assert_in_range(salvage.lost, 0, 1);
    assert_true(salvage.lost == 1 ? contents(salvaged_path) != 0
                                  : contents(salvaged_path) == whole);
}

/* In each byte of each page's header, and in a sample of the others. Salvages are slower, and
 * fewer. */
static void flip_bits(const char *path) {
    uint64_t whole = contents(path);
    assert_int_not_equal(whole, 0);
    load(path);
    Random random = {1};
    int refused = 0;
    for (size_t place = 0; place < file_size; place++) {
        int one_in = place % PAGE < 8 ? 1 : place < FILE_HEADER + 8 ? 3 : 400;
        if (random_below(&random, one_in) > 0)
            continue;
        write_flipped(place, random_below(&random, 8));
        uint64_t found = contents(damaged_path);
        assert_true(found == whole || found == 0);
        if (found == 0 && refused++ % 12 == 0)
            check_salvage(whole);
    }
    assert_in_range(refused, 50, 1000);
}

#define RELEASED SOURCE_DIR "/tests/cli/fixtures/checkpoint-version-2-imports.db"

TEST(a_released_store) {
    flip_bits(RELEASED);
}

TEST(a_store_of_today) {
    outflank_store *store;
    outflank_salvage salvage = {.size = sizeof salvage};
    remove(damaged_path);
    assert_int_equal(outflank_store_open(damaged_path, NULL, &store), OUTFLANK_OK);
    assert_int_equal(outflank_store_salvage(store, RELEASED, &salvage), OUTFLANK_OK);
    outflank_store_close(store);
    flip_bits(damaged_path);
}

int main(void) {
    snprintf(damaged_path, sizeof damaged_path, "damaged-%d.db", (int)getpid());
    snprintf(salvaged_path, sizeof salvaged_path, "salvaged-%d.db", (int)getpid());
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_released_store),
                                       cmocka_unit_test(a_store_of_today)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    remove(damaged_path);
    remove(salvaged_path);
    return failures;
}
