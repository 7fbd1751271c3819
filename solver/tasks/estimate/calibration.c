#include "tasks/estimate/calibration.h"

#include <math.h>

#include "tasks/estimate/fitted.h"

/* Beyond MOST_FITTED_EMPTIES, exact scores cost too much to fit to, so that size stands in. */
enum { CENTRAL_EMPTIES = 20, MOST_FITTED_EMPTIES = 30 };

#define MISSES_ALLOWED 0.1

static int size_term(int empties) {
    return min_int(empties, MOST_FITTED_EMPTIES) - CENTRAL_EMPTIES;
}

int selectivity_for(int confidence, int empties) {
    double log_odds = log((double)confidence / (CERTAIN - confidence));
    double selectivity = exp(SELECTIVITY_BASE + SELECTIVITY_PER_LOG_ODDS * log_odds +
                             SELECTIVITY_PER_EMPTY * size_term(empties));
    return (int)ceil(selectivity);
}

int confidence_of(int selectivity, int empties) {
    if (selectivity == 0)
        return 0;
    double log_odds =
        (log(selectivity) - SELECTIVITY_BASE - SELECTIVITY_PER_EMPTY * size_term(empties)) /
        SELECTIVITY_PER_LOG_ODDS;
    return clamp_int((int)(CERTAIN / (1 + exp(-log_odds))), 1, OUTFLANK_MOST_CONFIDENCE);
}

/* A disc is added to the spread, which is itself only an estimate. */
static double midgame_half_width(int spread, int empties, int depth) {
    return (1 + (double)spread / DISC) *
           exp(WIDTH_BASE + WIDTH_PER_EMPTY * size_term(empties) +
               WIDTH_PER_ROOT_DEPTH * sqrt(depth) + WIDTH_PER_SHARE_SEARCHED * depth / empties);
}

/* Scores are even, so the interval grows by two discs at a time. */
static double selective_half_width(int confidence) {
    double misses = (double)(CERTAIN - confidence) / CERTAIN;
    return misses <= MISSES_ALLOWED ? 0 : 2 * ceil(log(MISSES_ALLOWED / misses) / log(FAR_MISSES));
}

outflank_move_estimate calibrated_estimate(const Evaluator *evaluator, const Goal *goal) {
    int empties = board_empties(goal->board);
    if (goal->lower == goal->upper)
        return (outflank_move_estimate){goal->estimate_move, empties,     CERTAIN,
                                        goal->lower,         goal->lower, goal->lower};
    Basis basis = goal->basis;
    int confidence = confidence_of(basis.selectivity, empties);
    int spread = evaluator_run(evaluator, goal->board, NO_ALPHA).spread;
    double width = confidence ? selective_half_width(confidence)
                              : midgame_half_width(spread, empties, basis.depth);
    /* An iteration that was cut short may have moved the estimate since. */
    int discs = clamp_int(goal->estimate.discs, goal->lower, goal->upper);
    double value = discs == nearest_score(basis.value) ? (double)basis.value / DISC : discs;
    value = fmin(fmax(value, goal->lower), goal->upper);
    return (outflank_move_estimate){.move = goal->estimate_move,
                                    .depth = basis.depth,
                                    .confidence = confidence,
                                    .value = value,
                                    .lower = fmax(fmin(value - width, discs), goal->lower),
                                    .upper = fmin(fmax(value + width, discs), goal->upper)};
}

void result_add_interval(const Driver *driver, outflank_result *result) {
    if (result->outcome != OUTFLANK_OUTCOME_STOPPED)
        return;
    outflank_move_estimate estimate = calibrated_estimate(&driver->policy.evaluator, &driver->root);
    result->estimate_lower = estimate.lower;
    result->estimate_upper = estimate.upper;
    result->depth = estimate.depth;
    result->confidence = estimate.confidence;
}

void progress_add_confidence(Solve *solve, outflank_progress *progress) {
    progress->confidence = confidence_of(atomic_load(&solve->snapshot.selectivity),
                                         board_empties(solve->driver.root.board));
}
