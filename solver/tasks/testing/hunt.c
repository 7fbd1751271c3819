#include "tasks/testing/hunt.h"

#include "board/board.h"

/* That of a plain generator in an interpreted language. */
static const double slowest_leaves_per_second = 2000;

typedef struct Hunt {
    outflank_tester *tester;
    outflank_perft_request request; /* its rule changes if the program proves to follow another */
} Hunt;

typedef enum Comparison { AGREES, DIFFERS, NO_ANSWER } Comparison;

static bool counts_equal(outflank_count a, outflank_count b) {
    return a.low == b.low && a.high == b.high;
}

static bool ask(const Hunt *hunt, outflank_position position, int depth, outflank_count expected,
                outflank_count *answer) {
    double leaves = (double)expected.high * 0x1p64 + (double)expected.low;
    Patience patience =
        allowed_patience(hunt->tester, fixed_patience(leaves / slowest_leaves_per_second));
    return ask_count(&hunt->tester->program, &position, depth, patience.wait, answer);
}

static Comparison compare(const Hunt *hunt, outflank_position position, int depth,
                          outflank_fault *fault) {
    Program *program = &hunt->tester->program;
    outflank_perft_request request = hunt->request;
    outflank_perft_result ours = {.size = sizeof ours};
    outflank_count theirs;
    request.depth = depth;
    if (!program_check(program, outflank_perft(program->solver, &position, &request, &ours)) ||
        !ask(hunt, position, depth, ours.count, &theirs))
        return NO_ANSWER;
    if (counts_equal(ours.count, theirs))
        return AGREES;
    fault->question.position = position;
    fault->depth = depth;
    fault->expected_count = ours.count;
    fault->answered_count = theirs;
    return DIFFERS;
}

/* The least depth that differs is the quickest to find, and says the most. */
static Comparison compare_deepening(const Hunt *hunt, outflank_position position, int last_depth,
                                    outflank_fault *fault) {
    Comparison found = AGREES;
    for (int depth = last_depth > 0; depth <= last_depth && found == AGREES; depth++)
        found = compare(hunt, position, depth, fault);
    return found;
}

/* Moves the fault one ply down, if the program is wrong there too. */
static Comparison compare_children(const Hunt *hunt, outflank_fault *fault) {
    outflank_position parent = fault->question.position;
    bool is_ply = outflank_legal_moves(&parent) || hunt->request.rule != OUTFLANK_RULE_FREE_PASS;
    int depth = fault->depth - is_ply;
    for (int move = 0; move <= PASS && depth > 0; move++) {
        outflank_position child = parent;
        if (outflank_play(&child, move) != OUTFLANK_OK)
            continue;
        Comparison found = compare_deepening(hunt, child, depth, fault);
        if (found == DIFFERS)
            fault->path[fault->path_length++] = (uint8_t)move;
        if (found != AGREES)
            return found;
    }
    return AGREES;
}

/* A stray line of output would otherwise put the blame on an innocent position. */
static Comparison confirm(const Hunt *hunt, const outflank_fault *fault) {
    outflank_count again;
    if (!ask(hunt, fault->question.position, fault->depth, fault->expected_count, &again))
        return NO_ANSWER;
    if (counts_equal(again, fault->answered_count))
        return DIFFERS;
    char texts[2][OUTFLANK_COUNT_TEXT_SIZE];
    outflank_count_text(fault->answered_count, texts[0]);
    outflank_count_text(again, texts[1]);
    program_blame_wavering(&hunt->tester->program, texts[0], texts[1]);
    return NO_ANSWER;
}

/* Each rule counts these differently from the others, and no move there flips more than a disc:
 * a game that is over, and a pass after which the other side has two moves. */
static Comparison compare_conventions(const Hunt *hunt) {
    static const outflank_position telling[] = {
        {.black = 0x0000001818000000}, {.black = 0x0000000000000102, .white = 0x0000000000000001}};
    Comparison found = AGREES;
    outflank_fault unused;
    for (size_t i = 0; i < sizeof telling / sizeof *telling && found == AGREES; i++)
        found = compare_deepening(hunt, telling[i], 2, &unused);
    return found;
}

/* AGREES if the program follows another rule, which the hunt then takes up. */
static Comparison try_other_rules(Hunt *hunt) {
    for (int rule = OUTFLANK_RULE_LEAVES; rule <= OUTFLANK_RULE_ONE_PASS; rule++) {
        Hunt other = *hunt;
        other.request.rule = rule;
        Comparison found = rule == hunt->request.rule ? DIFFERS : compare_conventions(&other);
        if (found == AGREES)
            *hunt = other;
        if (found != DIFFERS)
            return found;
    }
    return DIFFERS;
}

static Comparison find_fault(Hunt *hunt, outflank_fault *fault) {
    Comparison found = compare_deepening(hunt, fault->origin, hunt->request.depth, fault);
    if (found == DIFFERS && (found = try_other_rules(hunt)) == AGREES)
        found = compare_deepening(hunt, fault->origin, hunt->request.depth, fault);
    if (found != DIFFERS)
        return found;
    do
        found = compare_children(hunt, fault);
    while (found == DIFFERS);
    return found == AGREES ? confirm(hunt, fault) : NO_ANSWER;
}

static const char *likely_cause(const outflank_fault *fault) {
    const outflank_position *position = &fault->question.position;
    if (fault->depth == 0)
        return "Every position counts 1 at depth 0.";
    if (outflank_game_over(position))
        return "The game is over here: the program finds a move, or miscounts a finished game.";
    if (!outflank_legal_moves(position))
        return "The side to move must pass here: the program finds a move, or mishandles the pass.";
    if (fault->depth == 1)
        return "The program finds the wrong number of legal moves here.";
    return "The program counts the moves here rightly, and each position that they should lead to. "
           "So it flips the wrong discs for one of them, or plays a wrong square.";
}

void hunt_wrong_count(outflank_tester *tester, outflank_position position,
                      outflank_perft_request request) {
    Hunt hunt = {tester, request};
    outflank_test_verdict *verdict = &tester->verdict;
    tester->fault = (outflank_fault){.origin = position, .move = NO_MOVE};
    Comparison found = find_fault(&hunt, &tester->fault);
    verdict->positions = found != NO_ANSWER;
    verdict->rule = hunt.request.rule;
    verdict->ok = found == AGREES && verdict->rule == request.rule;
    if (found == DIFFERS) {
        tester->fault.cause = likely_cause(&tester->fault);
        verdict->fault = &tester->fault;
    } else if (found == NO_ANSWER) {
        report_trouble(tester);
        restart_program(tester);
    }
}
