/* How many nodes a solve will take, judged by the evaluator alone. */
#ifndef OUTFLANK_PREDICT_FORECAST_H
#define OUTFLANK_PREDICT_FORECAST_H

#include <outflank.h>

typedef struct Forecast {
    double nodes; /* at least 1 */
    int estimate; /* the score that it assumes */
} Forecast;

/* Of the request it heeds the window and OUTFLANK_ALL_MOVES. */
Forecast forecast_solve(const outflank_solver *solver, const outflank_position *position,
                        const outflank_request *request);

#endif
