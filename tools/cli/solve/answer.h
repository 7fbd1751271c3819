/* What `solve` finds for one record, how that is checked, and how it is printed. */
#ifndef OUTFLANK_CLI_SOLVE_ANSWER_H
#define OUTFLANK_CLI_SOLVE_ANSWER_H

#include "frame/frame.h"
#include "solve/certify.h"

typedef struct Answer {
    outflank_status status; /* the result is there only with OUTFLANK_OK */
    const char *error;      /* what any other status means */
    uint32_t flags;         /* of the request */
    outflank_result result;
    double spent;          /* seconds, counted against the time limit */
    char disagreement[96]; /* with the answers in the input; empty if there is none */
    bool unchecked;        /* the solve, or the search of a claimed move, was stopped */
    Proof proof;
    Text json; /* its line, under --json */
} Answer;

typedef struct Totals {
    uint64_t positions, stopped, assumed;
    uint64_t checked, disagreed;
    uint64_t nodes;
    double seconds;
} Totals;

static inline bool has_known_answer(const outflank_record *record) {
    return record->flags & OUTFLANK_RECORD_SCORE;
}

/* Fills `disagreement`. It may search a little more, within the request's time limit. */
void check_answer(outflank_solver *solver, const outflank_request *request,
                  const outflank_record *record, Answer *answer);

/* The members of its line of JSON. */
json_t *encode_answer(const outflank_record *record, const Answer *answer);

void add_table_header(Text *text);
void add_table_row(Text *text, const Item *item, const Answer *answer);
void add_table_totals(Text *text, const Totals *totals, double wall);

#endif
