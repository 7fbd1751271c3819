/* An estimated loss is the difference of two searches of equal effort: after the likely best move,
 * and after the move played. Searches of unequal effort would differ by their errors alone. */
#include <math.h>

#include "board/moves.h"
#include "board/symmetry.h"
#include "tasks/analysis/steps.h"
#include "tasks/estimate/estimate.h"

/* An estimated line is a few moves, each by a short search. */
enum { ESTIMATED_LINE = 6, LINE_DEPTH = 2 };

/* However little time is left, a verdict rests on this many plies. */
enum { LEAST_DEPTH = 2 };

/* How far the true loss may be below and above the estimate, with 5% of moves beyond each. They are
 * in half-widths of the two scores' own intervals, and were fitted to `bench/verdicts`. */
#define MARGIN_BELOW 0.6
#define MARGIN_BELOW_PER_DISC 0.04
#define MARGIN_ABOVE 0.9
#define MARGIN_ABOVE_PER_DISC 0.02

/* In discs. Rounding alone can make two estimates differ by this much. */
enum { LEAST_MARGIN = 2 };

/* How far a search went, as one number that grows with its accuracy: a depth in plies, or this
 * plus the confidence of a search to the end. */
enum { TO_THE_END = 100, SOLVED = TO_THE_END + 100 };

/* The likely best move and the move played, with their scores for the mover. */
typedef struct Comparison {
    outflank_move_estimate best, played;
} Comparison;

static int effort_of(outflank_move_estimate estimate) {
    return estimate.confidence ? TO_THE_END + estimate.confidence : estimate.depth;
}

static int even_score(double value) {
    return 2 * (int)lround(value / 2);
}

static bool moves_are_symmetric(Board board, int one, int other) {
    return boards_are_symmetric(board_play(board, one), board_play(board, other));
}

static bool has_a_choice(const outflank_step *step) {
    for (Bits moves = outflank_legal_moves(&step->position); moves; moves &= moves - 1)
        if (!moves_are_symmetric(board_of(&step->position), first_bit(moves), step->move))
            return true;
    return false;
}

static outflank_status estimate(Analyst *analyst, Board board, outflank_estimate_request request,
                                outflank_estimation *found) {
    request.size = sizeof request;
    request.flags |= begin_search(analyst);
    request.progress = report_analysis_progress;
    request.user = analyst;
    outflank_status status = solver_estimate(analyst->solver, board, &request, found);
    analyst->analysis->nodes += status == OUTFLANK_OK ? found->nodes : 0;
    return status == OUTFLANK_OK && solver_cancelled(analyst->solver) ? OUTFLANK_STOPPED : status;
}

/* Goes past the time limit if that is needed to reach `depth`. */
static outflank_status estimate_at_least(Analyst *analyst, Board board, int depth,
                                         outflank_estimate_request request,
                                         outflank_estimation *found) {
    outflank_status status = estimate(analyst, board, request, found);
    if (status != OUTFLANK_OK || effort_of(found->best) >= depth)
        return status;
    request =
        (outflank_estimate_request){.flags = request.flags | OUTFLANK_TO_DEPTH, .depth = depth};
    return estimate(analyst, board, request, found);
}

/* Scores move->move anew, with that effort if the time allows. */
static outflank_status estimate_move(Analyst *analyst, Board board, int effort, double seconds,
                                     outflank_move_estimate *move) {
    outflank_estimate_request request = {.time_limit = seconds};
    if (effort < TO_THE_END) {
        request.flags = OUTFLANK_TO_DEPTH;
        request.depth = effort - 1;
    } else if (effort < SOLVED) {
        request.confidence = max_int(effort - TO_THE_END, OUTFLANK_LEAST_CONFIDENCE);
    }
    outflank_estimation reply;
    outflank_status status =
        estimate_at_least(analyst, board_play(board, move->move), LEAST_DEPTH - 1, request, &reply);
    if (status == OUTFLANK_OK)
        *move = estimate_of_move(move->move, reply.best);
    return status;
}

/* If the time cuts either search short, both are repeated with the effort that it did reach. */
static outflank_status compare(Analyst *analyst, Board board, double seconds, Comparison *moves) {
    for (int effort = effort_of(moves->best);;) {
        outflank_status status = estimate_move(analyst, board, effort, seconds, &moves->played);
        effort = min_int(effort, effort_of(moves->played));
        if (status == OUTFLANK_OK)
            status = estimate_move(analyst, board, effort, seconds, &moves->best);
        if (status != OUTFLANK_OK || effort_of(moves->best) >= effort)
            return status;
        effort = effort_of(moves->best);
    }
}

static void set_line(Analyst *analyst, outflank_step *step, int first_move) {
    outflank_estimate_request request = {.flags = OUTFLANK_TO_DEPTH, .depth = LINE_DEPTH};
    outflank_estimation reply = {.best.move = first_move};
    Board board = board_of(&step->position);
    step->line_length = 0;
    while (reply.best.move != NO_MOVE) {
        step->line[step->line_length++] = (uint8_t)reply.best.move;
        board = board_play(board, reply.best.move);
        if (step->line_length == ESTIMATED_LINE ||
            estimate(analyst, board, request, &reply) != OUTFLANK_OK)
            return;
    }
}

static void set_interval(outflank_step *step, Comparison moves, int shown_loss) {
    double loss = fmax(moves.best.value - moves.played.value, 0);
    double half_width =
        (moves.best.upper - moves.best.lower + moves.played.upper - moves.played.lower) / 4;
    int lower = even_score(loss - half_width * (MARGIN_BELOW + MARGIN_BELOW_PER_DISC * loss));
    int upper = even_score(loss + half_width * (MARGIN_ABOVE + MARGIN_ABOVE_PER_DISC * loss));
    step->loss_lower = (uint8_t)max_int(min_int(lower, shown_loss - LEAST_MARGIN), 0);
    step->loss_upper = (uint8_t)clamp_int(upper, shown_loss, 2 * MAX_SCORE);
}

static void conclude(Analyst *analyst, outflank_step *step, Comparison moves, bool has_choice) {
    int played = even_score(moves.played.value);
    int best = max_int(even_score(moves.best.value), played);
    if (best > played || step->move == NO_MOVE) {
        set_line(analyst, step, moves.best.move);
    } else {
        follow_game(step);
        step->line_length = (uint8_t)min_int(step->line_length, ESTIMATED_LINE);
    }
    if (has_choice)
        set_interval(step, moves, best - played);
    set_scores(step, best, played);
}

/* The two moves that were compared keep those scores, and no other is shown as better. */
static void score_all_moves(outflank_step *step, const outflank_estimation *found) {
    Board board = board_of(&step->position);
    for (Bits moves = outflank_legal_moves(&step->position); moves; moves &= moves - 1)
        step->move_scores[first_bit(moves)] = step->best_score;
    for (int i = 0; i < found->move_count; i++) {
        int move = found->moves[i].move;
        if (move == PASS || moves_are_symmetric(board, move, step->best_move))
            continue;
        bool was_played = step->move != NO_MOVE && moves_are_symmetric(board, move, step->move);
        int score = min_int(even_score(found->moves[i].value), step->best_score);
        step->move_scores[move] = (int8_t)(was_played ? step->score : score);
    }
}

/* Finds the likely best move. Once searches keep falling short of the end of the game, a depth is
 * asked for, which saves the milliseconds that it takes to predict whether one will get there. */
static outflank_status estimate_position(Analyst *analyst, Board board, double seconds,
                                         outflank_estimation *found) {
    outflank_estimate_request request = {.flags = analyst->request.flags, .time_limit = seconds};
    if (analyst->short_searches >= 2) {
        request.flags |= OUTFLANK_TO_DEPTH;
        request.depth = board_empties(board) - 1;
    }
    outflank_status status = estimate_at_least(analyst, board, LEAST_DEPTH, request, found);
    analyst->short_searches = found->best.confidence ? 0 : analyst->short_searches + 1;
    return status;
}

outflank_status estimate_step(Analyst *analyst, outflank_step *step, double seconds) {
    Board board = board_of(&step->position);
    bool is_last = step->move == NO_MOVE;
    bool has_choice = !is_last && has_a_choice(step);
    outflank_estimation found = {.best = {step->move, .value = is_last ? 0 : -step[1].best_score}};
    outflank_status status =
        is_last || has_choice ? estimate_position(analyst, board, seconds, &found) : OUTFLANK_OK;
    Comparison moves = {found.best, found.best};
    if (status == OUTFLANK_OK && has_choice &&
        !moves_are_symmetric(board, found.best.move, step->move)) {
        moves.played.move = step->move;
        status = compare(analyst, board, seconds, &moves);
    }
    if (status != OUTFLANK_OK)
        return status;
    conclude(analyst, step, moves, has_choice);
    if (analyst->request.flags & OUTFLANK_ALL_MOVES)
        score_all_moves(step, &found);
    return OUTFLANK_OK;
}
