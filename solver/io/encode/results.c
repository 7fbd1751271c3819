#include "io/encode/results.h"

#include <math.h>

#include "tasks/checksum/checksum.h"

/* To a hundredth of a disc. */
static json_t *encode_discs(double discs) {
    return json_real((double)lround(discs * 100) / 100);
}

/* A search that stopped at a depth has none. Only a solve claims a proof, so it is never 100. */
static json_t *encode_confidence(int percent) {
    if (percent == 0)
        return json_null();
    return json_integer(percent < OUTFLANK_MOST_CONFIDENCE ? percent : OUTFLANK_MOST_CONFIDENCE);
}

/* How far an estimate can be trusted: its interval, and the search that it comes from. */
static json_t *encode_trust(double lower, double upper, int depth, int confidence) {
    return json_pack("{so so si so}", "estimate_lower", encode_discs(lower), "estimate_upper",
                     encode_discs(upper), "depth", depth, "confidence",
                     encode_confidence(confidence));
}

static json_t *with_cost(json_t *object, uint64_t nodes, double seconds) {
    object = with_member(object, "nodes", encode_count(nodes));
    return with_member(object, "seconds", encode_real(seconds));
}

static json_t *encode_move_score(outflank_move_score scored, bool stopped) {
    json_t *object = json_pack("{so}", "move", encode_move(scored.move));
    object = with_members(object, encode_bounds(scored.lower, scored.upper));
    const char *winner = scored.lower > 0               ? "win"
                         : scored.upper < 0             ? "loss"
                         : scored.lower == scored.upper ? "draw"
                                                        : NULL;
    if (winner)
        object = with_member(object, "result", json_string(winner));
    return stopped ? with_member(object, "estimate", json_integer(scored.estimate)) : object;
}

static json_t *encode_move_scores(const outflank_result *result) {
    bool stopped = result->outcome == OUTFLANK_OUTCOME_STOPPED;
    json_t *moves = json_array();
    for (int i = 0; i < result->move_count; i++)
        moves = with_element(moves, encode_move_score(result->moves[i], stopped));
    return moves;
}

static json_t *encode_best_moves(const outflank_result *result) {
    json_t *moves = encode_squares(result->best_moves);
    return result->move == OUTFLANK_PASS ? with_element(moves, encode_move(OUTFLANK_PASS)) : moves;
}

json_t *encode_result_estimate(const outflank_result *result) {
    return with_members(json_pack("{si so}", "estimate", result->estimate, "estimate_move",
                                  encode_move(result->estimate_move)),
                        encode_trust(result->estimate_lower, result->estimate_upper, result->depth,
                                     result->confidence));
}

/* They cover the line and the moves only if those are shown. */
static json_t *encode_checksums(const outflank_position *position, outflank_result shown,
                                bool with_pv, bool with_moves) {
    shown.pv_length = with_pv ? shown.pv_length : 0;
    shown.move_count = with_moves ? shown.move_count : 0;
    Checksums checksums = checksums_of(position, &shown);
    return json_pack("{ss ss}", "checksum", checksums.bounds, "moves_checksum", checksums.moves);
}

json_t *encode_result(const outflank_position *position, const outflank_result *result,
                      uint32_t flags) {
    static const char *const statuses[] = {[OUTFLANK_OUTCOME_EXACT] = "exact",
                                           [OUTFLANK_OUTCOME_BOUND] = "bound",
                                           [OUTFLANK_OUTCOME_STOPPED] = "stopped",
                                           [OUTFLANK_OUTCOME_ASSUMED] = "assumed"};
    bool has_score = result->outcome != OUTFLANK_OUTCOME_STOPPED && result->lower == result->upper;
    bool with_pv = has_score && !(flags & OUTFLANK_NO_PV);
    json_t *object = json_pack("{ss}", "status", statuses[result->outcome]);
    object = with_members(object, encode_bounds(result->lower, result->upper));
    object = with_member(object, "move", encode_move(result->move));
    if (result->outcome == OUTFLANK_OUTCOME_STOPPED)
        object = with_members(object, encode_result_estimate(result));
    if (with_pv)
        object = with_member(object, "pv", encode_line(result->pv, result->pv_length));
    if (has_score && flags & OUTFLANK_BEST_MOVES)
        object = with_member(object, "best_moves", encode_best_moves(result));
    if (result->imported)
        object = with_member(object, "imported", json_true());
    object = with_cost(object, result->nodes, result->seconds);
    if (flags & OUTFLANK_ALL_MOVES)
        object = with_member(object, "moves", encode_move_scores(result));
    if (result->outcome == OUTFLANK_OUTCOME_ASSUMED)
        return object;
    return with_members(object,
                        encode_checksums(position, *result, with_pv, flags & OUTFLANK_ALL_MOVES));
}

static json_t *encode_move_estimate(outflank_move_estimate estimate, const char *move_key) {
    return with_members(
        json_pack("{so so}", move_key, encode_move(estimate.move), "estimate",
                  encode_discs(estimate.value)),
        encode_trust(estimate.lower, estimate.upper, estimate.depth, estimate.confidence));
}

json_t *encode_estimation(const outflank_estimation *estimation, uint32_t flags) {
    json_t *object = encode_move_estimate(estimation->best, "estimate_move");
    object = with_cost(object, estimation->nodes, estimation->seconds);
    if (!(flags & OUTFLANK_ALL_MOVES))
        return object;
    json_t *moves = json_array();
    for (int i = 0; i < estimation->move_count; i++)
        moves = with_element(moves, encode_move_estimate(estimation->moves[i], "move"));
    return with_member(object, "moves", moves);
}

static json_t *encode_predicted_nodes(double nodes, bool in_full) {
    if (in_full)
        return json_real(nodes);
    nodes = two_digits(nodes);
    return nodes < 0x1p63 ? json_integer(llround(nodes)) : json_real(fmin(nodes, 1e60));
}

json_t *encode_prediction(const outflank_prediction *prediction, bool in_full) {
    json_t *object =
        json_pack("{si so so so sb so}", "estimate", prediction->estimate, "predicted_nodes",
                  encode_predicted_nodes(prediction->nodes, in_full), "predicted_nodes_lower",
                  encode_predicted_nodes(prediction->nodes_lower, in_full), "predicted_nodes_upper",
                  encode_predicted_nodes(prediction->nodes_upper, in_full), "extrapolated",
                  prediction->extrapolated != 0, "predicted_seconds",
                  encode_real(in_full ? prediction->seconds : two_digits(prediction->seconds)));
    if (!in_full)
        return object;
    return with_member(object, "predicted_one_thread_seconds",
                       encode_real(prediction->one_thread_seconds));
}

json_t *encode_progress(const outflank_progress *progress) {
    json_t *object =
        json_pack("{si si si so}", "lower", progress->lower, "upper", progress->upper, "estimate",
                  progress->estimate, "estimate_move", encode_move(progress->move));
    object = with_cost(object, progress->nodes, progress->seconds);
    if (isfinite(progress->seconds_left))
        object = with_member(object, "seconds_left", json_real(progress->seconds_left));
    return with_members(object, json_pack("{si so so sI sI}", "depth", progress->depth,
                                          "confidence", encode_confidence(progress->confidence),
                                          "search", encode_text(outflank_pass_name(progress->pass)),
                                          "done", (json_int_t)progress->done, "total",
                                          (json_int_t)progress->total));
}
