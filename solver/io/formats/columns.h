/* What the columns of a table, or the members of a JSON object, mean by their names. */
#ifndef OUTFLANK_IO_COLUMNS_H
#define OUTFLANK_IO_COLUMNS_H

#include "io/text/text.h"

/* clang-format off */
typedef enum Role {
    ROLE_BOARD, ROLE_SIDE, ROLE_MOVES, ROLE_ID, ROLE_LOWER, ROLE_UPPER, ROLE_SCORE,
    CHOOSABLE_ROLES,
    ROLE_WINDOW = CHOOSABLE_ROLES, ROLE_BLACK, ROLE_WHITE, ROLE_NAME, ROLE_EVENT, ROLE_DATE,
    ROLES,
    ROLE_LINE = ROLES, /* best moves, which are not to be played */
    ROLE_OTHER,        /* a usual name for something that is not read */
    ROLE_UNKNOWN
} Role;
/* clang-format on */

/* The names that the user chose. An empty one turns its role off. */
typedef struct Columns {
    bool any; /* name is given */
    bool chosen[CHOOSABLE_ROLES];
    char names[CHOOSABLE_ROLES][OUTFLANK_NAME_SIZE];
} Columns;

/* From "board=NAME,side=NAME". False if the text is not of that form. */
bool columns_parse(Columns *columns, const char *text);

/* A cell or a member. */
typedef struct Field {
    const char *name;
    Role role;
    int rank;       /* of two names for one role, the lower is preferred */
    bool is_vague;  /* the name often means something else, as "state" and "player" do */
    char *text;     /* null if it is blank */
    bool is_list;   /* the text was an array, perhaps an empty one */
    bool is_scored; /* its moves had scores, as the choices in a position do */
    bool is_opaque; /* the value has a form that cannot be read, and the text says which */
    bool is_read;   /* it went into the record */
    bool is_noted;  /* it was reported as unread */
} Field;

Field field_named(const Columns *columns, const char *name);

/* A name that the user chose and that no field has, or null. */
const char *missing_column(const Columns *columns, const Field *fields, size_t count);

#endif
