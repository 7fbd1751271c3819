/* The node signature: seeded random games, solved from a few depths by one thread. */
#include "base/random.h"
#include "board/moves.h"
#include "solver/solve.h"

static Board random_game(Random *random, int empties) {
    outflank_position start = outflank_start_position();
    Board board = board_of(&start);
    while (board_empties(board) > empties && !board_game_over(board)) {
        Bits moves = board_moves(board);
        board = board_play(board, moves ? random_square(random, moves) : PASS);
    }
    return board;
}

outflank_status outflank_signature(outflank_isa isa, uint64_t *nodes) {
    if (!nodes)
        return OUTFLANK_ERROR_ARGUMENT;
    /* A table small enough to overflow, so that replacement is part of the signature. */
    outflank_config config = {
        .size = sizeof config, .threads = 1, .isa = isa, .hash_bytes = 1 << 20};
    outflank_solver *solver = NULL;
    outflank_status status = outflank_solver_create(&config, &solver);
    Random random = {1};
    *nodes = 0;
    for (int empties = 0; empties <= 20 && status == OUTFLANK_OK; empties++) {
        outflank_result result = {0};
        status =
            solver_prove(solver, random_game(&random, empties), &(outflank_request){0}, &result);
        *nodes += result.nodes;
    }
    outflank_solver_destroy(solver);
    return status;
}
