#include "driver/result.h"

#include "board/moves.h"

outflank_result result_unknown(Board board) {
    return (outflank_result){.size = sizeof(outflank_result),
                             .outcome = OUTFLANK_OUTCOME_STOPPED,
                             .lower = -MAX_SCORE,
                             .upper = MAX_SCORE,
                             .move = NO_MOVE,
                             .estimate_move = first_legal_move(board),
                             .estimate_lower = -MAX_SCORE,
                             .estimate_upper = MAX_SCORE};
}

/* Proven bounds decide the order when they are final, and estimates until then. */
static bool comes_before(outflank_move_score a, outflank_move_score b, bool decided) {
    if (!decided && a.estimate != b.estimate)
        return a.estimate > b.estimate;
    return a.lower != b.lower ? a.lower > b.lower : a.upper > b.upper;
}

static void insert_move_score(outflank_result *result, const Goal *child, bool decided) {
    outflank_move_score score = {child->reached_by, -child->upper, -child->lower,
                                 -clamp_int(child->estimate.discs, child->lower, child->upper)};
    int at = result->move_count++;
    for (; at > 0 && comes_before(score, result->moves[at - 1], decided); at--)
        result->moves[at] = result->moves[at - 1];
    result->moves[at] = score;
}

outflank_result result_of_goals(const Goal *root, bool decided) {
    outflank_result result = {.size = sizeof result,
                              .outcome = OUTFLANK_OUTCOME_STOPPED,
                              .lower = root->lower,
                              .upper = root->upper,
                              .move = root->move,
                              .estimate = clamp_int(root->estimate.discs, root->lower, root->upper),
                              .estimate_move = root->estimate_move,
                              .estimate_lower = root->lower,
                              .estimate_upper = root->upper};
    for (int i = 0; i < root->child_count; i++)
        insert_move_score(&result, &root->children[i], decided);
    if (result.move_count > 0 && decided &&
        (result.lower > -MAX_SCORE || result.upper == -MAX_SCORE))
        result.move = result.estimate_move = result.moves[0].move;
    return result;
}
