#include "io/formats/fields.h"

#include "io/formats/position_fields.h"

/* Takes off what keeps a spreadsheet from reading a formula. */
static char *unguarded(char *text) {
    if (starts_usual_board(text) && !text[64])
        return text;
    char *end = text + fold_typing(text);
    while (is_blank(*text) || is_guard(*text) || *text == '"')
        text++;
    while (end > text && strchr(" \t\n'\"`", end[-1]))
        *--end = '\0';
    return *text ? text : NULL;
}

/* The lower, the better. */
static int demerits(const Field *field) {
    enum { MISNAMED = 1000, BLANK = 2000 };
    bool is_count = field->text && field->role >= ROLE_BLACK && field->role <= ROLE_WHITE &&
                    !*skip_digits(field->text);
    return field->rank + (!field->text ? BLANK : is_count || is_misnamed(field) ? MISNAMED : 0);
}

/* A second field for the board, the side or the moves must not give another position. */
static outflank_status check_rival(Input *input, Chosen chosen, Field *rival,
                                   outflank_record *record) {
    const Field *first = chosen.of[rival->role];
    chosen.of[rival->role] = rival;
    outflank_record other = {0};
    rival->is_read = take_position(input, &chosen, &other) == OUTFLANK_OK && rival->is_read;
    const outflank_position *a = &record->position;
    const outflank_position *b = &other.position;
    if (!rival->is_read || (a->black == b->black && a->white == b->white && a->side == b->side))
        return OUTFLANK_OK;
    return SYNTAX_ERROR(record,
                        "\"%s\" and \"%s\" lead to different positions; give --columns %s=NAME to "
                        "choose one",
                        EXCERPT(first->name), EXCERPT(rival->name),
                        (const char *[]){"board", "side", "moves"}[rival->role]);
}

static bool take_number(Field *field, int *number) {
    return !field || !field->text ||
           (field->is_read = is_round_number(span_of(field->text), number));
}

static outflank_status take_window(const Chosen *chosen, outflank_record *record) {
    int lower = -65;
    int upper = 65;
    Field *field = chosen->of[text_of(chosen, ROLE_LOWER) ? ROLE_LOWER : ROLE_UPPER];
    if (field && field->text) {
        if (!take_number(chosen->of[ROLE_LOWER], &lower))
            return refuse_field(field, "a whole number", record);
        if (!take_number(chosen->of[ROLE_UPPER], &upper) || lower >= upper)
            return refuse_field(text_of(chosen, ROLE_UPPER) ? chosen->of[ROLE_UPPER] : field,
                                "one of two whole numbers, lower first", record);
    } else if ((field = chosen->of[ROLE_WINDOW]) && field->text) {
        const char *first = field->text + strspn(field->text, "[( ");
        const char *second = skip_separators(word_end(first));
        size_t length = strcspn(second, "]) ");
        field->is_read = true;
        if (!is_round_number(span_between(first, word_end(first)), &lower) ||
            !is_round_number((Span){second, length}, &upper) ||
            second[length + strspn(second + length, "]) ")] || lower >= upper)
            return refuse_field(field, "two whole numbers, lower first", record);
    } else {
        return OUTFLANK_OK;
    }
    record->flags |= OUTFLANK_RECORD_WINDOW;
    record->window_lower = lower;
    record->window_upper = upper;
    return OUTFLANK_OK;
}

static outflank_status take_score(Field *field, outflank_record *record) {
    int score;
    if (!field || !field->text)
        return OUTFLANK_OK;
    if (!take_number(field, &score))
        return refuse_field(field, "a whole number", record);
    if (record->flags & OUTFLANK_RECORD_SCORE && score != record->score)
        return SYNTAX_ERROR(record, "the known score is given as both %+d and %+d", record->score,
                            score);
    return claim_score(record, OUTFLANK_NO_MOVE, score);
}

static void take_name(Field *field, outflank_record *record) {
    char *const names[ROLES] = {[ROLE_BLACK] = record->black_name,
                                [ROLE_WHITE] = record->white_name,
                                [ROLE_NAME] = record->name,
                                [ROLE_EVENT] = record->event,
                                [ROLE_DATE] = record->date};
    bool is_number = !*skip_digits(field->text) || after_prefix(field->text, "0x");
    if (field->is_read || field->is_opaque || (field->role <= ROLE_WHITE && is_number))
        return;
    copy_name(names[field->role], OUTFLANK_NAME_SIZE, span_of(field->text));
    field->is_read = true;
}

/* Accounts for a field that no role has read. */
static outflank_status take_other(Input *input, const Chosen *chosen, Field *field,
                                  outflank_record *record) {
    const char *text = field->text;
    int move;
    if (field->role <= ROLE_MOVES && field != chosen->of[field->role] && !is_misnamed(field))
        return check_rival(input, *chosen, field, record);
    if (field->role < ROLES || field->is_opaque)
        return OUTFLANK_OK;
    const char *end = scan_move(text, &move);
    if (end && *end == ':') {
        field->is_read = true;
        outflank_status status = parse_answers(&text, record);
        return status == OUTFLANK_OK ? take_rest(input, text, record) : status;
    }
    if (!text_of(chosen, ROLE_BOARD) && !input->columns.chosen[ROLE_BOARD] &&
        (find_board(text) || find_fen(text)))
        return SYNTAX_ERROR(record, "\"%s\" holds a board; give --columns board=%s to have it read",
                            EXCERPT(field->name), EXCERPT(field->name));
    if (!text_of(chosen, ROLE_BOARD) && !text_of(chosen, ROLE_MOVES) && field->role != ROLE_LINE &&
        record->flags & OUTFLANK_RECORD_GAME && find_moves(text) == text)
        return SYNTAX_ERROR(record, "\"%s\" holds moves; give --columns moves=%s to have them read",
                            EXCERPT(field->name), EXCERPT(field->name));
    return OUTFLANK_OK;
}

outflank_status take_fields(Input *input, Fields *fields, const char *parts,
                            outflank_record *record) {
    Chosen chosen = {0};
    for (size_t i = 0; i < fields->count; i++) {
        Field *field = &fields->at[i];
        if (field->text && field->role < ROLE_BLACK && !field->is_opaque)
            field->text = unguarded(field->text);
        if (field->role < ROLES &&
            (!chosen.of[field->role] || demerits(field) < demerits(chosen.of[field->role])))
            chosen.of[field->role] = field;
    }
    outflank_status status = take_position(input, &chosen, record);
    if (status == OUTFLANK_OK)
        status = take_window(&chosen, record);
    for (Role role = ROLE_BLACK; role < ROLES; role++)
        if (text_of(&chosen, role))
            take_name(chosen.of[role], record);
    for (size_t i = 0; status == OUTFLANK_OK && i < fields->count; i++) {
        Field *field = &fields->at[i];
        if (!field->text || field->is_read || field == chosen.of[ROLE_SCORE])
            continue;
        status = take_other(input, &chosen, field, record);
        if (status == OUTFLANK_OK && !field->is_read && !field->is_noted) {
            note_unread(input, parts, span_of(*field->name ? field->name : "(no name)"));
            field->is_noted = true;
        }
    }
    return status == OUTFLANK_OK ? take_score(chosen.of[ROLE_SCORE], record) : status;
}

const Field *choose_id(Fields *fields) {
    Field *id = NULL;
    for (size_t i = 0; i < fields->count; i++) {
        Field *field = &fields->at[i];
        if (field->role == ROLE_ID && field->text && (!id || field->rank < id->rank))
            id = field;
    }
    if (id)
        id->is_read = true;
    return id;
}

outflank_status take_id(const json_t *id, outflank_record *record) {
    size_t length = id ? json_dumpb(id, record->id, sizeof record->id, JSON_ENCODE_ANY) : 0;
    record->id[length < sizeof record->id ? length : 0] = '\0';
    if (length == 0)
        return OUT_OF_MEMORY(record);
    return record->id[0] ? OUTFLANK_OK : TOO_LONG(record, "\"id\"", OUTFLANK_ID_SIZE - 1);
}
