#include "perft/hunt.h"

#include <stdio.h>

/* That of a plain generator in an interpreted language. */
static const double slowest_leaves_per_second = 2000;

static bool parse_count(const char *line, void *count) {
    return outflank_count_from_text(line, count) == OUTFLANK_OK;
}

/* `expected` only sets the patience. */
static bool ask_count(Program *program, Question question, outflank_count expected,
                      outflank_count *answer) {
    static const AnswerForm form = {"one line with a count", parse_count};
    char depth[16];
    snprintf(depth, sizeof depth, " %d", question.depth);
    return program_ask(program, &question.position, depth,
                       count_as_double(expected) / slowest_leaves_per_second, &form, answer);
}

static Verdict compare(const Hunt *hunt, Question question, Fault *fault) {
    outflank_perft_result ours;
    outflank_count theirs;
    if (!count_for(hunt->counter, question, hunt->rule, &ours) ||
        !ask_count(hunt->program, question, ours.count, &theirs))
        return NO_VERDICT;
    if (counts_equal(ours.count, theirs))
        return AGREES;
    fault->question = question;
    fault->expected = ours.count;
    fault->answered = theirs;
    return DIFFERS;
}

/* The least depth that differs is the quickest to find, and says the most. */
static Verdict compare_deepening(const Hunt *hunt, Question question, Fault *fault) {
    Verdict verdict = AGREES;
    for (int depth = question.depth > 0; depth <= question.depth && verdict == AGREES; depth++)
        verdict = compare(hunt, (Question){question.position, depth}, fault);
    return verdict;
}

/* Moves the fault one ply down, if the program is wrong there too. */
static Verdict compare_children(const Hunt *hunt, Fault *fault) {
    Question parent = fault->question;
    uint64_t moves = outflank_legal_moves(&parent.position);
    int depth = parent.depth - (moves || hunt->rule != OUTFLANK_RULE_FREE_PASS);
    for (int move = 0; move <= OUTFLANK_PASS && depth > 0; move++) {
        Question child = {parent.position, depth};
        if (outflank_play(&child.position, move) != OUTFLANK_OK)
            continue;
        Verdict verdict = compare_deepening(hunt, child, fault);
        if (verdict == DIFFERS)
            fault->trail.moves[fault->trail.length++] = move;
        if (verdict != AGREES)
            return verdict;
    }
    return AGREES;
}

static Verdict confirm(const Hunt *hunt, const Fault *fault) {
    outflank_count again;
    if (!ask_count(hunt->program, fault->question, fault->expected, &again))
        return NO_VERDICT;
    if (counts_equal(again, fault->answered))
        return DIFFERS;
    program_wavered(hunt->program, count_label(fault->answered).text, count_label(again).text);
    return NO_VERDICT;
}

/* Each rule counts these differently from the others, and no move there flips more than a disc:
 * a game that is over, and a pass after which the other side has two moves. */
static Verdict compare_conventions(const Hunt *hunt) {
    static const outflank_position telling[] = {
        {.black = 0x0000001818000000}, {.black = 0x0000000000000102, .white = 0x0000000000000001}};
    Verdict verdict = AGREES;
    Fault unused;
    for (size_t i = 0; i < sizeof telling / sizeof *telling && verdict == AGREES; i++)
        verdict = compare_deepening(hunt, (Question){telling[i], 2}, &unused);
    return verdict;
}

/* AGREES if the program follows another rule, which the hunt then takes up. */
static Verdict try_other_rules(Hunt *hunt) {
    for (int rule = 0; rule < RULES; rule++) {
        Hunt other = {hunt->counter, hunt->program, rule};
        Verdict verdict = rule == hunt->rule ? DIFFERS : compare_conventions(&other);
        if (verdict == AGREES)
            hunt->rule = rule;
        if (verdict != DIFFERS)
            return verdict;
    }
    return DIFFERS;
}

Verdict hunt_fault(Hunt *hunt, Question question, Fault *fault) {
    *fault = (Fault){.trail.origin = question.position};
    Verdict verdict = compare_deepening(hunt, question, fault);
    if (verdict == DIFFERS && (verdict = try_other_rules(hunt)) == AGREES)
        verdict = compare_deepening(hunt, question, fault);
    if (verdict != DIFFERS)
        return verdict;
    do
        verdict = compare_children(hunt, fault);
    while (verdict == DIFFERS);
    return verdict == AGREES ? confirm(hunt, fault) : NO_VERDICT;
}
