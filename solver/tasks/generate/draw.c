#include "tasks/generate/draw.h"

#include <stdlib.h>

enum { CLOSE_LEAD = 8, LOPSIDED_LEAD = 14, MARGIN_DEPTH = 2 };

/* The random plies that open a game. */
enum { FEWEST_OPENING = 6, MOST_OPENING = 13 };

/* A game that gives several positions forks this many plies before the largest size wanted. */
enum { BRANCHING = 6 };

/* A game is replayed until it gives a position, so that the kinds keep their shares. */
enum { MOST_TRIES = 50 };

typedef struct Draw {
    const outflank_generation *options;
    Evaluator evaluator;
    Random random;
    int least_margin, most_margin;
    int opening_ends; /* empties */
    int noise[2];     /* by side */
    uint64_t game;
    outflank_generated *drawn;
    size_t count;
} Draw;

static Draw begin_draw(const outflank_generation *options, Evaluator evaluator, uint64_t game,
                       outflank_generated *drawn) {
    Random sized = random_stream(options->seed, (uint64_t)options->most_empties);
    Draw draw = {options,      evaluator,     random_stream(sized.state, game), 0, MAX_SCORE,
                 .game = game, .drawn = drawn};
    outflank_kind kind = (outflank_kind)options->kind;
    if (kind == OUTFLANK_KIND_MIXED)
        kind = game % 3 == 2 ? OUTFLANK_KIND_LOPSIDED : OUTFLANK_KIND_CLOSE;
    if (options->most_margin > 0) {
        draw.least_margin = options->least_margin;
        draw.most_margin = options->most_margin;
    } else if (kind == OUTFLANK_KIND_CLOSE) {
        draw.most_margin = CLOSE_LEAD;
    } else if (kind == OUTFLANK_KIND_LOPSIDED) {
        draw.least_margin = LOPSIDED_LEAD;
    }
    return draw;
}

static bool is_over(const Draw *draw, Board board) {
    const Routines *routines = draw->evaluator.routines;
    return !routines->moves(board) && !routines->moves(board_after_pass(board));
}

static void offer(Draw *draw, outflank_position position) {
    Board board = board_of(&position);
    if (draw->options->kind == OUTFLANK_KIND_SET_UP)
        board = scrambled_board(board, &draw->random);
    if (is_over(draw, board))
        return;
    if (draw->least_margin > 0 || draw->most_margin < MAX_SCORE) {
        int margin = (abs(minimax_value(draw->evaluator, board, MARGIN_DEPTH)) + DISC / 2) / DISC;
        if (margin < draw->least_margin || margin > draw->most_margin)
            return;
    }
    draw->drawn[draw->count++] =
        (outflank_generated){position_of(board, position.side), draw->game};
}

/* Plays until just after the move that leaves that many empties. False if the game ends first. */
static bool play_to(Draw *draw, outflank_position *position, int empties) {
    const Routines *routines = draw->evaluator.routines;
    Board board = board_of(position);
    int side = position->side;
    for (; board_empties(board) > empties; side = !side) {
        Bits moves = routines->moves(board);
        if (!moves && is_over(draw, board))
            return false;
        if (!moves) {
            board = board_after_pass(board);
            continue;
        }
        int square = board_empties(board) > draw->opening_ends
                         ? random_square(&draw->random, moves)
                         : noisy_move(draw->evaluator, &draw->random, board, draw->noise[side]);
        board = board_after_move(board, square, routines->flips(board, square));
    }
    *position = position_of(board, side);
    return true;
}

/* Wide margins come from a weak player, or from two. */
static void choose_players(Draw *draw) {
    Random *random = &draw->random;
    draw->opening_ends =
        60 - FEWEST_OPENING - random_below(random, MOST_OPENING - FEWEST_OPENING + 1);
    draw->noise[0] = draw->noise[1] = 1 + random_below(random, 6);
    if (draw->least_margin > LOPSIDED_LEAD) {
        int weak = random_below(random, 2);
        draw->noise[weak] = 8 << random_below(random, 5);
        draw->noise[!weak] <<= random_below(random, 5);
    }
}

/* Offers `wanted` of the sizes, which follow one another from a random one on. */
static void play_branch(Draw *draw, outflank_position position, int wanted) {
    const outflank_generation *options = draw->options;
    int sizes = options->most_empties - options->fewest_empties + 1;
    int first = random_below(&draw->random, sizes);
    for (int i = 0; i < sizes && wanted > 0; i++)
        if ((i + sizes - first) % sizes < wanted) {
            if (!play_to(draw, &position, options->most_empties - i))
                return;
            offer(draw, position);
        }
}

size_t draw_from_self_play(const outflank_generation *options, Evaluator evaluator, uint64_t game,
                           outflank_generated *drawn) {
    Draw draw = begin_draw(options, evaluator, game, drawn);
    int sizes = options->most_empties - options->fewest_empties + 1;
    for (int tries = 0; tries < MOST_TRIES && draw.count == 0; tries++) {
        choose_players(&draw);
        outflank_position trunk = outflank_start_position();
        if (!play_to(&draw, &trunk, options->most_empties + BRANCHING))
            continue;
        for (int left = options->per_game; left > 0; left -= sizes) {
            play_branch(&draw, trunk, left);
            draw.noise[0]++, draw.noise[1]++; /* or the branches would soon repeat */
        }
    }
    return draw.count;
}

size_t draw_from_record(const outflank_generation *options, Evaluator evaluator, uint64_t game,
                        const outflank_record *record, outflank_generated *drawn) {
    Draw draw = begin_draw(options, evaluator, game, drawn);
    outflank_position position = record->start;
    for (int ply = 0; ply <= record->ply_count; ply++) {
        int empties = outflank_empties(&position);
        if (empties >= options->fewest_empties && empties <= options->most_empties &&
            (ply == 0 || record->plies[ply - 1] != PASS))
            offer(&draw, position);
        if (ply < record->ply_count)
            outflank_play(&position, record->plies[ply]);
    }
    return draw.count;
}
