/* Othello PGN. Blank lines tell nothing: a game ends at its result, or where the next begins. */
#include <string.h>

#include "io/formats/notation.h"
#include "io/formats/parsers.h"

enum { EVENT, DATE, BLACK, WHITE, OPENING, RESULT, FEN, VARIANT, TAGS };

static const char *const tag_names[TAGS] = {"event",   "date",   "black", "white",
                                            "opening", "result", "fen",   "variant"};

typedef struct Game {
    outflank_record *record;
    outflank_status status; /* after a fault, the game is only read to its end */
    const outflank_position *start;
    Replay replay;
    unsigned seen_tags;
    bool has_moves, has_result, in_comment, ended;
    int64_t depth; /* of variations */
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
    return find_board(text) && !find_fen(text) ? parse_position(text, record)
                                               : parse_fen(text, ANY_SIDE, record);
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
        return record_refuse(record, OUTFLANK_ERROR_UNSUPPORTED,
                             "this is an anti game, where the fewest discs win");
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
    const char *name = skip_blanks(text + 1);
    Span span = span_between(name, pgn_tag_name_end(name));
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
    const char *end = scan_tag_value(skip_blanks(name + span.length) + 1, value, sizeof value);
    if (game->status == OUTFLANK_OK && !(repeated && end))
        game->status = end ? use_tag(game, tag, value)
                           : SYNTAX_ERROR(game->record, "the tag %s does not end with \"]",
                                          excerpt_of(span).text);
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
    bool is_number = skip_digits(word.text + (*word.text == '$')) == word.text + word.length;
    if (game->depth > 0 || is_number)
        return;
    game->ended = game->has_result = is_result(word);
    if (game->status != OUTFLANK_OK) { /* a damaged tag does not start the moves */
        int square;
        game->has_moves = game->has_moves || scan_square(word.text, &square);
    } else if (!game->ended) {
        bool had_moves = game->has_moves;
        begin_moves(game);
        if (play_word(&game->replay, word, &game->status))
            return;
        game->has_moves = had_moves;
        game->status =
            SYNTAX_ERROR(game->record, "move %d: '%s' is not a move or a [Tag \"value\"]",
                         game->replay.moves + 1, excerpt_of(word).text);
    } else if (!(game->record->flags & OUTFLANK_RECORD_RESULT)) {
        take_result(game->record, word.text);
    }
}

static void read_bracket(Game *game, char bracket) {
    game->in_comment = bracket == '{';
    game->depth += (bracket == '(') - (bracket == ')');
    if (game->status != OUTFLANK_OK)
        return;
    if (game->depth > OUTFLANK_MAX_NESTING)
        game->status =
            record_refuse(game->record, OUTFLANK_ERROR_LIMIT,
                          "variations are nested more than %d deep", OUTFLANK_MAX_NESTING);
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
        } else if (*at == ';' || starts_comment(at)) {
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

static void check_limits(Game *game, const Source *source, size_t bytes) {
    if (game->status == OUTFLANK_OK && (source->cut || bytes > OUTFLANK_MAX_RECORD_BYTES))
        game->status =
            record_refuse(game->record, OUTFLANK_ERROR_LIMIT, "%s is longer than %d bytes",
                          source->cut ? "a line" : "the game",
                          source->cut ? OUTFLANK_MAX_LINE_BYTES : OUTFLANK_MAX_RECORD_BYTES);
}

outflank_status read_pgn(Input *input, const char *line, outflank_record *record) {
    Source *source = &input->source;
    Game game = {.record = record, .start = input->start};
    for (size_t bytes = 0; line; line = source_line(source)) {
        bytes += source->line_length + 1;
        check_limits(&game, source, bytes);
        const char *rest = skip_blanks(read_line(&game, line));
        if (game.ended) {
            if (starts_pgn_tag(rest) || recognise_line(rest) != OUTFLANK_FORMAT_AUTO)
                source_unread(source, rest);
            break;
        }
    }
    if (game.status != OUTFLANK_OK)
        return game.status;
    if (game.in_comment || game.depth > 0)
        return SYNTAX_ERROR(record, "a %s is never closed", game.in_comment ? "'{'" : "'('");
    if (!game.has_moves && !game.has_result && game.start != &record->start)
        return SYNTAX_ERROR(record, "the game has tags but no moves");
    begin_moves(&game);
    return OUTFLANK_OK;
}
