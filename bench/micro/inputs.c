#include "inputs.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "board/moves.h"
#include "solver/solver.h"

/* FFO 41, a draw with 22 empties. */
static const char solved[] = "-OOOOO----OOOOX--OOOOOO-XXXXXOO--XXOOX--OOXOXX----OXXO---OOO--O- X";

enum { LAST_SHALLOW = 10, LARGEST_FOLLOWED = 13, SEEN_FOR_EACH_KEPT = 4 };

static struct {
    Input kept[POOLS][INPUTS];
    int seen[POOLS];
    Random random;
} pools;

void require(bool granted, const char *what) {
    if (!granted) {
        fprintf(stderr, "outflank-microbench: cannot get %s\n", what);
        exit(4);
    }
}

/* A reservoir, which is shuffled as it fills. */
static void offer(int pool, Board board, int alpha) {
    int count = pools.seen[pool]++;
    int place = random_below(&pools.random, count + 1);
    if (place >= INPUTS)
        return;
    if (count < INPUTS)
        pools.kept[pool][count] = pools.kept[pool][place];
    Bits moves = board_moves(board);
    pools.kept[pool][place] =
        (Input){board, moves, board_moves(board_after_pass(board)), alpha,
                random_square(&pools.random, moves ? moves : board_empty_squares(board))};
}

static int move_with_fewest_replies(Board board, Bits moves) {
    int best = MAX_MOVES * 64;
    while (moves) {
        int square = take_bit(&moves);
        best = min_int(best, count_bits(board_moves(board_play(board, square))) * 64 + square);
    }
    return best % 64;
}

/* The solver keeps no trace of its last plies, so a plain search carries on from its table. */
static bool follow(Board board, int alpha) {
    if (board_game_over(board))
        return board_final_score(board) > alpha;
    if (board_empties(board) <= LAST_SHALLOW)
        offer(min_int(board_empties(board), SHALLOW), board, alpha);
    Bits moves = board_moves(board);
    if (!moves)
        return !follow(board_after_pass(board), -alpha);
    while (moves) {
        int square = move_with_fewest_replies(board, moves);
        if (!follow(board_play(board, square), -alpha))
            return true;
        moves ^= bit(square);
    }
    return false;
}

/* Each position is asked the question that its bound answers. */
static void harvest(const Table *table) {
    for (uint64_t i = 0; i < 2 * table->in_use; i++) {
        Slot *slot = &table->buckets[i / 2].slots[i % 2];
        Entry entry = slot_entry(slot);
        Board board = {slot->own, slot->other};
        if (entry.epoch == table->epoch && !board_game_over(board))
            offer(DEEP, board, entry.lower > -MAX_SCORE ? entry.lower - 1 : entry.upper + 1);
    }
}

static void gather(void) {
    outflank_position position = {.side = OUTFLANK_BLACK};
    for (int square = 0; square < 64; square++) {
        position.black |= solved[square] == 'X' ? bit(square) : 0;
        position.white |= solved[square] == 'O' ? bit(square) : 0;
    }
    outflank_config config = {.size = sizeof config, .threads = 1, .hash_bytes = 16 << 20};
    outflank_result result = {.size = sizeof result};
    outflank_solver *solver = NULL;
    require(outflank_solver_create(&config, &solver) == OUTFLANK_OK, "a solver");
    solver->tuning.table_from = LAST_SHALLOW + 1; /* so that no size is left out */
    require(outflank_solve(solver, &position, NULL, &result) == OUTFLANK_OK, "a solve to draw on");
    harvest(&solver->searcher->workers[0]->table);
    outflank_solver_destroy(solver);

    for (int i = 0; i < min_int(pools.seen[DEEP], INPUTS); i++) {
        const Input *deep = &pools.kept[DEEP][i];
        if (board_empties(deep->board) <= LARGEST_FOLLOWED &&
            pools.seen[1] < SEEN_FOR_EACH_KEPT * INPUTS)
            follow(deep->board, deep->alpha);
    }
    for (int pool = 1; pool < POOLS; pool++) {
        require(pools.seen[pool] > 0, "positions of every size");
        for (int i = pools.seen[pool]; i < INPUTS; i++)
            pools.kept[pool][i] = pools.kept[pool][i - pools.seen[pool]];
    }
}

void *inputs_from(int isa, int pool) {
    (void)isa;
    if (pools.seen[DEEP] == 0)
        gather();
    return pools.kept[pool];
}
