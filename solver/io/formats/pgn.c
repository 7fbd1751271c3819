/* Othello PGN. Blank lines tell nothing: a game ends at its result, or where the next begins. */
#include "io/formats/parsers.h"

enum { EVENT, DATE, BLACK, WHITE, OPENING, RESULT, FEN, VARIANT, TAGS };

static const char *const tag_names[TAGS] = {"event",   "date",   "black", "white",
                                            "opening", "result", "fen",   "variant"};

typedef struct Game {
    Input *input;
    outflank_record *record;
    outflank_status status; /* after a fault, the game is only read to its end */
    const outflank_position *start;
    Replay replay;
    unsigned seen_tags;
    bool has_moves, has_result, in_comment, ended;
    bool after_bare_number; /* which could be what is left of a move, unless one follows */
    int64_t depth;          /* of variations */
} Game;

/* "21-43", in discs. "1-0" and "0-1" tell only the winner. */
static void take_result(outflank_record *record, const char *text) {
    int black;
    int white;
    const char *end = is_digit(*text) ? scan_whole(text, &black) : NULL;
    if (!end || *end != '-' || !is_digit(end[1]) || !scan_whole(end + 1, &white))
        return;
    if (black + white > 1 && black + white <= 64) {
        record->flags |= OUTFLANK_RECORD_RESULT;
        record->result = black - white;
    }
}

static outflank_status take_start(Game *game, const char *text) {
    outflank_record *record = game->record;
    game->start = &record->start;
    outflank_status status = find_board(text) && !find_fen(text)
                                 ? parse_position(&text, ANY_SIDE, record)
                                 : parse_fen(&text, ANY_SIDE, record);
    return status == OUTFLANK_OK ? take_rest(game->input, text, record) : status;
}

static outflank_status pass_over_tag(Game *game, Span name, const char *value) {
    if (find_board(value) || find_fen(value))
        return SYNTAX_ERROR(game->record, "the tag %s holds a board; a start goes in the tag FEN",
                            excerpt_of(name).text);
    if (!span_is_among(name, "site round time timecontrol blackelo whiteelo application "))
        note_unread(game->input, "tags", name);
    return OUTFLANK_OK;
}

static outflank_status use_tag(Game *game, int tag, const char *value) {
    outflank_record *record = game->record;
    char *const names[] = {[EVENT] = record->event,
                           [DATE] = record->date,
                           [BLACK] = record->black_name,
                           [WHITE] = record->white_name,
                           [OPENING] = record->name};
    if (tag <= OPENING && strcmp(value, "?") != 0 && strcmp(value, "????.??.??") != 0)
        copy_name(names[tag], OUTFLANK_NAME_SIZE, span_of(value));
    if (tag == RESULT)
        take_result(record, value);
    if (tag == VARIANT && after_prefix(value, "anti"))
        return UNSUPPORTED(record, "this is an anti game, where the fewest discs win");
    return tag == FEN ? take_start(game, value) : OUTFLANK_OK;
}

/* A value ends at the quote before a bracket, since many writers do not escape their quotes. */
static const char *scan_tag_value(const char *text, char *value, size_t size) {
    size_t length = 0;
    for (; *text; text++) {
        if (*text == '"' && *skip_blanks(text + 1) == ']') {
            value[length] = '\0';
            return skip_blanks(text + 1) + 1;
        }
        text += *text == '\\' && (text[1] == '"' || text[1] == '\\');
        if (length + 1 < size)
            value[length++] = *text;
    }
    return NULL;
}

/* Returns the end of the tag, or its start if it belongs to the next game. */
static const char *read_tag(Game *game, const char *text) {
    Span span = pgn_tag_name(text);
    int tag = 0;
    while (tag < TAGS && !span_is(span, tag_names[tag]))
        tag++;
    /* A tag comes again in the next game, but Edax gives every game two dates. */
    bool repeated = tag < TAGS && game->seen_tags >> tag & 1;
    game->ended = game->has_moves || (repeated && tag != DATE);
    if (game->ended)
        return text;
    game->seen_tags |= 1U << tag;

    char value[4 * OUTFLANK_NAME_SIZE];
    const char *end = scan_tag_value(skip_blanks(span.text + span.length) + 1, value, sizeof value);
    if (game->status == OUTFLANK_OK && !(repeated && end))
        game->status = !end         ? SYNTAX_ERROR(game->record, "the tag %s does not end with \"]",
                                                   excerpt_of(span).text)
                       : tag < TAGS ? use_tag(game, tag, value)
                                    : pass_over_tag(game, span, value);
    return end ? end : text + strlen(text);
}

static bool is_result(Span word) {
    const char *dash = skip_digits(word.text);
    bool in_numbers = dash > word.text && *dash == '-' && is_digit(dash[1]) &&
                      skip_digits(dash + 1) == word.text + word.length;
    return in_numbers || span_is(word, "*") || span_is(word, "1/2-1/2");
}

static void begin_moves(Game *game) {
    if (!game->has_moves)
        game->replay = replay_begin(game->record, game->start);
    game->has_moves = true;
}

static void read_word(Game *game, Span word) {
    if (game->depth > 0 ||
        (*word.text == '$' && skip_digits(word.text + 1) == word.text + word.length))
        return;
    if (skip_digits(word.text) == word.text + word.length) {
        game->after_bare_number = true;
    } else if (is_result(word)) {
        game->ended = game->has_result = true;
        if (!(game->record->flags & OUTFLANK_RECORD_RESULT))
            take_result(game->record, word.text);
    } else {
        int square;
        bool had_moves = game->has_moves;
        game->after_bare_number = false;
        if (game->status == OUTFLANK_OK) {
            begin_moves(game);
            game->status = play_word(&game->replay, word);
        }
        if (game->status != OUTFLANK_OK) /* a damaged tag does not start the moves */
            game->has_moves = had_moves || scan_square(word.text, &square);
    }
}

static void read_bracket(Game *game, char bracket) {
    game->in_comment = bracket == '{';
    game->depth += (bracket == '(') - (bracket == ')');
    if (game->status != OUTFLANK_OK)
        return;
    if (game->depth > OUTFLANK_MAX_NESTING)
        game->status = TOO_DEEP(game->record, "variations are");
    else if (game->depth < 0 || bracket == '}')
        game->status = SYNTAX_ERROR(game->record, "'%c' closes nothing", bracket);
}

/* Returns where it stopped. */
static const char *read_line(Game *game, const char *at) {
    if ((game->in_comment || game->depth > 0) && starts_pgn_tag(at)) {
        game->ended = true;
        return at;
    }
    while (!game->ended && *(at += strspn(at, " \t\f\v,"))) {
        if (game->in_comment) {
            at += strcspn(at, "}");
            game->in_comment = !*at;
            at += !game->in_comment;
        } else if (*at == ';' || (starts_comment(at) && !is_digit(at[1]))) {
            at += strlen(at);
        } else if (starts_pgn_tag(at)) {
            at = read_tag(game, at);
        } else if (strchr("{}()", *at)) {
            read_bracket(game, *at++);
        } else {
            Span word = {at, strcspn(at, " \t\f\v,;{}()")};
            read_word(game, word);
            at += word.length;
        }
    }
    return at;
}

outflank_status read_pgn(Input *input, const char **text, outflank_record *record) {
    Source *source = &input->source;
    Game game = {input, record, .start = input->start};
    size_t bytes = 0;
    for (const char *line = *text; line; line = game.ended ? NULL : source_line(source)) {
        bytes += source->line_length + 1;
        if (game.status == OUTFLANK_OK && (source->cut || bytes > OUTFLANK_MAX_RECORD_BYTES))
            game.status = source->cut ? TOO_LONG(record, "a line", OUTFLANK_MAX_LINE_BYTES)
                                      : TOO_LONG(record, "the game", OUTFLANK_MAX_RECORD_BYTES);
        *text = skip_blanks(read_line(&game, line));
    }
    if (game.ended && starts_pgn_tag(*text))
        source_unread(source, *text);
    if (!game.ended || source->held)
        *text = "";
    if (game.status != OUTFLANK_OK)
        return game.status;
    if (game.in_comment || game.depth > 0)
        return SYNTAX_ERROR(record, "a %s is never closed", game.in_comment ? "'{'" : "'('");
    if (game.after_bare_number)
        return SYNTAX_ERROR(record, "the last number has no move after it");
    if (!game.has_moves && !game.has_result && game.start != &record->start)
        return SYNTAX_ERROR(record, "the game has tags but no moves");
    if (**text != '{' && !starts_comment(*text) && squares_in(*text))
        return SYNTAX_ERROR(record, "'%s' comes after the result", EXCERPT(*text));
    begin_moves(&game);
    return OUTFLANK_OK;
}
