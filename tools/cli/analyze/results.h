/* The three ways to show an analysis. */
#ifndef OUTFLANK_CLI_ANALYZE_RESULTS_H
#define OUTFLANK_CLI_ANALYZE_RESULTS_H

#include "frame/frame.h"

void add_analysis_json(Text *json, const Item *item, const outflank_analysis *analysis);
void add_analysis_table(Text *text, const Item *item, const outflank_analysis *analysis);

/* Adds a game, analysed with OUTFLANK_ALL_MOVES, to a JSON array's elements. */
void add_page_game(Text *games, const Item *item, const outflank_analysis *analysis);

bool save_page(const char *path, const Text *games);

#endif
