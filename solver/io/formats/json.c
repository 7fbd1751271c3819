/* The members of a JSON object, such as {"board":"...","side":"X","window":[-1,1],"id":"any"}. */
#include "io/formats/fields.h"
#include "io/formats/json_text.h"
#include "io/formats/parsers.h"
#include "io/formats/saved_games.h"

/* The fields' texts, one after another in the input's room, which the object has left. */
typedef struct Words {
    Input *input;
    char *end;
    Role role;
    bool is_scored;
    const char *fault; /* what a value holds that cannot be read */
} Words;

static void add_word(Words *words, const char *word) {
    size_t length = strlen(word);
    if (words->end + length + 2 > words->input->room + OUTFLANK_MAX_RECORD_BYTES)
        words->fault = "too much text";
    else
        words->end = mempcpy(words->end, word, length);
}

static void add_value(Words *words, json_t *value, int depth);

/* An object stands for its move, or for its name. Othello Quest gives each move a time "t", and
 * ends with a status "s". */
static void add_object(Words *words, json_t *object) {
    bool is_move = words->role == ROLE_MOVES;
    const char *wanted = is_move ? "m move square " : "name ";
    const char *key;
    json_t *member;
    int found = 0;
    json_object_foreach(object, key, member) {
        if (span_is_among(span_of(key), wanted) && json_is_string(member) && found++ == 0)
            add_value(words, member, 1);
    }
    bool is_ending =
        found == 0 && json_object_get(object, "t") && json_is_string(json_object_get(object, "s"));
    if (found != 1 && !is_ending) {
        words->fault = is_move ? "an object that does not give one \"move\" such as \"f5\"; rows "
                                 "and columns as numbers cannot show their order"
                               : "an object, which is not read there";
        return;
    }
    words->is_scored |= json_object_get(object, "score") != NULL;
    json_object_foreach(object, key, member) {
        if (is_move && !span_is_among(span_of(key), "m move square t s "))
            note_unread(words->input, "members", span_of(key));
    }
}

/* In a board's arrays a square may be a word, or be left empty. */
static const char *square_of(const json_t *value) {
    const char *text = json_is_null(value) ? "" : json_string_value(value);
    if (text && (!*skip_blanks(text) || span_is(span_of(text), "empty")))
        return "-";
    return !text                             ? NULL
           : span_is(span_of(text), "black") ? "X"
           : span_is(span_of(text), "white") ? "O"
                                             : text;
}

static void add_value(Words *words, json_t *value, int depth) {
    char digits[DIGITS_SIZE];
    const char *text = depth > 0 && (words->role == ROLE_BOARD || words->role == ROLE_UNKNOWN)
                           ? square_of(value)
                           : json_string_value(value);
    const char *number = digits_of(value, digits);
    if (number && depth > 1 && words->role == ROLE_MOVES) {
        words->fault = "pairs of numbers; rows and columns cannot show their order";
    } else if (number || (text && (*text || depth == 0))) {
        add_word(words, number ? number : text);
    } else if (json_is_object(value)) {
        add_object(words, value);
    } else if (json_is_array(value) && (depth == 0 || json_array_size(value) > 0)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            add_word(words, i ? " " : "");
            add_value(words, json_array_get(value, i), depth + 1);
        }
    } else {
        words->fault = "true, false or an empty item, which is not read there";
    }
}

/* `before` is a value whose words come first, or null. */
static bool add_member(Words *words, Field field, json_t *before, json_t *value) {
    field.text = words->end;
    words->role = field.role;
    bool is_skipped = field.role == ROLE_ID ||
                      (field.role >= ROLES && !json_is_string(value) && !json_is_array(value));
    words->is_scored = false;
    words->fault = is_skipped ? "a value that is not made into text" : NULL;
    if (json_is_string(before) && json_string_length(before) > 0) {
        add_value(words, before, 0);
        add_word(words, " ");
    }
    if (!words->fault && !json_is_null(value))
        add_value(words, value, 0);
    field.is_list = json_is_array(value) || (json_is_string(value) && !*json_string_value(value));
    field.is_scored = words->is_scored;
    field.is_opaque = words->fault;
    *words->end = '\0';
    if (field.is_opaque)
        field.text = json_is_null(value) && field.role != ROLE_ID ? NULL : (char *)words->fault;
    else if (*field.text)
        words->end++;
    else
        field.text = NULL;
    return add_field(&words->input->members, field);
}

/* A line of `solve`, `show`, `proofs export`, `test --save` or a frontier. */
static bool is_own_output(const json_t *object) {
    bool is_result = json_object_get(object, "index") &&
                     (json_object_get(object, "legal") || json_object_get(object, "status"));
    return json_object_get(object, "board") &&
           (is_result || json_object_get(object, "lower_source") ||
            json_object_get(object, "predicted_nodes") || json_object_get(object, "answered"));
}

/* What those add to a position: scored moves, disc counts, nodes and the like. */
static bool is_worked_out(const json_t *object, Role role, const json_t *value) {
    if (role == ROLE_MOVES)
        return json_object_get(json_array_get(value, 0), "score") &&
               json_object_get(object, "board") && json_object_get(object, "lower");
    bool is_count = (role == ROLE_BLACK || role == ROLE_WHITE) && json_is_number(value);
    return (is_count || role >= ROLES) && is_own_output(object);
}

/* Othello Quest has {"players":[BLACK,WHITE],"position":{"startPos":OPENING,"moves":[...]}}. */
static bool add_members(Words *words, json_t *object, bool is_outermost) {
    const char *key;
    json_t *value;
    bool had_memory = true;
    json_t *opening = json_object_get(object, "moves") ? json_object_get(object, "startPos") : NULL;
    json_object_foreach(object, key, value) {
        Field field = field_named(&words->input->columns, key);
        if (field.role == ROLE_ID && !is_outermost)
            field.role = ROLE_OTHER;
        if ((value == opening && json_is_string(value)) || is_worked_out(object, field.role, value))
            continue;
        if (field.role == ROLE_BOARD && json_is_object(value) && is_outermost &&
            (json_object_get(value, "moves") || json_object_get(value, "board")))
            had_memory &= add_members(words, value, false);
        else if (strcmp(key, "players") == 0 && json_array_size(value) == 2)
            had_memory &=
                add_member(words, (Field){key, .role = ROLE_BLACK}, NULL,
                           json_array_get(value, 0)) &&
                add_member(words, (Field){key, .role = ROLE_WHITE}, NULL, json_array_get(value, 1));
        else
            had_memory &=
                add_member(words, field, field.role == ROLE_MOVES ? opening : NULL, value);
    }
    return had_memory;
}

static outflank_status take_member_as_id(Input *input, const json_t *object,
                                         outflank_record *record) {
    const Field *id = choose_id(&input->members);
    if (!id)
        return OUTFLANK_OK;
    outflank_status status = take_id(json_object_get(object, id->name), record);
    unwrap_large_integers(record->id);
    return status;
}

static outflank_status claim(const json_t *scored, bool with_move, outflank_record *record) {
    const json_t *score = json_object_get(scored, "score");
    const char *name = with_move ? json_string_value(json_object_get(scored, "move")) : NULL;
    int move;
    if (!json_is_integer(score))
        return OUTFLANK_OK;
    json_int_t value = json_integer_value(score);
    return claim_score(record, name && scan_move(name, &move) ? move : OUTFLANK_NO_MOVE,
                       value < -999  ? -999
                       : value > 999 ? 999
                                     : (int)value);
}

/* Only the output of `solve` is known to give scores for the mover, with empties to the winner. */
static outflank_status take_exact_scores(const json_t *object, outflank_record *record) {
    const char *status_name = json_string_value(json_object_get(object, "status"));
    if (!status_name || strcmp(status_name, "exact") != 0 || record->flags & OUTFLANK_RECORD_GAME)
        return OUTFLANK_OK;
    const json_t *moves = json_object_get(object, "moves");
    outflank_status status = claim(object, json_array_size(moves) == 0, record);
    for (size_t i = 0; status == OUTFLANK_OK && i < json_array_size(moves); i++)
        status = claim(json_array_get(moves, i), true, record);
    return status;
}

static outflank_status read_members(Input *input, json_t *object, outflank_record *record) {
    Fields *members = &input->members;
    members->count = 0;
    if (!input_room(input) || !add_members(&(Words){input, .end = input->room}, object, true))
        return OUT_OF_MEMORY(record);
    outflank_status status = take_member_as_id(input, object, record);
    const char *missing = missing_column(&input->columns, members->at, members->count);
    if (status == OUTFLANK_OK && missing)
        return SYNTAX_ERROR(record, "there is no member \"%s\"", EXCERPT(missing));
    if (status == OUTFLANK_OK)
        status = take_fields(input, members, "members", record);
    return status == OUTFLANK_OK && !input->columns.chosen[ROLE_SCORE]
               ? take_exact_scores(object, record)
               : status;
}

outflank_status read_json(Input *input, const char **text, outflank_record *record) {
    json_t *object = NULL;
    outflank_status status = load_json_object(input, *text, &object, record);
    *text = "";
    if (status == OUTFLANK_OK)
        status = is_from_egaroucid(object) ? read_egaroucid(object, record)
                                           : read_members(input, object, record);
    json_decref(object);
    return status;
}
