/* The results as JSON. Users keep these: a change of meaning needs a new RESULTS_FORMAT. */
#include "bench/facts.h"
#include "bench/results.h"

static void json_suite(Text *json, const Workload *workload) {
    json_begin_object(json, "suite");
    json_text(json, "name", workload->name);
    json_text(json, "digest", workload_digest(workload).text);
    json_text(json, "kind", workload->perft ? "perft" : "solve");
    json_int(json, "positions", workload->count);
    json_int(json, "known_answers", workload_known(workload));
    json_bool(json, "cut_short", workload->left_out);
    json_end_object(json);
}

static void json_sample(Text *json, Sample sample) {
    json_unsigned(json, "nodes", sample.nodes);
    json_double(json, "seconds", sample.seconds);
    json_double(json, "nodes_per_second", (double)sample.nodes / sample.seconds);
    json_double(json, "idle_seconds", sample.idle_seconds);
    json_bool(json, "ok", !sample.wrong);
}

static void begin_problem(Text *json, const Workload *workload, int index) {
    json_begin_object(json, NULL);
    json_int(json, "index", index + 1);
    json_text(json, "name", workload->problems[index].name);
}

static void json_run(Text *json, const Results *results, int number) {
    const Workload *workload = &results->workload;
    const Run *run = &results->runs[number];
    json_begin_object(json, NULL);
    json_int(json, "threads", results->sweep.threads[number % results->sweep.count]);
    json_int(json, "repeat", number / results->sweep.count + 1);
    json_sample(json, run->total);
    json_double(json, "wall_seconds", run->wall_seconds);
    json_begin_array(json, "positions");
    for (int i = 0; i < workload->count; i++) {
        begin_problem(json, workload, i);
        if (workload->perft) {
            json_int(json, "depth", workload->problems[i].depth);
        } else {
            json_int(json, "empties", outflank_empties(&workload->problems[i].position));
            json_int(json, "score", run->samples[i].answer);
        }
        json_sample(json, run->samples[i]);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void json_figures(Text *json, Figures figures) {
    json_unsigned(json, "nodes", (uint64_t)figures.nodes);
    json_double(json, "seconds", figures.seconds);
    json_double(json, "nodes_per_second", figures.nodes_per_second);
    json_double(json, "spread", figures.spread);
    json_double(json, "speedup", figures.speedup);
}

static void json_step(Text *json, const Results *results, int step) {
    Figures total = figures_of(results, step, WHOLE_SUITE);
    json_begin_object(json, NULL);
    json_int(json, "threads", total.threads);
    json_int(json, "repeats", total.repeats);
    json_figures(json, total);
    json_losses(json, total.losses);
    json_begin_array(json, "positions");
    for (int i = 0; i < results->workload.count; i++) {
        begin_problem(json, &results->workload, i);
        json_figures(json, figures_of(results, step, i));
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

void add_results_json(Text *json, const Results *results) {
    static const char *const bindings[] = {[OUTFLANK_BIND_AUTO] = "auto",
                                           [OUTFLANK_BIND_CORES] = "cores",
                                           [OUTFLANK_BIND_THREADS] = "threads",
                                           [OUTFLANK_BIND_NONE] = "none"};
    json_begin_object(json, NULL);
    json_int(json, "format", RESULTS_FORMAT);
    json_text(json, "date", results->date);
    json_facts(json, &results->machine, &results->config);
    json_text(json, "bind", bindings[results->config.bind]);
    json_text(json, "weights", shared.weights_path);
    json_scores(json, &results->scores);
    json_suite(json, &results->workload);
    json_bool(json, "ok", results_right(results));
    json_bool(json, "complete", results_complete(results));
    json_begin_array(json, "warnings");
    for (int i = 0; i < results->warning_count; i++)
        json_text(json, NULL, results->warnings[i]);
    json_end_array(json);
    json_begin_array(json, "summary");
    for (int step = 0; step < steps_measured(results); step++)
        json_step(json, results, step);
    json_end_array(json);
    json_begin_array(json, "runs");
    for (int i = 0; i < results->run_count; i++)
        json_run(json, results, i);
    json_end_array(json);
    json_end_line(json);
}
