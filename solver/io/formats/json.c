/* The members of a JSON object, such as {"board":"...","side":"X","window":[-1,1],"id":"any"}. */
#include <stdio.h>
#include <stdlib.h>

#include "io/formats/fields.h"
#include "io/formats/json_text.h"
#include "io/formats/parsers.h"

/* The fields' texts, one after another in the input's room, which the object has left. */
typedef struct Words {
    Input *input;
    char *end;
    Role role;
    const char *fault; /* what a value holds that cannot be read */
} Words;

static void add_word(Words *words, const char *word) {
    size_t length = strlen(word);
    if (words->end + length + 2 > words->input->room + OUTFLANK_MAX_RECORD_BYTES)
        words->fault = "too much text";
    else
        words->end = mempcpy(words->end, word, length);
}

static const char *digits_of(const json_t *value, char digits[32]) {
    if (json_is_integer(value))
        (void)snprintf(digits, 32, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value) &&
             json_dumpb(value, memset(digits, 0, 32), 31, JSON_ENCODE_ANY) > 31)
        return NULL;
    return json_is_number(value) ? digits
                                 : json_string_value(json_object_get(value, LARGE_INTEGER));
}

static void add_value(Words *words, json_t *value, int depth);

/* An object stands for its move, or for its name. Othello Quest also lists how a game ended. */
static void add_object(Words *words, json_t *object) {
    const char *key;
    json_t *member;
    const char *wanted = words->role == ROLE_MOVES ? "m move square " : "name ";
    int found = 0;
    json_object_foreach(object, key, member) {
        if (span_is_among(span_of(key), wanted) && json_is_string(member) && found++ == 0)
            add_value(words, member, 1);
        else if (words->role == ROLE_MOVES && !span_is_among(span_of(key), "t s "))
            note_unread(words->input, "members", span_of(key));
    }
    if (found == 1 || (found == 0 && json_is_string(json_object_get(object, "s")) &&
                       json_object_get(object, "t")))
        return;
    words->fault = words->role != ROLE_MOVES
                       ? "an object, which is not read there"
                       : "an object that does not give one \"move\" such as \"f5\"; rows and "
                         "columns as numbers cannot show their order";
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
    char digits[32];
    const char *text =
        depth > 0 && words->role == ROLE_BOARD ? square_of(value) : json_string_value(value);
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
    bool is_skipped = field.role == ROLE_ID || (field.role >= ROLES && !json_is_string(value));
    words->fault = is_skipped ? "a value that is not made into text" : NULL;
    if (json_is_string(before) && json_string_length(before) > 0) {
        add_value(words, before, 0);
        add_word(words, " ");
    }
    if (!words->fault && !json_is_null(value))
        add_value(words, value, 0);
    field.is_list = json_is_array(value) || (json_is_string(value) && !*json_string_value(value));
    field.is_opaque = words->fault;
    *words->end = '\0';
    if (field.is_opaque)
        field.text = json_is_null(value) ? NULL : (char *)words->fault;
    else if (*field.text)
        words->end++;
    else
        field.text = NULL;
    return add_field(&words->input->members, field);
}

/* The output of `solve` or `show`. What it says beside its position was worked out from that. */
static bool is_own_output(const json_t *object) {
    return json_object_get(object, "board") &&
           (json_object_get(object, "legal") ||
            (json_object_get(object, "status") && json_object_get(object, "lower")));
}

/* Othello Quest has {"players":[BLACK,WHITE],"position":{"startPos":OPENING,"moves":[...]}}. */
static bool add_members(Words *words, json_t *object, bool is_outermost) {
    const char *key;
    json_t *value;
    bool had_memory = true;
    bool is_own = is_own_output(object);
    json_t *opening = json_object_get(object, "moves") ? json_object_get(object, "startPos") : NULL;
    json_object_foreach(object, key, value) {
        Field field = field_named(&words->input->columns, key);
        bool is_scored = field.role == ROLE_MOVES && json_is_object(json_array_get(value, 0));
        if ((value == opening && json_is_string(value)) ||
            (is_own &&
             (field.role >= ROLES || is_scored ||
              (field.role <= ROLE_WHITE && field.role >= ROLE_BLACK && json_is_number(value)))))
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
    Field *id = NULL;
    for (Field *field = input->members.at; field < input->members.at + input->members.count;
         field++)
        if (field->role == ROLE_ID && json_object_get(object, field->name) &&
            (!id || field->rank < id->rank))
            id = field;
    if (!id)
        return OUTFLANK_OK;
    id->is_read = true;
    outflank_status status = take_id(json_object_get(object, id->name), record);
    if (!strstr(record->id, "{\"" LARGE_INTEGER "\""))
        return status;
    record->id[0] = '\0';
    return refuse(record, OUTFLANK_ERROR_LIMIT,
                  "\"%s\" has an integer too large for 63 bits; write it as a string, in quotes",
                  EXCERPT(id->name));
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

/* Egaroucid saves each position under its number of discs, as bitboards with a1 in bit 63. */
static const json_t *saved_position(const json_t *object, int discs) {
    char key[8];
    (void)snprintf(key, sizeof key, "%d", discs);
    return json_object_get(object, key);
}

static outflank_status take_saved_position(const json_t *saved, outflank_record *record) {
    char digits[2][32];
    const char *mover = digits_of(json_object_get(saved, "board_player"), digits[0]);
    const char *other = digits_of(json_object_get(saved, "board_opponent"), digits[1]);
    const json_t *player = json_object_get(saved, "player");
    json_int_t side = json_is_integer(player) ? json_integer_value(player) : -1;
    if (!mover || !other || *skip_digits(mover) || *skip_digits(other) || side < 0 || side > 1)
        return SYNTAX_ERROR(
            record, "a position of this game of Egaroucid lacks its bitboards or its player");
    Bits discs[2] = {strtoull(mover, NULL, 10), strtoull(other, NULL, 10)};
    return settle_bitboards(discs[side], discs[!side], (int)side, OUTFLANK_FORMAT_HEX_MSB, record);
}

/* Each move is the square that the next position adds. */
static outflank_status read_egaroucid(const json_t *object, outflank_record *record) {
    Replay replay = {0};
    outflank_record next = {0};
    outflank_status status = OUTFLANK_OK;
    for (int discs = 0; discs <= 64 && status == OUTFLANK_OK; discs++) {
        const json_t *saved = saved_position(object, discs);
        if (!saved)
            continue;
        if (take_saved_position(saved, &next) != OUTFLANK_OK)
            return SYNTAX_ERROR(record, "%s", next.error);
        const outflank_position *now = &record->position;
        Bits added = (next.position.black | next.position.white) & ~(now->black | now->white);
        if (!replay.record)
            replay = replay_begin(record, &next.position);
        else if (added)
            status = replay_move(&replay, first_bit(added), ANY_SIDE);
        if (status == OUTFLANK_OK &&
            (now->black != next.position.black || now->white != next.position.white))
            return SYNTAX_ERROR(
                record, "in this game of Egaroucid, no move leads to the position with %d discs",
                discs);
    }
    const char *const keys[] = {"black_player", "white_player", "memo", "date"};
    char *const names[] = {record->black_name, record->white_name, record->name, record->date};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (json_is_string(json_object_get(object, keys[i])))
            copy_name(names[i], OUTFLANK_NAME_SIZE,
                      span_of(json_string_value(json_object_get(object, keys[i]))));
    return status;
}

static bool is_from_egaroucid(json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        int discs;
        if (is_round_number(span_of(key), &discs) && discs >= 0 && discs <= 64 &&
            value == saved_position(object, discs) && json_object_get(value, "board_player"))
            return true;
    }
    return false;
}

static outflank_status read_members(Input *input, json_t *object, outflank_record *record) {
    Fields *members = &input->members;
    members->count = 0;
    if (!add_members(&(Words){input, .end = input->room}, object, true))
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
