/* Gathers the text of one JSON object, which may be an item of an array or run over many lines. */
#include "io/formats/parsers.h"

typedef struct Gathering {
    char *text;
    size_t length; /* counted on past the limit */
    int64_t depth;
    bool in_string, escaped;
    bool indented; /* it opened on a line of its own */
} Gathering;

static void gather(Gathering *object, char c) {
    if (object->length < OUTFLANK_MAX_RECORD_BYTES)
        object->text[object->length] = c;
    object->length++;
    if (object->in_string) {
        object->in_string = object->escaped || c != '"';
        object->escaped = !object->escaped && c == '\\';
    } else {
        object->in_string = c == '"';
        object->depth += (c == '{') - (c == '}');
    }
}

/* An object that was cut short must not swallow the records after it. */
static bool goes_on_in(const Gathering *object, const char *line) {
    const char *first = skip_blanks(line);
    if (*line == '{')
        return object->indented &&
               strchr("[,:",
                      object->text[min_int((int)object->length, OUTFLANK_MAX_RECORD_BYTES) - 1]);
    outflank_format format = recognise_line(line);
    return strchr("\"{}],", *first) || (*first == '[' && format != OUTFLANK_FORMAT_PGN) ||
           format == OUTFLANK_FORMAT_AUTO || format == OUTFLANK_FORMAT_INDEXES;
}

/* Returns what follows the object, or null if it is not closed. */
static const char *gather_object(Source *source, const char *at, Gathering *object) {
    object->indented = !*skip_blanks(at + 1);
    for (;;) {
        while (*at) {
            gather(object, *at++);
            if (object->depth == 0)
                return at;
        }
        bool same_line = source->cut;
        if (same_line)
            source_unread(source, at);
        else if (object->in_string ||
                 !source_has_line(source, object->indented ? FOR_EVER : BRIEFLY))
            return NULL;
        if (!(at = source_line(source)))
            return NULL;
        if (!same_line && !goes_on_in(object, at)) {
            source_unread(source, at);
            return NULL;
        }
        if (!same_line)
            gather(object, '\n');
        if (!same_line && starts_comment(skip_blanks(at)))
            at += strlen(at);
    }
}

/* Passes over the brackets and commas of an array of objects. */
static const char *skip_array_marks(Input *input, const char *at) {
    for (; *(at = skip_blanks(at)) == (input->in_array ? ']' : '[') || *at == ','; at++)
        input->in_array ^= *at != ',';
    return at;
}

outflank_status read_json(Input *input, const char *line, outflank_record *record) {
    Source *source = &input->source;
    const char *first = skip_array_marks(input, line);
    if (!*first && source->cut)
        source_unread(source, first);
    if (!*first)
        return OUTFLANK_END;
    if (*first != '{')
        return parse_json(input, line, record);
    if (need_room(input, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_MEMORY;
    Gathering object = {.text = input->room};
    const char *rest = gather_object(source, first, &object);
    if (rest && input->in_array)
        source_unread(source, rest);
    else if (rest && *skip_separators(rest)) /* one line gets one answer */
        for (const char *at = rest; *at; at++)
            gather(&object, *at);
    if (object.length > OUTFLANK_MAX_RECORD_BYTES)
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "the object is longer than %d bytes",
                             OUTFLANK_MAX_RECORD_BYTES);
    object.text[object.length] = '\0';
    return parse_json(input, object.text, record);
}
