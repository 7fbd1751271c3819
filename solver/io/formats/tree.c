/* A game in GGF or SGF, which share their syntax and most of their names. It may share a line with
 * another, or run over many. */
#include "io/formats/parsers.h"

typedef struct Game {
    Input *input;
    outflank_record *record;
    outflank_status status; /* after a fault, the game is only read to its end */
    outflank_position start;
    bool has_discs, has_side, has_moves, has_komi;
    Replay replay;

    int64_t depth;
    bool is_past_main_line;
    char name[32]; /* of the property */
    size_t name_length;
    bool has_value;     /* so that a further one has the same name */
    char *value, *kept; /* the second is null outside a value */
    bool escaped;
} Game;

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
            game->input->start ? *game->input->start : outflank_start_position();
        game->start.black = usual.black;
        game->start.white = usual.white;
        first_side = usual.side;
    }
    if (!game->has_side)
        game->start.side = first_side;
    bool is_given = game->has_discs || game->start.side != OUTFLANK_BLACK || game->input->start;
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
                            game->replay.moves + 1, EXCERPT_OF_WORD(value));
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
                            EXCERPT_OF_WORD(value));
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
        return SYNTAX_ERROR(record, "'%s' is not a board size", EXCERPT_OF_WORD(value));
    if (size != 8)
        return UNSUPPORTED(record, "this is a %dx%d game; only 8x8 is supported", size, size);
    return OUTFLANK_OK;
}

/* GGF's TY: the size among letters, of which "a" makes the fewest discs win. */
static outflank_status check_type(Game *game, const char *value) {
    if (strpbrk(value, "aA"))
        return UNSUPPORTED(game->record, "this is an anti game, where the fewest discs win");
    game->has_komi = game->has_komi || strpbrk(value, "kK");
    return check_size(game->record, value + strcspn(value, "0123456789"));
}

static outflank_status take_board(Game *game, const char *value) {
    outflank_record *record = game->record;
    record->format = OUTFLANK_FORMAT_GGF;
    game->has_side = true;
    outflank_status status = check_size(record, value);
    value = skip_separators(skip_digits(value));
    if (status == OUTFLANK_OK)
        status = parse_position(&value, ANY_SIDE, record);
    game->start = record->start;
    return status == OUTFLANK_OK ? take_rest(game->input, value, record) : status;
}

static outflank_status take_side(Game *game, const char *value) {
    int side;
    if (!scan_side(value, &side))
        return SYNTAX_ERROR(game->record, "PL[%s] names neither B nor W", EXCERPT_OF_WORD(value));
    game->has_side = true;
    if (!game->has_moves)
        game->start.side = side;
    else if (side != game->record->position.side)
        return replay_move(&game->replay, OUTFLANK_PASS, ANY_SIDE);
    return OUTFLANK_OK;
}

static outflank_status check_game_name(outflank_record *record, const char *value) {
    Span name = span_between(value, word_end(value));
    if (span_is_among(name, "othello reversi "))
        record->format = OUTFLANK_FORMAT_GGF;
    else if (!span_is(name, "2"))
        return UNSUPPORTED(record, "GM[%s] is not Othello, which is GM[2]", excerpt_of(name).text);
    return OUTFLANK_OK;
}

/* GGF's "+2.000" or SGF's "W+2". A resignation or a time-out gives no margin in discs. */
static void take_result(outflank_record *record, const char *value) {
    int margin = 0;
    bool is_number =
        is_round_number(span_of(value + (is_letter(*value) && value[1] == '+')), &margin);
    if ((is_number || after_prefix(value, "draw")) && margin >= -64 && margin <= 64) {
        record->flags |= OUTFLANK_RECORD_RESULT;
        record->result = after_prefix(value, "w+") ? -margin : margin;
    }
}

/* A property that does not shape the game. One of an unknown name must not hold a part of it. */
static outflank_status take_remark(Game *game, Span name, const char *value) {
    outflank_record *record = game->record;
    char *target = span_is(name, "pb")   ? record->black_name
                   : span_is(name, "pw") ? record->white_name
                   : span_is(name, "dt") ? record->date
                   : span_is(name, "gn") ? record->name
                   : span_is(name, "ev") || (span_is(name, "pc") && !record->event[0])
                       ? record->event
                       : NULL;
    int move;
    const char *end = scan_point(value, &move);
    if (target)
        copy_name(target, OUTFLANK_NAME_SIZE, span_of(value));
    else if (span_is(name, "re"))
        take_result(record, value);
    else if (span_is(name, "km"))
        game->has_komi |= strpbrk(value, "123456789") != NULL;
    else if (span_is_among(name, "ff ca ap pc rb rw br wr ti tb tw tm bl wl kb kw c co gc n "
                                 "tr sq cr ma lb sl "))
        return OUTFLANK_OK;
    else if ((end && (!*end || *end == '/')) || find_board(value))
        return SYNTAX_ERROR(record, "the unknown property %s holds '%s'", excerpt_of(name).text,
                            EXCERPT(value));
    else
        note_unread(game->input, "properties", name);
    return OUTFLANK_OK;
}

/* Old SGF spells names out, as in "AddBlack", where only the capitals count. */
static Span short_name(Game *game) {
    size_t capitals = 0;
    for (size_t i = 0; i < game->name_length && game->name_length > 2; i++)
        if (game->name[i] != to_lower(game->name[i]))
            game->name[capitals++] = game->name[i];
    game->name_length = capitals ? capitals : game->name_length;
    return (Span){game->name, game->name_length};
}

static outflank_status take_property(Game *game, const char *value) {
    Span name = short_name(game);
    if (name.length == 0 || (game->has_value && span_is_among(name, "b w bo ")))
        return SYNTAX_ERROR(game->record, "'[%s]' is not a property such as B[f5]", EXCERPT(value));
    if (span_is_among(name, "b w "))
        return take_move(game, span_is(name, "b") ? OUTFLANK_BLACK : OUTFLANK_WHITE, value);
    if (span_is_among(name, "bo ab aw ae ")) {
        if (game->has_moves)
            return UNSUPPORTED(game->record, "the position is set up again after move %d",
                               game->replay.moves);
        game->has_discs = true;
        return span_is(name, "bo") ? take_board(game, value)
                                   : take_discs(game, to_lower(name.text[1]), value);
    }
    return span_is(name, "pl")   ? take_side(game, value)
           : span_is(name, "gm") ? check_game_name(game->record, value)
           : span_is(name, "sz") ? check_size(game->record, value)
           : span_is(name, "ty") ? check_type(game, value)
                                 : take_remark(game, name, value);
}

/* GGF has no escapes. */
static void read_in_value(Game *game, char c) {
    bool is_wanted = game->status == OUTFLANK_OK && !game->is_past_main_line;
    bool was_escaped = game->escaped;
    game->escaped = !was_escaped && c == '\\' && game->record->format != OUTFLANK_FORMAT_GGF;
    if (c == ']' && !was_escaped) {
        *game->kept = '\0';
        game->kept = NULL;
        if (is_wanted)
            game->status = take_property(game, skip_blanks(game->value));
        game->has_value = true;
    } else if (is_wanted && !game->escaped && !(was_escaped && c == '\n')) {
        *game->kept++ = c;
    }
}

/* The main line is the first variation at every branch, so it ends at the first ')'. */
static void read_between_values(Game *game, const char *at) {
    bool is_wanted = game->status == OUTFLANK_OK && !game->is_past_main_line;
    bool in_name = game->name_length > 0 && !game->has_value;
    if (*at == '[') {
        game->kept = game->value;
    } else if (is_letter(*at) || (in_name && is_digit(*at))) {
        game->name_length = in_name ? game->name_length : 0;
        game->has_value = false;
        if (game->name_length < sizeof game->name)
            game->name[game->name_length++] = *at;
    } else if (!is_blank(*at)) {
        if (is_wanted && (in_name || !(is_separator(*at) || *at == '(' || *at == ')')))
            game->status = SYNTAX_ERROR(
                game->record, "'%s' is not a property such as B[f5]",
                excerpt_of(in_name ? (Span){game->name, game->name_length} : span_of(at)).text);
        game->depth += (*at == '(') - (*at == ')');
        game->is_past_main_line |= *at == ')';
        if (game->depth > OUTFLANK_MAX_NESTING && game->status == OUTFLANK_OK)
            game->status = TOO_DEEP(game->record, "variations are");
    }
}

/* Reads up to the closing bracket. A root node at the start of a line shows that there is none. */
static bool read_characters(Game *game, const char *at) {
    Source *source = &game->input->source;
    for (size_t bytes = 1;; bytes++) {
        if (bytes > OUTFLANK_MAX_RECORD_BYTES && game->status == OUTFLANK_OK)
            game->status = TOO_LONG(game->record, "the game", OUTFLANK_MAX_RECORD_BYTES);
        if (!*at && source->cut) {
            source_unread(source, at);
            at = source_line(source);
        }
        const char *character = *at ? at : "\n";
        if (game->kept)
            read_in_value(game, *character);
        else
            read_between_values(game, character);
        if (game->depth == 0) {
            source_unread(source, at + 1);
            return true;
        }
        if (*at++)
            continue;
        if (!(at = source_line(source)))
            return false;
        if (find_tree(at) && AFTER_ANY(find_tree(at), "(;gm[", "(;ff[")) {
            source_unread(source, at);
            return false;
        }
        if (!game->kept && starts_comment(skip_blanks(at)))
            at += strlen(at);
    }
}

outflank_status read_tree(Input *input, const char **text, outflank_record *record) {
    const char *tree = find_tree(*text);
    if (!tree)
        return SYNTAX_ERROR(record, "a GGF or SGF game starts with '(;', not '%s'", EXCERPT(*text));
    *text = ""; /* what follows the game is read as a line of its own */
    Game game = {input, record, .value = input_room(input)};
    if (!game.value)
        return OUT_OF_MEMORY(record);
    record->format = OUTFLANK_FORMAT_SGF;
    if (!read_characters(&game, tree) && game.status == OUTFLANK_OK)
        return SYNTAX_ERROR(record, "the game is cut short: a '%c' is never closed",
                            game.kept ? '[' : '(');
    if (game.status != OUTFLANK_OK)
        return game.status;
    if (record->format == OUTFLANK_FORMAT_GGF && !game.has_discs && !game.has_moves)
        return SYNTAX_ERROR(record, "the game has neither a board (BO) nor moves");
    if (game.has_discs && !game.has_side && !game.has_moves)
        return SYNTAX_ERROR(record, "the side to move is missing; add PL[B] or PL[W]");
    begin_moves(&game, OUTFLANK_BLACK);

    /* Komi is not part of the discs, and Cassio writes B+n for either winner. */
    int lead = count_bits(record->position.black) - count_bits(record->position.white);
    if (game.has_komi || (record->format == OUTFLANK_FORMAT_SGF && lead * record->result < 0 &&
                          outflank_game_over(&record->position))) {
        record->flags &= ~(uint32_t)OUTFLANK_RECORD_RESULT;
        record->result = 0;
    }
    return OUTFLANK_OK;
}
