#include "predict/predict.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "predict/forecast.h"
#include "predict/speed.h"

/* A wipe-out can end a long solve at once, which the evaluator cannot foresee. So a lopsided
 * position is really tried, for this share of its predicted time and at most a second. */
enum { LOPSIDED = 48 };
#define TRIAL_SHARE 0.01

typedef struct Prediction {
    Forecast forecast;
    double seconds;
} Prediction;

typedef struct Run {
    Speedometer meter;
    int cpus; /* that a large record gets */
    Text text;
    uint64_t records;
    double nodes, seconds;
} Run;

static void add_json(Text *json, const Item *item, Prediction prediction) {
    json_begin_item(json, item);
    if (item->record.name[0])
        json_string(json, "name", item->record.name);
    json_position(json, &item->record.position);
    json_int(json, "empties", outflank_empties(&item->record.position));
    json_int(json, "estimate", prediction.forecast.estimate);
    char nodes[64]; /* a whole number, which may not fit in 64 bits */
    snprintf(nodes, sizeof nodes, "%.0f", fmin(two_digits(prediction.forecast.nodes), 1e60));
    json_verbatim(json, "predicted_nodes", nodes);
    json_double(json, "predicted_seconds", two_digits(prediction.seconds));
    json_end_line(json);
}

static void add_row(Run *run, const Item *item, Prediction prediction) {
    const outflank_position *position = &item->record.position;
    if (run->records == 0)
        text_printf(&run->text, "%s%7s %7s %4s %9s %16s %15s%s\n", style(DIM), "#", "empties",
                    "side", "estimate", "predicted nodes", "predicted time", style(PLAIN));
    text_printf(&run->text, "%7" PRIu64 " %7d %4s %+9d %16s %15s\n", item->index,
                outflank_empties(position), side_letter(position->side),
                prediction.forecast.estimate, abbreviated(prediction.forecast.nodes).text,
                rough_duration(prediction.seconds).text);
}

static void try_for_wipe_out(outflank_solver *solver, const outflank_position *position,
                             outflank_request request, Prediction *prediction) {
    if (abs(prediction->forecast.estimate) < LOPSIDED || prediction->seconds < 1)
        return;
    request.time_limit = fmin(prediction->seconds * TRIAL_SHARE, 1);
    outflank_result result = {.size = sizeof result};
    if (outflank_solve(solver, position, &request, &result) == OUTFLANK_OK &&
        result.outcome != OUTFLANK_OUTCOME_STOPPED)
        *prediction = (Prediction){{(double)result.nodes, result.estimate}, result.seconds};
}

static bool predict_item(Run *run, const Item *item, const outflank_request *request) {
    const outflank_position *position = &item->record.position;
    Forecast forecast = forecast_solve(run->meter.solver, position, request);
    double speed = 0;
    outflank_status status = measure_speed(&run->meter, forecast.nodes, &speed);
    if (status == OUTFLANK_STOPPED || !succeeded(status, "time this machine"))
        return false;
    if (outflank_empties(position) > LARGEST_SMALL_POSITION)
        speed *= speed_up(run->cpus);
    Prediction prediction = {forecast, forecast.nodes / speed};
    try_for_wipe_out(run->meter.solver, position, *request, &prediction);
    if (shared.json)
        add_json(&run->text, item, prediction);
    else
        add_row(run, item, prediction);
    run->records++;
    run->nodes += prediction.forecast.nodes;
    run->seconds += prediction.seconds;
    return output_text(&run->text);
}

/* Threads beyond the CPUs bring nothing. */
static int working_cpus(void) {
    int cpus = cpus_here();
    int threads = shared.config.threads;
    return threads > 0 && threads < cpus ? threads : cpus;
}

void predict_all(Arguments operands, outflank_request (*request_for)(const outflank_record *record),
                 bool repeatable) {
    Input *input = input_open(operands, INPUT_POSITIONS);
    outflank_config config = shared.config;
    config.threads = 1;
    Run run = {.meter.solver = input ? open_solver(&config) : NULL,
               .cpus = repeatable || chosen_parallelism() == PARALLEL_BATCH ? 1 : working_cpus()};
    for (Item item; run.meter.solver && input_next(input, &item);) {
        if (item.kind != ITEM_GOOD) {
            print_problem(&item);
            continue;
        }
        outflank_request request = request_for(&item.record);
        if (!predict_item(&run, &item, &request))
            break;
    }
    if (!shared.json && run.records > 1) {
        text_printf(&run.text, "%s%7s %39s %15s%s\n", style(BOLD), "total",
                    abbreviated(run.nodes).text, rough_duration(run.seconds).text, style(PLAIN));
        output_text(&run.text);
    }
    text_free(&run.text);
    close_solver(run.meter.solver);
    input_close(input);
}
