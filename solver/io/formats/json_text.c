#include "io/formats/json_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define LARGE_INTEGER "$integer"
#define WRAPPER_START "{\"" LARGE_INTEGER "\": \""
#define WRAPPER_END "\"}"

typedef struct Gathering {
    char *text;
    size_t length; /* counted on past the limit */
    size_t digits; /* that end it */
    int64_t depth;
    bool in_string, escaped, too_deep;
    char last; /* that is not blank */
} Gathering;

static void keep(Gathering *object, Span text) {
    if (object->length + text.length <= OUTFLANK_MAX_RECORD_BYTES)
        memcpy(object->text + object->length, text.text, text.length);
    object->length += text.length;
}

static void wrap_large_integer(Gathering *object) {
    char digits[OUTFLANK_ID_SIZE] = "";
    if (object->length > OUTFLANK_MAX_RECORD_BYTES || object->digits >= sizeof digits)
        return;
    const char *first = object->text + object->length - object->digits;
    memcpy(digits, first, object->digits);
    errno = 0;
    (void)strtoll(digits, NULL, 10);
    if (errno != ERANGE || is_one_of(first[-1], ".eE+"))
        return;
    object->length -= object->digits;
    keep(object, span_of(WRAPPER_START));
    keep(object, span_of(digits));
    keep(object, span_of(WRAPPER_END));
}

void unwrap_large_integers(char *text) {
    for (; (text = strstr(text, WRAPPER_START)); text++) {
        const char *first = text + strlen(WRAPPER_START);
        const char *digits = first + (*first == '-');
        const char *end = skip_digits(digits);
        const char *rest = after_prefix(end, WRAPPER_END);
        if (rest && end > digits && *digits != '0') {
            memmove(text, first, end - first);
            memmove(text + (end - first), rest, strlen(rest) + 1);
        }
    }
}

/* Takes a character, or a run of them in a string. Returns its end. */
static const char *gather(Gathering *object, const char *at) {
    enum { MOST_SAFE_DIGITS = 18 };
    size_t run = object->in_string && !object->escaped ? strcspn(at, "\"\\") : 0;
    if (run == 0 && object->in_string) {
        object->in_string = object->escaped || *at != '"';
        object->escaped = !object->escaped && *at == '\\';
    } else if (run == 0) {
        if (object->digits > MOST_SAFE_DIGITS && !is_one_of(*at, "0123456789.eE"))
            wrap_large_integer(object);
        object->digits = is_digit(*at) || *at == '-' ? object->digits + 1 : 0;
        object->in_string = *at == '"';
        object->depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        object->too_deep |= object->depth > OUTFLANK_MAX_NESTING;
        object->last = (char)(is_blank(*at) ? object->last : *at);
    }
    if (run > 1 || object->length >= OUTFLANK_MAX_RECORD_BYTES)
        keep(object, (Span){at, run ? run : 1});
    else
        object->text[object->length++] = *at;
    return at + (run ? run : 1);
}

/* An object that was cut short must not swallow the records after it. */
static bool goes_on_in(const Gathering *object, bool is_indented, const char *line) {
    if (*line == '{')
        return is_indented && strchr("[,:", object->last);
    char first = *skip_blanks(line);
    outflank_format format = recognise_line(line);
    return strchr("\"{}],", first) || (first == '[' && format != OUTFLANK_FORMAT_PGN) ||
           format == OUTFLANK_FORMAT_AUTO || format == OUTFLANK_FORMAT_INDEXES;
}

/* Returns what follows the object, or null if it is not closed. */
static const char *gather_object(Source *source, const char *at, Gathering *object) {
    bool is_indented = !*skip_blanks(at + 1);
    uint64_t first_line = source->line_number;
    for (;;) {
        while (*at)
            if (at = gather(object, at), object->depth == 0)
                return at;
        if (source->cut) {
            source_unread(source, at);
            at = source_line(source);
            continue;
        }
        /* A line that does not ask for more may be a question, whose writer waits. */
        bool may_wait =
            !source->is_live || strchr("{[,:", object->last) || source->line_number > first_line;
        if (object->in_string || !may_wait || !(at = source_line(source)))
            return NULL;
        if (!goes_on_in(object, is_indented, at)) {
            source_unread(source, at);
            return NULL;
        }
        gather(object, "\n");
        at += starts_comment(skip_blanks(at)) ? strlen(at) : 0;
    }
}

const char *digits_of(const json_t *value, char digits[DIGITS_SIZE]) {
    if (json_is_integer(value))
        (void)snprintf(digits, DIGITS_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value) && json_dumpb(value, memset(digits, 0, DIGITS_SIZE), DIGITS_SIZE,
                                               JSON_ENCODE_ANY) >= DIGITS_SIZE)
        return NULL;
    return json_is_number(value) ? digits
                                 : json_string_value(json_object_get(value, LARGE_INTEGER));
}

static outflank_status refuse_json(const json_error_t *error, outflank_record *record) {
    char cause[JSON_ERROR_TEXT_LENGTH];
    copy_name(cause, sizeof cause, span_of(error->text));
    if (!*error->text || json_error_code(error) == json_error_out_of_memory)
        return OUT_OF_MEMORY(record);
    if (json_error_code(error) == json_error_premature_end_of_input)
        return SYNTAX_ERROR(record, "the JSON object is cut short");
    if (json_error_code(error) == json_error_duplicate_key)
        return SYNTAX_ERROR(record, "a member is given twice: %s", cause);
    return SYNTAX_ERROR(record, "bad JSON at column %d of line %llu: %s", error->column,
                        (unsigned long long)record->line + error->line - 1, cause);
}

/* The usual object needs no gathering: it has a line to itself, too short to nest too deep. */
static bool is_whole_line(const Input *input, const char *line) {
    size_t length = strlen(line);
    return !input->in_array && !input->source.cut && length / 2 <= OUTFLANK_MAX_NESTING &&
           line[length - 1] == '}';
}

outflank_status load_json_object(Input *input, const char *line, json_t **object,
                                 outflank_record *record) {
    Source *source = &input->source;
    for (; *(line = skip_blanks(line)) == (input->in_array ? ']' : '[') || *line == ','; line++)
        input->in_array ^= *line != ',';
    if (!*line) {
        if (source->cut)
            source_unread(source, line);
        return OUTFLANK_END;
    }
    if (*line != '{')
        return SYNTAX_ERROR(record, "'%s' is not a JSON object", EXCERPT(line));
    if (is_whole_line(input, line) &&
        (*object = json_loadb(line, strlen(line), JSON_REJECT_DUPLICATES, NULL)))
        return OUTFLANK_OK;
    Gathering text = {.text = input_room(input)};
    if (!text.text)
        return OUT_OF_MEMORY(record);
    const char *rest = gather_object(source, line, &text);
    if (rest && input->in_array)
        source_unread(source, rest);
    else if (rest && !ends_word(skip_separators(rest)))
        keep(&text, span_of(rest)); /* for Jansson to refuse, since one line gets one answer */
    if (text.length > OUTFLANK_MAX_RECORD_BYTES)
        return TOO_LONG(record, "the object", OUTFLANK_MAX_RECORD_BYTES);
    if (text.too_deep)
        return TOO_DEEP(record, "the JSON is");
    json_error_t error;
    *object = json_loadb(text.text, text.length, JSON_REJECT_DUPLICATES, &error);
    return *object ? OUTFLANK_OK : refuse_json(&error, record);
}
