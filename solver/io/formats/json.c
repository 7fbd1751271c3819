/* The members of a JSON object: {"board":"...","side":"X","window":[-1,1],"id":"any"}. Those of
 * other names are ignored, so that one command's output can be the input of the next. */
#include "io/formats/claims.h"
#include "io/formats/fields.h"
#include "io/formats/json_scan.h"

enum { LONGEST_FIELD = 1024 };

/* Beside the roles. */
enum { STATUS = ROLES, SCORE, MOVE, PLAYERS, OPENING, MEMBERS };

typedef struct Members {
    Span values[MEMBERS];
    int ranks[ROLES];
} Members;

static outflank_status refuse_json(const JsonScan *scan, const char *text,
                                   outflank_record *record) {
    if (scan->too_deep)
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "the JSON is nested more than %d deep",
                             OUTFLANK_MAX_NESTING);
    if (!*scan->at)
        return SYNTAX_ERROR(record, "the JSON object is cut short");
    const char *line = scan->at;
    while (line > text && line[-1] != '\n')
        line--;
    Excerpt fault = excerpt_of_character(scan->at);
    if (line > text)
        return SYNTAX_ERROR(record, "bad JSON: unexpected '%s' in the line '%s'", fault.text,
                            excerpt_of((Span){line, strcspn(line, "\n")}).text);
    return SYNTAX_ERROR(record, "bad JSON at column %d: unexpected '%s'",
                        (int)(scan->at - line) + 1, fault.text);
}

static bool is_given(Span value) {
    return value.text && !span_is(value, "null");
}

static outflank_status add_member(const Columns *columns, Span key, Span value, Members *members,
                                  outflank_record *record) {
    static const char *const others[MEMBERS] = {
        [STATUS] = "status", "score", "move", "players", "startPos"};
    char name[OUTFLANK_NAME_SIZE];
    if (!json_decode_string(key, name, sizeof name))
        return OUTFLANK_OK;
    for (int member = STATUS; member < MEMBERS; member++)
        if (*name == *others[member] && strcmp(name, others[member]) == 0)
            members->values[member] = value;
    Meaning meaning = meaning_of(columns, name);
    Role role = meaning.role;
    if (role >= ROLES || (members->values[role].text && members->ranks[role] < meaning.rank))
        return OUTFLANK_OK;
    if (members->values[role].text && members->ranks[role] == meaning.rank && role < ROLE_NAME)
        return SYNTAX_ERROR(record, "\"%s\" is given twice", role_name(role));
    members->values[role] = value;
    members->ranks[role] = meaning.rank;
    return OUTFLANK_OK;
}

/* Leaves `scan` after the object. */
static outflank_status find_members(const Columns *columns, JsonScan *scan, Members *members,
                                    outflank_record *record) {
    const char *text = scan->at;
    if (!json_take(scan, '{'))
        return refuse_json(scan, text, record);
    outflank_status status = OUTFLANK_OK;
    for (bool first = true; status == OUTFLANK_OK && !json_take(scan, '}'); first = false) {
        Span key;
        Span value;
        if ((!first && !json_take(scan, ',')) || !json_take_key(scan, &key) ||
            !json_take_value(scan, 1, &value))
            return refuse_json(scan, text, record);
        status = add_member(columns, key, value, members, record);
    }
    return status;
}

/* Writes a value as the words of a field: an array's items in a row, and for an object its move.
 * Returns the end of the text, or null if it does not fit. */
static char *flatten(Span value, char *text, const char *limit) {
    *text = '\0';
    if (!is_given(value))
        return text;
    if (*value.text == '{') {
        Span move = json_member(value, "m");
        return flatten(move.text ? move : json_member(value, "move"), text, limit);
    }
    if (*value.text != '[') {
        if (value.length + 2 > (size_t)(limit - text))
            return NULL;
        if (!json_decode_string(value, text, limit - text))
            *(char *)mempcpy(text, value.text, value.length) = '\0';
        return text + strlen(text);
    }
    JsonScan scan = {value.text + 1, false};
    for (Span item; text && json_next_item(&scan, &item);)
        if ((text = flatten(item, text, limit)) && text + 1 < limit)
            text = stpcpy(text, " ");
    return text;
}

static bool is_exact_score(Span value, int *score) {
    return value.text && scan_whole(value.text, score) == value.text + value.length;
}

static outflank_status claim(Span move_value, Span score_value, outflank_record *record) {
    char name[8];
    int move;
    int score;
    if (!is_exact_score(score_value, &score))
        return OUTFLANK_OK;
    bool has_move = json_decode_string(move_value, name, sizeof name) && scan_move(name, &move);
    return has_move ? claim_move(record, move, score) : claim_score(record, score);
}

/* Only the output of `solve` is known to give scores for the mover, with empties to the winner. */
static outflank_status take_scores(const Members *members, Span scored_moves,
                                   outflank_record *record) {
    if (!members->values[STATUS].text || !span_is(members->values[STATUS], "\"exact\""))
        return OUTFLANK_OK;
    if (!scored_moves.text)
        return claim(members->values[MOVE], members->values[SCORE], record);
    outflank_status status = claim((Span){0}, members->values[SCORE], record);
    JsonScan scan = {scored_moves.text + 1, false};
    for (Span item; status == OUTFLANK_OK && json_next_item(&scan, &item);)
        status = claim(json_member(item, "move"), json_member(item, "score"), record);
    return status;
}

/* Othello Quest lists the players, Black first. */
static void take_players(Span players, Members *members) {
    JsonScan scan = {players.text + 1, false};
    Span player;
    for (int role = ROLE_BLACK; role <= ROLE_WHITE && json_next_item(&scan, &player); role++)
        members->values[role] = *player.text == '{' ? json_member(player, "name") : player;
}

static outflank_status take_id(Span value, outflank_record *record) {
    if (value.length >= sizeof record->id)
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "\"id\" is longer than %d bytes",
                             OUTFLANK_ID_SIZE - 1);
    for (size_t i = 0; i < value.length; i++)
        record->id[i] = (char)(value.text[i] == '\n' ? ' ' : value.text[i]);
    return OUTFLANK_OK;
}

static outflank_status take_members(const Input *input, const Members *members,
                                    outflank_record *record) {
    char texts[ROLES][LONGEST_FIELD];
    Fields fields = {0};
    for (Role role = ROLE_BOARD; role < ROLES; role++) {
        Span value = members->values[role];
        if (!value.text && is_required(&input->columns, role))
            return SYNTAX_ERROR(record, "there is no member \"%s\"",
                                excerpt_of(span_of(input->columns.names[role])).text);
        if (!is_given(value) || role == ROLE_ID || (role >= ROLE_NAME && *value.text != '"'))
            continue;
        char *text = fields.texts[role] = texts[role];
        fields.ranks[role] = members->ranks[role];
        char *end = role == ROLE_MOVES ? flatten(members->values[OPENING], text, text + 256) : text;
        if ((!end || !flatten(value, end, text + LONGEST_FIELD)) && role < ROLE_NAME)
            return record_refuse(record, OUTFLANK_ERROR_LIMIT, "\"%s\" is longer than %d bytes",
                                 role_name(role), LONGEST_FIELD);
    }
    Span moves = members->values[ROLE_MOVES];
    fields.moves_listed = moves.text && (*moves.text == '[' || moves.length == 2);
    return take_fields(input, &fields, record);
}

outflank_status parse_json(const Input *input, const char *text, outflank_record *record) {
    Members members = {0};
    Span *values = members.values;
    JsonScan scan = {text, false};
    outflank_status status = find_members(&input->columns, &scan, &members, record);
    if (status == OUTFLANK_OK && !json_take(&scan, '\0'))
        status = refuse_json(&scan, text, record);
    if (take_id(values[ROLE_ID], record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_LIMIT;
    if (status == OUTFLANK_OK && values[ROLE_BOARD].text && *values[ROLE_BOARD].text == '{') {
        scan.at = values[ROLE_BOARD].text; /* such as "position":{"moves":...} */
        values[ROLE_BOARD] = (Span){0};
        status = find_members(&input->columns, &scan, &members, record);
    }
    if (status != OUTFLANK_OK)
        return status;
    if (values[PLAYERS].text && *values[PLAYERS].text == '[')
        take_players(values[PLAYERS], &members);

    /* Beside a board, objects are moves with their scores, and not a game. */
    Span moves = values[ROLE_MOVES];
    bool scored =
        is_given(values[ROLE_BOARD]) && moves.text &&
        (*moves.text == '{' || (*moves.text == '[' && *skip_blanks(moves.text + 1) == '{'));
    if (scored)
        values[ROLE_MOVES] = span_of("null");
    status = take_members(input, &members, record);
    if (status != OUTFLANK_OK || record->flags & OUTFLANK_RECORD_GAME)
        return status;
    return take_scores(&members, scored && *moves.text == '[' ? moves : (Span){0}, record);
}
