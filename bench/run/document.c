#include "run/document.h"

#include "run/facts.h"

static json_t *encode_workload(const Workload *workload) {
    if (workload->count == 0)
        return json_null();
    return json_pack("{so ss ss si si sb}", "name", encode_text(workload->name), "digest",
                     workload_digest(workload).text, "kind", workload->perft ? "perft" : "solve",
                     "positions", workload->count, "known_answers", workload_known(workload),
                     "cut_short", workload->left_out);
}

static json_t *encode_sample(Sample sample) {
    return json_pack("{so sf so so sb}", "nodes", encode_count(sample.nodes), "seconds",
                     sample.seconds, "nodes_per_second",
                     encode_real((double)sample.nodes / sample.seconds), "idle_seconds",
                     encode_real(sample.idle_seconds), "ok", !sample.wrong);
}

static json_t *encode_load(Load load) {
    return json_pack("{sf so so}", "wall_seconds", load.wall_seconds, "cpu_seconds",
                     encode_real(load.own_seconds), "others_cpu_seconds",
                     encode_real(load.other_seconds < 0 ? 0 : load.other_seconds));
}

static json_t *encode_problem(const Workload *workload, int index) {
    return json_pack("{si so}", "index", index + 1, "name",
                     encode_text(workload->problems[index].name));
}

static json_t *encode_answer(const Problem *problem, Sample sample) {
    json_t *answer = problem->depth
                         ? json_pack("{si}", "depth", problem->depth)
                         : json_pack("{si si}", "empties", outflank_empties(&problem->position),
                                     "score", (int)sample.answer);
    return with_members(answer, encode_sample(sample));
}

static json_t *encode_runs(const SuiteRuns *suite) {
    const Workload *workload = &suite->workload;
    json_t *runs = json_array();
    for (int number = 0; number < suite->run_count; number++) {
        const Run *run = &suite->runs[number];
        json_t *positions = json_array();
        for (int i = 0; i < workload->count; i++)
            with_element(positions,
                         with_members(encode_problem(workload, i),
                                      encode_answer(&workload->problems[i], run->samples[i])));
        json_t *entry =
            json_pack("{si si}", "threads", suite->sweep.threads[number % suite->sweep.count],
                      "repeat", number / suite->sweep.count + 1);
        with_members(entry, encode_sample(run->total));
        with_members(entry, encode_load(run->load));
        with_element(runs, with_member(entry, "positions", positions));
    }
    return runs;
}

static json_t *encode_summary(const SuiteRuns *suite) {
    json_t *summary = json_array();
    for (int step = 0; step < steps_measured(suite); step++) {
        json_t *positions = json_array();
        for (int i = 0; i < suite->workload.count; i++)
            with_element(positions, with_members(encode_problem(&suite->workload, i),
                                                 encode_step(suite_step(suite, step, i))));
        with_element(summary, with_member(encode_step(suite_step(suite, step, WHOLE_SUITE)),
                                          "positions", positions));
    }
    return summary;
}

static json_t *encode_figure(double figure) {
    return figure > 0 ? encode_count((uint64_t)figure) : json_null();
}

json_t *encode_scores(const Scores *scores) {
    if (!scores->version)
        return json_null();
    json_t *object = json_pack("{si so si}", "version", scores->version, "seconds",
                               scores->seconds > 0 ? json_real(scores->seconds) : json_null(),
                               "threads", scores->threads);
    json_t *intervals = json_object();
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++) {
        const Score *score = &scores->of[kind];
        with_member(object, score_names[kind], encode_figure(score->value));
        with_member(intervals, score_names[kind],
                    score->high > 0
                        ? json_pack("[oo]", encode_figure(score->low), encode_figure(score->high))
                        : json_null());
    }
    return with_members(with_member(object, "intervals", intervals), encode_losses(scores->losses));
}

static json_t *encode_rounds(const Scores *scores) {
    json_t *rounds = json_object();
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++) {
        json_t *rates = json_array();
        for (int i = 0; i < scores->of[kind].rounds; i++)
            with_element(rates, encode_figure(scores->of[kind].rates[i]));
        with_member(rounds, score_names[kind], rates);
    }
    return rounds;
}

json_t *encode_scaling_limit(int steps, Step most, const Scores *scores) {
    if (steps > 1)
        return encode_limit(most.threads, most.losses);
    return scores->threads > 1 ? encode_limit(scores->threads, scores->losses) : json_null();
}

json_t *encode_result_limit(const Result *result) {
    int steps = steps_measured(&result->suite);
    Step most = steps ? suite_step(&result->suite, steps - 1, WHOLE_SUITE) : (Step){0};
    return encode_scaling_limit(steps, most, &result->scores);
}

json_t *encode_benchmark(const Result *result) {
    static const char *const bindings[] = {[OUTFLANK_BIND_AUTO] = "auto",
                                           [OUTFLANK_BIND_CORES] = "cores",
                                           [OUTFLANK_BIND_THREADS] = "threads",
                                           [OUTFLANK_BIND_NONE] = "none"};
    json_t *document = json_pack("{si so ss}", "format", RESULT_FORMAT, "label",
                                 encode_text(result->label), "date", result->date);
    with_members(document, encode_facts(&result->machine, &result->config));
    with_member(document, "bind", json_string(bindings[result->config.bind]));
    with_member(document, "weights", encode_text(shared.weights_path));
    with_member(document, "cores_used", describe_cores_used(&result->machine));
    with_member(document, "scores", encode_scores(&result->scores));
    with_member(document, "ok", json_boolean(result_right(result)));
    with_member(document, "complete", json_boolean(result_complete(result)));
    with_member(document, "warnings", json_incref(result->warnings));
    with_member(document, "limit", encode_result_limit(result));
    with_members(document, encode_load(result->load));
    with_member(document, "rounds", encode_rounds(&result->scores));
    with_member(document, "suite", encode_workload(&result->suite.workload));
    with_member(document, "summary", encode_summary(&result->suite));
    with_member(document, "runs", encode_runs(&result->suite));
    return with_member(document, "topology", encode_topology(&result->machine));
}
