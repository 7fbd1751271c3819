/* The Go Text Protocol, version 2, as Quarry uses it for Othello. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "protocols/game_clock.h"
#include "protocols/session.h"

static Text reply;
static GameClock clocks[2];

static const char bad_colour[] = "syntax error: a colour is black or white";

static bool word_is_colour(const char *word, int *side) {
    bool white = strcasecmp(word, "white") == 0 || strcasecmp(word, "w") == 0;
    *side = white ? OUTFLANK_WHITE : OUTFLANK_BLACK;
    return white || strcasecmp(word, "black") == 0 || strcasecmp(word, "b") == 0;
}

static void reply_move(int move) {
    text_add(&reply, move < OUTFLANK_PASS ? spell_move(move).text : "pass");
}

static Refusal set_game(Session *session, const Words *arguments) {
    (void)session;
    return strcasecmp(arguments->at[0], "Othello") == 0 ? NULL : "unsupported game";
}

static Refusal clear_board(Session *session, const Words *arguments) {
    (void)arguments;
    history_begin(&session->history, outflank_start_position());
    session->keeps_table = false;
    game_clock_reset(&clocks[OUTFLANK_BLACK]);
    game_clock_reset(&clocks[OUTFLANK_WHITE]);
    return NULL;
}

static Refusal boardsize(Session *session, const Words *arguments) {
    int size;
    if (!word_is_integer(arguments->at[0], 0, INT_MAX, &size))
        return "syntax error: a size is a whole number";
    return size == 8 ? clear_board(session, arguments) : "unacceptable size";
}

static Refusal set_up(Session *session, const Words *arguments) {
    return session_set_game(session, arguments->text, OUTFLANK_FORMAT_AUTO);
}

/* Cuts the game back to before a move, counted from 1 and without passes. */
static void keep_moves_before(outflank_record *record, int number) {
    for (int ply = 0; ply < record->ply_count; ply++)
        if (record->plies[ply] != OUTFLANK_PASS && --number == 0)
            record->ply_count = ply;
}

static Refusal loadsgf(Session *session, const Words *arguments) {
    int number = INT_MAX;
    if (arguments->count > 1 && !word_is_integer(arguments->at[1], 1, INT_MAX, &number))
        return "syntax error: moves count from 1";
    outflank_reader *reader;
    outflank_record record = {.size = sizeof record};
    struct stat file;
    if (stat(arguments->at[0], &file) == 0 && !S_ISREG(file.st_mode))
        return "cannot load file"; /* a pipe or a device could keep the engine waiting for ever */
    outflank_status status = outflank_reader_open_path(arguments->at[0], NULL, &reader);
    if (status == OUTFLANK_OK)
        status = outflank_reader_next(reader, &record);
    outflank_reader_close(reader);
    if (record.error[0])
        note("%s: %s", arguments->at[0], record.error);
    if (status == OUTFLANK_ERROR_MEMORY)
        succeeded(status, "load a game");
    if (status != OUTFLANK_OK)
        return "cannot load file";
    keep_moves_before(&record, number);
    history_load(&session->history, &record);
    return NULL;
}

static Refusal play(Session *session, const Words *arguments) {
    int side;
    int move;
    if (!word_is_colour(arguments->at[0], &side))
        return bad_colour;
    if (!word_is_move(arguments->at[1], &move))
        return "syntax error: a move is a square or pass";
    return history_play(&session->history, side, move) ? NULL : "illegal move";
}

static Refusal undo(Session *session, const Words *arguments) {
    (void)arguments;
    return history_undo(&session->history) ? NULL : "cannot undo";
}

static Refusal search(Session *session, const outflank_position *position,
                      outflank_move_estimate *best) {
    const GameClock *clock = &clocks[position->side];
    double seconds = session_time_limit(session, clock->running ? INFINITY : DEFAULT_MOVE_SECONDS);
    if (clock->running)
        seconds = fmin(seconds, game_clock_allowance(clock, outflank_empties(position)));
    outflank_estimation found = {0};
    Refusal refusal = session_estimate(session, position,
                                       (outflank_estimate_request){.time_limit = seconds}, &found);
    *best = found.best;
    return refusal;
}

static Refusal turn_of(const Session *session, const char *colour, outflank_position *position) {
    int side;
    if (!word_is_colour(colour, &side))
        return bad_colour;
    return history_turn(&session->history, side, position) ? NULL : "it is the other side's turn";
}

static Refusal choose_move(Session *session, const Words *arguments, bool plays) {
    outflank_position position;
    Refusal refusal = turn_of(session, arguments->at[0], &position);
    if (refusal)
        return refusal;
    uint64_t legal = outflank_legal_moves(&position);
    outflank_move_estimate result = {.move = legal ? __builtin_ctzll(legal) : OUTFLANK_PASS};
    bool has_choice = legal & (legal - 1);
    if (has_choice && (refusal = search(session, &position, &result)))
        return refusal;
    if (plays) {
        history_play(&session->history, position.side, result.move);
        game_clock_charge(&clocks[position.side], session_seconds(session));
    }
    reply_move(result.move);
    return NULL;
}

static Refusal genmove(Session *session, const Words *arguments) {
    return choose_move(session, arguments, true);
}

static Refusal reg_genmove(Session *session, const Words *arguments) {
    return choose_move(session, arguments, false);
}

static Refusal advise(Session *session, const Words *arguments, bool in_full) {
    outflank_position position = *history_now(&session->history);
    outflank_move_estimate best;
    Refusal refusal = arguments->count ? turn_of(session, arguments->at[0], &position) : NULL;
    if (refusal || (refusal = search(session, &position, &best)))
        return refusal;
    reply_move(best.move);
    if (in_full)
        text_printf(&reply, " %+.2f %+.2f %+.2f %s %d", best.value, best.lower, best.upper,
                    best.confidence ? "confidence" : "depth",
                    best.confidence ? best.confidence : best.depth);
    else
        text_printf(&reply, " %+ld %s", 2 * lround(best.value / 2),
                    is_proven(best) ? "exact" : "estimate");
    return NULL;
}

static Refusal hint(Session *session, const Words *arguments) {
    return advise(session, arguments, false);
}

static Refusal estimate(Session *session, const Words *arguments) {
    return advise(session, arguments, true);
}

static Refusal final_score(Session *session, const Words *arguments) {
    (void)arguments;
    const outflank_position *position = history_now(&session->history);
    outflank_move_estimate result;
    Refusal refusal = search(session, position, &result);
    if (refusal || !is_proven(result))
        return "cannot score";
    int lead = black_lead(position, (int)result.value);
    if (lead != 0)
        text_add(&reply, lead > 0 ? "B+" : "W+");
    text_printf(&reply, "%d", abs(lead));
    return NULL;
}

static Refusal showboard(Session *session, const Words *arguments) {
    (void)arguments;
    const outflank_position *position = history_now(&session->history);
    char squares[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, squares);
    text_add(&reply, "\n  A B C D E F G H");
    for (int square = 0; square < 64; square++) {
        if (square % 8 == 0)
            text_printf(&reply, "\n%d", square / 8 + 1);
        text_printf(&reply, " %c", squares[square]);
    }
    text_printf(&reply, "\n%s to move", colour_name(position->side));
    return NULL;
}

static bool word_is_seconds(const char *word, double *seconds) {
    return word_is_decimal(word, seconds) && *seconds >= 0;
}

static Refusal time_settings(Session *session, const Words *arguments) {
    (void)session;
    GameClock clock = {0};
    if (!word_is_seconds(arguments->at[0], &clock.main_seconds) ||
        !word_is_seconds(arguments->at[1], &clock.period_seconds) ||
        !word_is_integer(arguments->at[2], 0, INT_MAX, &clock.period_moves))
        return "syntax error: expected seconds, seconds and stones";
    /* A period with no stones is GTP's way to say that there is no clock. */
    clock.running = clock.period_seconds == 0 || clock.period_moves > 0;
    game_clock_reset(&clock);
    clocks[OUTFLANK_BLACK] = clocks[OUTFLANK_WHITE] = clock;
    return NULL;
}

static Refusal time_left(Session *session, const Words *arguments) {
    (void)session;
    int side;
    int moves;
    double seconds;
    if (!word_is_colour(arguments->at[0], &side) || !word_is_seconds(arguments->at[1], &seconds) ||
        !word_is_integer(arguments->at[2], 0, INT_MAX, &moves))
        return "syntax error: expected a colour, seconds and stones";
    GameClock *clock = &clocks[side];
    clock->running |= clock->period_seconds == 0; /* unless the settings said there is none */
    clock->seconds_left = seconds;
    clock->moves_left = moves;
    return NULL;
}

static Refusal known_command(Session *session, const Words *arguments);
static Refusal list_commands(Session *session, const Words *arguments);

/* The first four only have a fixed reply, which fixed_reply gives. */
static const Verb verbs[] = {{"protocol_version", verb_ignore, 0, 0, WAITS},
                             {"name", verb_ignore, 0, 0, WAITS},
                             {"version", verb_ignore, 0, 0, WAITS},
                             {"list_games", verb_ignore, 0, 0, WAITS},
                             {"known_command", known_command, 1, 1, WAITS},
                             {"list_commands", list_commands, 0, 0, WAITS},
                             {"set_game", set_game, 1, 1, WAITS},
                             {"boardsize", boardsize, 1, 1, WAITS},
                             {"clear_board", clear_board, 0, 0, WAITS},
                             {"komi", verb_ignore, 1, 1, WAITS},
                             {"loadsgf", loadsgf, 1, 2, WAITS},
                             {"play", play, 2, 2, WAITS},
                             {"undo", undo, 0, 0, WAITS},
                             {"genmove", genmove, 1, 1, WAITS},
                             {"reg_genmove", reg_genmove, 1, 1, WAITS},
                             {"final_score", final_score, 0, 0, WAITS},
                             {"showboard", showboard, 0, 0, WAITS},
                             {"time_settings", time_settings, 3, 3, WAITS},
                             {"time_left", time_left, 3, 3, WAITS},
                             {"gogui-interrupt", verb_ignore, 0, 0, WAITS},
                             {"outflank-setup", set_up, 1, ANY_NUMBER, WAITS},
                             {"outflank-hint", hint, 0, 1, WAITS},
                             {"outflank-estimate", estimate, 0, 1, WAITS},
                             {"quit", verb_quit, 0, 0, WAITS},
                             {0}};

static Refusal known_command(Session *session, const Words *arguments) {
    (void)session;
    text_add(&reply, find_verb(verbs, arguments->at[0]) ? "true" : "false");
    return NULL;
}

static Refusal list_commands(Session *session, const Words *arguments) {
    (void)session;
    (void)arguments;
    for (const Verb *verb = verbs; verb->name; verb++)
        text_printf(&reply, "%s%s", verb == verbs ? "" : "\n", verb->name);
    return NULL;
}

static const char *fixed_reply(const char *command) {
    const char *replies[][2] = {{"protocol_version", "2"},
                                {"name", "Outflank"},
                                {"version", outflank_version()},
                                {"list_games", "Othello"}};
    for (size_t i = 0; i < sizeof replies / sizeof *replies; i++)
        if (after_phrase(command, replies[i][0]))
            return replies[i][1];
    return "";
}

static void remove_comment_and_controls(char *line) {
    char *kept = line;
    for (; *line && *line != '#'; line++)
        if (*line == '\t' || ((unsigned char)*line >= ' ' && *line != '\x7F'))
            *kept++ = *line;
    *kept = '\0';
}

static void answer(Session *session, Message *message) {
    remove_comment_and_controls(message->text);
    const char *id = message->text + strspn(message->text, BLANKS);
    if (!*id && !message->fault)
        return;
    int id_length = (int)strspn(id, "0123456789");
    const char *command = id + id_length;
    text_add(&reply, fixed_reply(command));
    Refusal refusal = session_obey(session, verbs, command, message->fault);
    send_line("%c%.*s %s\n", refusal ? '?' : '=', id_length, id, refusal ? refusal : reply.bytes);
    text_free(&reply);
}

/* GTP itself answers strictly in turn. This comment is the extension called gogui-interrupt. */
static Urgency urgency(const char *line) {
    return after_phrase(line, "# interrupt") ? STOPS_SEARCH : WAITS;
}

const Protocol gtp_protocol = {"gtp", answer, urgency};
