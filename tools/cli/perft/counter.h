/* Counts, Outflank's own and another program's, as every part of `outflank perft` asks for them. */
#ifndef OUTFLANK_CLI_PERFT_COUNTER_H
#define OUTFLANK_CLI_PERFT_COUNTER_H

#include "against/client.h"
#include "against/findings.h"
#include "io/encode/testing.h"

/* The kinds of count: the values of outflank_perft_rule, then distinct boards. */
enum { RULES = 4, DISTINCT = RULES, KINDS };

typedef struct Counter {
    outflank_solver *solver;
    outflank_perft_method method;
    Client *program; /* under test; null if there is none */
} Counter;

typedef struct Question {
    outflank_position position;
    int depth;
} Question;

/* Shows progress meanwhile. False after a failure or an interrupt, which is reported. */
bool count_for(const Counter *counter, Question question, int kind, outflank_perft_result *result);

/* The same for the program's counts, up to that depth. */
bool judge_program(const Counter *counter, Question question, int rule,
                   outflank_test_verdict *verdict);

/* Says that the program follows another rule than the one asked, if it does. */
void add_other_rule(Text *text, int rule, int asked_rule, bool totals_fit);

void add_agreement(Text *text);

/* "leaves", "games", "free-pass", "one-pass" or "distinct". */
const char *kind_name(int kind);

bool counts_equal(outflank_count a, outflank_count b);
double count_as_double(outflank_count count);

#endif
