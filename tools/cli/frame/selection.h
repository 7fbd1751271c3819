/* --game and --player, which leave records out of the input. */
#ifndef OUTFLANK_CLI_SELECTION_H
#define OUTFLANK_CLI_SELECTION_H

#include <outflank.h>

#include "frame/option.h"

typedef struct Selection {
    Range games; /* 0 for an end that is not given */
    const char *player;
} Selection;

/* N, N-M or N-, into a Range. */
bool parse_games(const Option *option, const char *value);

/* A bad record is kept unless it is known to be unwanted. */
bool is_selected(const Selection *selection, uint64_t index, const outflank_record *record,
                 bool bad);

#endif
