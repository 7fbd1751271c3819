/* The four scores. docs/internals/measuring.md gives the method. */
#ifndef OUTFLANK_BENCH_SCORES_H
#define OUTFLANK_BENCH_SCORES_H

#include "run/scaling.h"

/* bench/recount sets this, and a test holds it to the positions, the method and the search. */
enum { SCORES_VERSION = 3 };

/* Earlier versions had only `single` and `multi`, in points. */
enum { FIRST_VERSION_IN_NODES = 3 };

enum { USUAL_SCORE_SECONDS = 20, MOST_PAIRS = 6 };

typedef enum ScoreKind { SINGLE, TEAM, MULTI, PERFT, SCORE_KINDS } ScoreKind;

extern const char *const score_names[SCORE_KINDS];

typedef struct Score {
    double value;                 /* 0 if it was not measured */
    double low, high;             /* where 95% of reruns should fall; 0 if that is unknown */
    double rates[2 * MOST_PAIRS]; /* of its rounds, whose second half repeats the first */
    int rounds;
} Score;

typedef struct Scores {
    int version; /* 0 if there are none */
    double seconds;
    int threads;
    Score of[SCORE_KINDS];
    Losses losses; /* of `team` against `single` */
    bool wrong;    /* an answer was, so there are none */
} Scores;

/* The built-in suite whose positions are large enough for a team of that size. */
const char *suite_for_team(int threads);

/* Gives about `seconds` to each score, or to one `only`; SCORE_KINDS asks for all. `config` is a
 * resolved one, and `cpus` are those that its threads share. After an interrupt, a wrong answer or
 * a failure, which is reported, there are none. */
Scores measure_scores(const outflank_config *config, int cpus, ScoreKind only, double seconds);

#endif
