/* What perfect play says of each move of a game. */
#ifndef OUTFLANK_ANALYSIS_H
#define OUTFLANK_ANALYSIS_H

#include "batch.h"
#include "formats.h"

/* A position of the game, and the ply that was played from it. Scores are for its side to move. */
typedef struct outflank_step {
    outflank_position position;
    uint8_t move;   /* OUTFLANK_NO_MOVE in the last step */
    uint8_t number; /* as on a score sheet, where a pass has that of the next move */

    /* The rest is there only from `analysed_from` on. */
    bool exact;          /* or else its scores, moves and line are all estimates */
    int8_t score;        /* of `move`; in the last step, the same as best_score */
    uint8_t best_move;   /* the one played, if that is as good as any */
    int8_t best_score;   /* of the position */
    uint8_t loss;        /* best_score - score */
    bool changes_result; /* a mistake that turned a win into less, or a draw into a loss */

    /* With OUTFLANK_ALL_MOVES, the score of each legal square. All else is OUTFLANK_NO_SCORE. */
    int8_t move_scores[64];

    /* Best play, from `best_move` on: to the end if exact. The next step's refutes `move`. */
    uint8_t line_length;
    uint8_t line[OUTFLANK_MAX_PLIES];

    /* The true loss lies between these nine times in ten; if exact, both are `loss`. The move is a
     * mistake only if loss_lower is above 0. */
    uint8_t loss_lower, loss_upper;
} outflank_step;

/* Step n is the position before ply n, and step `ply_count` the one where the game stops. */
typedef struct outflank_analysis {
    size_t size;
    int32_t ply_count;
    int32_t wanted_from;   /* the first step that was asked for */
    int32_t solved_from;   /* the first exact one; ply_count + 1 if there is none */
    int32_t analysed_from; /* the steps from here to solved_from are estimated */
    int32_t lost[2];       /* proven or estimated, by OUTFLANK_BLACK and by OUTFLANK_WHITE */
    int32_t decisive_ply;  /* the mistake that gave the game its result, or -1 */
    uint64_t nodes;
    double seconds;
    outflank_step steps[OUTFLANK_MAX_PLIES + 1];
    int32_t lost_proven[2]; /* the part of `lost` that is exact */
    int32_t close_ply;      /* with no decisive ply, the last one estimated to be close; else -1 */
    int16_t ending_winner;  /* the side with a won game at `solved_from`, or -1 */
    int16_t ending_held;    /* 1 if that side still has it in the last step */
} outflank_analysis;

/* Zero is the default for every field but `size`. */
typedef struct outflank_analysis_request {
    size_t size;
    uint32_t flags; /* OUTFLANK_ALL_MOVES, which takes several times as long, or none */

    /* Called about ten times a second, on the thread that called the library, with the empties of
     * the position in hand and the seconds that the game has taken. It may cancel. */
    void (*progress)(int empties, double seconds, void *user);
    void *user;

    /* Seconds; 0: none. With a limit the whole game is analysed: exactly as far back as about half
     * of it allows, though not past `empties`, and by estimates before that. */
    double time_limit;

    /* Gets each step as it is finished, the last first, with `user`. It may be null. */
    void (*step_done)(const outflank_step *step, int ply, void *user);

    int32_t from_move; /* steps with a lower `number` are left out, but for the last */

    /* The last steps of an earlier analysis of this game, with the same flags. None is searched
     * again, except to prove one that is an estimate. */
    int32_t known_count;
    const outflank_step *known;
} outflank_analysis_request;

/* Solves the game's positions from its end back to `empties` empty squares, on all the solver's
 * threads. Of the record it reads `start` and the plies. `request` may be null. Set analysis->size
 * first.
 *
 * An illegal ply gives OUTFLANK_ERROR_MOVE. Known steps of another game give
 * OUTFLANK_ERROR_ARGUMENT, as does a game that stops with more than `empties` empty squares, unless
 * there is a time limit or a known step. After those, or on a busy solver, the analysis is
 * unchanged. A cancel gives OUTFLANK_STOPPED; after that or a failed allocation, it has the steps
 * done so far, and after a contradiction none. */
OUTFLANK_API outflank_status outflank_analyze(outflank_solver *solver, const outflank_record *game,
                                              int empties, const outflank_analysis_request *request,
                                              outflank_analysis *analysis);

enum { OUTFLANK_HARDEST = 9 };

typedef struct outflank_puzzle {
    size_t size;
    int32_t move;  /* the only one that wins or, if none does, the only one that draws */
    int32_t score; /* exact */
    int32_t
        difficulty; /* the depth from which estimates choose that move, up to OUTFLANK_HARDEST */
    int32_t pv_length;
    uint8_t pv[OUTFLANK_MAX_PLIES];
} outflank_puzzle;

/* Set puzzle->size first. Gives OUTFLANK_END if the position has no such move, or no other, and
 * OUTFLANK_STOPPED after a cancel. The puzzle changes only with OUTFLANK_OK. */
OUTFLANK_API outflank_status outflank_find_puzzle(outflank_solver *solver,
                                                  const outflank_position *position,
                                                  outflank_puzzle *puzzle);

#endif
