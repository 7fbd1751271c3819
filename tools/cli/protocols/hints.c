#include "protocols/hints.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_ROUND_SECONDS 0.2
#define LEAST_SECONDS 0.001
enum { ROUND_GROWTH = 4 };

/* The result of each move, as the side that plays it sees it. */
typedef struct Hints {
    int count;
    outflank_result of[64];
} Hints;

/* One hint stands for the whole position, which is cheaper to solve than each of its moves. */
static void list_moves(Hints *hints, const outflank_position *position, int wanted) {
    uint64_t legal = wanted > 1 ? outflank_legal_moves(position) : 0;
    outflank_result unknown = {.lower = -64, .upper = 64, .move = OUTFLANK_NO_MOVE};
    hints->of[0] = unknown;
    hints->count = legal ? 0 : 1;
    for (unknown.move = 0; unknown.move < 64; unknown.move++)
        if (legal >> unknown.move & 1)
            hints->of[hints->count++] = unknown;
}

static Refusal refine(Session *session, const Hints *hints, outflank_result *hint, double seconds) {
    outflank_position position = *history_now(&session->history);
    outflank_request request = {.time_limit = fmax(seconds, LEAST_SECONDS)};
    if (hints->count == 1)
        return session_search(session, &position, request, hint);
    outflank_result reply;
    outflank_play(&position, hint->move);
    Refusal refusal = session_search(session, &position, request, &reply);
    if (refusal)
        return refusal;
    hint->lower = -reply.upper;
    hint->upper = -reply.lower;
    hint->estimate = -reply.estimate;
    hint->pv[0] = (uint8_t)hint->move;
    hint->pv_length = 1 + (reply.move == OUTFLANK_NO_MOVE ? 0 : reply.pv_length);
    memcpy(hint->pv + 1, reply.pv, hint->pv_length - 1);
    return NULL;
}

static int count_unproven(const Hints *hints) {
    int count = 0;
    for (int i = 0; i < hints->count; i++)
        count += !score_is_proven(&hints->of[i]);
    return count;
}

/* The time that one move leaves unused goes to those after it. */
static Refusal run_round(Session *session, Hints *hints, double until) {
    Refusal refusal = NULL;
    int left = count_unproven(hints);
    for (int i = 0; i < hints->count && !refusal && !session->stopped; i++)
        if (!score_is_proven(&hints->of[i]))
            refusal =
                refine(session, hints, &hints->of[i], (until - session_seconds(session)) / left--);
    return refusal;
}

static int best_first(const void *first, const void *second) {
    const outflank_result *a = first;
    const outflank_result *b = second;
    if (a->estimate != b->estimate)
        return b->estimate - a->estimate;
    return a->lower != b->lower ? b->lower - a->lower : a->move - b->move;
}

Refusal give_hints(Session *session, int wanted, double seconds,
                   void (*show)(const outflank_result *hint)) {
    static Hints hints;
    list_moves(&hints, history_now(&session->history), wanted);
    double length = FIRST_ROUND_SECONDS;
    bool last = false;
    while (!last && count_unproven(&hints) > 0) {
        /* A round starts its estimates anew, so none may be shorter than the one before. */
        double now = session_seconds(session);
        last = seconds > 0 && now + 2 * length >= seconds;
        Refusal refusal = run_round(session, &hints, last ? seconds : now + length);
        if (refusal || session->stopped)
            return refusal;
        qsort(hints.of, hints.count, sizeof *hints.of, best_first);
        for (int i = 0; i < hints.count && i < wanted; i++)
            show(&hints.of[i]);
        length *= ROUND_GROWTH;
    }
    return NULL;
}
