/* What the columns of a table, or the members of a JSON object, mean by their names. */
#ifndef OUTFLANK_FORMATS_COLUMNS_H
#define OUTFLANK_FORMATS_COLUMNS_H

#include "io/formats/text.h"

typedef enum Role {
    ROLE_BOARD,
    ROLE_SIDE,
    ROLE_MOVES,
    ROLE_ID,
    ROLE_LOWER,
    ROLE_UPPER,
    CHOOSABLE_ROLES,
    ROLE_WINDOW = CHOOSABLE_ROLES,
    ROLE_NAME,
    ROLE_BLACK,
    ROLE_WHITE,
    ROLE_EVENT,
    ROLE_DATE,
    ROLES,
    ROLE_LINE = ROLES, /* best moves, which are not to be played */
    ROLE_OTHER,        /* a usual name for something that is not read */
    ROLE_UNKNOWN
} Role;

/* The names that the user chose. An empty one turns its role off. */
typedef struct Columns {
    bool any; /* is required */
    bool chosen[CHOOSABLE_ROLES];
    char names[CHOOSABLE_ROLES][OUTFLANK_NAME_SIZE];
} Columns;

/* From "board=NAME,side=NAME". False if the text is not of that form. */
bool columns_parse(Columns *columns, const char *text);

typedef struct Meaning {
    Role role;
    int rank; /* 0 for a role's own name or the chosen one; of two aliases the lower wins */
} Meaning;

Meaning meaning_of(const Columns *columns, const char *name);

/* Whether the user named a column for the role. */
static inline bool is_required(const Columns *columns, Role role) {
    return role < CHOOSABLE_ROLES && columns->names[role][0];
}

const char *role_name(Role role);

#endif
