/* Cassio's engine protocol. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "protocols/session.h"

#define PREFIX "ENGINE-PROTOCOL"
enum { BEYOND_ANY_SCORE = 65 };

/* In a midgame search, a precision says only whether it prunes. Cassio itself asks for 90. */
enum { FULL_PRECISION = 100, PRUNED_PRECISION = 90 };

/* The arguments of a search or of feed-hash. */
typedef struct Query {
    outflank_position position;
    double lower, upper;
    int depth;
    int precision;
    int word_count;
} Query;

/* The side follows the squares with or without a blank. Gives the words used; 0 if they are bad. */
static int read_position(const Words *words, outflank_position *position) {
    const char *squares = words->at[0];
    int used = strlen(squares) == 64 ? 2 : 1;
    const char *side = used == 2 ? words->at[1] : squares + strnlen(squares, 64);
    if (strspn(squares, "XO-") < 64 || (strcmp(side, "X") != 0 && strcmp(side, "O") != 0))
        return 0;
    *position = (outflank_position){.side = *side == 'X' ? OUTFLANK_BLACK : OUTFLANK_WHITE};
    for (int square = 0; square < 64; square++) {
        position->black |= (uint64_t)(squares[square] == 'X') << square;
        position->white |= (uint64_t)(squares[square] == 'O') << square;
    }
    return used;
}

static Refusal read_query(const Words *words, bool has_depth, Query *query) {
    int next = read_position(words, &query->position);
    if (!next)
        return "a position is 64 squares in X, O and -, then X or O";
    if (!word_is_decimal(words->at[next], &query->lower) ||
        !word_is_decimal(words->at[next + 1], &query->upper))
        return "the bounds are two numbers";
    next += 2;
    query->depth = outflank_empties(&query->position);
    if (has_depth && !word_is_integer(words->at[next++], 0, 1000, &query->depth))
        return "the depth is a whole number from 0 to 1000";
    if (!word_is_integer(words->at[next], 0, 100, &query->precision))
        return "the precision is a whole number from 0 to 100";
    query->word_count = next + 1;
    return NULL;
}

static int32_t within_scores(double bound) {
    return (int32_t)fmax(-BEYOND_ANY_SCORE, fmin(bound, BEYOND_ANY_SCORE));
}

/* A result line. Cassio ignores one with less depth than it asked for. If it asked for full
 * precision, it takes anything less as an error. */
typedef struct Reply {
    int move, depth, precision;
    double lower, upper;
    MoveText line;
} Reply;

static Reply estimated_reply(const Query *query, int move, int depth, int confidence,
                             double value) {
    bool midgame = query->depth < outflank_empties(&query->position);
    int precision = confidence ? confidence : midgame ? query->precision : PRUNED_PRECISION;
    return (Reply){move, depth, precision, value, value, spell_move(move)};
}

static Refusal prove_query(Session *session, const Query *query, Reply *reply) {
    outflank_request request = {.window_lower = within_scores(floor(query->lower)),
                                .window_upper = within_scores(ceil(query->upper)),
                                .time_limit = session->time_limit};
    if (request.window_lower < request.window_upper)
        request.flags = OUTFLANK_WINDOW;
    outflank_result result;
    Refusal refusal = session_search(session, &query->position, request, &result);
    if (refusal)
        return refusal;
    if (result.outcome == OUTFLANK_OUTCOME_STOPPED && !score_is_proven(&result))
        *reply =
            estimated_reply(query, result.move, result.depth, result.confidence, result.estimate);
    else
        *reply = (Reply){.move = result.move,
                         .depth = outflank_empties(&query->position),
                         .precision = FULL_PRECISION,
                         .lower = result.lower,
                         .upper = result.upper,
                         .line = spell_line(result.pv, result.pv_length)};
    return NULL;
}

/* The window is not used, since a value answers any window. */
static Refusal estimate_query(Session *session, const Query *query, Reply *reply) {
    outflank_estimate_request request = {.time_limit = session->time_limit};
    if (query->depth < outflank_empties(&query->position)) {
        request.depth = query->depth;
        request.flags =
            OUTFLANK_TO_DEPTH | (query->precision == FULL_PRECISION ? OUTFLANK_FULL_WIDTH : 0);
    } else {
        request.confidence = (int)fmax(query->precision, OUTFLANK_LEAST_CONFIDENCE);
    }
    outflank_estimation found;
    Refusal refusal = session_estimate(session, &query->position, request, &found);
    if (refusal)
        return refusal;
    outflank_move_estimate best = found.best;
    *reply = estimated_reply(query, best.move, best.depth, best.confidence, best.value);
    reply->line = session_pv(session, &query->position, best);
    return NULL;
}

static void send_reply(const Session *session, const Query *query, const Reply *reply) {
    char colour = query->position.side == OUTFLANK_BLACK ? 'B' : 'W';
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&query->position, board);
    send_line("%.64s%c, move %s, depth %d, @%d%%, %c%+.2f <= v <= %c%+.2f, %s, node %" PRIu64
              ", time %.3f",
              board, board[65], spell_move(reply->move).text, reply->depth, reply->precision,
              colour, reply->lower, colour, reply->upper, reply->line.text, session->nodes,
              session_seconds(session));
}

static Refusal ready(Session *session, const Words *arguments) {
    (void)arguments;
    send_line("%s", session->searching ? "ok." : "ready.");
    return NULL;
}

static Refusal search(Session *session, const Words *arguments, bool has_depth) {
    Query query;
    Refusal refusal = read_query(arguments, has_depth, &query);
    if (refusal)
        return refusal;
    if (arguments->count > query.word_count)
        return "syntax error: too many arguments";
    if (query.lower >= query.upper)
        return "alpha must be less than beta";
    Reply reply;
    bool proof =
        query.precision == FULL_PRECISION && query.depth >= outflank_empties(&query.position);
    refusal = (proof ? prove_query : estimate_query)(session, &query, &reply);
    if (refusal || session->stopped) /* `stop` gives the one "ready." */
        return refusal;
    send_reply(session, &query, &reply);
    return ready(session, arguments);
}

static Refusal endgame_search(Session *session, const Words *arguments) {
    return search(session, arguments, false);
}

static Refusal midgame_search(Session *session, const Words *arguments) {
    return search(session, arguments, true);
}

/* The bounds are checked for form and then dropped: no proof may rest on another program's word. */
static Refusal feed_hash(Session *session, const Words *arguments) {
    (void)session;
    Query query;
    return read_query(arguments, true, &query);
}

static Refusal empty_hash(Session *session, const Words *arguments) {
    (void)arguments;
    session->keeps_table = false;
    return NULL;
}

static Refusal get_version(Session *session, const Words *arguments) {
    send_line("version: Outflank %s", outflank_version());
    return ready(session, arguments);
}

static Refusal get_search_infos(Session *session, const Words *arguments) {
    if (!session->searching)
        return ready(session, arguments);
    send_line("node %" PRIu64 ", time %.3f", session->running_nodes, session_seconds(session));
    return NULL;
}

static const Verb verbs[] = {
    {PREFIX " init", ready, 0, 0, WAITS},
    {PREFIX " new-position", ready, 0, 0, WAITS},
    {PREFIX " get-version", get_version, 0, 0, WAITS},
    {PREFIX " endgame-search", endgame_search, 0, ANY_NUMBER, WAITS},
    {PREFIX " midgame-search", midgame_search, 0, ANY_NUMBER, WAITS},
    {PREFIX " feed-hash", feed_hash, 0, ANY_NUMBER, WAITS},
    {PREFIX " empty-hash", empty_hash, 0, 0, WAITS},
    {PREFIX " get-search-infos", get_search_infos, 0, ANY_NUMBER, ANSWERED_AT_ONCE},
    {PREFIX " stop", ready, 0, ANY_NUMBER, STOPS_ALL},
    {PREFIX " quit", verb_quit, 0, ANY_NUMBER, STOPS_ALL},
    {"", ready, 0, 0, ANSWERED_AT_ONCE},
    {0}};

static void answer(Session *session, Message *message) {
    Refusal refusal = session_obey(session, verbs, message->text, message->fault);
    if (refusal)
        send_line("ERROR: %s\nready.", refusal);
}

static Urgency urgency(const char *line) {
    return verb_urgency(verbs, line);
}

const Protocol cassio_protocol = {"cassio", answer, urgency};
