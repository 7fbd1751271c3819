/* The positions that one game gives. */
#ifndef OUTFLANK_GENERATE_DRAW_H
#define OUTFLANK_GENERATE_DRAW_H

#include "outflank/generate.h"
#include "tasks/generate/self_play.h"

/* Each writes positions with that game's number, and returns how many: at most options->per_game
 * from self-play, and OUTFLANK_MAX_PLIES + 1 from a record, whose plies must be legal. */
size_t draw_from_self_play(const outflank_generation *options, Evaluator evaluator, uint64_t game,
                           outflank_generated *drawn);
size_t draw_from_record(const outflank_generation *options, Evaluator evaluator, uint64_t game,
                        const outflank_record *record, outflank_generated *drawn);

#endif
