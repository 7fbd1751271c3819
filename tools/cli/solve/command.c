/* `outflank solve`: chooses one of its jobs, each of which has a file of its own. */
#include "against/solver.h"
#include "solve/certify.h"
#include "solve/checkpoint.h"
#include "solve/exact.h"
#include "solve/frontier.h"
#include "solve/predict.h"
#include "solve/question.h"

static bool repeatable;

static const Option repeatable_options[] = {
    OPTION_HEADING("Many records"),
    FLAG_OPTION("repeatable", &repeatable,
                "Give each record the same nodes and line whatever the threads and the other "
                "records: one thread to a record, with a table of fixed size"),
    END_OF_OPTIONS};

/* What every job heeds. */
#define READING empties_options, input_options, weights_options

static bool check_certificate(Arguments operands) {
    if (!option_given("certificate"))
        return option_needs("certificate-empties", "certificate");
    return heeds_only("--certificate", "window wld best-moves no-pv repeatable frontier",
                      certificate_options, checkpoint_options, pipeline_options, READING) &&
           certificate_begin(operands);
}

static bool check_frontier(void) {
    if (back_end->remote)
        return fail(EXIT_BAD_INPUT, "--frontier cannot be used with MPI");
    return option_needs("frontier", "checkpoint") &&
           heeds_only("--frontier", "frontier", question_options, checkpoint_options,
                      certificate_options, READING);
}

static void run_solve(Arguments operands) {
    if (option_given("timeout") && !option_given("against")) {
        fail(EXIT_BAD_INPUT, "--timeout needs --against; to limit a solve, give --time-limit");
        return;
    }
    if (!options_exclude("window", "wld") || !check_certificate(operands))
        return;
    if (option_given("against")) {
        if (heeds_only("--against, which compares exact scores,", "no-pv", against_options,
                       READING))
            solve_against(operands);
    } else if (option_given("predict")) {
        if (heeds_only("--predict", "predict window wld all-moves no-pv repeatable",
                       pipeline_options, READING))
            predict_all(operands, repeatable);
    } else if (option_given("frontier")) {
        if (check_frontier())
            run_on_back_end(solve_above_frontier, operands, repeatable);
    } else {
        run_on_back_end(solve_all, operands, repeatable);
    }
}

const Command solve_command = {
    .name = "solve",
    .operands = "INPUT...",
    .summary = "Find the exact score, a best move and the line",
    .details = "INPUT is a file, - for standard input, a position, or moves such as f5d6c3.\n"
               "A score is the final disc difference for the side to move, with the empty\n"
               "squares going to the winner. Answers given in the input are checked.",
    .options = {question_options, pipeline_options, repeatable_options, checkpoint_options,
                frontier_options, certificate_options, predict_options, against_options, READING},
    .run = run_solve,
};
