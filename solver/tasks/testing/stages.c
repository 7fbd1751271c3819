#include "tasks/testing/stages.h"

#include <limits.h>

#include "board/symmetry.h"
#include "outflank/generate.h"

static void finished_games(Case *made) {
    case_add(made, game_over_board(made, made->number % GAME_OVER_KINDS, 12));
}

/* The 60 that are not in the centre, round and round. */
static int outer_square(int number) {
    Bits squares = ~CENTRE;
    for (int skipped = number % 60; skipped > 0; skipped--)
        squares &= squares - 1;
    return first_bit(squares);
}

/* Each square in turn: for the mover, for the other side only, and for neither. Solvers have code
 * of their own for it, which they may use only below the root. */
static void last_square(Case *made) {
    Bits empty = bit(outer_square(made->number));
    Board board = even_board(made, empty);
    int kind = made->number % 7;
    if (kind == 1 || kind == 4)
        board = without_moves(board, empty);
    else if (kind == 2)
        board = finished_board(&made->random, empty, 2 * roll(made, 4) - 3);
    case_add(made, lead_up_to(made, board, made->size - 1));
}

/* Any LINE_PATTERNS cases in a row have, for each last square, every pattern of discs on each of
 * its four lines: all the entries of a table that counts its flips. */
enum { LINE_PATTERNS = 60 * 128 };

static void line_patterns(Case *made) {
    int number = made->number % LINE_PATTERNS * 2969 % LINE_PATTERNS;
    int square = outer_square(number);
    Board board = even_board(made, bit(square));
    for (int line = 0; line < DIRECTIONS / 2; line++) {
        int pattern = number / 60;
        for (int direction = line; direction < DIRECTIONS; direction += DIRECTIONS / 2)
            for (int at = square; (at = step_from(at, direction)) >= 0; pattern /= 2)
                board = (pattern % 2 ? with_own : with_other)(board, bit(at));
    }
    case_add(made, lead_up_to(made, board, made->size - 1));
}

static void early_endings(Case *made) {
    Board board = game_over_board(made, 1 + roll(made, GAME_OVER_KINDS - 1), made->size);
    case_add(made, lead_up_to(made, board, max_int(1, made->size - board_empties(board))));
}

static void passes(Case *made) {
    case_add(made, passing_board(made));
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
static void flips(Case *made) {
    Run run = numbered_flip(made->number % FLIPS * 389 % FLIPS);
    bool alone = roll(made, 2);
    Board board = board_with_run(made, run, alone);
    for (int i = 1; i < TRIES && case_best_moves(made, board) != bit(run.square); i++)
        board = board_with_run(made, run, alone);
    case_add(made, board);
}

/* A run that would be flipped if a shift wrapped round an edge, or round the ends of the word. */
static Run wrapping_run(Case *made) {
    for (;;) {
        Run run = {.square = random_square(&made->random, ~CENTRE)};
        int direction = roll(made, DIRECTIONS);
        int at = run.square;
        bool wraps = false;
        for (int length = 2 + roll(made, 1 + roll(made, 6)); length > 0; length--) {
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
    case_add(made, board_with_run(made, run, roll(made, 2)));
}

/* Turns the board so that this move comes last or first in the order of the squares, if it can. */
static bool turn_to_end(Board *board, Bits move, bool last) {
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        Bits moves = bits_symmetry(board_moves(*board), symmetry);
        if (moves &&
            bits_symmetry(move, symmetry) == bit(last ? last_bit(moves) : first_bit(moves))) {
            *board = board_symmetry(*board, symmetry);
            return true;
        }
    }
    return false;
}

/* Nearly every empty is a legal move. The only best one is, by turns, the last and the first in
 * the order of the squares, which a list that is too short loses. */
static void many_moves(Case *made) {
    Board board = {0};
    for (int i = 0; i < TRIES; i++) {
        Bits empty = some_empties(made, made->size);
        board = scattered_board(&made->random, empty, 30);
        for (int step = 0; step < 300 && board_moves(board) != empty; step++) {
            Board turned = with_turned(board, bit(roll(made, 64)));
            if (count_bits(board_moves(turned)) >= count_bits(board_moves(board)))
                board = turned;
        }
        if (turn_to_end(&board, case_best_moves(made, board), made->number % 2 == 0))
            break;
    }
    case_add(made, board);
}

/* In half of the cases a second move is nearly as good, so that a search that stops short of the
 * best possible score shows. Cutoffs are often for nodes below the root alone. */
static void add_close_call(Case *made, Board (*draw)(Case *made)) {
    Board board = draw(made);
    for (int i = 0; i < TRIES && made->number % 2 && !has_close_second(made, board); i++)
        board = draw(made);
    case_add(made, lead_up_to(made, board, made->number % 4 == 3));
}

static void extreme_scores(Case *made) {
    add_close_call(made, lopsided_board);
}

static void stability(Case *made) {
    add_close_call(made, stable_board);
}

/* Images of a board in both colours, or a board that is its own image but for a disc at most. */
static void symmetries(Case *made) {
    Board board = any_board(made);
    if (roll(made, 4) > 0) {
        for (int i = 0, first = roll(made, SYMMETRIES); i < SYMMETRIES / 2; i++)
            case_add(made, board_symmetry(board, (first + 3 * i) % SYMMETRIES));
        return;
    }
    static const int own_inverses[] = {1, 2, 3, 4, 7};
    int symmetry = own_inverses[roll(made, 5)];
    Bits empty = some_empties(made, made->size / 2);
    Bits own = scattered_board(&made->random, 0, 30).own;
    empty |= bits_symmetry(empty, symmetry);
    own |= bits_symmetry(own, symmetry);
    board = (Board){own & ~empty, ~own & ~empty};
    case_add(made, board);
    case_add(made, with_turned(board, bit(roll(made, 64))));
}

/* One disc turned; two, which a folded or summed key may cancel; or an empty square filled. */
static Board slightly_changed(Case *made, Board board, int square) {
    static const int distances[] = {32, 32, 16, 8, 1};
    Bits empty = board_empty_squares(board);
    if (empty & bit(square) || roll(made, 8) == 0)
        return (roll(made, 2) ? with_own : with_other)(board,
                                                       bit(random_square(&made->random, empty)));
    int second = roll(made, 4) ? square : square ^ distances[roll(made, 5)];
    return with_turned(board, bit(square) | bit(second));
}

/* Boards that a table with a poor key takes for the first, though their scores differ from its.
 * The two ends of the word, which a loop or a sign is likeliest to lose, are changed every time. */
static void add_look_alikes(Case *made, Board board, int side) {
    enum { LOOK_ALIKES = 10 };
    int score = case_score(made, board);
    int first = roll(made, 64);
    case_add_side(made, board, side);
    for (int i = 0; i < 64 && made->count <= LOOK_ALIKES; i++) {
        Board changed = i < 2 ? with_turned(board, bit(63 * i))
                              : slightly_changed(made, board, (first + 7 * i) % 64);
        if (case_score(made, changed) != score)
            case_add_side(made, changed, side);
    }
}

/* The same discs with the other side to move, the same in the other colours, and a repeat. */
static void add_other_sides(Case *made, Board board, int side) {
    case_add_side(made, board, side);
    case_add_side(made, board_after_pass(board), !side);
    case_add_side(made, board_after_pass(board), side);
    case_add_side(made, board, !side);
    case_add_side(made, board, side);
}

static int random_move(Case *made, Board board) {
    return board_moves(board) ? random_square(&made->random, board_moves(board)) : PASS;
}

/* Each child and one of its own: a search of the board leaves only bounds for most of them. */
static void add_descendants(Case *made, Board board, int side) {
    for (Bits moves = board_moves(board); moves && made->count + 2 < MOST_QUESTIONS;) {
        Board child = board_play(board, take_bit(&moves));
        case_add_side(made, child, !side);
        case_add_side(made, board_play(child, random_move(made, child)), side);
    }
}

static void table(Case *made) {
    Board board = any_board(made);
    int side = roll(made, 2);
    int kind = roll(made, 6);
    if (kind < 2) {
        add_look_alikes(made, board, side);
    } else if (kind == 2) {
        add_other_sides(made, board, side);
    } else {
        if (kind > 3)
            case_add_side(made, board, side);
        add_descendants(made, board, side);
        case_add_side(made, board, side);
    }
}

/* So many boards in a row have half of what makes a position in common, that some of them meet in
 * one slot of a table: by turns the other side's discs, and the empty squares. */
enum { CROWD = 512 };

static void crowded_table(Case *made) {
    int crowd = made->number / CROWD;
    Random common = random_stream(made->tester->program.options.seed, crowd);
    Bits spare = draw_empties(&common, made->size + (crowd % 2 ? 0 : 6), 0);
    Board board = scattered_board(&common, spare, 50);
    if (crowd % 2)
        board = with_turned(board, random_next(&made->random) & random_next(&common));
    while (board_empties(board) > made->size)
        board = with_own(board, bit(random_square(&made->random, board_empty_squares(board))));
    case_add_side(made, board, OUTFLANK_BLACK);
}

/* Windows at, just below and just above the score, and further off. Those of one board come in a
 * row, so that each meets the bounds that the last left in the table. */
static void windows(Case *made) {
    static const int offsets[][2] = {{-1, 1}, {-2, 2}, {-1, 0},   {0, 1},   {-2, 0},
                                     {0, 2},  {1, 2},  {-2, -1},  {-4, -2}, {2, 4},
                                     {-3, 9}, {-9, 3}, {-128, 0}, {0, 128}};
    Board board = roll(made, 4) ? any_board(made) : stable_board(made);
    int side = roll(made, 2);
    int score = case_score(made, board);
    for (int i = 0; i < 4; i++) {
        const int *offset = offsets[roll(made, sizeof offsets / sizeof *offsets)];
        int centre = roll(made, 4) ? score : roll(made, 3) ? roll(made, 129) - MAX_SCORE : 0;
        case_add_window(made, board, side, centre + offset[0], centre + offset[1]);
    }
    case_add_side(made, board, side);
}

/* Half of them have only one best move, so that pruning too much shows. */
static void mixed_endings(Case *made) {
    Board board = any_board(made);
    for (int i = 0; i < TRIES && roll(made, 2) && count_bits(case_best_moves(made, board)) != 1;
         i++)
        board = any_board(made);
    case_add(made, board);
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
        case_add_side(made, board_of(&drawn.position), drawn.position.side);
    outflank_generator_destroy(generator);
}

const Stage test_stages[] = {
    {"finished games", finished_games, MIXED_SIZES, 2, 0, 0, 1000},
    {"last square", last_square, MIXED_SIZES, 3, 1, 3, 6000},
    {"line patterns", line_patterns, MIXED_SIZES, 5, 2, 2, 2 * LINE_PATTERNS},
    {"early endings", early_endings, MIXED_SIZES, 4, 2, 10, 4000},
    {"passes", passes, MIXED_SIZES, 5, 2, 12, 4000},
    {"flips", flips, MIXED_SIZES, 3, 1, 1, 2 * FLIPS},
    {"deeper flips", flips, MIXED_SIZES, 7, 2, 10, 12 * FLIPS},
    {"edges", edges, MIXED_SIZES, 3, 1, 10, 4000},
    {"extreme scores", extreme_scores, MIXED_SIZES, 5, 3, 14, 4000},
    {"stability", stability, MIXED_SIZES, 8, 4, 16, 12000},
    {"symmetries", symmetries, MIXED_SIZES, 3, 4, 12, 1000},
    {"many moves", many_moves, LADDER, 6, 3, 24, 8},
    {"table", table, MIXED_SIZES, 20, 4, 18, 16000},
    {"crowded table", crowded_table, LADDER, 4, 7, 12, 2 * CROWD},
    {"windows", windows, WINDOWS, 12, 3, 16, 16000},
    {"mixed endings", mixed_endings, MIXED_SIZES, 16, 6, 20, INT_MAX},
    {"real endings", real_endings, TIMED_LADDER, 14, 4, LARGEST_SIZE, 6},
    {0}};
