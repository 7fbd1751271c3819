#include "io/formats/input.h"

#include <stdio.h>
#include <stdlib.h>

void input_release(Input *input) {
    stream_release(&input->source.stream);
    json_decref(input->noted);
    free(input->table.names);
    free(input->table.fields.at);
    free(input->members.at);
    free(input->room);
}

char *input_room(Input *input) {
    return input->room ? input->room : (input->room = malloc(OUTFLANK_MAX_RECORD_BYTES + 1));
}

bool add_field(Fields *fields, Field field) {
    if (fields->count == fields->capacity) {
        Field *more = realloc(fields->at, (2 * fields->capacity + 16) * sizeof *more);
        if (!more)
            return false;
        *fields = (Fields){more, fields->count, 2 * fields->capacity + 16};
    }
    fields->at[fields->count++] = field;
    return true;
}

void note_unread(Input *input, const char *parts, Span name) {
    enum { MOST_REMEMBERED = 4096, LONGEST_LIST = OUTFLANK_NOTE_SIZE / 2 };
    Excerpt excerpt = excerpt_of(name);
    if (!input->noted)
        input->noted = json_object();
    if (json_object_get(input->noted, excerpt.text))
        return;
    if (json_object_size(input->noted) < MOST_REMEMBERED)
        json_object_set_new(input->noted, excerpt.text, json_null());
    size_t length = strlen(input->note);
    char *end = input->note + length;
    if (length == 0)
        (void)snprintf(end, LONGEST_LIST, "%s that are not read: %s", parts, excerpt.text);
    else if (length + strlen(excerpt.text) < LONGEST_LIST)
        stpcpy(stpcpy(end, ", "), excerpt.text);
    else if (!strstr(input->note, " and more"))
        stpcpy(end, " and more");
}

/* Moves after a score or a word such as "pv" are a line of play. After any other word they might
 * be meant to be played. */
static outflank_status check_name(const char *name, outflank_record *record) {
    int value;
    if (find_board(name))
        return SYNTAX_ERROR(record, "the line holds a second record; give each a line of its own");
    if (find_side_phrase(name, &value) && value != record->position.side &&
        outflank_legal_moves(&record->position))
        return SYNTAX_ERROR(record, "%s is to move here, but the line goes on with '%s'",
                            side_name(record->position.side), EXCERPT(name));
    const char *moves = find_moves(name);
    if (moves && moves < name + strcspn(name, "%#") && !scan_whole(name, &value) &&
        !AFTER_ANY(name, "pv", "line", "best", "bm", "score", "solution", "answer"))
        return SYNTAX_ERROR(record,
                            "'%s' holds moves; put them straight after the side to have them "
                            "played, or after a %% to keep them as a name",
                            EXCERPT(name));
    return OUTFLANK_OK;
}

outflank_status take_rest(Input *input, const char *rest, outflank_record *record) {
    rest = skip_separators(rest);
    if (!*rest)
        return OUTFLANK_OK;
    const char *end = rest + strlen(rest);
    bool is_remark = starts_comment(rest);
    if (!is_remark && check_name(rest, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_SYNTAX;
    while (!is_remark && is_separator(end[-1]))
        end--;
    rest += is_remark + (is_remark && *rest == '/');
    if (!record->name[0])
        copy_name(record->name, sizeof record->name, span_between(rest, end));
    else if (!is_remark)
        note_unread(input, "texts", span_of("a second name on a record's line"));
    return OUTFLANK_OK;
}

void fold_line(Source *source) {
    char *line = source->line;
    if (!source->plain && !source->cut && !starts_json(line) && !starts_pgn_tag(line) &&
        !find_tree(line))
        source->line_length = fold_typing(line);
}

const char *next_typed_line(Source *source, bool with_rows) {
    for (const char *line; (line = source_line(source));) {
        fold_line(source);
        const char *content = skip_separators(line);
        if (source->cut) {
            source_unread(source, line);
            break;
        }
        if (!is_comment(content) && (*content || (with_rows && is_bare_row(line))))
            return line;
        if (with_rows && is_row_of_hashes(content))
            return line;
    }
    return NULL;
}
