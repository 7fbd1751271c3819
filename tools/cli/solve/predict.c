#include "solve/predict.h"

#include <inttypes.h>

#include "solve/question.h"

static bool wanted;

const Option predict_options[] = {
    OPTION_HEADING("Predicting the cost"),
    FLAG_OPTION("predict", &wanted, "Predict the nodes and the time, without solving"),
    END_OF_OPTIONS};

typedef struct Run {
    outflank_solver *solver;
    Text text;
    uint64_t records;
    double nodes, seconds;
} Run;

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
        print_item_json(item, with_members(encode_question(&item->record),
                                           encode_prediction(&prediction, false)));
    else
        add_row(run, item, prediction);
    run->records++;
    run->nodes += prediction.nodes;
    run->seconds += prediction.seconds;
    return output_text(&run->text);
}

void predict_all(Arguments operands, bool repeatable) {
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
