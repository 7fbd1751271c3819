/* Writes the steps that prove one record's bounds, in the format of docs/certificates.md. */
#ifndef OUTFLANK_CLI_CERTIFICATE_STRATEGY_H
#define OUTFLANK_CLI_CERTIFICATE_STRATEGY_H

#include "frame/frame.h"

/* Where the moves of a strategy come from. */
typedef struct Adviser {
    /* Finds a move that gets at least `bound`, in a position that is known to have one. */
    outflank_status (*advise)(void *context, const outflank_position *position, int bound,
                              int *move);
    void *context;
} Adviser;

typedef struct StrategyRequest {
    uint64_t index;
    outflank_position position;
    int lower, upper; /* proven */
    int move;         /* achieves `lower`, or is OUTFLANK_NO_MOVE */
    int leaf_empties;
    size_t byte_limit; /* past it, the result is OUTFLANK_ERROR_LIMIT */
    bool show_progress;
    Adviser adviser;
} StrategyRequest;

/* Adds the steps and the record's line to `text`, which is of no use after a failure. */
outflank_status write_strategy(const StrategyRequest *request, Text *text);

#endif
