#include "program.h"

static void estimate_and_predict(outflank_solver *solver) {
    FENCED(estimate_request, request);
    FENCED(estimation, estimation);
    request.it.flags = OUTFLANK_TO_DEPTH | OUTFLANK_FULL_WIDTH;
    request.it.depth = 8;
    OK(outflank_estimate(solver, &b3_position, &request.it, &estimation.it));
    EXPECT(estimation.it.best.move == B3 && estimation.it.best.value == 2);
    INTACT(estimation);
    FENCED(prediction, prediction);
    OK(outflank_predict(solver, &b3_position, NULL, &prediction.it));
    EXPECT(prediction.it.nodes >= 1);
    INTACT(prediction);
}

static void analyze(outflank_solver *solver) {
    FENCED(record, game);
    FENCED(analysis_request, request);
    FENCED(analysis, analysis);
    game.it.start = b3_position;
    game.it.ply_count = 1;
    game.it.plies[0] = A3;
    OK(outflank_analyze(solver, &game.it, 8, &request.it, &analysis.it));
    EXPECT(analysis.it.steps[0].best_move == B3 && analysis.it.lost[OUTFLANK_BLACK] == 2);
    INTACT(analysis);
    FENCED(puzzle, puzzle);
    OK(outflank_find_puzzle(solver, &b3_position, &puzzle.it));
    EXPECT(puzzle.it.move == B3 && puzzle.it.score == 2);
    INTACT(puzzle);
}

static void generate(outflank_solver *solver) {
    FENCED(generation, options);
    FENCED(record, game);
    options.it.flags = OUTFLANK_FROM_GAMES;
    options.it.fewest_empties = options.it.most_empties = 58;
    outflank_generator *generator = NULL;
    OK(outflank_generator_create(&options.it, &generator));
    OK(outflank_parse("f5d6", NULL, &game.it));
    OK(outflank_generator_add_game(generator, solver, &game.it));
    outflank_generated found[2];
    size_t count = 0;
    OK(outflank_generate(generator, solver, found, 2, &count));
    EXPECT(count == 1 && found[0].position.black == game.it.position.black);
    outflank_generator_destroy(generator);
}

static void verify(const char *text, size_t length) {
    FENCED(verifier_options, options);
    FENCED(verdict, verdict);
    outflank_verifier *verifier = NULL;
    OK(outflank_verifier_create(&options.it, &verifier));
    OK(outflank_verifier_read(verifier, text, length));
    OK(outflank_verifier_finish(verifier, &verdict.it));
    outflank_claim claim;
    OK(outflank_verifier_claim(verifier, 0, &claim));
    EXPECT(verdict.it.records == 1 && claim.lower == 2 && claim.upper == 2 && claim.move == B3);
    INTACT(verdict);
    outflank_verifier_destroy(verifier);
}

static void certify(outflank_solver *solver, const char *path) {
    FENCED(result, result);
    FENCED(certify_request, request);
    outflank_certificate *in_memory = NULL;
    OK(outflank_solve(solver, &b3_position, NULL, &result.it));
    OK(outflank_certificate_create(&in_memory));
    OK(outflank_certify(solver, &b3_position, &result.it, &request.it, in_memory));
    size_t length = 0;
    const char *text = outflank_certificate_text(in_memory, &length);
    verify(text, length);

    outflank_certificate *in_file = NULL;
    OK(outflank_certificate_open(path, &in_file));
    OK(outflank_certificate_append(in_file, in_memory));
    OK(outflank_certificate_finish(in_file));
    outflank_certificate_destroy(in_file);
    outflank_certificate_destroy(in_memory);
    EXPECT(remove(path) == 0);
}

static void run_a_plan(outflank_solver *solver) {
    FENCED(config, config);
    OK(outflank_share_machine(&config.it, 2, 1));
    EXPECT(config.it.threads == 1);

    FENCED(plan_options, options);
    FENCED(job, job);
    FENCED(job_result, answer);
    outflank_plan *plan = NULL;
    OK(outflank_plan_create(solver, &b3_position, NULL, &options.it, &plan));
    while (outflank_plan_update(plan, 1) == OUTFLANK_OK) {
        EXPECT(outflank_plan_offer(plan, 0) != OUTFLANK_OFFER_NONE);
        OK(outflank_plan_assign(plan, 0, &job.it));
        EXPECT(outflank_plan_needs(plan, 0) && !outflank_plan_would_divide(plan, 0, 0));
        OK(outflank_run_job(solver, &job.it, &answer.it));
        OK(outflank_plan_report(plan, 0, &answer.it));
    }
    FENCED(progress, progress);
    FENCED(result, result);
    OK(outflank_plan_progress(plan, &progress.it));
    OK(outflank_plan_finish(plan, &result.it));
    EXPECT(result.it.lower == 2 && progress.it.upper == 2 && !outflank_plan_error(plan));
    INTACT(job);
    INTACT(answer);
    INTACT(progress);
    outflank_plan_destroy(plan);
}

static void ignore_subproblem(const outflank_subproblem *subproblem, void *user) {
    EXPECT(subproblem->size >= sizeof *subproblem && !user);
}

static void fill_a_store(outflank_solver *solver, const char *path) {
    FENCED(store_options, options);
    FENCED(result, result);
    FENCED(frontier, frontier);
    outflank_store *store = NULL;
    OK(outflank_store_open(path, &options.it, &store));
    EXPECT(outflank_store_find(store, solver, &b3_position, NULL, &result.it) == OUTFLANK_END);
    OK(outflank_store_solve(store, solver, &b3_position, NULL, &result.it));
    OK(outflank_store_keep(store, &b3_position, NULL, &result.it));
    frontier.it.empties = 6;
    frontier.it.visit = ignore_subproblem;
    OK(outflank_store_frontier(store, solver, &b3_position, NULL, &frontier.it, &result.it));
    EXPECT(result.it.outcome == OUTFLANK_OUTCOME_EXACT && result.it.lower == 2);
    OK(outflank_store_flush(store));
    EXPECT(!outflank_store_error(store));
    INTACT(frontier);
    outflank_store_close(store);
}

static bool count_bounds(const outflank_bounds *bounds, void *count) {
    *(uint64_t *)count += bounds->lower <= bounds->upper;
    return true;
}

static void import_a_store(const char *from, const char *path) {
    FENCED(import, import);
    FENCED(bounds, bounds);
    FENCED(store_summary, summary);
    outflank_store *store = NULL;
    OK(outflank_store_open(path, NULL, &store));
    import.it.paths = &from;
    import.it.path_count = 1;
    OK(outflank_store_import(store, &import.it));
    OK(outflank_store_lookup(store, &b3_position, &bounds.it));
    EXPECT(import.it.improved > 0 && bounds.it.lower == 2 && bounds.it.upper == 2);
    uint64_t count = 0;
    OK(outflank_store_export(store, count_bounds, &count));
    OK(outflank_store_summarize(store, &summary.it));
    EXPECT(count > 0 && summary.it.positions == count);
    INTACT(import);
    INTACT(bounds);
    INTACT(summary);
    outflank_store_close(store);
}

void use_the_tasks(outflank_solver *solver, const char *prefix) {
    char first[FILENAME_MAX], second[FILENAME_MAX];
    snprintf(first, sizeof first, "%s.first", prefix);
    snprintf(second, sizeof second, "%s.second", prefix);
    remove(first); /* a failed run may have left them */
    remove(second);

    estimate_and_predict(solver);
    analyze(solver);
    generate(solver);
    certify(solver, first);
    run_a_plan(solver);
    fill_a_store(solver, first);
    import_a_store(first, second);
    EXPECT(remove(first) == 0 && remove(second) == 0);
}
