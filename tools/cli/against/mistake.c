/* The usual mistakes of a solver, each known by the answer that it gives where it first shows. */
#include <math.h>

#include "against/descent.h"

static int own_discs(const outflank_position *position) {
    return count_squares(position->side == OUTFLANK_BLACK ? position->black : position->white);
}

static int disc_difference(const outflank_position *position) {
    return black_lead(position, count_squares(position->black) - count_squares(position->white));
}

static bool must_pass(const outflank_position *position) {
    return !outflank_legal_moves(position) && !outflank_game_over(position);
}

static bool leaves_out_empties(const outflank_position *position, double answered) {
    return outflank_game_over(position) && answered == disc_difference(position) &&
           answered != outflank_final_score(position);
}

/* It takes the game for over, or returns the value that its loop over the moves began with. */
static bool stops_at_pass(const outflank_position *position, double answered) {
    return must_pass(position) && (answered == outflank_final_score(position) ||
                                   answered == disc_difference(position) || fabs(answered) >= 64);
}

/* Solvers have code of their own for the last few squares, which may err about a child that they
 * get right when asked. */
static bool here_or_after_a_move(bool (*shows)(const outflank_position *, double),
                                 const Trial *trial) {
    for (int move = 0; move < OUTFLANK_PASS; move++) {
        outflank_position child = trial->position;
        if (outflank_play(&child, move) == OUTFLANK_OK && shows(&child, -trial->answered))
            return true;
    }
    return shows(&trial->position, trial->answered);
}

static bool is_a_moves_score(const WrongScore *fault) {
    for (int move = 0; move < OUTFLANK_PASS; move++)
        if (fault->move_scores[move] != OUTFLANK_NO_SCORE &&
            fault->move_scores[move] == fault->trial.answered)
            return true;
    return false;
}

static Mistake mistake_in_search(const WrongScore *fault) {
    const Trial *trial = &fault->trial;
    if (outflank_game_over(&trial->position))
        return (Mistake){"final-score",
                         "The game is over here: the program finds a move, or miscounts. The score "
                         "is the difference in discs, with the empty squares going to the winner."};
    if (must_pass(&trial->position))
        return (Mistake){"pass", "The side to move must pass here, and the program is right after "
                                 "the pass: it finds a move, or mishandles the pass."};
    if (is_a_moves_score(fault))
        return (Mistake){"missed-move", "That is the score of a worse move: the program does not "
                                        "generate the best one, or prunes it."};
    return (Mistake){"flips-or-cutoff",
                     "No move has that score, though the program is right after each. It flips the "
                     "wrong discs, plays an illegal move, or takes a bound for an exact score."};
}

Mistake likely_mistake(const WrongScore *fault) {
    const Trial *trial = &fault->trial;
    const outflank_position *position = &trial->position;
    bool negated = trial->answered == -trial->score;
    if (negated && fault->right_in_other_colours)
        return (Mistake){"wrong-side", "The program gives the score for one colour. It must be for "
                                       "the side to move."};
    if (fault->right_in_other_colours)
        return (Mistake){"colour", "The program is right if the colours are swapped: it misreads "
                                   "the side to move, or treats the colours differently."};
    if (negated && must_pass(position))
        return (Mistake){"pass-sign", "The side to move must pass here, and the program does not "
                                      "negate the score that follows the pass."};
    if (negated && outflank_game_over(position))
        return (Mistake){"wrong-side", "The program gives the opponent's score. It must be for the "
                                       "side to move."};
    if (here_or_after_a_move(leaves_out_empties, trial))
        return (Mistake){"empties", "The game ends with empty squares, and the program does not "
                                    "award them to the winner."};
    if (here_or_after_a_move(stops_at_pass, trial))
        return (Mistake){"missed-pass", "The program misses a pass: the game goes on while either "
                                        "side has a move."};
    if (outflank_game_over(position) && trial->answered == (trial->score > 0) - (trial->score < 0))
        return (Mistake){"wld", "The program gives only win, loss or draw, not the margin."};
    if (outflank_game_over(position) && trial->answered == own_discs(position))
        return (Mistake){"disc-count", "The program gives the mover's discs, not the difference."};
    return mistake_in_search(fault);
}
