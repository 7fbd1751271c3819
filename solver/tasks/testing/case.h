/* A case is a few questions that depend only on the seed, the stage and the case's number. These
 * are its parts: boards of its size, searched for with the solver so that a bug must show. */
#ifndef OUTFLANK_TESTING_CASE_H
#define OUTFLANK_TESTING_CASE_H

#include "tasks/testing/boards.h"
#include "tasks/testing/tester.h"

enum { MOST_QUESTIONS = 20 };

/* How often a board is drawn again for a feature that it lacks. */
enum { TRIES = 8 };

typedef struct Case {
    outflank_tester *tester; /* for its solver */
    Random random;
    int number;
    int size; /* see pace.h */
    int count;
    outflank_question questions[MOST_QUESTIONS];
} Case;

/* From 0 to limit - 1. */
static inline int roll(Case *made, int limit) {
    return random_below(&made->random, limit);
}

/* Adds a question. The first draws the colour of the side to move. */
void case_add(Case *made, Board board);
void case_add_side(Case *made, Board board, int side);
void case_add_window(Case *made, Board board, int side, int alpha, int beta);

int case_score(Case *made, Board board);
Bits case_best_moves(Case *made, Board board);

/* Whether some move scores just 2 less than the best. */
bool has_close_second(Case *made, Board board);

/* Takes back that many moves, each if possible the only best one, so that an error in the board's
 * score reaches the root. */
Board lead_up_to(Case *made, Board board, int plies);

Bits some_empties(Case *made, int count);

/* Both sides have about as many discs. */
Board even_board(Case *made, Bits empty);

/* Many discs are stable, or nearly so. */
Board stable_board(Case *made);

/* One side has hardly a disc, and the score is near 64 or -64. */
Board lopsided_board(Case *made);

/* Somewhere on its best line, a side must pass. */
Board passing_board(Case *made);

/* One of those four, or the end of a random game. */
Board any_board(Case *made);

typedef enum GameOver { FULL, WIPE_OUT, DRAWN, NEARLY_DRAWN, BLOCKED, GAME_OVER_KINDS } GameOver;

/* All but the first kind have empties. Half of the wipe-outs have up to 59. */
Board game_over_board(Case *made, GameOver kind, int most_empties);

#endif
