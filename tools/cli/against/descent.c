#include "against/descent.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of our nodes: a plain alpha-beta search needs hundreds of its own for each. */
static const double slowest_nodes_per_second = 50000;

typedef enum Step { STAYED, WENT_DOWN, FAILED } Step;

static void show_progress(const outflank_progress *progress, void *user) {
    (void)user;
    progress_show("solving: %s so far", duration_label(progress->seconds).text);
}

bool solve_exactly(outflank_solver *solver, const outflank_position *position, uint32_t flags,
                   outflank_result *result) {
    outflank_request request = {.size = sizeof request, .flags = flags, .progress = show_progress};
    result->size = sizeof *result;
    return succeeded(outflank_solve(solver, position, &request, result), "solve") &&
           (result->outcome == OUTFLANK_OUTCOME_EXACT ||
            fail(EXIT_STOPPED, "stopped before the test was complete"));
}

/* A number that no game ends on, such as a search's own infinity, is a wrong answer to follow up.
 */
static bool parse_score(const char *line, void *answer) {
    char *rest = NULL;
    double score = *(double *)answer = strtod(line, &rest);
    return rest > line && !isnan(score) && strchr(" \t,;:", *rest);
}

bool ask_score(Program *program, Trial *trial) {
    static const AnswerForm form = {"one line that starts with the score", parse_score};
    return program_ask(program, &trial->position, "",
                       (double)trial->nodes / slowest_nodes_per_second, &form, &trial->answered);
}

Label answer_label(double answered) {
    Label label;
    snprintf(label.text, sizeof label.text, "%+.10g", answered == 0 ? 0 : answered);
    return label;
}

/* Moves the fault to the end of these moves, if the program is wrong there. */
static Step try_below(Program *program, WrongScore *fault, const uint8_t *moves, int count,
                      Trial below) {
    if (!ask_score(program, &below))
        return FAILED;
    if (below.answered == below.score)
        return STAYED;
    fault->trial = below;
    for (int i = 0; i < count; i++)
        fault->trail.moves[fault->trail.length++] = moves[i];
    return WENT_DOWN;
}

/* The principal variation, from its end. Its scores cost nothing, its small positions are quick,
 * and it gets past a mistake that shows only at every other ply. */
static Step try_line(outflank_solver *solver, Program *program, WrongScore *fault) {
    outflank_result ours;
    if (!solve_exactly(solver, &fault->trial.position, OUTFLANK_KEEP_TABLE, &ours))
        return FAILED;
    Step step = STAYED;
    for (int plies = ours.pv_length; plies > 1 && step == STAYED; plies--) {
        Trial below = fault->trial;
        below.score = plies % 2 ? -ours.lower : ours.lower;
        for (int i = 0; i < plies; i++)
            outflank_play(&below.position, ours.pv[i]);
        step = try_below(program, fault, ours.pv, plies, below);
    }
    return step;
}

static Step try_children(outflank_solver *solver, Program *program, WrongScore *fault) {
    Step step = STAYED;
    for (int move = 0; move <= OUTFLANK_PASS && step == STAYED; move++) {
        Trial child = fault->trial;
        outflank_result ours;
        fault->move_scores[move] = OUTFLANK_NO_SCORE;
        if (outflank_play(&child.position, move) != OUTFLANK_OK)
            continue;
        if (!solve_exactly(solver, &child.position, OUTFLANK_NO_PV, &ours))
            return FAILED;
        child.score = ours.lower;
        child.nodes = ours.nodes;
        fault->move_scores[move] = -child.score;
        step = try_below(program, fault, &(uint8_t){(uint8_t)move}, 1, child);
    }
    return step;
}

static bool confirm(Program *program, const Trial *wrong) {
    Trial again = *wrong;
    if (!ask_score(program, &again))
        return false;
    if (again.answered != wrong->answered)
        program_wavered(program, answer_label(wrong->answered).text,
                        answer_label(again.answered).text);
    return again.answered == wrong->answered;
}

static bool try_other_colours(Program *program, WrongScore *fault) {
    outflank_position position = fault->trial.position;
    Trial twin = fault->trial;
    twin.position = (outflank_position){position.white, position.black, !position.side};
    bool answered = ask_score(program, &twin);
    fault->right_in_other_colours = twin.answered == twin.score;
    return answered;
}

bool descend(outflank_solver *solver, Program *program, Trial wrong, WrongScore *fault) {
    *fault = (WrongScore){.trial = wrong, .trail.origin = wrong.position};
    Step step = WENT_DOWN;
    while (step == WENT_DOWN)
        if ((step = try_line(solver, program, fault)) == STAYED)
            step = try_children(solver, program, fault);
    return step == STAYED && confirm(program, &fault->trial) && try_other_colours(program, fault);
}
