#include "io/formats/fields.h"

#include "io/formats/typing.h"

/* Takes off what keeps a spreadsheet from reading a formula. An empty field becomes null. */
static char *unguarded(char *text) {
    if (!text)
        return NULL;
    if (starts_usual_board(text) && !text[64])
        return text;
    fold_typing(text);
    while (is_blank(*text) || is_guard(*text) || *text == '"')
        text++;
    for (char *end = text + strlen(text); end > text && strchr(" \t\n'\"`", end[-1]);)
        *--end = '\0';
    return *text ? text : NULL;
}

static bool is_number(const char *text, int *number) {
    const char *end = scan_round_number(text, number);
    return end && !*end;
}

static outflank_status take_side(const Fields *fields, int *side, outflank_record *record) {
    const char *text = fields->texts[ROLE_SIDE];
    const char *end = text ? scan_side(text, side) : NULL;
    if (end && !*skip_separators(end))
        return OUTFLANK_OK;
    *side = ANY_SIDE;
    if (!text)
        return OUTFLANK_OK;
    return SYNTAX_ERROR(record, "\"side\" is '%s'; it must be X or O",
                        excerpt_of(span_of(text)).text);
}

static outflank_status parse_any_position(const Input *input, const char *text, int side,
                                          outflank_record *record) {
    if (!starts_usual_board(text)) {
        if (find_spreadsheet_error(text))
            return SYNTAX_ERROR(record, SPREADSHEET_ERROR, excerpt_of_word(text).text);
        if (find_fen(text))
            return parse_fen(find_fen(text), side, record);
        if (recognise_line(text) == OUTFLANK_FORMAT_HEX)
            return parse_hex(text, input->format, side, record);
    }
    BoardText board;
    outflank_status status = parse_board(text, &board, record);
    if (status == OUTFLANK_OK)
        status = settle_board(&board, side, record);
    return status == OUTFLANK_OK ? parse_after_side(board.end, false, record) : status;
}

static outflank_status take_position(const Input *input, const Fields *fields,
                                     outflank_record *record) {
    int side;
    const char *text = fields->texts[ROLE_BOARD];
    if (take_side(fields, &side, record) != OUTFLANK_OK) {
        /* A "player" may be a name, if the board has its own side or there is a default. */
        outflank_record other = *record;
        if (fields->ranks[ROLE_SIDE] == 0 ||
            parse_any_position(input, text, ANY_SIDE, &other) != OUTFLANK_OK)
            return OUTFLANK_ERROR_SYNTAX;
        record->error[0] = '\0';
    }
    outflank_status status =
        parse_any_position(input, text, side != ANY_SIDE ? side : input->side, record);
    if (status == OUTFLANK_OK && side != ANY_SIDE && side != record->start.side)
        return SYNTAX_ERROR(record, "%s is to move by \"board\", and %s by \"side\"",
                            side_name(record->start.side), side_name(side));
    return status;
}

static outflank_status play_field(const Input *input, const char *text,
                                  const outflank_position *start, outflank_record *record) {
    if (find_spreadsheet_error(text))
        return SYNTAX_ERROR(record, SPREADSHEET_ERROR, excerpt_of_word(text).text);
    record->ply_count = record->known_count = 0;
    record->flags &= ~(uint32_t)OUTFLANK_RECORD_SCORE;
    Replay replay = replay_begin(record, start);
    if (input->format == OUTFLANK_FORMAT_INDEXES)
        return play_indexes(&replay, text);
    if (recognise_line(text) == OUTFLANK_FORMAT_INDEXES || (*text && !*skip_digits(text)))
        return SYNTAX_ERROR(record, ONLY_NUMBERS);
    return play_transcript(&replay, text);
}

static bool lists_legal_moves(const char *text, const outflank_position *position) {
    Bits listed = 0;
    for (int square; text && *(text = skip_separators(text));)
        if ((text = scan_square(text, &square)))
            listed |= bit(square);
    return text && listed == outflank_legal_moves(position);
}

/* Beside a board, the moves may lead to it or from it, or be a count or the legal ones. */
static outflank_status take_moves_beside_board(const Input *input, const Fields *fields,
                                               outflank_record *record) {
    const char *text = fields->texts[ROLE_MOVES];
    outflank_position board = record->position;
    int count;
    if ((is_number(text, &count) && input->format != OUTFLANK_FORMAT_INDEXES) ||
        (fields->moves_listed && lists_legal_moves(text, &board)))
        return OUTFLANK_OK;
    outflank_record game = *record;
    if (play_field(input, text, input->start, &game) != OUTFLANK_OK ||
        game.position.black != board.black || game.position.white != board.white)
        return play_field(input, text, &board, record);
    Replay replay = {.record = record};
    *record = game;
    return game.position.side == board.side ? OUTFLANK_OK
                                            : replay_move(&replay, OUTFLANK_PASS, ANY_SIDE);
}

static outflank_status take_window(const Fields *fields, outflank_record *record) {
    const char *window = fields->texts[ROLE_WINDOW];
    const char *lower = fields->texts[ROLE_LOWER];
    const char *upper = fields->texts[ROLE_UPPER];
    int bounds[2] = {-65, 65};
    if (lower || upper) {
        if ((lower && !is_number(lower, &bounds[0])) || (upper && !is_number(upper, &bounds[1])) ||
            bounds[0] >= bounds[1])
            return SYNTAX_ERROR(record,
                                "the window is from '%s' to '%s'; it must be two whole numbers, "
                                "lower first",
                                excerpt_of(span_of(lower ? lower : "")).text,
                                excerpt_of(span_of(upper ? upper : "")).text);
    } else if (window) {
        const char *end = scan_round_number(window + strspn(window, "[( "), &bounds[0]);
        end =
            end && is_separator(*end) ? scan_round_number(skip_separators(end), &bounds[1]) : NULL;
        if (!end || end[strspn(end, "]) ")] || bounds[0] >= bounds[1])
            return SYNTAX_ERROR(record,
                                "\"window\" is '%s'; it must be two whole numbers, lower first",
                                excerpt_of(span_of(window)).text);
    } else {
        return OUTFLANK_OK;
    }
    record->flags |= OUTFLANK_RECORD_WINDOW;
    record->window_lower = bounds[0];
    record->window_upper = bounds[1];
    return OUTFLANK_OK;
}

static void take_names(const Fields *fields, outflank_record *record) {
    char *const names[ROLES] = {[ROLE_NAME] = record->name,
                                [ROLE_BLACK] = record->black_name,
                                [ROLE_WHITE] = record->white_name,
                                [ROLE_EVENT] = record->event,
                                [ROLE_DATE] = record->date};
    for (Role role = ROLE_NAME; role < ROLES; role++) {
        int count;
        const char *text = fields->texts[role];
        bool is_player = role == ROLE_BLACK || role == ROLE_WHITE;
        if (text && !(is_player && is_number(text, &count)))
            copy_name(names[role], OUTFLANK_NAME_SIZE, span_of(text));
    }
}

outflank_status take_fields(const Input *input, Fields *fields, outflank_record *record) {
    take_names(fields, record);
    char **texts = fields->texts;
    bool has_no_moves = texts[ROLE_MOVES] && !texts[ROLE_BOARD] && fields->moves_listed;
    for (Role role = ROLE_BOARD; role < ROLE_NAME; role++)
        texts[role] = unguarded(texts[role]);
    if (texts[ROLE_BOARD] && !texts[ROLE_MOVES] &&
        recognise_line(texts[ROLE_BOARD]) == OUTFLANK_FORMAT_MOVES) {
        texts[ROLE_MOVES] = texts[ROLE_BOARD];
        texts[ROLE_BOARD] = NULL;
    }
    outflank_status status;
    if (texts[ROLE_BOARD])
        status = take_position(input, fields, record);
    else if (texts[ROLE_MOVES] || has_no_moves)
        status =
            play_field(input, texts[ROLE_MOVES] ? texts[ROLE_MOVES] : "", input->start, record);
    else
        return SYNTAX_ERROR(record, "the record gives no board and no moves; if they are in fields "
                                    "with other names, give --columns");
    if (status == OUTFLANK_OK && texts[ROLE_BOARD] && texts[ROLE_MOVES])
        status = take_moves_beside_board(input, fields, record);
    return status == OUTFLANK_OK ? take_window(fields, record) : status;
}
