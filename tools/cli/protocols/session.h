/* What the protocols share: the loop over commands, and searches that listen to the input.
 * There is one thread here. A search looks at the input from the solver's progress callback. */
#ifndef OUTFLANK_CLI_PROTOCOLS_SESSION_H
#define OUTFLANK_CLI_PROTOCOLS_SESSION_H

#include "protocols/history.h"
#include "protocols/inbox.h"
#include "protocols/words.h"

#define DEFAULT_MOVE_SECONDS 3.0

typedef struct Session Session;

/* What a command does to a search that is running when it arrives. */
typedef enum Urgency {
    WAITS,
    ANSWERED_AT_ONCE,
    STOPS_SEARCH,
    STOPS_ALL /* and drops the commands that wait before it */
} Urgency;

/* Null, or the cause of a failure. The text lasts until the next command. */
typedef const char *Refusal;

/* A table of these ends with {0}. */
typedef struct Verb {
    const char *name; /* one word or several */
    Refusal (*run)(Session *session, const Words *arguments);
    int fewest_arguments, most_arguments;
    Urgency urgency;
} Verb;

enum { ANY_NUMBER = OUTFLANK_MAX_LINE_BYTES };

typedef struct Protocol {
    const char *name;
    void (*answer)(Session *session, Message *message);
    Urgency (*urgency)(const char *line);
} Protocol;

extern const Protocol nboard_protocol, gtp_protocol, cassio_protocol;

struct Session {
    const Protocol *protocol;
    outflank_solver *solver;
    double time_limit; /* from --time-limit, or 0 */
    Inbox inbox;
    History history;
    bool keeps_table; /* clear it, and the next search starts afresh */
    bool quitting;

    /* About the command being answered. */
    double began;
    uint64_t nodes;
    uint64_t running_nodes; /* of the search under way */
    bool searching;
    bool stopped; /* by a later command or a signal */
};

/* Answers commands until one quits or the input ends. */
void session_run(const Protocol *protocol, outflank_solver *solver, double time_limit);

/* Sends one line. */
void send_line(const char *format, ...) PRINTF_LIKE(1);

/* The verb that starts a command, or null. */
const Verb *find_verb(const Verb *verbs, const char *command);
Urgency verb_urgency(const Verb *verbs, const char *command);

/* Runs a command, or refuses it: as unknown, for `fault` if there is one, or for its arguments. */
Refusal session_obey(Session *session, const Verb *verbs, const char *command, const char *fault);

Refusal verb_ignore(Session *session, const Words *arguments);
Refusal verb_quit(Session *session, const Words *arguments);

/* Sets up the game in a text. A refused one changes nothing. */
Refusal session_set_game(Session *session, const char *text, outflank_format format);

/* Solves while listening. The request's `size` and callback are filled in here. In the result,
 * `move` is the one to play, proven or not, and `pv` starts with it. */
Refusal session_search(Session *session, const outflank_position *position,
                       outflank_request request, outflank_result *result);

/* The same for an estimate. Given enough time it becomes a proof: see is_proven. */
Refusal session_estimate(Session *session, const outflank_position *position,
                         outflank_estimate_request request, outflank_estimation *estimation);

/* The principal variation of a proven move, if it is quick to find; else the move alone. */
MoveText session_pv(Session *session, const outflank_position *position,
                    outflank_move_estimate estimate);

/* The time since the command began. */
double session_seconds(const Session *session);

/* --time-limit if it was given, else `usual`. */
double session_time_limit(const Session *session, double usual);

static inline bool is_proven(outflank_move_estimate estimate) {
    return estimate.confidence > OUTFLANK_MOST_CONFIDENCE;
}

static inline bool score_is_proven(const outflank_result *result) {
    return result->lower == result->upper;
}

#endif
