/* JSON lines: {"board":"...","side":"X","window":[-1,1],"id":"any"}. Other members are ignored, so
 * that one command's output can be the input of the next. */
#include <string.h>

#include "formats/json_scan.h"
#include "formats/notation.h"
#include "formats/parsers.h"

enum { BOARD, SIDE, WINDOW, ID, MOVES, MEMBERS };

enum { LONGEST_STRING = 1024 };

static const char *const member_names[MEMBERS] = {"board", "side", "window", "id", "moves"};

static outflank_status refuse_json(const JsonScan *scan, const char *line,
                                   outflank_record *record) {
    if (scan->too_deep)
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "the JSON is nested more than %d deep",
                             OUTFLANK_MAX_NESTING);
    if (!*scan->at)
        return SYNTAX_ERROR(record, "the JSON object is cut short; each must be whole on one line");
    return SYNTAX_ERROR(record, "bad JSON at column %d: unexpected '%s'; each line is one object",
                        (int)(scan->at - line) + 1, excerpt_of_character(scan->at).text);
}

static outflank_status find_members(const char *line, Span members[], outflank_record *record) {
    JsonScan scan = {line, false};
    if (!json_take(&scan, '{'))
        return refuse_json(&scan, line, record);
    for (bool first = true; !json_take(&scan, '}'); first = false) {
        Span key;
        Span value;
        if ((!first && !json_take(&scan, ',')) || !json_take_key(&scan, &key) ||
            !json_take_value(&scan, 1, &value))
            return refuse_json(&scan, line, record);
        char name[48];
        if (!json_decode_string(key, name, sizeof name))
            continue;
        for (int i = 0; i < MEMBERS; i++) {
            if (!span_is(span_of(name), member_names[i]))
                continue;
            if (members[i].text)
                return SYNTAX_ERROR(record, "\"%s\" is given twice", member_names[i]);
            members[i] = value;
        }
    }
    return json_take(&scan, '\0') ? OUTFLANK_OK : refuse_json(&scan, line, record);
}

static bool is_given(Span value) {
    return value.text && !span_is(value, "null");
}

static outflank_status take_position(const Span members[], outflank_record *record) {
    char text[LONGEST_STRING];
    if (!json_decode_string(members[BOARD], text, sizeof text))
        return SYNTAX_ERROR(record, "\"board\" must be given, as a string of 64 squares");
    const char *board = skip_blanks(text);
    const char *end = scan_board(board, &record->position, record);
    bool has_side = end && *skip_separators(end);
    if (has_side)
        end = scan_position(board, &record->position, record);
    if (!end)
        return OUTFLANK_ERROR_SYNTAX;
    if (*skip_separators(end) || (has_side && is_given(members[SIDE])))
        return SYNTAX_ERROR(record, "\"board\" holds more than the 64 squares that it needs");
    if (has_side)
        return OUTFLANK_OK;

    int side;
    if (!is_given(members[SIDE]))
        return SYNTAX_ERROR(record, "the side to move is missing; add \"side\":\"X\" or \"O\"");
    if (!json_decode_string(members[SIDE], text, sizeof text) || !(end = scan_side(text, &side)) ||
        *end)
        return SYNTAX_ERROR(record, "\"side\" is %s; it must be \"X\" or \"O\"",
                            excerpt_of(members[SIDE]).text);
    record->position.side = side;
    return OUTFLANK_OK;
}

static bool take_bound(JsonScan *scan, int32_t *bound) {
    Span value;
    int number = 0;
    const char *end =
        json_take_value(scan, 1, &value) ? scan_round_number(value.text, &number) : NULL;
    *bound = number;
    return end == scan->at;
}

static outflank_status take_window(Span value, outflank_record *record) {
    JsonScan scan = {value.text, false};
    if (!json_take(&scan, '[') || !take_bound(&scan, &record->window_lower) ||
        !json_take(&scan, ',') || !take_bound(&scan, &record->window_upper) ||
        !json_take(&scan, ']') || record->window_lower >= record->window_upper)
        return SYNTAX_ERROR(record, "\"window\" is %s; it must be two whole numbers, lower first",
                            excerpt_of(value).text);
    record->flags |= OUTFLANK_RECORD_WINDOW;
    return OUTFLANK_OK;
}

static outflank_status take_game(Span value, const outflank_position *start,
                                 outflank_record *record) {
    char text[LONGEST_STRING];
    if (!json_decode_string(value, text, sizeof text))
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "\"moves\" is longer than %d bytes",
                             LONGEST_STRING);
    Replay replay = replay_begin(record, start);
    return play_transcript(&replay, text);
}

outflank_status read_json(Input *input, const char *line, outflank_record *record) {
    Span members[MEMBERS] = {{0}};
    outflank_status status = find_members(line, members, record);
    if (members[ID].length >= sizeof record->id)
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "\"id\" is longer than %d bytes",
                             OUTFLANK_ID_SIZE - 1);
    if (members[ID].text)
        memcpy(record->id, members[ID].text, members[ID].length);

    bool is_game = members[MOVES].text && members[MOVES].text[0] == '"';
    bool has_board = !is_game || members[BOARD].text;
    if (status == OUTFLANK_OK && has_board)
        status = take_position(members, record);
    record->start = record->position;
    if (status == OUTFLANK_OK && is_game)
        status = take_game(members[MOVES], has_board ? &record->position : input->start, record);
    if (status == OUTFLANK_OK && is_given(members[WINDOW]))
        status = take_window(members[WINDOW], record);
    return status;
}
