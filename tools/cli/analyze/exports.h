/* The files of --csv and --html. They are gathered game by game, and written at the end. */
#ifndef OUTFLANK_CLI_ANALYZE_EXPORTS_H
#define OUTFLANK_CLI_ANALYZE_EXPORTS_H

#include "frame/frame.h"

/* Set the paths that are wanted, and leave the rest zero. */
typedef struct Exports {
    const char *csv_path, *html_path;
    Text rows;
    json_t *games;
} Exports;

/* For the page, the game must be analysed with OUTFLANK_ALL_MOVES. */
void export_game(Exports *exports, const Item *item, const outflank_analysis *analysis);

/* Writes the files, and frees what was gathered. With no game, it fails and leaves them alone. */
void save_exports(Exports *exports);

#endif
