#include "io/encode/analysis.h"

#include <string.h>

#include "outflank/batch.h"

static json_t *encode_side(int side) {
    return side < 0 ? json_null() : json_string(side == OUTFLANK_BLACK ? "X" : "O");
}

static json_t *encode_loss(const outflank_step *step) {
    return json_pack("{si si si sb sb}", "loss", step->loss, "loss_lower", step->loss_lower,
                     "loss_upper", step->loss_upper, "changes_result", step->changes_result,
                     "exact", step->exact);
}

json_t *encode_ply(const outflank_analysis *analysis, int ply) {
    const outflank_step *step = &analysis->steps[ply];
    json_t *object =
        json_pack("{si si so so si so si}", "number", step->number, "empties",
                  outflank_empties(&step->position), "side", encode_side(step->position.side),
                  "move", encode_move(step->move), "score", step->score, "best",
                  encode_move(step->best_move), "best_score", step->best_score);
    object = with_members(object, encode_loss(step));
    object = with_member(object, "pv", encode_line(step->line + 1, step->line_length - 1));
    return with_member(object, "refutation", encode_line(step[1].line, step[1].line_length));
}

static json_t *encode_totals(const outflank_analysis *analysis) {
    return json_pack(
        "{si si si si so sb so so}", "black_loss", analysis->lost[OUTFLANK_BLACK], "white_loss",
        analysis->lost[OUTFLANK_WHITE], "black_loss_proven", analysis->lost_proven[OUTFLANK_BLACK],
        "white_loss_proven", analysis->lost_proven[OUTFLANK_WHITE], "ending_winner",
        encode_side(analysis->ending_winner), "ending_held", analysis->ending_held, "nodes",
        encode_count(analysis->nodes), "seconds", encode_real(analysis->seconds));
}

json_t *encode_analysis(const outflank_analysis *analysis) {
    const char *status = analysis->analysed_from > analysis->wanted_from ? "stopped"
                         : analysis->solved_from > analysis->wanted_from ? "estimated"
                                                                         : "exact";
    json_t *plies = json_array();
    for (int ply = analysis->analysed_from; ply < analysis->ply_count; ply++)
        plies = with_element(plies, encode_ply(analysis, ply));
    int decisive = analysis->decisive_ply;
    int close = analysis->close_ply;
    json_t *object =
        json_pack("{ss so so so}", "status", status, "plies", plies, "decisive",
                  decisive < 0 ? json_null() : encode_ply(analysis, decisive), "close_until",
                  close < 0 ? json_null() : json_integer(analysis->steps[close].number));
    return with_members(object, encode_totals(analysis));
}

json_t *encode_puzzle(const outflank_puzzle *puzzle) {
    return json_pack("{so si so si}", "move", encode_move(puzzle->move), "score", puzzle->score,
                     "pv", encode_line(puzzle->pv, puzzle->pv_length), "difficulty",
                     puzzle->difficulty);
}

json_t *encode_place(const outflank_step *step) {
    return with_members(encode_position(&step->position),
                        json_pack("{si so sb}", "number", step->number, "move",
                                  encode_move(step->move), "over",
                                  outflank_game_over(&step->position)));
}

json_t *encode_game_step(const outflank_step *step) {
    json_t *scores = json_object();
    for (int square = 0; square < 64; square++)
        if (step->move_scores[square] != OUTFLANK_NO_SCORE)
            scores = with_member(scores, outflank_move_name(square),
                                 json_integer(step->move_scores[square]));
    json_t *verdict =
        json_pack("{si so so so}", "value", step->best_score, "best", encode_move(step->best_move),
                  "line", encode_line(step->line, step->line_length), "scores", scores);
    return with_members(with_members(encode_place(step), verdict), encode_loss(step));
}

json_t *encode_review(const outflank_analysis *analysis) {
    json_t *steps = json_array();
    for (int ply = analysis->analysed_from; ply <= analysis->ply_count; ply++)
        steps = with_element(steps, encode_game_step(&analysis->steps[ply]));
    json_t *object =
        json_pack("{si si si so}", "first", analysis->analysed_from, "decisive",
                  analysis->decisive_ply, "close", analysis->close_ply, "steps", steps);
    return with_members(object, encode_totals(analysis));
}

/* OUTFLANK_NO_MOVE for anything but the name of a move. */
static uint8_t decode_move(const json_t *value) {
    const char *name = json_string_value(value);
    for (int move = 0; name && move <= OUTFLANK_PASS; move++)
        if (strcmp(name, outflank_move_name(move)) == 0)
            return (uint8_t)move;
    return OUTFLANK_NO_MOVE;
}

static outflank_position decode_position(const char *board, const char *side) {
    outflank_position position = {.side = side[0] == 'X' ? OUTFLANK_BLACK : OUTFLANK_WHITE};
    for (int square = 0; square < 64 && board[square]; square++) {
        position.black |= (uint64_t)(board[square] == 'X') << square;
        position.white |= (uint64_t)(board[square] == 'O') << square;
    }
    return position;
}

static bool decode_step(json_t *object, outflank_step *step) {
    const char *board = NULL;
    const char *side = NULL;
    json_t *line = NULL;
    json_t *scores = NULL;
    struct {
        int number, value, loss, lower, upper, changes_result, exact;
    } read;
    if (json_unpack(object, "{ss ss so so si si si si si sb sb}", "board", &board, "side", &side,
                    "line", &line, "scores", &scores, "number", &read.number, "value", &read.value,
                    "loss", &read.loss, "loss_lower", &read.lower, "loss_upper", &read.upper,
                    "changes_result", &read.changes_result, "exact", &read.exact) != 0 ||
        json_array_size(line) > OUTFLANK_MAX_PLIES)
        return false;
    *step = (outflank_step){.position = decode_position(board, side),
                            .move = decode_move(json_object_get(object, "move")),
                            .number = (uint8_t)read.number,
                            .exact = read.exact,
                            .score = (int8_t)(read.value - read.loss),
                            .best_move = decode_move(json_array_get(line, 0)),
                            .best_score = (int8_t)read.value,
                            .loss = (uint8_t)read.loss,
                            .changes_result = read.changes_result,
                            .line_length = (uint8_t)json_array_size(line),
                            .loss_lower = (uint8_t)read.lower,
                            .loss_upper = (uint8_t)read.upper};
    for (int i = 0; i < step->line_length; i++)
        step->line[i] = decode_move(json_array_get(line, i));
    for (int square = 0; square < 64; square++) {
        const json_t *score = json_object_get(scores, outflank_move_name(square));
        step->move_scores[square] = (int8_t)(score ? json_integer_value(score) : OUTFLANK_NO_SCORE);
    }
    return true;
}

int decode_game_steps(const json_t *array, outflank_step *steps) {
    size_t count = json_array_size(array);
    if (!json_is_array(array) || count > OUTFLANK_MAX_PLIES + 1)
        return -1;
    for (size_t i = 0; i < count; i++)
        if (!decode_step(json_array_get(array, i), &steps[i]))
            return -1;
    return (int)count;
}
