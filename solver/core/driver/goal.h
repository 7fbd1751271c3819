/* A goal is a position whose score is wanted: the root, or with all moves each of its children. */
#ifndef OUTFLANK_DRIVER_GOAL_H
#define OUTFLANK_DRIVER_GOAL_H

#include "driver/mtdf.h"
#include "order/weights.h"
#include "table/estimates.h"

/* Searches to the end of the game come in levels. Those below this one are selective, and give only
 * estimates: the higher the level, the better. */
enum { PROOF_LEVEL = 3, LEVELS };

/* The last finished search, which the goal's estimate comes from. */
typedef struct Basis {
    int value;       /* in 1/DISC of a disc */
    int depth;       /* in plies */
    int selectivity; /* 0 unless it went to the end of the game */
} Basis;

/* One run of MTD(f), at one level. iteration.h chooses and steps it. */
typedef struct Iteration {
    bool running;
    int level;
    int selectivity; /* 0 for a proof */
    Mtdf mtdf;
    Bits rivals;     /* moves to be refuted before MTD(f) starts, */
    int rival_alpha; /* by proving that they score below this */
    int log_budget;  /* the node budget that it began with, */
    int64_t budget;  /* and what is left of that */
} Iteration;

enum { NO_MORE_LOOK_AHEAD = 1000 };

typedef struct Goal {
    Board board;
    Window window;
    bool wants_ties;  /* every move that reaches the score will be asked for */
    int lower, upper; /* proven */
    int move;         /* achieves `lower` */
    Estimate estimate;
    int estimate_move;
    Basis basis;

    int next_depth;      /* of the look-ahead, or NO_MORE_LOOK_AHEAD */
    int next_level;      /* the lowest that is not finished */
    int turn;            /* of several goals, the one with the lowest is searched first */
    int cost_correction; /* added to the log of the proof's predicted nodes */
    Iteration iteration;

    /* The root of a solve of all moves has children, and is not searched itself. */
    const struct Goal *children;
    int child_count;
    int reached_by; /* the move to a child; NO_MOVE for the root */
} Goal;

Goal goal_create(Board board, Window window);

/* Whether the proven bounds answer what the window asks. */
static inline bool goal_decided(const Goal *goal) {
    return window_decided(goal->window, goal->lower, goal->upper);
}

/* Adds proven bounds, which must agree with the goal's. `move` achieves `lower`, or is NO_MOVE. */
void goal_narrow(Goal *goal, int lower, int upper, int move);

/* Adds the result of an exact null-window search. False if it contradicts the goal's bounds. */
bool goal_take_proof(Goal *goal, int alpha, int score, int move);

/* Brings the root up to date with its children, if it has any. */
void goal_gather(Goal *root);

/* The even score nearest to a value in 1/DISC of a disc. */
static inline int nearest_score(int value) {
    return (value + (MAX_SCORE + 1) * DISC) / (2 * DISC) * 2 - MAX_SCORE;
}

#endif
