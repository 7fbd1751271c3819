/* What the steps of an analysis say of the game as a whole. */
#ifndef OUTFLANK_ANALYSIS_SUMMARY_H
#define OUTFLANK_ANALYSIS_SUMMARY_H

#include "outflank/analysis.h"

/* Fills in the discs lost, the decisive or close ply, and the ending. */
void summarize_analysis(outflank_analysis *analysis);

#endif
