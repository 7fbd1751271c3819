/* The scores that an input gives for its position. */
#ifndef OUTFLANK_FORMATS_CLAIMS_H
#define OUTFLANK_FORMATS_CLAIMS_H

#include "outflank/formats.h"

outflank_status claim_score(outflank_record *record, int score);
outflank_status claim_move(outflank_record *record, int move, int score);

#endif
