/* An analysis for people to read. */
#ifndef OUTFLANK_CLI_ANALYZE_TABLE_H
#define OUTFLANK_CLI_ANALYZE_TABLE_H

#include "frame/frame.h"

void print_analysis_table(const Item *item, const outflank_analysis *analysis);

#endif
