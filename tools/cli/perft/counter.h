/* Outflank's own counts, as every part of `outflank perft` asks for them. */
#ifndef OUTFLANK_CLI_PERFT_COUNTER_H
#define OUTFLANK_CLI_PERFT_COUNTER_H

#include "frame/frame.h"

/* The kinds of count: the values of outflank_perft_rule, then distinct boards. */
enum { RULES = 4, DISTINCT = RULES, KINDS };

typedef struct Counter {
    outflank_solver *solver;
    outflank_perft_method method;
} Counter;

typedef struct Question {
    outflank_position position;
    int depth;
} Question;

/* Shows progress meanwhile. False after a failure or an interrupt, which is reported. */
bool count_for(const Counter *counter, Question question, int kind, outflank_perft_result *result);

/* "leaves", "games", "free-pass", "one-pass" or "distinct". */
const char *kind_name(int kind);

bool counts_equal(outflank_count a, outflank_count b);
double count_as_double(outflank_count count);
Label count_label(outflank_count count);
void json_count(Text *json, const char *key, outflank_count count);

#endif
