/* The position or game that the fields for a board, a side, moves or bitboards give together. */
#ifndef OUTFLANK_IO_POSITION_FIELDS_H
#define OUTFLANK_IO_POSITION_FIELDS_H

#include "io/formats/input.h"

/* The field that is read for each role, or null. */
typedef struct Chosen {
    Field *of[ROLES];
} Chosen;

static inline const char *text_of(const Chosen *chosen, Role role) {
    return chosen->of[role] ? chosen->of[role]->text : NULL;
}

/* Whether the content shows that a field means something else than its name says: a "state" that
 * is no board, a "player" that is no colour, or "moves" that are a count. */
bool is_misnamed(const Field *field);

/* An error that says what the field holds, and what is `wanted`. */
outflank_status refuse_field(const Field *field, const char *wanted, outflank_record *record);

/* It marks the fields that it reads. */
outflank_status take_position(Input *input, const Chosen *chosen, outflank_record *record);

#endif
