#include "support/boards.h"
#include "support/testing.h"

#include <pthread.h>

#include "base/random.h"
#include "table/table.h"

static const Board first = {1, 2};
static const Board second = {4, 8};
static const Board third = {16, 32};

static Table one_bucket(void) {
    Table table;
    assert_true(table_create(&table, sizeof(Bucket)));
    return table;
}

static bool holds(const Table *table, Board board) {
    Entry entry = table_probe(table, board);
    return entry.lower > -MAX_SCORE || entry.upper < MAX_SCORE;
}

TEST(bounds_merge_and_the_move_stays_with_the_lower_one) {
    Table table = one_bucket();
    table_store(&table, first, entry_from_search(4, 3, 10, 100));
    table_store(&table, first, entry_from_search(8, 9, 11, 100));
    table_store(&table, first, entry_from_search(2, 1, 12, 100));
    Entry entry = table_probe(&table, first);
    assert_int_equal(entry.lower, 4);
    assert_int_equal(entry.upper, 8);
    assert_int_equal(entry.move, 10);
    table_destroy(&table);
}

TEST(a_position_one_disc_away_misses) {
    Table table = one_bucket();
    table_store(&table, first, entry_from_search(4, 3, 10, 100));
    for (int square = 0; square < 64; square++) {
        assert_false(holds(&table, (Board){first.own ^ bit(square), first.other}));
        assert_false(holds(&table, (Board){first.own, first.other ^ bit(square)}));
    }
    assert_false(holds(&table, (Board){0, 0}));
    table_destroy(&table);
}

TEST(the_cheaper_subtree_is_replaced) {
    Table table = one_bucket();
    table_store(&table, first, entry_from_search(4, 3, 10, 1000000));
    table_store(&table, second, entry_from_search(4, 3, 10, 100));
    table_store(&table, third, entry_from_search(4, 3, 10, 10));
    assert_true(holds(&table, first) && !holds(&table, second) && holds(&table, third));
    table_destroy(&table);
}

TEST(a_writer_stuck_in_a_slot_blocks_nobody) {
    Table table = one_bucket();
    table_store(&table, first, entry_from_search(4, 3, 10, 1000));
    atomic_fetch_add(&table.buckets->slots[0].sequence, 1);
    assert_false(holds(&table, first));
    table_store(&table, first, entry_from_search(6, 5, 10, 1000));
    table_store(&table, second, entry_from_search(4, 3, 10, 10));
    assert_true(holds(&table, second));
    atomic_fetch_add(&table.buckets->slots[0].sequence, 1);
    assert_int_equal(table_probe(&table, first).lower, 4);
    table_destroy(&table);
}

TEST(an_old_entry_stays_gone_when_the_epoch_wraps) {
    Table table;
    assert_true(table_create(&table, 1 << 18));
    table_grow_fully(&table);
    uint64_t last = table.in_use - 1;
    Random random = {3};
    Board board;
    do
        board = scattered_board(&random, 20);
    while (table_bucket(&table, board) != &table.buckets[last]);
    table_store(&table, board, entry_from_search(4, 3, 10, 100));
    uint16_t epoch = table.epoch;
    do /* the wrap comes while the entry lies outside the part in use */
        table_clear(&table);
    while (table.epoch != epoch);
    table_grow_fully(&table);
    assert_false(holds(&table, board));
    table_destroy(&table);
}

TEST(growing_keeps_every_entry_and_revives_none) {
    enum { BOARDS = 3000 };
    Table table;
    assert_true(table_create(&table, 7777777)); /* the last step is uneven */
    table_grow_fully(&table);
    table_store(&table, first, entry_from_search(4, 3, 10, 100));
    table_clear(&table);
    Random random = {3};
    Board boards[BOARDS];
    Entry before[BOARDS];
    for (int i = 0; i < BOARDS; i++) {
        boards[i] = scattered_board(&random, 20);
        table_store(&table, boards[i], entry_from_search(2 * (i % 30), -1, i % 64, i));
    }
    int held = 0;
    for (int i = 0; i < BOARDS; i++) {
        before[i] = table_probe(&table, boards[i]);
        held += holds(&table, boards[i]);
    }
    assert_true(held > 1500);
    table_grow_fully(&table);
    assert_int_equal(table.in_use, 7777777 / sizeof(Bucket));
    for (int i = 0; i < BOARDS; i++) {
        Entry after = table_probe(&table, boards[i]);
        assert_memory_equal(&after, &before[i], sizeof after);
    }
    assert_false(holds(&table, first));
    table_destroy(&table);
}

enum { FILLERS = 4, FILLED = 50000 };

typedef struct Filler {
    Table view;
    Random random;
} Filler;

static void *fill(void *argument) {
    Filler *filler = argument;
    for (int i = 0; i < FILLED; i++) {
        if (i % 16 == 0)
            table_grow(&filler->view);
        table_store(&filler->view, scattered_board(&filler->random, 20),
                    entry_from_search(2, 1, i % 64, 1));
    }
    return NULL;
}

TEST(threads_grow_it_in_step_with_what_they_store) {
    Table table;
    assert_true(table_create(&table, 1 << 28));
    Filler fillers[FILLERS];
    pthread_t threads[FILLERS];
    for (int i = 0; i < FILLERS; i++) {
        fillers[i] = (Filler){table, {i}};
        assert_int_equal(pthread_create(&threads[i], NULL, fill, &fillers[i]), 0);
    }
    for (int i = 0; i < FILLERS; i++)
        pthread_join(threads[i], NULL);
    table_grow(&table);
    assert_in_range(table.in_use, FILLERS * FILLED, 3 * FILLERS * FILLED);
    int held = 0;
    for (int i = 0; i < FILLERS; i++) {
        Random random = {i};
        for (int stored = 0; stored < FILLED; stored++) {
            int move = table_probe(&table, scattered_board(&random, 20)).move;
            assert_true(move == NO_MOVE || move == stored % 64);
            held += move != NO_MOVE;
        }
    }
    assert_true(held > FILLERS * FILLED * 3 / 4);
    table_clear(&table);
    assert_true(table.in_use * sizeof(Bucket) <= 1 << 16);
    table_destroy(&table);
}

typedef struct Racer {
    Table view;
    Random random;
    int hits, wrong_hits;
} Racer;

/* The boards share their halves, so a torn read would make a valid board with a wrong move. */
static void *race(void *argument) {
    Racer *racer = argument;
    for (int i = 0; i < 500000; i++) {
        int key = random_below(&racer->random, 9);
        Board board = {bit(key / 3), bit(8 + key % 3)};
        Entry entry = table_probe(&racer->view, board);
        racer->hits += entry.move == key;
        racer->wrong_hits += entry.move != key && entry.move != NO_MOVE;
        table_store(&racer->view, board, entry_from_search(2, 1, key, 1));
    }
    return NULL;
}

TEST(racing_writers_never_give_a_torn_entry) {
    enum { RACERS = 4 };
    Table table = one_bucket();
    Racer racers[RACERS];
    pthread_t threads[RACERS];
    for (int i = 0; i < RACERS; i++) {
        racers[i] = (Racer){.view = table, .random = {i}};
        assert_int_equal(pthread_create(&threads[i], NULL, race, &racers[i]), 0);
    }
    int hits = 0;
    for (int i = 0; i < RACERS; i++) {
        pthread_join(threads[i], NULL);
        hits += racers[i].hits;
        assert_int_equal(racers[i].wrong_hits, 0);
    }
    assert_true(hits > 1000);
    table_destroy(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_merge_and_the_move_stays_with_the_lower_one),
        cmocka_unit_test(a_position_one_disc_away_misses),
        cmocka_unit_test(the_cheaper_subtree_is_replaced),
        cmocka_unit_test(a_writer_stuck_in_a_slot_blocks_nobody),
        cmocka_unit_test(an_old_entry_stays_gone_when_the_epoch_wraps),
        cmocka_unit_test(growing_keeps_every_entry_and_revives_none),
        cmocka_unit_test(threads_grow_it_in_step_with_what_they_store),
        cmocka_unit_test(racing_writers_never_give_a_torn_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
