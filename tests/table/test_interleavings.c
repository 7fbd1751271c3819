/* The table's own code, paused before each of its shared accesses in turn. Nothing is left to the
 * scheduler: while one operation is paused, the others run inside the pause. */
#include "support/testing.h"

#include "solver/solver.h"
#include "support/boards.h"
#include "support/solvers.h"

enum { MOST_STATES = 32, BOARDS = 4 };

/* These share their halves, so that a torn board is one of them too. Each one's move is its index,
 * and so is half its score. */
static const Board boards[BOARDS] = {{1, 4}, {2, 8}, {1, 8}, {2, 4}};

static Table table;
static _Thread_local void (*pause_action)(void);

void before_shared_access(void) {
    void (*action)(void) = pause_action;
    if (!action)
        return;
    pause_action = NULL;
    action();
    pause_action = action;
}

static void store(int index) {
    Entry entry = entry_from_search(2 * index, 2 * index - 1, index, 1);
    table_store(&table, boards[index], entry);
}

/* Whether it is a hit. One that is not the board's own entry fails the test. */
static bool probe(int index) {
    Entry entry = table_probe(&table, boards[index]);
    assert_int_equal(entry.lower, entry.move == NO_MOVE ? -MAX_SCORE : 2 * index);
    assert_true(entry.move == NO_MOVE || entry.move == index);
    return entry.move == index;
}

/* One bucket, whose second slot holds something too costly to replace. */
static void begin_with(int index) {
    table_destroy(&table);
    assert_true(table_create(&table, sizeof(Bucket)));
    store(index);
    table_store(&table, (Board){16, 32}, entry_from_search(0, 1, NO_MOVE, UINT64_MAX));
}

static Bucket states[MOST_STATES];
static int state_count;

static void record_state(void) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a bucket is eight plain words */
    if (state_count > 0 && memcmp(&states[state_count - 1], table.buckets, sizeof(Bucket)) == 0)
        return;
    assert_true(state_count < MOST_STATES);
    memcpy((void *)&states[state_count++], (void *)table.buckets, sizeof(Bucket));
}

/* The writer's state at each of the reader's accesses. It never goes back. */
static int schedule[MOST_STATES];
static int accesses;

static void replay_state(void) {
    assert_true(accesses < MOST_STATES);
    memcpy((void *)table.buckets, (void *)&states[schedule[accesses++]], sizeof(Bucket));
}

static bool next_schedule(void) {
    int last = accesses - 1;
    while (last >= 0 && schedule[last] == state_count - 1)
        last--;
    for (int i = MOST_STATES - 1; last >= 0 && i >= last; i--)
        schedule[i] = schedule[last] + 1;
    return last >= 0;
}

/* A reader changes nothing, so a writer goes through the same states whatever the timing. */
TEST(a_reader_is_right_in_every_interleaving_with_a_writer) {
    begin_with(0);
    pause_action = record_state;
    store(1);
    store(0);
    pause_action = NULL;
    record_state();
    assert_true(state_count > 8);
    for (int index = 0; index < BOARDS; index++) {
        int hits = 0;
        memset(schedule, 0, sizeof schedule);
        do {
            accesses = 0;
            pause_action = replay_state;
            hits += probe(index);
            pause_action = NULL;
        } while (next_schedule());
        assert_int_equal(hits > 0, index < 2);
    }
}

static int accesses_to_go;
static void (*while_suspended)(void);

static void count_down(void) {
    if (accesses_to_go-- == 0)
        while_suspended();
}

/* False if the store ended before that access. */
static bool suspend_store(Table *into, Board board, Entry entry, int access,
                          void (*meanwhile)(void)) {
    accesses_to_go = access;
    while_suspended = meanwhile;
    pause_action = count_down;
    table_store(into, board, entry);
    pause_action = NULL;
    return accesses_to_go < 0;
}

static int rival;

static void probe_all(void) {
    for (int index = 0; index < BOARDS; index++)
        probe(index);
}

static void store_rival(void) {
    probe_all();
    store(rival);
    probe_all();
}

TEST(a_writer_is_right_whenever_another_cuts_in) {
    for (int pair = 0; pair < BOARDS * BOARDS; pair++)
        for (int access = 0, paused = true; paused; access++) {
            int index = pair / BOARDS;
            rival = pair % BOARDS;
            begin_with(0);
            paused = suspend_store(&table, boards[index],
                                   entry_from_search(2 * index, 2 * index - 1, index, 1), access,
                                   store_rival);
            probe_all();
            assert_true(probe(index) || probe(rival));
            assert_true(paused || access > 8);
        }
    table_destroy(&table);
}

enum { MOVED = 300 };

static Table second_view;
static Board many[MOVED];

static void store_many(Table *view, int lower) {
    for (int i = 0; i < MOVED; i++)
        table_store(view, many[i], entry_from_search(lower, lower - 1, i % 64, 1));
}

static int count_many(const Table *view) {
    int hits = 0;
    for (int i = 0; i < MOVED; i++) {
        Entry entry = table_probe(view, many[i]);
        assert_true(entry.move == NO_MOVE || entry.move == i % 64);
        hits += entry.move != NO_MOVE;
    }
    return hits;
}

static void use_second_view(void) {
    count_many(&second_view);
    store_many(&second_view, 4);
    table_grow_fully(&second_view);
    store_many(&second_view, 6);
    assert_true(count_many(&second_view) > MOVED * 9 / 10);
}

TEST(a_thread_that_is_suspended_while_it_grows_the_table_holds_nobody_up) {
    Random random = {3};
    for (int i = 0; i < MOVED; i++)
        many[i] = scattered_board(&random, 20);
    while_suspended = use_second_view;
    int access = 0;
    for (accesses_to_go = -1; accesses_to_go < 0; access += 1 + access / 50) {
        assert_true(table_create(&table, 1 << 18));
        store_many(&table, 2);
        second_view = table;
        accesses_to_go = access;
        pause_action = count_down;
        table_grow_fully(&table);
        pause_action = NULL;
        assert_in_range(count_many(&table), MOVED * 9 / 10, MOVED);
        table_destroy(&table);
    }
    assert_true(access > 1000);
}

static outflank_solver *solver;
static Board root;
static int root_score;

static void solve_root(void) {
    outflank_request keep = {.flags = OUTFLANK_KEEP_TABLE};
    outflank_result result = prove_board(solver, root, keep);
    assert_exact(root, &result, root_score);
}

/* The writer holds the slot of the root itself, in the smallest table, for a whole solve. */
TEST(a_team_solves_while_a_writer_is_suspended_in_mid_store) {
    Random random = {3};
    root = played_board(&random, 11);
    root_score = minimax(root);
    solver = make_solver(OUTFLANK_ISA_BEST, 4, OUTFLANK_MIN_HASH_BYTES);
    use_every_layer(solver);
    Entry ceiling = entry_from_search(root_score, root_score + 1, NO_MOVE, UINT64_MAX);
    int access = 0;
    do
        prove_board(solver, played_board(&random, 11), (outflank_request){0});
    while (
        suspend_store(&solver->searcher->workers[0]->table, root, ceiling, access++, solve_root));
    assert_true(access > 8);
    outflank_solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_is_right_in_every_interleaving_with_a_writer),
        cmocka_unit_test(a_writer_is_right_whenever_another_cuts_in),
        cmocka_unit_test(a_thread_that_is_suspended_while_it_grows_the_table_holds_nobody_up),
        cmocka_unit_test(a_team_solves_while_a_writer_is_suspended_in_mid_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
