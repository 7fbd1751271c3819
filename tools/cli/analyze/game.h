/* Analysing one game, with its progress line and its place in the checkpoint. */
#ifndef OUTFLANK_CLI_ANALYZE_GAME_H
#define OUTFLANK_CLI_ANALYZE_GAME_H

#include "analyze/checkpoint.h"

/* What is asked of every game. */
typedef struct Question {
    int empties;
    int from_move;
    double time_limit;
    bool all_moves;
    Checkpoint *checkpoint; /* may be null */
} Question;

/* As outflank_analyze. `nodes` and `seconds` add up over the runs of a checkpoint. */
outflank_status analyze_game(outflank_solver *solver, const Question *question, const Item *item,
                             bool shows_progress, outflank_analysis *analysis);

#endif
