/* What a test of another program found. Null means that memory ran out. */
#ifndef OUTFLANK_ENCODE_TESTING_H
#define OUTFLANK_ENCODE_TESTING_H

#include "io/encode/values.h"
#include "outflank/testing.h"

/* "leaves", "games", "free-pass" or "one-pass". */
const char *rule_name(int rule);

/* In decimal, as a string: many readers of JSON round above 2^53. */
json_t *encode_leaves(outflank_count count);

/* A program's score, which may be any number. */
json_t *encode_program_score(double score);

/* With its right score, as a record that the readers take back. */
json_t *encode_test_question(const outflank_question *question);

/* An object with "ok", and any "fault" or "error". */
json_t *encode_findings(const outflank_test_verdict *verdict);

/* The same for a move generator, with "program_rule" if it follows another than that asked. */
json_t *encode_count_findings(const outflank_test_verdict *verdict, int asked_rule);

/* The findings, with the stage's name, size and times. */
json_t *encode_stage(const outflank_test_verdict *verdict);

#endif
