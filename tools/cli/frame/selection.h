/* --game and --player, which leave records out of the input. */
#ifndef OUTFLANK_CLI_SELECTION_H
#define OUTFLANK_CLI_SELECTION_H

#include <outflank.h>

#include "frame/option.h"

typedef struct Selection {
    Range games; /* zeros if not given */
    const char *player;
} Selection;

/* A bad record is kept unless it is known to be unwanted. */
bool is_selected(const Selection *selection, uint64_t index, const outflank_record *record,
                 bool bad);

#endif
