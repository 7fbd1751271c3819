/* Analyses and puzzles as JSON. Null means that memory ran out. */
#ifndef OUTFLANK_ENCODE_ANALYSIS_H
#define OUTFLANK_ENCODE_ANALYSIS_H

#include "io/encode/values.h"
#include "outflank/analysis.h"

/* The members of `analyze --json`, and one of its plies. */
json_t *encode_analysis(const outflank_analysis *analysis);
json_t *encode_ply(const outflank_analysis *analysis, int ply);

json_t *encode_puzzle(const outflank_puzzle *puzzle);

/* The pages and the checkpoint take an analysis by steps, which unlike plies include the last
 * position. tools/browser/wasm/outflank.js gives their types: Analysis, Step and Place. */
json_t *encode_review(const outflank_analysis *analysis);
json_t *encode_game_step(const outflank_step *step);
json_t *encode_place(const outflank_step *step);

/* Reads an array of encoded steps into `steps`, which has room for those of a whole game. Returns
 * their number, or -1 if it is no such array. */
int decode_game_steps(const json_t *array, outflank_step *steps);

#endif
