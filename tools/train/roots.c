#include "train/roots.h"

#include <stdlib.h>

#include "board/moves.h"
#include "board/symmetry.h"
#include "frame/frame.h"

typedef struct BoardSet {
    Board *boards;
    size_t count;
} BoardSet;

static int compare_boards(const void *left, const void *right) {
    return memcmp(left, right, sizeof(Board));
}

static bool read_excluded(BoardSet *set, const char *path) {
    char *operand = (char *)path;
    Input *input = input_open((Arguments){1, &operand}, INPUT_POSITIONS);
    Text boards = {0};
    for (Item item; input && input_next(input, &item);) {
        if (item.kind != ITEM_GOOD)
            print_problem(&item);
        for (int symmetry = 0; item.kind == ITEM_GOOD && symmetry < SYMMETRIES; symmetry++) {
            Board image = board_symmetry(board_of(&item.record.position), symmetry);
            text_append(&boards, &image, sizeof image);
        }
    }
    input_close(input);
    *set = (BoardSet){(Board *)boards.bytes, boards.length / sizeof(Board)};
    if (set->count > 0)
        qsort(set->boards, set->count, sizeof(Board), compare_boards);
    return final_exit_code() == EXIT_DONE;
}

static bool replay(const outflank_record *record, const BoardSet *excluded, Game *game) {
    Board board = board_of(&record->start);
    if (board_empties(board) <= MOST_ROOT_EMPTIES)
        return false;
    for (int ply = 0; ply < record->ply_count; ply++) {
        board = board_play(board, record->plies[ply]);
        if (excluded->count > 0 &&
            bsearch(&board, excluded->boards, excluded->count, sizeof board, compare_boards))
            return false;
        int empties = board_empties(board);
        if (empties >= FEWEST_ROOT_EMPTIES && empties <= MOST_ROOT_EMPTIES)
            game->boards[empties - FEWEST_ROOT_EMPTIES] = board;
    }
    return board_empties(board) <= FEWEST_ROOT_EMPTIES;
}

bool roots_read(Roots *roots, Arguments files, const char *excluded_path) {
    BoardSet excluded = {0};
    Input *input = !excluded_path || read_excluded(&excluded, excluded_path)
                       ? input_open(files, INPUT_RECORDS)
                       : NULL;
    Text games = {0};
    for (Item item; input && input_next(input, &item);) {
        Game game;
        if (item.kind != ITEM_GOOD)
            print_problem(&item);
        else if (replay(&item.record, &excluded, &game))
            text_append(&games, &game, sizeof game);
    }
    input_close(input);
    free(excluded.boards);
    *roots = (Roots){(Game *)games.bytes, games.length / sizeof(Game)};
    if (final_exit_code() != EXIT_DONE)
        return false;
    return roots->count > 0 || fail(EXIT_BAD_INPUT, "no game runs from %d empties down to %d",
                                    MOST_ROOT_EMPTIES + 1, FEWEST_ROOT_EMPTIES);
}

Board random_opening(Random *random) {
    outflank_position start = outflank_start_position();
    Board board = board_of(&start);
    for (int plies = 6 + random_below(random, 8); plies > 0 && board_moves(board); plies--)
        board = board_play(board, random_square(random, board_moves(board)));
    return board;
}

Board play_on(const Bench *bench, const Weights *guide, Random *random, Board board, int empties,
              int noise) {
    while (board_empties(board) > empties && !board_game_over(board)) {
        Board best = board_after_pass(board);
        int lowest = INT32_MAX;
        for (Bits moves = bench->routines->moves(board); moves;) {
            Board child = bench_play(bench, board, take_bit(&moves));
            /* Counting replies keeps the play sensible while the guide still knows nothing. */
            int value = bench_evaluate(bench, guide, child).value +
                        DISC / 2 * count_bits(bench->routines->moves(child)) +
                        random_below(random, noise * DISC + 1);
            if (value < lowest) {
                lowest = value;
                best = child;
            }
        }
        board = best;
    }
    return board;
}

typedef struct SelfPlay {
    Game *games;
    const Weights *guide;
} SelfPlay;

static void play_game(const Bench *bench, Random *random, size_t index, void *context) {
    const SelfPlay *play = context;
    Board board;
    do {
        board = random_opening(random);
        int noise = 1 + random_below(random, 8);
        for (int empties = MOST_ROOT_EMPTIES; empties >= FEWEST_ROOT_EMPTIES; empties--) {
            board = play_on(bench, play->guide, random, board, empties, noise);
            play->games[index].boards[empties - FEWEST_ROOT_EMPTIES] = board;
        }
    } while (board_empties(board) > FEWEST_ROOT_EMPTIES);
}

bool roots_play(Roots *roots, const Lab *lab, const Weights *guide, uint64_t seed, size_t count) {
    free(roots->games);
    *roots = (Roots){must_have(malloc(count * sizeof(Game))), count};
    Tuning tuning = default_tuning();
    return lab_run(lab, guide, &tuning, seed, count, play_game, &(SelfPlay){roots->games, guide});
}
