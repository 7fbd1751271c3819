#include "tasks/testing/stages.h"

#include <limits.h>
#include <stdlib.h>

#include "board/symmetry.h"
#include "outflank/generate.h"
#include "tasks/testing/boards.h"

/* How often a board is drawn again for a feature that it lacks. */
enum { TRIES = 8 };

/* Adding questions */

static void add_in_window(Case *made, Board board, int side, int alpha, int beta) {
    alpha = clamp_int(alpha, -MAX_SCORE, MAX_SCORE);
    beta = clamp_int(beta, -MAX_SCORE, MAX_SCORE);
    if (alpha == beta)
        alpha = beta = 0;
    if (made->count < MOST_QUESTIONS)
        made->questions[made->count++] =
            (outflank_question){position_of(board, side), alpha, beta, 0};
}

static void add_for(Case *made, Board board, int side) {
    add_in_window(made, board, side, 0, 0);
}

static int below(Case *made, int limit) {
    return random_below(&made->random, limit);
}

static void add(Case *made, Board board) {
    add_for(made, board, below(made, 2));
}

/* Searching for boards where a bug must show */

/* After a failure it is all zero, and the suite asks nothing more. */
static outflank_result solved(Case *made, Board board, uint32_t flags) {
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_result result;
    return solve_exactly(made->tester, &position, flags | OUTFLANK_KEEP_TABLE, &result)
               ? result
               : (outflank_result){0};
}

static int score_of(Case *made, Board board) {
    return solved(made, board, OUTFLANK_NO_PV).lower;
}

static Bits best_moves(Case *made, Board board) {
    return solved(made, board, OUTFLANK_NO_PV | OUTFLANK_BEST_MOVES).best_moves;
}

/* A board with more empties than the case's size must have no larger a tree than is usual there. */
static int usual_tree(const Case *made) {
    return 8 << min_int(made->size, 12);
}

static bool fits(const Case *made, Board board) {
    return board_empties(board) <= made->size ||
           tree_size(board, usual_tree(made)) <= usual_tree(made);
}

/* Takes back a move, and sometimes a pass. If it can, that is the only best move, so that an error
 * in the board's score reaches the root. */
static Board before(Case *made, Board board) {
    Board passed = board_after_pass(board);
    Board found = board;
    for (int i = 0; i < TRIES; i++) {
        Board earlier = !board_moves(passed) && below(made, 2) ? passed : board;
        int move = take_back(&made->random, &earlier);
        if (move == NO_MOVE || !fits(made, earlier))
            continue;
        found = earlier;
        if (best_moves(made, earlier) == bit(move))
            break;
    }
    return found;
}

static Board lead_up_to(Case *made, Board board, int plies) {
    for (; plies > 0; plies--)
        board = before(made, board);
    return board;
}

/* Kinds of boards */

static Bits some_empties(Case *made, int count) {
    return draw_empties(&made->random, count, 0);
}

static Board even_board(Case *made, Bits empty) {
    return scattered_board(&made->random, empty, 35 + below(made, 31));
}

static Board stable_board(Case *made) {
    return patchy_board(&made->random, some_empties(made, made->size), 15 + below(made, 70));
}

/* One side has hardly a disc. Of a few, the one whose score is furthest from a draw. */
static Board lopsided_board(Case *made) {
    Board board = {0};
    int wanted = MAX_SCORE - 2 * below(made, 5);
    for (int i = 0; i < TRIES; i++) {
        board = scattered_board(&made->random, some_empties(made, made->size), 2 + below(made, 12));
        board = below(made, 2) ? board : board_after_pass(board);
        if (!board_game_over(board) && abs(score_of(made, board)) >= wanted)
            break;
    }
    return board;
}

/* Somewhere on its best line, a side must pass. */
static Board passing_board(Case *made) {
    int plies = below(made, min_int(made->size, 5));
    Board board = {0};
    for (int i = 0; i < TRIES && board_game_over(board); i++)
        board = without_moves(even_board(made, some_empties(made, made->size - plies)), ~(Bits)0);
    return lead_up_to(made, board, plies);
}

static Board any_board(Case *made) {
    switch (below(made, 10)) {
    case 0:
        return lopsided_board(made);
    case 1:
        return stable_board(made);
    case 2:
        return passing_board(made);
    case 3:
    case 4:
        return even_board(made, some_empties(made, made->size));
    default:
        return played_board(&made->random, made->size);
    }
}

/* Full boards of any score, wipe-outs with any number of empties, and games with a few empties
 * that are drawn, nearly drawn, or not. */
static Board game_over_board(Case *made, int kind, int most_empties) {
    int lead = below(made, 2 * MAX_SCORE + 1) - MAX_SCORE;
    if (kind == 0)
        return finished_board(&made->random, 0, lead);
    if (kind == 1) {
        Bits discs = ~some_empties(made, below(made, below(made, 2) ? 60 : most_empties + 1));
        return lead > 0 ? (Board){discs, 0} : (Board){0, discs};
    }
    if (kind == 4)
        return finished_board(&made->random, some_empties(made, 1 + below(made, most_empties)),
                              lead);
    int empties = kind == 2 ? 2 + 2 * below(made, 2) : 1 + below(made, 4);
    lead = kind == 2 ? 0 : (2 - empties % 2) * (lead > 0 ? 1 : -1);
    Board board = {0};
    for (int i = 0; i < 10 * TRIES; i++) {
        board = finished_board(&made->random, some_empties(made, empties), lead);
        if (count_bits(board.own) - count_bits(board.other) == lead)
            break;
    }
    return board;
}

enum { GAME_OVER_KINDS = 5 };

/* The stages */

static void finished_games(Case *made) {
    add(made, game_over_board(made, made->number % GAME_OVER_KINDS, 12));
}

/* Each square in turn: for the mover, for the other side only, and for neither. Solvers have code
 * of their own for it, which they may use only below the root. */
static void last_square(Case *made) {
    Bits empty = ~CENTRE;
    for (int skipped = made->number % 60; skipped > 0; skipped--)
        empty &= empty - 1;
    empty = bit(first_bit(empty));
    Board board = even_board(made, empty);
    int kind = made->number % 7;
    if (kind == 1 || kind == 4)
        board = without_moves(board, empty);
    else if (kind == 2)
        board = finished_board(&made->random, empty, 2 * below(made, 4) - 3);
    add(made, lead_up_to(made, board, made->size - 1));
}

static void early_endings(Case *made) {
    Board board = game_over_board(made, 1 + below(made, GAME_OVER_KINDS - 1), made->size);
    add(made, lead_up_to(made, board, max_int(1, made->size - board_empties(board))));
}

static void passes(Case *made) {
    add(made, passing_board(made));
}

/* A run of the other side's discs from an empty square, and the disc of the mover's at its end. */
typedef struct Run {
    int square;
    Bits discs, anchor;
} Run;

/* The runs that a move can flip. */
enum { FLIPS = 960 };

static Run numbered_flip(int number) {
    for (Bits squares = ~CENTRE;;) {
        int square = take_bit(&squares);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            Bits discs = 0;
            for (int at = square; (at = step_from(at, direction)) >= 0; discs |= bit(at))
                if (discs && number-- == 0)
                    return (Run){square, discs, bit(at)};
        }
    }
}

/* If `alone`, no other run makes the square a legal move. */
static Board board_with_run(Case *made, Run run, bool alone) {
    Bits others =
        draw_empties(&made->random, made->size - 1, bit(run.square) | run.discs | run.anchor);
    Board board = even_board(made, bit(run.square) | others);
    if (alone)
        board = without_moves(board, bit(run.square));
    return with_own(with_other(board, run.discs), run.anchor);
}

/* Any FLIPS cases in a row have every flip once, in a mixed order. */
static void add_flip(Case *made) {
    Run run = numbered_flip(made->number % FLIPS * 389 % FLIPS);
    bool alone = below(made, 2);
    Board board = board_with_run(made, run, alone);
    for (int i = 1; i < TRIES && best_moves(made, board) != bit(run.square); i++)
        board = board_with_run(made, run, alone);
    add(made, board);
}

/* A run that would be flipped if a shift wrapped round an edge, or round the ends of the word. */
static Run wrapping_run(Case *made) {
    for (;;) {
        Run run = {.square = random_square(&made->random, ~CENTRE)};
        int direction = below(made, DIRECTIONS);
        int at = run.square;
        bool wraps = false;
        for (int length = 2 + below(made, 1 + below(made, 6)); length > 0; length--) {
            wraps |= step_from(at, direction) < 0;
            at = (at + direction_step(direction) + 64) % 64;
            run.discs |= run.anchor;
            run.anchor = bit(at);
        }
        if (wraps)
            return run;
    }
}

static void edges(Case *made) {
    Run run = wrapping_run(made);
    add(made, board_with_run(made, run, below(made, 2)));
}

/* Nearly every empty is a legal move. The only best one is, by turns, the last and the first in
 * the order of the squares, which a list that is too short loses. */
static void many_moves(Case *made) {
    Board board = {0};
    for (int i = 0; i < 3 * TRIES; i++) {
        Bits empty = some_empties(made, made->size);
        board = scattered_board(&made->random, empty, 30);
        for (int step = 0; step < 300 && board_moves(board) != empty; step++) {
            Board turned = with_turned(board, bit(below(made, 64)));
            if (count_bits(board_moves(turned)) >= count_bits(board_moves(board)))
                board = turned;
        }
        Bits best = best_moves(made, board);
        if (best == bit(made->number % 2 ? first_bit(empty) : last_bit(empty)))
            break;
    }
    add(made, board);
}

static void extreme_scores(Case *made) {
    add(made, lopsided_board(made));
}

static void stability(Case *made) {
    add(made, stable_board(made));
}

/* Images of a board in both colours, or a board that is its own image but for a disc at most. */
static void symmetries(Case *made) {
    Board board = any_board(made);
    if (below(made, 4) > 0) {
        for (int i = 0, first = below(made, SYMMETRIES); i < SYMMETRIES / 2; i++)
            add(made, board_symmetry(board, (first + 3 * i) % SYMMETRIES));
        return;
    }
    static const int own_inverses[] = {1, 2, 3, 4, 7};
    int symmetry = own_inverses[below(made, 5)];
    Bits empty = some_empties(made, made->size / 2);
    Bits own = scattered_board(&made->random, 0, 30).own;
    empty |= bits_symmetry(empty, symmetry);
    own |= bits_symmetry(own, symmetry);
    board = (Board){own & ~empty, ~own & ~empty};
    add(made, board);
    add(made, with_turned(board, bit(below(made, 64))));
}

/* One disc turned; two, which a folded or summed key may cancel; or an empty square filled. */
static Board slightly_changed(Case *made, Board board, int square) {
    static const int distances[] = {32, 32, 16, 8, 1};
    Bits empty = board_empty_squares(board);
    if (empty & bit(square) || below(made, 8) == 0)
        return (below(made, 2) ? with_own : with_other)(board,
                                                        bit(random_square(&made->random, empty)));
    int second = below(made, 4) ? square : square ^ distances[below(made, 5)];
    return with_turned(board, bit(square) | bit(second));
}

/* Boards that a table with a poor key takes for the first, though their scores differ from its. */
static void add_look_alikes(Case *made, Board board, int side) {
    enum { LOOK_ALIKES = 10 };
    int score = score_of(made, board);
    int first = below(made, 64);
    add_for(made, board, side);
    for (int i = 0; i < 64 && made->count <= LOOK_ALIKES; i++) {
        Board changed = slightly_changed(made, board, (first + 7 * i) % 64);
        if (score_of(made, changed) != score)
            add_for(made, changed, side);
    }
}

/* The same discs with the other side to move, the same in the other colours, and a repeat. */
static void add_other_sides(Case *made, Board board, int side) {
    add_for(made, board, side);
    add_for(made, board_after_pass(board), !side);
    add_for(made, board_after_pass(board), side);
    add_for(made, board, !side);
    add_for(made, board, side);
}

static int random_move(Case *made, Board board) {
    return board_moves(board) ? random_square(&made->random, board_moves(board)) : PASS;
}

/* Each child and one of its own: a search of the board leaves only bounds for most of them. */
static void add_descendants(Case *made, Board board, int side) {
    for (Bits moves = board_moves(board); moves && made->count + 2 < MOST_QUESTIONS;) {
        Board child = board_play(board, take_bit(&moves));
        add_for(made, child, !side);
        add_for(made, board_play(child, random_move(made, child)), side);
    }
}

static void table(Case *made) {
    Board board = any_board(made);
    int side = below(made, 2);
    int kind = below(made, 6);
    if (kind < 2) {
        add_look_alikes(made, board, side);
    } else if (kind == 2) {
        add_other_sides(made, board, side);
    } else {
        if (kind > 3)
            add_for(made, board, side);
        add_descendants(made, board, side);
        add_for(made, board, side);
    }
}

/* Windows at, just below and just above the score, and further off. Those of one board come in a
 * row, so that each meets the bounds that the last left in the table. */
static void windows(Case *made) {
    static const int offsets[][2] = {{-1, 1}, {-2, 2}, {-1, 0},   {0, 1},   {-2, 0},
                                     {0, 2},  {1, 2},  {-2, -1},  {-4, -2}, {2, 4},
                                     {-3, 9}, {-9, 3}, {-128, 0}, {0, 128}};
    Board board = below(made, 4) ? any_board(made) : stable_board(made);
    int side = below(made, 2);
    int score = score_of(made, board);
    for (int i = 0; i < 4; i++) {
        const int *offset = offsets[below(made, sizeof offsets / sizeof *offsets)];
        int centre = below(made, 4) ? score : below(made, 3) ? below(made, 129) - MAX_SCORE : 0;
        add_in_window(made, board, side, centre + offset[0], centre + offset[1]);
    }
    add_for(made, board, side);
}

/* Half of them have only one best move, so that pruning too much shows. */
static void mixed_endings(Case *made) {
    Board board = any_board(made);
    for (int i = 0; i < TRIES && below(made, 2) && count_bits(best_moves(made, board)) != 1; i++)
        board = any_board(made);
    add(made, board);
}

static void real_endings(Case *made) {
    Program *program = &made->tester->program;
    outflank_generation options = {.size = sizeof options,
                                   .seed = random_next(&made->random),
                                   .fewest_empties = made->size,
                                   .most_empties = made->size};
    outflank_generator *generator = NULL;
    outflank_generated drawn;
    size_t count = 0;
    if (program_check(program, outflank_generator_create(&options, &generator)) &&
        program_check(program, outflank_generate(generator, program->solver, &drawn, 1, &count)))
        add_for(made, board_of(&drawn.position), drawn.position.side);
    outflank_generator_destroy(generator);
}

const Stage test_stages[] = {{"finished games", finished_games, MIXED_SIZES, 2, 0, 0, 1000},
                             {"last square", last_square, MIXED_SIZES, 4, 1, 3, 12000},
                             {"early endings", early_endings, MIXED_SIZES, 4, 2, 10, 4000},
                             {"passes", passes, MIXED_SIZES, 5, 2, 12, 4000},
                             {"flips", add_flip, MIXED_SIZES, 3, 1, 1, 2 * FLIPS},
                             {"deeper flips", add_flip, MIXED_SIZES, 7, 2, 10, 12 * FLIPS},
                             {"edges", edges, MIXED_SIZES, 3, 1, 10, 4000},
                             {"extreme scores", extreme_scores, MIXED_SIZES, 5, 3, 14, 4000},
                             {"stability", stability, MIXED_SIZES, 8, 4, 16, 12000},
                             {"symmetries", symmetries, MIXED_SIZES, 3, 4, 12, 1000},
                             {"many moves", many_moves, LADDER, 6, 3, 24, 12},
                             {"table", table, MIXED_SIZES, 20, 4, 18, 16000},
                             {"windows", windows, WINDOWS, 12, 3, 16, 16000},
                             {"mixed endings", mixed_endings, MIXED_SIZES, 16, 6, 20, INT_MAX},
                             {"real endings", real_endings, TIMED_LADDER, 14, 4, LARGEST_SIZE, 6},
                             {0}};
