/* The rows of --summary. */
#ifndef OUTFLANK_CLI_ANALYZE_PLAYERS_H
#define OUTFLANK_CLI_ANALYZE_PLAYERS_H

#include "frame/frame.h"

/* Starts as {0}. */
typedef struct Players {
    struct Player *rows;
    size_t count;
    json_t *row_by_name;
} Players;

/* Adds a finished analysis to the rows of both its players. */
void count_game(Players *players, const outflank_record *game, const outflank_analysis *analysis);

/* Prints the rows, with the fewest discs lost a game first, and frees them. */
void print_players(Players *players);

#endif
