#include "train/roots.h"

#include <stdlib.h>

#include "board/moves.h"
#include "board/symmetry.h"
#include "frame/frame.h"
#include "tasks/generate/self_play.h"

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
    if (input)
        input_select_all(input);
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
    *game = (Game){.start = board};
    for (int ply = 0; ply < record->ply_count; ply++) {
        board = board_play(board, record->plies[ply]);
        if (excluded->count > 0 &&
            bsearch(&board, excluded->boards, excluded->count, sizeof board, compare_boards))
            return false;
        if (record->plies[ply] != PASS)
            game->squares[game->count++] = (uint8_t)record->plies[ply];
    }
    return board_empties(game->start) > MOST_ROOT_EMPTIES &&
           board_empties(board) <= FEWEST_ROOT_EMPTIES;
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

static Board random_opening(Random *random) {
    outflank_position start = outflank_start_position();
    Board board = board_of(&start);
    for (int plies = 6 + random_below(random, 8); plies > 0 && board_moves(board); plies--)
        board = board_play(board, random_square(random, board_moves(board)));
    return board;
}

Board game_position(const TrainerThread *thread, const Game *game, int empties) {
    Board board = game->start;
    for (int ply = 0;; ply++) {
        if (!thread->routines->moves(board))
            board = board_after_pass(board);
        if (ply == game->count || board_empties(board) <= empties)
            return board;
        board = thread_play(thread, board, game->squares[ply]);
    }
}

static void play_game(const TrainerThread *thread, Random *random, size_t index, void *games) {
    enum { LAST_EMPTIES = 10 };
    Game *game = (Game *)games + index;
    Board board;
    do {
        board = random_opening(random);
        *game = (Game){.start = board};
        int noise = 1 + random_below(random, 8);
        while (board_empties(board) > LAST_EMPTIES && !board_game_over(board)) {
            if (!board_moves(board))
                board = board_after_pass(board);
            int square = noisy_move(thread_evaluator(thread), random, board, noise);
            board = thread_play(thread, board, square);
            game->squares[game->count++] = (uint8_t)square;
        }
    } while (board_empties(board) > FEWEST_ROOT_EMPTIES);
}

bool roots_play(Roots *roots, const Trainer *trainer, const Weights *guide, uint64_t seed,
                size_t count) {
    free(roots->games);
    *roots = (Roots){must_have(malloc(count * sizeof(Game))), count};
    return trainer_run(trainer, guide, seed, count, play_game, roots->games);
}
