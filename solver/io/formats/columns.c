#include "io/formats/columns.h"

enum { MOST_ALIASES = 16, LONGEST_KEY = OUTFLANK_NAME_SIZE };

/* As made by key_of. */
static const char *const usual_names[ROLE_UNKNOWN][MOST_ALIASES] = {
    [ROLE_BOARD] = {"board", "obf", "fen", "position", "pos", "squares", "boardstate", "state",
                    "boardstring", "plateau", "stellung", u8"\u76e4\u9762", u8"\u5c40\u9762"},
    [ROLE_SIDE] = {"side", "sidetomove", "tomove", "turn", "stm", "toplay", "mover", "colour",
                   "color", "currentplayer", "nextplayer", "player", "trait", u8"\u624b\u756a"},
    [ROLE_MOVES] = {"moves", "gamemoves", "transcript", "movelist", "movesequence", "sequence",
                    "kifu", "coups", u8"\u68cb\u8b5c"},
    [ROLE_ID] = {"id", "gameid", "positionid", "problemid"},
    [ROLE_WINDOW] = {"window"},
    [ROLE_NAME] = {"name", "title", "label", "opening", "comment", "description", "note"},
    [ROLE_BLACK] = {"blackname", "blackplayer", "playerblack", "black"},
    [ROLE_WHITE] = {"whitename", "whiteplayer", "playerwhite", "white"},
    [ROLE_EVENT] = {"event", "tournament"},
    [ROLE_DATE] = {"date", "year"},
    [ROLE_LINE] = {"pv", "line", "bestline", "best", "bestmove", "bestmoves", "solution",
                   "principalvariation", "legal", "legalmoves"},
    [ROLE_OTHER] = {"score", "result", "winner", "empties", "move", "game", "record", "value",
                    "eval", "count", "alpha", "beta", "index", "no", "number"}};

const char *role_name(Role role) {
    static const char *const names[] = {"board", "side", "moves", "id", "lower", "upper"};
    return role < CHOOSABLE_ROLES ? names[role] : usual_names[role][0];
}

/* So that "Side to move" is side_to_move. */
static void key_of(const char *name, char key[LONGEST_KEY]) {
    size_t length = 0;
    for (; *name && length + 1 < LONGEST_KEY; name++)
        if (is_letter(*name) || (!is_blank(*name) && !strchr("_-.*`", *name)))
            key[length++] = to_lower(*name);
    key[length] = '\0';
}

bool columns_parse(Columns *columns, const char *text) {
    for (;; text++) {
        Span pair = {text, strcspn(text, ",")};
        const char *name = NULL;
        Role role = ROLE_BOARD;
        for (; role < CHOOSABLE_ROLES; role++)
            if ((name = after_prefix(skip_blanks(text), role_name(role))) && *name++ == '=')
                break;
        text += pair.length;
        if (role == CHOOSABLE_ROLES || columns->chosen[role] || text - name >= OUTFLANK_NAME_SIZE)
            return false;
        columns->chosen[role] = true;
        copy_name(columns->names[role], OUTFLANK_NAME_SIZE, span_between(name, text));
        columns->any |= is_required(columns, role);
        if (!*text)
            return true;
    }
}

static Meaning usual_meaning(const char *name, const char *key) {
    for (Role role = ROLE_BOARD; role < ROLE_UNKNOWN; role++)
        for (int rank = 0; usual_names[role][rank]; rank++)
            if (*usual_names[role][rank] == *key && strcmp(usual_names[role][rank], key) == 0)
                return (Meaning){role, rank};
    size_t length = strlen(name);
    bool is_id = length > 7 && span_is(span_of(name + length - 7), "game_id");
    return (Meaning){is_id ? ROLE_ID : ROLE_UNKNOWN, MOST_ALIASES};
}

Meaning meaning_of(const Columns *columns, const char *name) {
    char key[LONGEST_KEY];
    key_of(name, key);
    for (Role role = ROLE_BOARD; columns->any && role < CHOOSABLE_ROLES; role++) {
        char chosen[LONGEST_KEY];
        key_of(columns->names[role], chosen);
        if (is_required(columns, role) && strcmp(chosen, key) == 0)
            return (Meaning){role, 0};
    }
    Meaning usual = usual_meaning(name, key);
    if (usual.role < CHOOSABLE_ROLES && columns->chosen[usual.role])
        usual.role = ROLE_OTHER;
    return usual;
}
