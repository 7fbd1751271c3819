/* The NBoard protocol, version 2. */
#include <inttypes.h>
#include <limits.h>
#include <math.h>

#include "protocols/hints.h"

#define SECONDS_PER_DEPTH 0.25
enum { MOST_EMPTIES_UNTIMED = 26 };

static int depth;         /* 0 until the GUI sets it */
static bool game_refused; /* if so, our position is not the one on the GUI's board */

static const char no_game[] = "there is no position, since the last game was refused";

/* NBoard sets a depth, not a time. If the depth reaches the end of a small ending, the search runs
 * until it has a proof. Otherwise each ply of depth buys SECONDS_PER_DEPTH. */
static double seconds_for(const Session *session, const outflank_position *position) {
    int empties = outflank_empties(position);
    if (empties <= depth && empties <= MOST_EMPTIES_UNTIMED)
        return session_time_limit(session, INFINITY);
    return session_time_limit(session, depth ? depth * SECONDS_PER_DEPTH : DEFAULT_MOVE_SECONDS);
}

static void show_effort(const Session *session) {
    send_line("nodestats %" PRIu64 " %.3f", session->nodes, session_seconds(session));
}

static Refusal greet(Session *session, const Words *arguments) {
    (void)session;
    (void)arguments;
    send_line("set myname Outflank");
    return NULL;
}

static Refusal set_depth(Session *session, const Words *arguments) {
    (void)session;
    return word_is_integer(arguments->at[0], 1, INT_MAX, &depth) ? NULL : "the depth is 1 or more";
}

static Refusal set_game(Session *session, const Words *arguments) {
    Refusal refusal = session_set_game(session, arguments->text, OUTFLANK_FORMAT_GGF);
    game_refused = refusal != NULL;
    return refusal;
}

static Refusal make_move(Session *session, const Words *arguments) {
    int move;
    if (game_refused)
        return no_game;
    if (!word_is_move(arguments->at[0], &move))
        return "syntax error: a move is a square or PA";
    int side = history_now(&session->history)->side;
    bool played =
        history_play(&session->history, side, move) || history_play(&session->history, !side, move);
    return played ? NULL : "illegal move";
}

static Refusal hint(Session *session, const Words *arguments) {
    const outflank_position *position = history_now(&session->history);
    int wanted;
    if (game_refused)
        return no_game;
    if (!word_is_integer(arguments->at[0], 0, INT_MAX, &wanted))
        return "syntax error: hint takes a number of moves";
    Refusal refusal = NULL;
    send_line("status Searching");
    if (!outflank_game_over(position))
        refusal = give_hints(session, wanted ? wanted : 1, seconds_for(session, position));
    show_effort(session);
    send_line("status");
    return refusal;
}

/* The reply has no way to label an estimate, so only a proven score goes into it. */
static Refusal go(Session *session, const Words *arguments) {
    (void)arguments;
    const outflank_position *position = history_now(&session->history);
    if (game_refused)
        return no_game;
    outflank_estimation found;
    outflank_estimate_request request = {.time_limit = seconds_for(session, position)};
    Refusal refusal = session_estimate(session, position, request, &found);
    if (refusal)
        return refusal;
    MoveText move = spell_move(outflank_game_over(position) ? OUTFLANK_PASS : found.best.move);
    if (!outflank_game_over(position))
        send_hint(session, found.best);
    show_effort(session);
    if (is_proven(found.best))
        send_line("=== %s/%.2f/%.3f", move.text, found.best.value, session_seconds(session));
    else
        send_line("=== %s", move.text);
    return NULL;
}

/* An `analysis` line cannot be labelled as an estimate either. So this goes back from the end of
 * the game, and stops at the first position that it cannot prove. */
static Refusal analyze_game(Session *session, const Words *arguments) {
    (void)arguments;
    if (game_refused)
        return no_game;
    send_line("status Analysing");
    int ply = session->history.plies;
    for (; ply >= 0; ply--) {
        const outflank_position *position = &session->history.after[ply];
        outflank_estimation found;
        outflank_estimate_request request = {.time_limit = seconds_for(session, position)};
        Refusal refusal = session_estimate(session, position, request, &found);
        if (refusal)
            return refusal;
        if (!is_proven(found.best))
            break;
        send_line("analysis %d %.2f", ply, found.best.value);
    }
    show_effort(session);
    if (ply >= 0 && !session->stopped)
        send_line("status Not solved in time: ply %d and before", ply);
    else
        send_line("status");
    return NULL;
}

static Refusal ping(Session *session, const Words *arguments) {
    (void)session;
    int number = 0;
    if (!word_is_integer(arguments->at[0], INT_MIN, INT_MAX, &number))
        return "syntax error: ping takes a number";
    send_line("pong %d", number);
    return NULL;
}

static Refusal learn(Session *session, const Words *arguments) {
    (void)session;
    (void)arguments;
    send_line("learned");
    return NULL;
}

static const Verb verbs[] = {{"nboard", greet, 0, 1, WAITS},
                             {"set depth", set_depth, 1, 1, WAITS},
                             {"set game", set_game, 1, ANY_NUMBER, WAITS},
                             {"move", make_move, 1, 3, WAITS},
                             {"hint", hint, 1, 1, WAITS},
                             {"go", go, 0, 0, WAITS},
                             {"analyze", analyze_game, 0, 0, WAITS},
                             {"learn", learn, 0, 0, WAITS},
                             {"ping", ping, 1, 1, STOPS_SEARCH},
                             {"quit", verb_quit, 0, ANY_NUMBER, STOPS_SEARCH},
                             {0}};

static void answer(Session *session, Message *message) {
    const Verb *verb = find_verb(verbs, message->text);
    if (!verb && !message->fault)
        return; /* the protocol says to ignore an unknown command */
    game_refused |= verb && verb->run == set_game; /* set_game clears this if it succeeds */
    Refusal refusal = session_obey(session, verbs, message->text, message->fault);
    if (refusal)
        send_line("status Error: %s", refusal);
}

static Urgency urgency(const char *line) {
    return verb_urgency(verbs, line);
}

const Protocol nboard_protocol = {"nboard", answer, urgency};
