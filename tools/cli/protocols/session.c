#include "protocols/session.h"

#include <stdlib.h>
#include <string.h>

/* A command that takes less is never cut short, so a script can send `ping` or `quit` after it. */
#define GRACE_SECONDS 0.1

/* Finding the principal variation may take this share of the time that the proof took. */
#define PV_SHARE 0.1

void send_line(const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_add(&line, "\n");
    output_text(&line);
    text_free(&line);
}

const Verb *find_verb(const Verb *verbs, const char *command) {
    for (const Verb *verb = verbs; verb->name; verb++)
        if (after_phrase(command, verb->name))
            return verb;
    return NULL;
}

Urgency verb_urgency(const Verb *verbs, const char *command) {
    const Verb *verb = find_verb(verbs, command);
    return verb ? verb->urgency : WAITS;
}

Refusal session_obey(Session *session, const Verb *verbs, const char *command, const char *fault) {
    const Verb *verb = find_verb(verbs, command);
    if (fault || !verb)
        return fault ? fault : "unknown command";
    Words arguments;
    split_words(after_phrase(command, verb->name), &arguments);
    if (arguments.count < verb->fewest_arguments)
        return "syntax error: too few arguments";
    if (arguments.count > verb->most_arguments)
        return "syntax error: too many arguments";
    return verb->run(session, &arguments);
}

Refusal verb_ignore(Session *session, const Words *arguments) {
    (void)session;
    (void)arguments;
    return NULL;
}

Refusal verb_quit(Session *session, const Words *arguments) {
    (void)arguments;
    session->quitting = true;
    return NULL;
}

Refusal session_set_game(Session *session, const char *text, outflank_format format) {
    static outflank_record record = {.size = sizeof record};
    static Text cause;
    outflank_reader_options options = {.size = sizeof options, .format = format};
    outflank_status status = outflank_parse(text, &options, &record);
    if (status == OUTFLANK_OK) {
        history_load(&session->history, &record);
        return NULL;
    }
    if (status == OUTFLANK_ERROR_MEMORY)
        succeeded(status, "read a game");
    text_clear(&cause);
    text_add_printable(&cause, record.error[0] ? record.error : outflank_status_text(status));
    return cause.bytes;
}

double session_seconds(const Session *session) {
    return wall_seconds() - session->began;
}

double session_time_limit(const Session *session, double usual) {
    return session->time_limit > 0 ? session->time_limit : usual;
}

/* During a search: answers the queued commands that cannot wait. True if one stops the search. */
static bool attend_to_inbox(Session *session) {
    Inbox *inbox = &session->inbox;
    Message *previous = NULL;
    for (Message *message; (message = previous ? previous->next : inbox->first);) {
        Urgency urgency = message->fault ? WAITS : session->protocol->urgency(message->text);
        if (urgency == WAITS) {
            previous = message;
        } else if (urgency == ANSWERED_AT_ONCE) {
            session->protocol->answer(session, message);
            inbox_drop_after(inbox, previous);
        } else {
            while (urgency == STOPS_ALL && inbox->first != message)
                inbox_drop_after(inbox, NULL);
            return true;
        }
    }
    return false;
}

static void listen_to_input(Session *session) {
    if (session->stopped || session_seconds(session) < GRACE_SECONDS)
        return;
    inbox_collect(&session->inbox);
    /* If only the input has ended, a piped script wants its answer. If the output has too, the GUI
     * has died. */
    session->quitting = session->inbox.ended && host_output_is_closed();
    session->stopped = session->quitting || attend_to_inbox(session);
    if (session->stopped)
        outflank_cancel(session->solver);
}

static void on_progress(const outflank_progress *progress, void *user) {
    Session *session = user;
    session->running_nodes = progress->nodes;
    listen_to_input(session);
}

/* Returns OUTFLANK_KEEP_TABLE if this search may use what the last one found, and else 0. */
static uint32_t begin_search(Session *session) {
    session->searching = true;
    session->running_nodes = 0;
    listen_to_input(session); /* a run of short searches gets no callback */
    return session->keeps_table ? OUTFLANK_KEEP_TABLE : 0;
}

static Refusal end_search(Session *session, outflank_status status, const uint64_t *nodes) {
    session->searching = false;
    session->stopped |= interrupted();
    if (!succeeded(status, "search"))
        return outflank_status_text(status);
    session->keeps_table = true;
    session->nodes += *nodes;
    return NULL;
}

Refusal session_estimate(Session *session, const outflank_position *position,
                         outflank_estimate_request request, outflank_estimation *estimation) {
    request.size = sizeof request;
    request.flags |= begin_search(session);
    request.progress = on_progress;
    request.user = session;
    estimation->size = sizeof *estimation;
    outflank_status status = outflank_estimate(session->solver, position, &request, estimation);
    return end_search(session, status, &estimation->nodes);
}

MoveText session_pv(Session *session, const outflank_position *position,
                    outflank_move_estimate estimate) {
    outflank_position after = *position;
    outflank_result reply;
    outflank_request request = {.time_limit = GRACE_SECONDS + session_seconds(session) * PV_SHARE};
    if (!is_proven(estimate) || outflank_play(&after, estimate.move) != OUTFLANK_OK ||
        outflank_game_over(&after) || session_search(session, &after, request, &reply) ||
        reply.outcome != OUTFLANK_OUTCOME_EXACT)
        return spell_move(estimate.move);
    uint8_t pv[OUTFLANK_MAX_PLIES] = {(uint8_t)estimate.move};
    memcpy(pv + 1, reply.pv, reply.pv_length);
    return spell_line(pv, 1 + reply.pv_length);
}

Refusal session_search(Session *session, const outflank_position *position,
                       outflank_request request, outflank_result *result) {
    request.size = sizeof request;
    request.flags |= begin_search(session);
    request.progress = on_progress;
    request.user = session;
    result->size = sizeof *result;
    outflank_status status = outflank_solve(session->solver, position, &request, result);
    Refusal refusal = end_search(session, status, &result->nodes);
    if (refusal)
        return refusal;
    bool decided = result->outcome != OUTFLANK_OUTCOME_STOPPED || score_is_proven(result);
    if (!decided || result->move == OUTFLANK_NO_MOVE)
        result->move = result->estimate_move;
    if (result->pv_length == 0)
        result->pv[result->pv_length++] = (uint8_t)result->move;
    return NULL;
}

void session_run(const Protocol *protocol, outflank_solver *solver, double time_limit) {
    Session session = {.protocol = protocol, .solver = solver, .time_limit = time_limit};
    history_begin(&session.history, outflank_start_position());
    for (Message *message; !session.quitting && (message = inbox_take(&session.inbox));) {
        session.began = wall_seconds();
        session.nodes = 0;
        session.stopped = false;
        outflank_resume(solver);
        session.quitting = interrupted(); /* asked after the resume, which would undo its cancel */
        if (!session.quitting)
            protocol->answer(&session, message);
        free(message);
    }
    inbox_free(&session.inbox);
}
