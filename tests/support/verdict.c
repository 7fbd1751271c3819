#include "support/verdict.h"

#include <stdio.h>
#include <stdlib.h>

#include "board/reference.h"
#include "support/boards.h"
#include "support/judge.h"

_Noreturn void convict(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    _Exit(EXIT_FAILURE);
}

static bool is_legal(Board board, int move) {
    if (move == PASS)
        return !reference_moves(board) && !reference_game_over(board);
    return move >= 0 && move < PASS && reference_flips(board, move);
}

static void check_bounds(int lower, int estimate, int upper) {
    REQUIRE(-MAX_SCORE <= lower && lower <= estimate && estimate <= upper && upper <= MAX_SCORE);
    REQUIRE(lower % 2 == 0 && upper % 2 == 0);
}

static bool answers(const outflank_request *request, int lower, int upper) {
    return lower == upper || (request->flags & OUTFLANK_WINDOW &&
                              (lower >= request->window_upper || upper <= request->window_lower));
}

static void check_move_list(Board board, const outflank_request *request,
                            const outflank_result *result) {
    int legal = reference_game_over(board) ? 0 : max_int(count_bits(reference_moves(board)), 1);
    REQUIRE(result->move_count == (request->flags & OUTFLANK_ALL_MOVES ? legal : 0));
    for (int i = 0; i < result->move_count; i++) {
        const outflank_move_score *scored = &result->moves[i];
        REQUIRE(is_legal(board, scored->move));
        for (int earlier = 0; earlier < i; earlier++)
            REQUIRE(result->moves[earlier].move != scored->move);
        check_bounds(scored->lower, scored->estimate, scored->upper);
        if (result->outcome != OUTFLANK_OUTCOME_STOPPED) {
            REQUIRE(answers(request, scored->lower, scored->upper));
            REQUIRE(i == 0 ? scored->lower == result->lower : scored->lower <= scored[-1].lower);
        }
    }
}

static void check_line(Board board, const outflank_result *result) {
    REQUIRE(result->move == (result->pv_length > 0 ? result->pv[0] : NO_MOVE));
    for (int i = 0; i < result->pv_length; i++) {
        REQUIRE(is_legal(board, result->pv[i]));
        board = reference_play(board, result->pv[i]);
    }
    REQUIRE(reference_game_over(board));
    REQUIRE(reference_final_score(board) == (result->pv_length % 2 ? -1 : 1) * result->lower);
}

void check_form(Board board, const outflank_request *request, const outflank_result *result) {
    check_bounds(result->lower, result->estimate, result->upper);
    REQUIRE(reference_game_over(board) ? result->estimate_move == NO_MOVE
                                       : is_legal(board, result->estimate_move));
    bool exact = result->outcome == OUTFLANK_OUTCOME_EXACT;
    if (result->move == NO_MOVE)
        REQUIRE(reference_game_over(board) || (!exact && result->lower == -MAX_SCORE));
    else
        REQUIRE(is_legal(board, result->move));
    if (result->outcome != OUTFLANK_OUTCOME_STOPPED) {
        REQUIRE(answers(request, result->lower, result->upper));
        REQUIRE(exact == (result->lower == result->upper));
    }
    check_move_list(board, request, result);
    if (exact && !(request->flags & OUTFLANK_NO_PV))
        check_line(board, result);
    else
        REQUIRE(result->pv_length == 0);
}

static int move_score(Board board, int move) {
    return -judge_score(reference_play(board, move));
}

void check_truth(Board board, const outflank_result *result) {
    int score = judge_score(board);
    REQUIRE(result->lower <= score && score <= result->upper);
    REQUIRE(result->move == NO_MOVE || move_score(board, result->move) >= result->lower);
    for (int i = 0; i < result->move_count; i++) {
        const outflank_move_score *scored = &result->moves[i];
        REQUIRE(scored->lower <= move_score(board, scored->move));
        REQUIRE(scored->upper >= move_score(board, scored->move));
    }
    for (int i = 0; i < result->pv_length; i++, score = -score) {
        REQUIRE(move_score(board, result->pv[i]) == score);
        board = reference_play(board, result->pv[i]);
    }
}
