#include "draw.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "board/reference.h"
#include "board/symmetry.h"
#include "solver/solver.h"
#include "support/boards.h"
#include "support/judge.h"
#include "support/solvers.h"
#include "support/verdict.h"
#include "watchdog.h"

/* A larger position takes too long with a tiny table or a wild tuning. */
enum { ANYTHING_GOES_EMPTIES = PLAIN_JUDGE_EMPTIES };

static void draw_setting(Random *random, const char *name, int *value, int lowest, int highest,
                         char *text) {
    if (!one_in(random, 8))
        return;
    if (strstr(name, "_from")) /* a threshold matters only if positions reach it */
        highest = clamp_int(ANYTHING_GOES_EMPTIES, lowest, highest);
    *value = draw_between(random, lowest, highest);
    snprintf(text + strlen(text), LOG_LINE - strlen(text), ", %s %d", name, *value);
}

static void draw_tuning(Random *random, Tuning *tuning, char *text) {
#define DRAW_SETTING(name, value, lowest, highest, ...) \
    draw_setting(random, #name, &tuning->name, lowest, highest, text);
    TUNING_TABLE(DRAW_SETTING)
}

/* Drawn the same way on every machine, so that a seed means the same wherever it can. */
static outflank_isa draw_isa(Random *random) {
    outflank_isa isa = draw_between(random, OUTFLANK_ISA_PORTABLE, OUTFLANK_ISA_NEON);
    return outflank_isa_available(isa) ? isa : OUTFLANK_ISA_BEST;
}

outflank_solver *draw_solver(Random *random, int empties, int most_threads, char *text) {
    bool small = empties <= ANYTHING_GOES_EMPTIES;
    outflank_config config = {.size = sizeof config};
    config.threads = min_int(draw_between(random, 1, 2 << random_below(random, 6)), most_threads);
    config.isa = draw_isa(random);
    config.bind = draw_between(random, OUTFLANK_BIND_AUTO, OUTFLANK_BIND_NONE);
    config.hash_bytes = OUTFLANK_MIN_HASH_BYTES;
    if (!small || !one_in(random, 4))
        config.hash_bytes <<= draw_between(random, small ? 0 : 4, 14);
    config.hash_bytes += one_in(random, 2) ? random_below(random, (int)config.hash_bytes) : 0;
    outflank_solver *solver = NULL;
    REQUIRE(outflank_solver_create(&config, &solver) == OUTFLANK_OK);

    bool layered = small && !one_in(random, 6);
    snprintf(text, LOG_LINE, "%d threads, %s, bind %d, %" PRIu64 " bytes%s", config.threads,
             outflank_isa_name(solver->config.isa), config.bind, config.hash_bytes,
             layered ? ", every layer" : "");
    if (layered)
        use_every_layer(solver);
    if (layered && one_in(random, 2))
        draw_tuning(random, &solver->tuning, text);
    return solver;
}

/* One side always leaves the other the fewest moves, which makes for passes and wipe-outs. */
static Board lopsided_board(Random *random, int empties) {
    Board board = played_board(random, draw_between(random, empties, 60));
    for (bool greedy = true; board_empties(board) > empties; greedy = !greedy) {
        if (reference_game_over(board))
            return played_board(random, empties);
        Bits moves = reference_moves(board);
        Board next = reference_play(board, moves ? random_square(random, moves) : PASS);
        while (greedy && moves) {
            Board other = reference_play(board, take_bit(&moves));
            if (count_bits(reference_moves(other)) < count_bits(reference_moves(next)))
                next = other;
        }
        board = next;
    }
    return board;
}

Board draw_board(Random *random, int empties) {
    /* Large scattered boards have so many moves that they take minutes. */
    if (one_in(random, 4) && empties <= ANYTHING_GOES_EMPTIES)
        return scattered_board(random, empties);
    return one_in(random, 4) ? lopsided_board(random, empties) : played_board(random, empties);
}

Board draw_relative(Random *random, Board board) {
    while (one_in(random, 3)) {
        Bits moves = reference_moves(board);
        board = reference_play(board, moves ? random_square(random, moves) : PASS);
    }
    return one_in(random, 4) ? board_symmetry(board, random_below(random, SYMMETRIES)) : board;
}

outflank_request draw_request(Random *random, int score) {
    outflank_request request = {.size = sizeof request};
    request.flags |= one_in(random, 2) ? OUTFLANK_WINDOW : 0;
    request.flags |= one_in(random, 2) ? OUTFLANK_KEEP_TABLE : 0;
    request.flags |= one_in(random, 4) ? OUTFLANK_NO_PV : 0;
    request.flags |= one_in(random, 6) ? OUTFLANK_ALL_MOVES : 0;
    bool near = !one_in(random, 4);
    request.window_lower =
        near ? score + draw_between(random, -6, 3) : draw_between(random, -70, 70);
    request.window_upper = request.window_lower + draw_between(random, 1, near ? 8 : 70);
    return request;
}
