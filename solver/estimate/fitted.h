/* Constants that `bench/estimates fit` rewrites. docs/estimates.md gives the method. */
#ifndef OUTFLANK_ESTIMATE_FITTED_H
#define OUTFLANK_ESTIMATE_FITTED_H

/* The log of the half-width of a midgame value's interval, over the evaluator's spread. */
#define WIDTH_BASE (0.4)
#define WIDTH_PER_EMPTY (0.0)
#define WIDTH_PER_ROOT_DEPTH (-0.1)
#define WIDTH_PER_SHARE_SEARCHED (-0.5)

/* The log of the selectivity that gives a confidence. */
#define SELECTIVITY_BASE (2.6)
#define SELECTIVITY_PER_LOG_ODDS (0.4)
#define SELECTIVITY_PER_EMPTY (0.05)

/* Of the selective scores that are wrong, the share that are out by more than two discs. */
#define FAR_MISSES (0.35)

#endif
