#include "io/formats/position_fields.h"

#include <errno.h>
#include <stdlib.h>

static int side_of(const char *text) {
    int side;
    const char *end = scan_side(text, &side);
    return end && !*skip_separators(end) ? side : ANY_SIDE;
}

bool is_misnamed(const Field *field) {
    int count;
    if (field->role == ROLE_MOVES)
        return !field->is_list && is_round_number(span_of(field->text), &count);
    if (!field->is_vague)
        return false;
    if (field->role == ROLE_SIDE)
        return side_of(field->text) == ANY_SIDE;
    bool is_a_few_words = !field->is_list && !field->is_opaque && strlen(field->text) < 32;
    return is_a_few_words && recognise_line(field->text) == OUTFLANK_FORMAT_AUTO &&
           *field->text != '#';
}

outflank_status refuse_field(const Field *field, const char *wanted, outflank_record *record) {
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
    if (field->is_list && strpbrk(text, "12") && !text[strspn(text, "-012 ")])
        return SYNTAX_ERROR(record, DIGITS_ARE_AMBIGUOUS);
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
    bool may_be_choices =
        field->is_scored || (field->is_list && legal && squares_in(field->text) == legal);
    if (!may_be_choices || field->rank < 0)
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

static outflank_status take_side(const Field *field, bool in_digits, int *side,
                                 outflank_record *record) {
    const char *text = field ? field->text : NULL;
    *side = text ? side_of(text) : ANY_SIDE;
    if (text && in_digits && is_one_of(*text, "01") && !text[1])
        *side = *text == '0' ? OUTFLANK_BLACK : OUTFLANK_WHITE;
    return text && *side == ANY_SIDE && !field->is_vague ? refuse_field(field, "X or O", record)
                                                         : OUTFLANK_OK;
}

outflank_status take_position(Input *input, const Chosen *chosen, outflank_record *record) {
    Field *board = chosen->of[ROLE_BOARD];
    Field *moves = chosen->of[ROLE_MOVES];
    bool has_moves = moves && (moves->text || (moves->is_list && !board));
    bool has_board = board && board->text && !(has_moves && is_misnamed(board));
    bool in_bits = !has_board && has_bitboards(input, chosen);
    if (!has_board && !in_bits && !has_moves)
        return refuse_nothing(input, chosen, record);
    int side;
    if (take_side(chosen->of[ROLE_SIDE], in_bits, &side, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_SYNTAX;

    /* A field that may be meant as the side keeps --side from standing in. */
    int usual_side = text_of(chosen, ROLE_SIDE) ? side : input->side;
    outflank_status status = has_board ? take_board(input, board, usual_side, record)
                             : in_bits ? take_bitboards(input, chosen, usual_side, record)
                                       : play_field(input, moves, input->start, record);
    if (text_of(chosen, ROLE_SIDE) && after_prefix(record->error, "the side to move is missing"))
        return refuse_field(chosen->of[ROLE_SIDE], "X or O", record);
    bool is_drawn = in_bits || (has_board && recognise_line(board->text) != OUTFLANK_FORMAT_MOVES);
    if (status == OUTFLANK_OK && side != ANY_SIDE)
        status = check_side(chosen->of[ROLE_SIDE], side, is_drawn, record);
    if (status == OUTFLANK_OK && (has_board || in_bits) && text_of(chosen, ROLE_MOVES))
        status = take_moves_beside_board(input, moves, record);
    return status;
}
