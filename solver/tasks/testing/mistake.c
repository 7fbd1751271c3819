#include "tasks/testing/mistake.h"

#include <math.h>

#include "board/board.h"

typedef struct Mistake {
    const char *name, *cause;
} Mistake;

static int own_discs(const outflank_position *position) {
    return count_bits(board_of(position).own);
}

static int disc_difference(const outflank_position *position) {
    return own_discs(position) - count_bits(board_of(position).other);
}

static bool must_pass(const outflank_position *position) {
    return !outflank_legal_moves(position) && !outflank_game_over(position);
}

static bool leaves_out_empties(const outflank_position *position, double answered) {
    return outflank_game_over(position) && answered == disc_difference(position) &&
           answered != outflank_final_score(position);
}

static bool awards_a_draw(const outflank_position *position, double answered) {
    return outflank_game_over(position) && disc_difference(position) == 0 && answered != 0 &&
           fabs(answered) == outflank_empties(position);
}

/* It takes the game for over, or returns the value that its loop over the moves began with. */
static bool stops_at_pass(const outflank_position *position, double answered) {
    return must_pass(position) && (answered == outflank_final_score(position) ||
                                   answered == disc_difference(position) || fabs(answered) >= 64);
}

static bool is_a_moves_score(const outflank_fault *fault) {
    for (int i = 0; i < fault->move_count; i++)
        if (fault->moves[i].lower == fault->answered)
            return true;
    return false;
}

/* Solvers have code of their own for the last few squares, which may err about a child that they
 * get right when asked. If a move truly has that score, that is the simpler explanation. */
static bool here_or_after_a_move(bool (*shows)(const outflank_position *, double),
                                 const outflank_fault *fault) {
    for (int i = 0; i < fault->move_count && !is_a_moves_score(fault); i++) {
        outflank_position child = fault->question.position;
        if (outflank_play(&child, fault->moves[i].move) == OUTFLANK_OK &&
            shows(&child, -fault->answered))
            return true;
    }
    return shows(&fault->question.position, fault->answered);
}

/* A child that is asked is a root, so the descent cannot follow a bug in this code. */
#define BELOW_THE_ROOT \
    " Or it errs only below the root: in its last squares, a cutoff or its table."

static Mistake mistake_in_search(const outflank_fault *fault) {
    if (outflank_game_over(&fault->question.position))
        return (Mistake){"final-score",
                         "The game is over here: the program finds a move, or miscounts. The score "
                         "is the difference in discs, with the empty squares going to the winner."};
    if (must_pass(&fault->question.position))
        return (Mistake){"pass",
                         "The side to move must pass here, and the program is right after "
                         "the pass: it finds a move, or mishandles the pass." BELOW_THE_ROOT};
    if (is_a_moves_score(fault))
        return (Mistake){"missed-move", "That is the score of a worse move: the program does not "
                                        "generate the best one, or prunes it." BELOW_THE_ROOT};
    return (Mistake){
        "flips-or-cutoff",
        "No move has that score, though the program is right after each. It flips the "
        "wrong discs, plays an illegal move, or takes a bound for an exact score." BELOW_THE_ROOT};
}

static Mistake mistake_in_score(const outflank_fault *fault, bool right_in_other_colours) {
    const outflank_position *position = &fault->question.position;
    bool negated = fault->answered == -fault->question.score;
    if (negated && right_in_other_colours)
        return (Mistake){"wrong-side", "The program gives the score for one colour. It must be for "
                                       "the side to move."};
    if (right_in_other_colours)
        return (Mistake){"colour", "The program is right if the colours are swapped: it misreads "
                                   "the side to move, or treats the colours differently."};
    if (negated && must_pass(position))
        return (Mistake){"pass-sign", "The side to move must pass here, and the program does not "
                                      "negate the score that follows the pass."};
    if (negated && outflank_game_over(position))
        return (Mistake){"wrong-side", "The program gives the opponent's score. It must be for the "
                                       "side to move."};
    if (here_or_after_a_move(leaves_out_empties, fault))
        return (Mistake){"empties", "The game ends with empty squares, and the program does not "
                                    "award them to the winner."};
    if (here_or_after_a_move(awards_a_draw, fault))
        return (Mistake){"empties", "The game ends in a draw, and the program awards the empty "
                                    "squares to one side. A draw scores 0."};
    if (here_or_after_a_move(stops_at_pass, fault))
        return (Mistake){"missed-pass", "The program misses a pass: the game goes on while either "
                                        "side has a move."};
    if (outflank_game_over(position) &&
        fault->answered == (fault->question.score > 0) - (fault->question.score < 0))
        return (Mistake){"wld", "The program gives only win, loss or draw, not the margin."};
    if (outflank_game_over(position) && fault->answered == own_discs(position))
        return (Mistake){"disc-count", "The program gives the mover's discs, not the difference."};
    return mistake_in_search(fault);
}

static Mistake mistake_in_move(const outflank_fault *fault) {
    outflank_position position = fault->question.position;
    if (outflank_play(&position, fault->move) != OUTFLANK_OK)
        return (Mistake){"illegal-move", "The score is right, but the move is not legal."};
    return (Mistake){"wrong-move", "The score is right, but the move does not reach it."};
}

static Mistake likely_mistake(const outflank_fault *fault, Evidence evidence) {
    if (evidence.repeats == NEVER_AGAIN)
        return (Mistake){"unstable", "Restarted and asked the same questions, the program answers "
                                     "otherwise: look for a race, or memory that is never set."};
    if (evidence.repeats == NOT_TRIED)
        return (Mistake){"unknown", "The time ran out before a restarted program failed again. Its "
                                    "state may be at fault."};
    if (evidence.needs_earlier_questions)
        return (Mistake){"state",
                         "The program's state is at fault: restarted, it is right here, but not "
                         "after the earlier questions. Look at what its hash table keeps."};
    if (evidence.score_is_right)
        return mistake_in_move(fault);
    if (evidence.needs_window)
        return (Mistake){"window", "The program is right with the full window. Outside a narrower "
                                   "one, an answer must lie between its edge and the score."};
    return mistake_in_score(fault, evidence.right_in_other_colours);
}

void name_mistake(outflank_fault *fault, Evidence evidence) {
    Mistake mistake = likely_mistake(fault, evidence);
    fault->mistake = mistake.name;
    fault->cause = mistake.cause;
}
