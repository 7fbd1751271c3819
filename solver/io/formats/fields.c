#include "io/formats/fields.h"

#include <errno.h>
#include <stdlib.h>

/* The field that is read for each role, or null. */
typedef struct Chosen {
    Field *of[ROLES];
} Chosen;

static const char *text_of(const Chosen *chosen, Role role) {
    return chosen->of[role] ? chosen->of[role]->text : NULL;
}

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

static int side_of(const char *text) {
    int side;
    const char *end = scan_side(text, &side);
    return end && !*skip_separators(end) ? side : ANY_SIDE;
}

/* Whether the content shows that a field means something else than its name says: a "state" that
 * is no board, a "player" that is no colour, or "moves" that are a count. */
static bool is_misnamed(const Field *field) {
    int count;
    if (field->role == ROLE_MOVES)
        return !field->is_list && is_round_number(span_of(field->text), &count);
    if (!field->is_vague)
        return false;
    if (field->role == ROLE_SIDE)
        return side_of(field->text) == ANY_SIDE;
    return !field->is_list && recognise_line(field->text) == OUTFLANK_FORMAT_AUTO &&
           *field->text != '#';
}

/* The lower, the better. */
static int demerits(const Field *field) {
    return (!field->text ? 2000 : is_misnamed(field) ? 1000 : 0) + field->rank;
}

static outflank_status refuse_field(const Field *field, const char *wanted,
                                    outflank_record *record) {
    if (field->is_opaque)
        return SYNTAX_ERROR(record, "\"%s\" holds %s", EXCERPT(field->name), field->text);
    return SYNTAX_ERROR(record, "\"%s\" is '%s'; it must be %s", EXCERPT(field->name),
                        EXCERPT(field->text), wanted);
}

static outflank_status play_field(Input *input, Field *field, const outflank_position *start,
                                  outflank_record *record) {
    const char *text = field->text;
    record->known_count = 0;
    record->flags &= ~(uint32_t)OUTFLANK_RECORD_SCORE;
    Replay replay = replay_begin(record, start);
    field->is_read = true;
    if (!text)
        return OUTFLANK_OK;
    if (field->is_opaque)
        return refuse_field(field, "moves", record);
    if (check_for_lost_board(text, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_SYNTAX;
    bool are_numbers = has_moves_as_numbers(input->format) || !text[strspn(text, "0123456789 ,[]")];
    outflank_status status =
        are_numbers ? play_numbers(&replay, input->format, &text) : play_transcript(&replay, &text);
    if (status == OUTFLANK_OK && *text && field->is_list)
        return SYNTAX_ERROR(record, "move %d: '%s' is not a square from a1 to h8 or a pass",
                            replay.moves + 1, EXCERPT(text));
    return status == OUTFLANK_OK ? take_rest(input, text, record) : status;
}

static outflank_status take_board(Input *input, Field *field, int side, outflank_record *record) {
    const char *text = field->text;
    field->is_read = true;
    if (field->is_opaque)
        return refuse_field(field, "a board", record);
    outflank_format format = recognise_line(text);
    if (format == OUTFLANK_FORMAT_AUTO && check_for_lost_board(text, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_SYNTAX;
    if (format == OUTFLANK_FORMAT_MOVES)
        return play_field(input, field, input->start, record);
    text = format == OUTFLANK_FORMAT_FEN ? find_fen(text) : text;
    outflank_status status = format == OUTFLANK_FORMAT_FEN ? parse_fen(&text, side, record)
                             : format == OUTFLANK_FORMAT_HEX
                                 ? parse_hex(&text, input->format, side, record)
                                 : parse_position(&text, side, record);
    if (status == OUTFLANK_OK)
        status = parse_after_side(&text, false, record);
    return status == OUTFLANK_OK ? take_rest(input, text, record) : status;
}

static bool is_bitboard(const char *text) {
    text = text && after_prefix(text, "0x") ? text + 2 : text;
    return text && (is_digit(text[*text == '-']) || strspn(text, HEX_DIGITS) == strlen(text));
}

/* "black" and "white" are players or disc counts, unless nothing else could be the position. */
static bool has_bitboards(const Input *input, const Chosen *chosen) {
    return is_bitboard(text_of(chosen, ROLE_BLACK)) && is_bitboard(text_of(chosen, ROLE_WHITE)) &&
           (!text_of(chosen, ROLE_MOVES) || is_misnamed(chosen->of[ROLE_MOVES]) ||
            input->format == OUTFLANK_FORMAT_HEX || input->format == OUTFLANK_FORMAT_HEX_MSB);
}

/* The two are decimal, unless either has a letter or a leading zero. */
static outflank_status take_bitboards(const Input *input, const Chosen *chosen, int side,
                                      outflank_record *record) {
    const Bits centre = 0x1818000000;
    Field *const *fields = &chosen->of[ROLE_BLACK];
    int base = 10;
    for (int i = 0; i < 2; i++)
        base = *skip_digits(fields[i]->text) || (fields[i]->text[0] == '0' && fields[i]->text[1])
                   ? 16
                   : base;
    Bits discs[2];
    for (int i = 0; i < 2; i++) {
        char *end;
        errno = 0;
        discs[i] = strtoull(fields[i]->text, &end, base);
        fields[i]->is_read = true;
        if (errno || *end || *fields[i]->text == '-')
            return refuse_field(fields[i], "a whole number of 64 bits, with all its digits",
                                record);
    }
    outflank_status status = settle_bitboards(discs[0], discs[1], side, input->format, record);
    Bits in_hex = strtoull(fields[0]->text, NULL, 16) | strtoull(fields[1]->text, NULL, 16);
    if (status == OUTFLANK_OK && (~(discs[0] | discs[1]) & centre) && !errno && !(~in_hex & centre))
        return SYNTAX_ERROR(record, "the bitboards leave the centre empty if they are decimal; if "
                                    "they are hexadecimal, write 0x before them");
    if (status == OUTFLANK_OK && side == ANY_SIDE)
        return SYNTAX_ERROR(record, "the side to move is missing; give --side for all boards");
    return status;
}

/* Beside a board, moves may lead to it or from it, or be a count or a list of the legal ones. */
static outflank_status take_moves_beside_board(Input *input, Field *field,
                                               outflank_record *record) {
    outflank_position board = record->position;
    if (is_misnamed(field) && !has_moves_as_numbers(input->format))
        return OUTFLANK_OK;
    outflank_record game = *record;
    if (play_field(input, field, input->start, &game) == OUTFLANK_OK &&
        game.position.black == board.black && game.position.white == board.white) {
        *record = game;
        return game.position.side == board.side
                   ? OUTFLANK_OK
                   : replay_move(&(Replay){.record = record}, OUTFLANK_PASS, ANY_SIDE);
    }
    Bits legal = outflank_legal_moves(&board);
    if (!field->is_list || field->rank < 0 || !legal || squares_in(field->text) != legal)
        return play_field(input, field, &board, record);
    game = *record;
    field->is_read = play_field(input, field, &board, &game) == OUTFLANK_OK;
    return !field->is_read
               ? OUTFLANK_OK
               : SYNTAX_ERROR(record,
                              "\"%s\" may be the legal moves, or moves to play; give "
                              "--columns moves= for the first, or moves=%s for the second",
                              EXCERPT(field->name), EXCERPT(field->name));
}

static outflank_status refuse_nothing(Input *input, const Chosen *chosen, outflank_record *record) {
    const Field *blank = chosen->of[ROLE_BOARD] ? chosen->of[ROLE_BOARD] : chosen->of[ROLE_MOVES];
    if (blank)
        return SYNTAX_ERROR(record, "the %s is blank (\"%s\")",
                            blank->role == ROLE_BOARD ? "board" : "list of moves",
                            EXCERPT(blank->name));
    input->is_foreign =
        !record->id[0] || input->in_array || record->format == OUTFLANK_FORMAT_TABLE;
    return SYNTAX_ERROR(record, "the record has no board and no moves; give --columns if they are "
                                "in fields with other names");
}

/* A game gives the side itself, though it may have left out a last pass. */
static outflank_status check_side(Field *field, int side, bool has_board, outflank_record *record) {
    int own = has_board ? record->start.side : record->position.side;
    field->is_read = side == own || !field->is_vague || has_board;
    if (side == own || !field->is_read)
        return OUTFLANK_OK;
    if (!has_board && !outflank_legal_moves(&record->position))
        return replay_move(&(Replay){.record = record}, OUTFLANK_PASS, ANY_SIDE);
    return SYNTAX_ERROR(record, "%s is to move by \"%s\", and %s by \"%s\"", side_name(own),
                        has_board ? "board" : "moves", side_name(side), EXCERPT(field->name));
}

/* Reads the board, the side and the moves. */
static outflank_status take_position(Input *input, const Chosen *chosen, outflank_record *record) {
    Field *board = text_of(chosen, ROLE_BOARD) ? chosen->of[ROLE_BOARD] : NULL;
    Field *moves = text_of(chosen, ROLE_MOVES) ? chosen->of[ROLE_MOVES] : NULL;
    board = board && moves && is_misnamed(board) ? NULL : board;
    bool in_bits = !board && has_bitboards(input, chosen);
    const char *given = text_of(chosen, ROLE_SIDE);
    int side = given ? side_of(given) : ANY_SIDE;
    if (given && in_bits && is_one_of(*given, "01") && !given[1])
        side = *given == '0' ? OUTFLANK_BLACK : OUTFLANK_WHITE;
    if (given && side == ANY_SIDE && !chosen->of[ROLE_SIDE]->is_vague)
        return refuse_field(chosen->of[ROLE_SIDE], "X or O", record);

    outflank_status status;
    if (board)
        status = take_board(input, board, given ? side : input->side, record);
    else if (in_bits)
        status = take_bitboards(input, chosen, given ? side : input->side, record);
    else if (moves ||
             (chosen->of[ROLE_MOVES] && chosen->of[ROLE_MOVES]->is_list && !chosen->of[ROLE_BOARD]))
        status = play_field(input, chosen->of[ROLE_MOVES], input->start, record);
    else
        return refuse_nothing(input, chosen, record);
    if (given && side == ANY_SIDE && after_prefix(record->error, "the side to move is missing"))
        return refuse_field(chosen->of[ROLE_SIDE], "X or O", record);
    bool has_board = (board || in_bits) && !(record->flags & OUTFLANK_RECORD_GAME && board &&
                                             recognise_line(board->text) == OUTFLANK_FORMAT_MOVES);
    if (status == OUTFLANK_OK && side != ANY_SIDE)
        status = check_side(chosen->of[ROLE_SIDE], side, has_board, record);
    if (status == OUTFLANK_OK && moves && (board || in_bits))
        status = take_moves_beside_board(input, moves, record);
    return status;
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
    if (field->role == ROLE_NAME || !names[field->role][0])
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
    if (field->role >= ROLE_BLACK && field->role < ROLES)
        take_name(field, record);
    if (field->role < ROLES || field->is_opaque)
        return OUTFLANK_OK;
    const char *end = scan_move(text, &move);
    if (end && *end == ':') {
        field->is_read = true;
        outflank_status status = parse_answers(&text, record);
        return status == OUTFLANK_OK ? take_rest(input, text, record) : status;
    }
    if (!text_of(chosen, ROLE_BOARD) && !input->columns.any && (find_board(text) || find_fen(text)))
        return SYNTAX_ERROR(record, "\"%s\" holds a board; give --columns board=%s to have it read",
                            EXCERPT(field->name), EXCERPT(field->name));
    return OUTFLANK_OK;
}

outflank_status take_fields(Input *input, Fields *fields, const char *parts,
                            outflank_record *record) {
    Field *end = fields->at + fields->count;
    Chosen chosen = {0};
    for (Field *field = fields->at; field < end; field++) {
        if (field->text && field->role < ROLE_BLACK && !field->is_opaque)
            field->text = unguarded(field->text);
        if (field->role < ROLES &&
            (!chosen.of[field->role] || demerits(field) < demerits(chosen.of[field->role])))
            chosen.of[field->role] = field;
    }
    outflank_status status = take_position(input, &chosen, record);
    if (status == OUTFLANK_OK)
        status = take_window(&chosen, record);
    if (text_of(&chosen, ROLE_NAME))
        take_name(chosen.of[ROLE_NAME], record);
    for (Field *field = fields->at; field < end; field++) {
        if (!field->text || field->is_read || field->role == ROLE_SCORE)
            continue;
        if (field->role != ROLE_NAME &&
            (status == OUTFLANK_OK || (field->role >= ROLE_BLACK && field->role < ROLES))) {
            outflank_status own = take_other(input, &chosen, field, record);
            status = status == OUTFLANK_OK ? own : status;
        }
        if (status == OUTFLANK_OK && !field->is_read && !field->is_noted) {
            note_unread(input, parts, span_of(*field->name ? field->name : "(no name)"));
            field->is_noted = true;
        }
    }
    return status == OUTFLANK_OK ? take_score(chosen.of[ROLE_SCORE], record) : status;
}

outflank_status take_id(const json_t *id, outflank_record *record) {
    size_t length = id ? json_dumpb(id, record->id, sizeof record->id, JSON_ENCODE_ANY) : 0;
    record->id[length < sizeof record->id ? length : 0] = '\0';
    if (length == 0)
        return OUT_OF_MEMORY(record);
    return record->id[0] ? OUTFLANK_OK : TOO_LONG(record, "\"id\"", OUTFLANK_ID_SIZE - 1);
}
