#include "tasks/testing/diagnosis.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/board.h"
#include "tasks/testing/mistake.h"

typedef struct Diagnosis {
    outflank_tester *tester;
    Trial failed; /* the smallest so far */
    Outcome outcome;
    Trials before; /* what must be asked first */
    Evidence evidence;
} Diagnosis;

/* Whether a fresh program fails in the same way after these earlier trials, less those from `gap`
 * up to `gap_end`. */
static bool fails_after(Diagnosis *diagnosis, size_t gap, size_t gap_end) {
    outflank_tester *tester = diagnosis->tester;
    restart_program(tester);
    for (size_t i = 0; i < diagnosis->before.length; i++) {
        if (i >= gap && i < gap_end)
            continue;
        Trial earlier = diagnosis->before.at[i];
        if (!can_go_on(tester) || run_trial(tester, &earlier) >= MISBEHAVED)
            return false;
    }
    Trial again = diagnosis->failed;
    if (!can_go_on(tester) || run_trial(tester, &again) != diagnosis->outcome)
        return false;
    diagnosis->failed = again;
    return true;
}

static bool drop_if_needless(Diagnosis *diagnosis, size_t gap, size_t gap_end) {
    Trials *before = &diagnosis->before;
    if (!fails_after(diagnosis, gap, gap_end))
        return false;
    memmove(before->at + gap, before->at + gap_end, (before->length - gap_end) * sizeof(Trial));
    before->length -= gap_end - gap;
    return true;
}

/* Keeps the shortest tail, of 0, 1, 4, 16... trials, after which the program fails again. False if
 * even all of them do not make it. */
static bool find_tail(Diagnosis *diagnosis) {
    size_t length = diagnosis->before.length;
    for (size_t kept = 0; kept < length && can_go_on(diagnosis->tester); kept = kept ? 4 * kept : 1)
        if (drop_if_needless(diagnosis, 0, length - kept))
            return true;
    return fails_after(diagnosis, 0, 0);
}

/* Drops ever smaller runs of trials. */
static void thin_out(Diagnosis *diagnosis) {
    Trials *before = &diagnosis->before;
    for (size_t run = before->length; run > 1;) {
        run = (run + 1) / 2;
        for (size_t end = before->length; end > 0 && can_go_on(diagnosis->tester);) {
            size_t start = end > run ? end - run : 0;
            drop_if_needless(diagnosis, start, end);
            end = start;
        }
    }
}

/* Takes this trial for the smallest if it is wrong, and wrong again in a fresh program. */
static bool try_instead(Diagnosis *diagnosis, Trial trial) {
    outflank_tester *tester = diagnosis->tester;
    if (!can_ask(&tester->program, &trial.question.position) || !can_go_on(tester) ||
        !prepare_trial(tester, &trial, NULL) || !is_wrong(run_trial(tester, &trial)))
        return false;
    restart_program(tester);
    Outcome outcome = run_trial(tester, &trial);
    if (!is_wrong(outcome))
        return false;
    diagnosis->failed = trial;
    diagnosis->outcome = outcome;
    return true;
}

static bool try_below(Diagnosis *diagnosis, const uint8_t *moves, int count) {
    outflank_fault *fault = &diagnosis->tester->fault;
    Trial below = diagnosis->failed;
    outflank_question *question = &below.question;
    for (int i = 0; i < count; i++) {
        if (outflank_play(&question->position, moves[i]) != OUTFLANK_OK)
            return false;
        *question = (outflank_question){question->position, -question->beta, -question->alpha, 0};
    }
    below.size = min_int(below.size, outflank_empties(&question->position));
    if (!try_instead(diagnosis, below))
        return false;
    memcpy(fault->path + fault->path_length, moves, (size_t)count);
    fault->path_length += count;
    return true;
}

/* First along the best line, from its end: its small positions are quick, and it gets past a
 * mistake that shows only at every other ply. Then to each child. */
static bool step_down(Diagnosis *diagnosis) {
    outflank_result ours;
    if (!solve_exactly(diagnosis->tester, &diagnosis->failed.question.position, OUTFLANK_KEEP_TABLE,
                       &ours))
        return false;
    for (int plies = ours.pv_length; plies > 1; plies--)
        if (try_below(diagnosis, ours.pv, plies))
            return true;
    for (int move = 0; move <= PASS; move++)
        if (try_below(diagnosis, &(uint8_t){(uint8_t)move}, 1))
            return true;
    return false;
}

static bool is_narrow(const outflank_question *question) {
    return has_window(question) && question->beta - question->alpha < 2 * MAX_SCORE;
}

static bool widen(Diagnosis *diagnosis) {
    Trial wide = diagnosis->failed;
    wide.question.alpha = wide.question.beta = 0;
    return is_narrow(&diagnosis->failed.question) && try_instead(diagnosis, wide);
}

static void descend(Diagnosis *diagnosis) {
    outflank_tester *tester = diagnosis->tester;
    while (widen(diagnosis) || step_down(diagnosis))
        continue;
    Trial twin = diagnosis->failed;
    outflank_position *position = &twin.question.position;
    *position = position_of(board_of(position), !position->side);
    diagnosis->evidence.needs_window = is_narrow(&twin.question);
    restart_program(tester);
    diagnosis->evidence.right_in_other_colours =
        can_go_on(tester) && run_trial(tester, &twin) == RIGHT;
}

/* Numbers that are no scores and keep changing are something else, such as times or node counts. */
static bool prints_something_else(Diagnosis *diagnosis) {
    Trial again = diagnosis->failed;
    double first = again.answer.score;
    if (!(fabs(first) > MAX_SCORE) || !is_wrong(run_trial(diagnosis->tester, &again)) ||
        !(fabs(again.answer.score) > MAX_SCORE) || again.answer.score == first)
        return false;
    char texts[2][32];
    snprintf(texts[0], sizeof texts[0], "%+.10g", first);
    snprintf(texts[1], sizeof texts[1], "%+.10g", again.answer.score);
    program_blame_wavering(&diagnosis->tester->program, texts[0], texts[1]);
    return true;
}

static void report_fault(Diagnosis *diagnosis) {
    outflank_tester *tester = diagnosis->tester;
    outflank_fault *fault = &tester->fault;
    fault->question = diagnosis->failed.question;
    fault->answered = diagnosis->failed.answer.score;
    fault->move = diagnosis->failed.answer.move;
    for (int move = 0; move <= PASS; move++) {
        outflank_position child = fault->question.position;
        outflank_result ours;
        if (outflank_play(&child, move) == OUTFLANK_OK &&
            solve_exactly(tester, &child, OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE, &ours))
            fault->moves[fault->move_count++] =
                (outflank_move_score){move, -ours.lower, -ours.lower, -ours.lower};
    }
    diagnosis->evidence.score_is_right = diagnosis->outcome == WRONG_MOVE;
    diagnosis->evidence.needs_earlier_questions = diagnosis->before.length > 0;
    name_mistake(fault, diagnosis->evidence);
    tester->verdict.fault = fault;
}

static void report_sequence(const Diagnosis *diagnosis) {
    outflank_tester *tester = diagnosis->tester;
    size_t earlier = diagnosis->before.length;
    free(tester->sequence);
    tester->sequence = malloc((earlier + 1) * sizeof *tester->sequence);
    if (!program_check(&tester->program, tester->sequence ? OUTFLANK_OK : OUTFLANK_ERROR_MEMORY))
        return;
    for (size_t i = 0; i < earlier; i++)
        tester->sequence[i] = diagnosis->before.at[i].question;
    tester->sequence[earlier] = diagnosis->failed.question;
    tester->verdict.sequence = tester->sequence;
    tester->verdict.sequence_length = earlier + 1;
}

static void shrink(Diagnosis *diagnosis) {
    if (!find_tail(diagnosis)) {
        diagnosis->evidence.repeats = can_go_on(diagnosis->tester) ? NEVER_AGAIN : NOT_TRIED;
        return;
    }
    thin_out(diagnosis);
    if (diagnosis->before.length == 0 && is_wrong(diagnosis->outcome))
        descend(diagnosis);
}

void diagnose(outflank_tester *tester, Trial failed, Outcome outcome) {
    Diagnosis diagnosis = {tester, failed, outcome, .before = tester->history};
    diagnosis.before.length--;
    tester->history = (Trials){0};
    tester->fault = (outflank_fault){.origin = failed.question.position};
    tester->verdict.ok = false;
    bool wavers = is_wrong(outcome) && prints_something_else(&diagnosis);
    if (wavers || outcome == MISBEHAVED)
        report_trouble(tester);
    if (!wavers && !tester->program.timed_out) /* a hang is too dear to repeat */
        shrink(&diagnosis);
    if (!tester->verdict.error)
        report_fault(&diagnosis);
    report_sequence(&diagnosis);
    free(diagnosis.before.at);
    restart_program(tester);
}
