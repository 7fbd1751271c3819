/* Constants that `bench/estimates fit` rewrites. docs/internals/estimates.md gives the method. */
#ifndef OUTFLANK_ESTIMATE_FITTED_H
#define OUTFLANK_ESTIMATE_FITTED_H

/* The log of the half-width of a midgame value's interval, over the evaluator's spread. */
#define WIDTH_BASE (0.315)
#define WIDTH_PER_EMPTY (0.009)
#define WIDTH_PER_ROOT_DEPTH (0.003)
#define WIDTH_PER_SHARE_SEARCHED (-1.309)

/* The log of the selectivity that gives a confidence. */
#define SELECTIVITY_BASE (3.029)
#define SELECTIVITY_PER_LOG_ODDS (0.343)
#define SELECTIVITY_PER_EMPTY (0.041)

/* Of the selective scores that are wrong, the share that are out by more than two discs. */
#define FAR_MISSES (0.402)

#endif
