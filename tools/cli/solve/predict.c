#include "solve/predict.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct Run {
    outflank_solver *solver;
    Text text;
    uint64_t records;
    double nodes, seconds;
} Run;

/* A whole number, which may not fit in 64 bits. */
static void json_nodes(Text *json, const char *name, double nodes) {
    char digits[64];
    snprintf(digits, sizeof digits, "%.0f", fmin(two_digits(nodes), 1e60));
    json_verbatim(json, name, digits);
}

static void add_json(Text *json, const Item *item, outflank_prediction prediction) {
    json_begin_item(json, item);
    if (item->record.name[0])
        json_text(json, "name", item->record.name);
    json_position(json, &item->record.position);
    json_int(json, "empties", outflank_empties(&item->record.position));
    json_int(json, "estimate", prediction.estimate);
    json_nodes(json, "predicted_nodes", prediction.nodes);
    json_nodes(json, "predicted_nodes_lower", prediction.nodes_lower);
    json_nodes(json, "predicted_nodes_upper", prediction.nodes_upper);
    json_bool(json, "extrapolated", prediction.extrapolated);
    json_double(json, "predicted_seconds", two_digits(prediction.seconds));
    json_end_line(json);
}

static void add_row(Run *run, const Item *item, outflank_prediction prediction) {
    const outflank_position *position = &item->record.position;
    if (run->records == 0)
        text_printf(&run->text, "%s%7s %7s %4s %9s %16s %15s  likely nodes%s\n", style(DIM), "#",
                    "empties", "side", "estimate", "predicted nodes", "predicted time",
                    style(PLAIN));
    text_printf(&run->text, "%7" PRIu64 " %7d %4s %+9d %16s %15s  %s to %s%s\n", item->index,
                outflank_empties(position), side_letter(position->side), prediction.estimate,
                abbreviated(prediction.nodes).text, rough_duration(prediction.seconds).text,
                abbreviated(prediction.nodes_lower).text, abbreviated(prediction.nodes_upper).text,
                prediction.extrapolated ? " (larger than any solve that was tested)" : "");
}

static bool predict_item(Run *run, const Item *item, const outflank_request *request) {
    outflank_prediction prediction = {.size = sizeof prediction};
    outflank_status status =
        outflank_predict(run->solver, &item->record.position, request, &prediction);
    if (status == OUTFLANK_STOPPED || !succeeded(status, "time this machine"))
        return false;
    if (shared.json)
        add_json(&run->text, item, prediction);
    else
        add_row(run, item, prediction);
    run->records++;
    run->nodes += prediction.nodes;
    run->seconds += prediction.seconds;
    return output_text(&run->text);
}

void predict_all(Arguments operands, outflank_request (*request_for)(const outflank_record *record),
                 bool repeatable) {
    Input *input = input_open(operands, INPUT_POSITIONS);
    outflank_config config = shared.config;
    if (repeatable || chosen_parallelism() == PARALLEL_BATCH)
        config.threads = 1;
    Run run = {.solver = input ? open_solver(&config) : NULL};
    for (Item item; run.solver && input_next(input, &item);) {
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
    close_solver(run.solver);
    input_close(input);
}
