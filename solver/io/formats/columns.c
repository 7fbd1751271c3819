#include "io/formats/columns.h"

/* As key_of makes them, the best first. Those after a "?" are vague. */
static const char *const usual_names[ROLE_UNKNOWN] = {
    [ROLE_BOARD] = u8"board obf fen boardstate boardstring plateau stellung \u76e4\u9762 "
                   u8"\u5c40\u9762 ? position pos squares state ",
    [ROLE_SIDE] = u8"side sidetomove tomove stm toplay trait \u624b\u756a ? turn mover colour "
                  u8"color currentplayer nextplayer player ",
    [ROLE_MOVES] = u8"moves gamemoves transcript movelist movesequence sequence kifu coups tokens "
                   u8"\u68cb\u8b5c ",
    [ROLE_ID] = "id gameid positionid problemid ",
    [ROLE_WINDOW] = "window ",
    [ROLE_BLACK] = "black blackname blackplayer playerblack ",
    [ROLE_WHITE] = "white whitename whiteplayer playerwhite ",
    [ROLE_NAME] = "name title label opening comment description note memo ",
    [ROLE_EVENT] = "event tournament ",
    [ROLE_DATE] = "date year ",
    [ROLE_LINE] = "pv line bestline best bestmove bestmoves solution principalvariation legal "
                  "legalmoves ",
    [ROLE_OTHER] = "score result winner empties move game record value eval count alpha beta index "
                   "no number "};

/* So that "Side to move" is side_to_move. Returns its length. */
static size_t key_of(const char *name, char key[OUTFLANK_NAME_SIZE]) {
    size_t length = 0;
    for (; *name && length + 2 < OUTFLANK_NAME_SIZE; name++)
        if (is_letter(*name) || (!is_blank(*name) && !strchr("_-.*`?", *name)))
            key[length++] = to_lower(*name);
    memcpy(key + length, " ", sizeof " ");
    return length;
}

bool columns_parse(Columns *columns, const char *text) {
    static const char *const roles[CHOOSABLE_ROLES] = {
        "board=", "side=", "moves=", "id=", "lower=", "upper=", "score="};
    for (;; text++) {
        const char *name = NULL;
        Role role = ROLE_BOARD;
        while (role < CHOOSABLE_ROLES && !(name = after_prefix(skip_blanks(text), roles[role])))
            role++;
        text += strcspn(text, ",");
        if (!name || columns->chosen[role] || text - name >= OUTFLANK_NAME_SIZE)
            return false;
        columns->chosen[role] = true;
        copy_name(columns->names[role], OUTFLANK_NAME_SIZE, span_between(name, text));
        columns->any |= columns->names[role][0] != '\0';
        if (!*text)
            return true;
    }
}

static Field usual_field(const char *name, const char *key) {
    for (Role role = ROLE_BOARD; role < ROLE_UNKNOWN; role++) {
        const char *names = usual_names[role];
        for (const char *at = names; at && (at = strstr(at, key)); at++)
            if (at == names || at[-1] == ' ')
                return (Field){name, role, (int)(at - names),
                               .is_vague = memchr(names, '?', at - names)};
    }
    bool is_id = strstr(key, "gameid ");
    return (Field){name, is_id ? ROLE_ID : ROLE_UNKNOWN, .rank = (int)strlen(usual_names[ROLE_ID])};
}

Field field_named(const Columns *columns, const char *name) {
    enum { CHOSEN = -1 };
    char key[OUTFLANK_NAME_SIZE];
    char chosen[OUTFLANK_NAME_SIZE];
    if (key_of(name, key) == 0)
        return (Field){name, .role = ROLE_UNKNOWN};
    for (Role role = ROLE_BOARD; columns->any && role < CHOOSABLE_ROLES; role++)
        if (key_of(columns->names[role], chosen) > 0 && strcmp(chosen, key) == 0)
            return (Field){name, role, .rank = CHOSEN};
    Field field = usual_field(name, key);
    if (field.role < CHOOSABLE_ROLES && columns->chosen[field.role])
        field.role = ROLE_OTHER;
    return field;
}

const char *missing_column(const Columns *columns, const Field *fields, size_t count) {
    for (Role role = ROLE_BOARD; columns->any && role < CHOOSABLE_ROLES; role++) {
        size_t i = 0;
        while (i < count && fields[i].role != role)
            i++;
        if (i == count && columns->names[role][0])
            return columns->names[role];
    }
    return NULL;
}
