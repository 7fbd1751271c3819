/* What the driver asks for, and what it takes back. */
#ifndef OUTFLANK_DRIVER_QUESTION_H
#define OUTFLANK_DRIVER_QUESTION_H

#include "driver/goal.h"

typedef enum QuestionKind {
    ASK_NULL_WINDOW, /* is the score above `alpha`? */
    ASK_LOOK_AHEAD,  /* what is the value at `depth`, in 1/DISC of a disc? */
    ASK_MIDGAME      /* give every goal an estimate, by the midgame search */
} QuestionKind;

#define NO_BUDGET INT64_MAX

typedef struct Question {
    QuestionKind kind;
    Board board;
    int alpha;
    int level;
    int selectivity; /* 0 for a proof */
    int depth;
    bool wants_move; /* the score is known to be above alpha, and only a move is missing */

    /* A search that passes either limit is given up. */
    int64_t budget;  /* of all threads together, in the units of worker_work */
    double deadline; /* by clock_seconds; 0 for none */

    /* Hints for a team or a plan, which can start on the next question early. */
    Window window;  /* a solve in this window answers it, and all later ones on this board */
    int next_alpha; /* the one to follow if the estimate is right, or NO_ALPHA */
    bool is_first;  /* of its iteration */

    /* Why it is asked. */
    outflank_pass pass;
    Goal *goal; /* null once the score is known */
    int move;   /* the move that led to the board, or NO_MOVE at the root */
} Question;

typedef enum AnswerOutcome {
    ANSWERED,
    GAVE_UP, /* at the question's budget or deadline */
    STOPPED  /* by the solve's time limit, or a cancel */
} AnswerOutcome;

typedef struct Answer {
    AnswerOutcome outcome;
    int score; /* a lower bound if it is above alpha, and else an upper one */
    int move;  /* achieves a lower bound */
    int64_t work;
} Answer;

/* An exact null-window question with no limits. */
static inline Question proof_question(Board board, int move, int alpha, outflank_pass pass) {
    return (Question){.board = board,
                      .alpha = alpha,
                      .level = PROOF_LEVEL,
                      .budget = NO_BUDGET,
                      .window = {alpha - 1, alpha + 1},
                      .pass = pass,
                      .move = move};
}

/* Asks for each of the moves whether it scores below alpha. Returns how many there are. */
int ask_of_moves(Board board, Bits moves, int alpha, Question *questions);

/* From the log of a number of nodes, in 1/NAT. */
int64_t budget_of_log(int log_nodes);

#endif
