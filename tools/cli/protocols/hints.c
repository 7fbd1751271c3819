/* NBoard keeps a hint for each move, with its depth label. When the label of a line differs from
 * that of the line before, it drops all hints but those with the earlier of the two labels. */
#include "protocols/hints.h"

#include <math.h>

#define FIRST_ROUND_SECONDS 0.2
#define LEAST_SECONDS 0.001
enum { ROUND_GROWTH = 4 };

/* `label` gives the depth or the confidence. */
static void send_labelled(Session *session, outflank_move_estimate hint,
                          outflank_move_estimate label) {
    MoveText line = session_pv(session, history_now(&session->history), hint);
    int number = label.confidence ? label.confidence : label.depth;
    const char *unit = label.confidence ? "%" : "";
    if (is_proven(label))
        send_line("search %s %.2f 0 100%%", line.text, hint.value);
    else
        send_line("search %s %.2f 0 %d%s estimate, likely from %.1f to %.1f", line.text, hint.value,
                  number, unit, hint.lower, hint.upper);
}

void send_hint(Session *session, outflank_move_estimate hint) {
    send_labelled(session, hint, hint);
}

/* Every line of a round gets the label of its least searched move, or NBoard would drop some. Takes
 * the squares that the last round showed, and returns those that this one shows. */
static uint64_t send_round(Session *session, const outflank_estimation *round, int wanted,
                           uint64_t shown) {
    const outflank_move_estimate *hints = round->move_count ? round->moves : &round->best;
    int count = round->move_count && round->move_count < wanted ? round->move_count : wanted;
    uint64_t squares = 0;
    for (int i = 0; i < count; i++)
        squares |= hints[i].move < OUTFLANK_PASS ? (uint64_t)1 << hints[i].move : 0;
    /* A move that has left the best would keep its old value. Two changes of label clear it. */
    if (shown & ~squares)
        send_labelled(session, hints[0], (outflank_move_estimate){.depth = 0});
    for (int i = 0; i < count; i++)
        send_labelled(session, hints[i], round->best);
    return squares;
}

static bool knows_less(outflank_move_estimate a, outflank_move_estimate b) {
    return a.confidence != b.confidence ? a.confidence < b.confidence : a.depth < b.depth;
}

Refusal give_hints(Session *session, int wanted, double seconds) {
    /* One hint stands for the whole position, which is cheaper to search than each of its moves. */
    outflank_estimate_request request = {.flags = wanted > 1 ? OUTFLANK_ALL_MOVES : 0};
    outflank_move_estimate known = {0};
    uint64_t shown = 0;
    double length = FIRST_ROUND_SECONDS;
    for (bool last = false; !last && !is_proven(known);) {
        double left = seconds - session_seconds(session);
        last = 2 * length >= left;
        request.time_limit = last ? fmax(left, LEAST_SECONDS) : length;
        length *= ROUND_GROWTH;
        outflank_estimation round;
        Refusal refusal =
            session_estimate(session, history_now(&session->history), request, &round);
        if (refusal || session->stopped)
            return refusal;
        if (!knows_less(round.best, known)) {
            known = round.best;
            shown = send_round(session, &round, wanted, shown);
        }
    }
    return NULL;
}
