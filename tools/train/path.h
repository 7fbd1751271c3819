/* A random path through the positions that a solver meets. It leaves a real game, is played on by
 * two erring players, and then goes down a proof tree, which is full of positions that no game
 * reaches. */
#ifndef OUTFLANK_TRAIN_PATH_H
#define OUTFLANK_TRAIN_PATH_H

#include "train/roots.h"

typedef struct Child {
    Board board;
    Evaluation evaluation;
    float chance; /* that the move gets its parent above alpha */
    int sort_key; /* as in the search: the lowest is tried first */
} Child;

/* A game in one of its symmetries. */
typedef struct Line {
    const Game *game;
    int symmetry;
} Line;

typedef struct Path {
    const TrainerThread *thread;
    Random *random;
    Board board;
    int value; /* the evaluator's */
    int alpha; /* drawn anew for each position until the proof begins */
    Line line;
    int play_from, proof_from; /* empties */
    int noise[2];              /* of the mover's play and the opponent's, in 1/DISC */
    bool proving;
    int count;
    Child children[MAX_MOVES];
} Path;

/* The plies of play between the game and the proof, and whether one side plays at random. */
typedef struct Play {
    int plies;
    bool rout;
    Line line; /* to follow for `line_plies` first */
    int line_plies;
} Play;

Child assess_child(const TrainerThread *thread, Board child, int alpha);

Line random_line(Random *random, const Roots *roots);

/* As game_position. */
Board line_position(const TrainerThread *thread, Line line, int empties);

void path_begin(Path *path, const TrainerThread *thread, Random *random, Board root, Play play);

/* Passes if need be, and assesses the children. False if the game is over. */
bool path_look(Path *path);

/* Goes on to one of those children, and returns it. */
const Child *path_step(Path *path);

/* Goes down to that many empties and a side that can move. False if the game ends first. */
bool path_continue(Path *path, int empties);

/* The same, on a new path down the proof of a game position. */
bool path_to_tree_node(Path *path, const TrainerThread *thread, Random *random, const Roots *roots,
                       int empties);

/* Above 0, and up to 1. */
static inline float random_share(Random *random) {
    return (float)(random_below(random, 1 << 20) + 1) / (1 << 20);
}

#endif
