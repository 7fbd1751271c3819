/* The properties of a GGF or SGF game. The two share their syntax and most of their names. */
#include <string.h>

#include "base/bits.h"
#include "io/formats/notation.h"
#include "io/formats/parsers.h"

typedef struct Game {
    outflank_record *record;
    const outflank_position *default_start;
    outflank_position start;
    bool has_discs, has_side, has_moves, has_komi;
    Replay replay;
} Game;

typedef struct Property {
    char name[4]; /* in lower case */
    const char *value;
} Property;

static bool is(const Property *property, const char *name) {
    return strcmp(property->name, name) == 0;
}

/* "f5", or standard SGF's "fe". */
static const char *scan_point(const char *text, int *square) {
    const char *end = scan_square(text, square);
    if (end || !is_letter(text[0]) || !is_letter(text[1]))
        return end;
    char with_digit[] = {text[0], (char)(to_lower(text[1]) - 'a' + '1'), '\0'};
    return scan_square(with_digit, square) ? text + 2 : NULL;
}

static void begin_moves(Game *game, int first_side) {
    if (game->has_moves)
        return;
    game->has_moves = true;
    if (!game->has_discs) {
        outflank_position usual =
            game->default_start ? *game->default_start : outflank_start_position();
        game->start.black = usual.black;
        game->start.white = usual.white;
        first_side = usual.side;
    }
    if (!game->has_side)
        game->start.side = first_side;
    bool is_given = game->has_discs || game->start.side != OUTFLANK_BLACK || game->default_start;
    game->replay = replay_begin(game->record, is_given ? &game->start : NULL);
}

static outflank_status take_move(Game *game, int side, const char *value) {
    begin_moves(game, side);
    int move = OUTFLANK_PASS;
    const char *end = after_prefix(value, "tt");
    if (*value && !end && !(end = scan_move(value, &move)) &&
        game->record->format == OUTFLANK_FORMAT_SGF)
        end = scan_point(value, &move);
    if (*value && (!end || (*skip_blanks(end) && *end != '/')))
        return SYNTAX_ERROR(game->record, "move %d: '%s' is not a square or a pass",
                            game->replay.moves + 1, excerpt_of_word(value).text);
    return replay_move(&game->replay, move, side);
}

/* AB, AW or AE, with a point or a rectangle. */
static outflank_status take_discs(Game *game, char kind, const char *value) {
    int first = 0;
    const char *end = scan_point(value, &first);
    int last = first;
    if (end && *end == ':')
        end = scan_point(end + 1, &last);
    if (!*value)
        return OUTFLANK_OK;
    if (!end || *skip_blanks(end) || last % 8 < first % 8 || last < first)
        return SYNTAX_ERROR(game->record, "'%s' is not a square of the starting position",
                            excerpt_of_word(value).text);
    Bits squares = 0;
    for (int square = first; square <= last; square++)
        if (square % 8 >= first % 8 && square % 8 <= last % 8)
            squares |= bit(square);
    outflank_position *start = &game->start;
    start->black = kind == 'b' ? start->black | squares : start->black & ~squares;
    start->white = kind == 'w' ? start->white | squares : start->white & ~squares;
    return OUTFLANK_OK;
}

static outflank_status check_size(outflank_record *record, const char *value) {
    int size = 8;
    if (*value && !scan_whole(value, &size))
        return SYNTAX_ERROR(record, "'%s' is not a board size", excerpt_of_word(value).text);
    if (size != 8)
        return record_refuse(record, OUTFLANK_ERROR_UNSUPPORTED,
                             "this is a %dx%d game; only 8x8 is supported", size, size);
    return OUTFLANK_OK;
}

/* GGF's TY: the size among letters, of which "a" makes the fewest discs win. */
static outflank_status check_type(Game *game, const char *value) {
    if (strpbrk(value, "aA"))
        return record_refuse(game->record, OUTFLANK_ERROR_UNSUPPORTED,
                             "this is an anti game, where the fewest discs win");
    game->has_komi = game->has_komi || strpbrk(value, "kK");
    return check_size(game->record, value + strcspn(value, "0123456789"));
}

static outflank_status take_board(Game *game, const char *value) {
    game->record->format = OUTFLANK_FORMAT_GGF;
    game->has_side = true;
    outflank_status status = check_size(game->record, value);
    if (status != OUTFLANK_OK)
        return status;
    const char *squares = skip_separators(skip_digits(value));
    status = parse_position(squares, game->record);
    game->start = game->record->start;
    return status;
}

static outflank_status take_setup(Game *game, const Property *property) {
    if (game->has_moves)
        return record_refuse(game->record, OUTFLANK_ERROR_UNSUPPORTED,
                             "the position is set up again after move %d", game->replay.moves);
    game->has_discs = true;
    return is(property, "bo") ? take_board(game, property->value)
                              : take_discs(game, property->name[1], property->value);
}

static outflank_status take_side(Game *game, const char *value) {
    int side;
    if (!scan_side(value, &side))
        return SYNTAX_ERROR(game->record, "PL[%s] names neither B nor W",
                            excerpt_of_word(value).text);
    if (!game->has_moves)
        game->start.side = side;
    game->has_side = true;
    return OUTFLANK_OK;
}

static outflank_status check_game_name(outflank_record *record, const char *value) {
    Span name = span_between(value, word_end(value));
    if (span_is(name, "othello") || span_is(name, "reversi"))
        record->format = OUTFLANK_FORMAT_GGF;
    else if (!span_is(name, "2"))
        return record_refuse(record, OUTFLANK_ERROR_UNSUPPORTED,
                             "GM[%s] is not Othello, which is GM[2]", excerpt_of(name).text);
    return OUTFLANK_OK;
}

/* GGF's "+2.000" or SGF's "W+2". A resignation or a time-out gives no margin in discs. */
static void take_result(outflank_record *record, const char *value) {
    int sign = after_prefix(value, "w+") ? -1 : 1;
    int margin = 0;
    const char *end = scan_round_number(value + (is_letter(value[0]) && value[1] == '+'), &margin);
    if (((end && !*end) || after_prefix(value, "draw")) && margin >= -64 && margin <= 64) {
        record->flags |= OUTFLANK_RECORD_RESULT;
        record->result = sign * margin;
    }
}

static char *name_for(outflank_record *record, const Property *property) {
    const struct {
        const char *property;
        char *name;
    } names[] = {{"pb", record->black_name}, {"pw", record->white_name}, {"ev", record->event},
                 {"dt", record->date},       {"gn", record->name},       {"pc", record->event}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (is(property, names[i].property)) /* a place stands in for a missing event */
            return is(property, "pc") && record->event[0] ? NULL : names[i].name;
    return NULL;
}

static outflank_status take_property(Game *game, const Property *property) {
    outflank_record *record = game->record;
    const char *value = property->value;
    if (is(property, "b") || is(property, "w"))
        return take_move(game, is(property, "b") ? OUTFLANK_BLACK : OUTFLANK_WHITE, value);
    if (is(property, "bo") || is(property, "ab") || is(property, "aw") || is(property, "ae"))
        return take_setup(game, property);
    if (is(property, "pl"))
        return take_side(game, value);
    if (is(property, "gm"))
        return check_game_name(record, value);
    if (is(property, "sz"))
        return check_size(record, value);
    if (is(property, "ty"))
        return check_type(game, value);
    if (is(property, "re"))
        take_result(record, value);
    game->has_komi = game->has_komi || (is(property, "km") && strpbrk(value, "123456789"));
    char *name = name_for(record, property);
    if (name)
        copy_name(name, OUTFLANK_NAME_SIZE, span_of(value));
    return OUTFLANK_OK;
}

/* Old SGF spells names out, as in "AddBlack", where only the capitals count. */
static char *scan_name(char *text, Property *property) {
    size_t length = 0;
    size_t capitals = 0;
    for (; is_alphanumeric(text[length]); length++)
        capitals += is_upper(text[length]);
    size_t kept = 0;
    for (size_t i = 0; i < length && kept + 1 < sizeof property->name; i++)
        if (length <= 2 || !capitals || is_upper(text[i]))
            property->name[kept++] = to_lower(text[i]);
    property->name[kept] = '\0';
    return text + length;
}

/* Takes the escapes out in place. The gatherer has seen that the value is closed. */
static char *scan_value(char *text, Property *property) {
    char *value = text;
    char *kept = text;
    for (; *text != ']'; text++) {
        bool escaped = *text == '\\';
        text += escaped;
        if (!escaped || *text != '\n')
            *kept++ = *text;
    }
    *kept = '\0';
    property->value = skip_blanks(value);
    return text + 1;
}

static bool takes_one_value(const Property *property) {
    return is(property, "b") || is(property, "w") || is(property, "bo") || !property->name[0];
}

/* The main line is the first variation at every branch, so it ends at the first ')'. */
static outflank_status take_main_line(Game *game, char *text) {
    Property property = {"", NULL};
    outflank_status status = OUTFLANK_OK;
    while (status == OUTFLANK_OK && *text != ')') {
        if (is_separator(*text) || *text == '(') {
            text++;
            continue;
        }
        char *value = text;
        if (is_letter(*text)) {
            value = scan_name(text, &property);
            value += skip_blanks(value) - value;
        }
        if (*value != '[' || (value == text && takes_one_value(&property)))
            return SYNTAX_ERROR(game->record, "'%s' is not a property such as B[f5]",
                                excerpt_of_word(text).text);
        text = scan_value(value + 1, &property);
        status = take_property(game, &property);
    }
    return status;
}

/* Komi is not part of the discs, and Cassio writes B+n for either winner. */
static bool result_is_in_discs(const Game *game) {
    const outflank_record *record = game->record;
    int lead = count_bits(record->position.black) - count_bits(record->position.white);
    bool contradicted = record->format == OUTFLANK_FORMAT_SGF && lead * record->result < 0 &&
                        outflank_game_over(&record->position);
    return !game->has_komi && !contradicted;
}

outflank_status parse_tree(char *text, const outflank_position *start, outflank_record *record) {
    Game game = {.record = record, .default_start = start};
    record->format = OUTFLANK_FORMAT_SGF;
    outflank_status status = take_main_line(&game, text);
    if (status != OUTFLANK_OK)
        return status;
    if (record->format == OUTFLANK_FORMAT_GGF && !game.has_discs && !game.has_moves)
        return SYNTAX_ERROR(record, "the game has neither a board (BO) nor moves");
    if (game.has_discs && !game.has_side && !game.has_moves)
        return SYNTAX_ERROR(record, "the side to move is missing; add PL[B] or PL[W]");
    begin_moves(&game, OUTFLANK_BLACK);
    if (!result_is_in_discs(&game)) {
        record->flags &= ~(uint32_t)OUTFLANK_RECORD_RESULT;
        record->result = 0;
    }
    return OUTFLANK_OK;
}
