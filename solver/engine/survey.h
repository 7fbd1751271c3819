/* What the long-solve tools need of the search. This header is not installed. */
#ifndef OUTFLANK_ENGINE_SURVEY_H
#define OUTFLANK_ENGINE_SURVEY_H

#include "board/board.h"
#include "outflank/solve.h"

/* The levels below SURVEY_PROOF are selective searches, and a higher one prunes less. */
enum { SURVEY_PROOF = 3, SURVEY_LEVELS };

/* Is the score above the odd `alpha`? */
typedef struct Question {
    Board board;
    int alpha;
    int level;
} Question;

/* The evaluator's view of a position and an alpha. None of it is proven. */
typedef struct Impression {
    double value;        /* the likely score, in discs */
    double error;        /* the logistic scale of its error */
    double chance_above; /* that the score is above alpha */
    double log_nodes;    /* natural log of the nodes to prove it below alpha, if it is */
    double rank;         /* of the move that leads here, by proof_rank: the lowest is tried first */
} Impression;

/* Takes about as long as a few nodes. Safe from any thread, even while the solver is in use. */
Impression survey_impression(const outflank_solver *solver, Board board, int alpha);

typedef struct Finding {
    bool stopped; /* then `score` and `move` mean nothing */
    int score;    /* a lower bound if above alpha, else an upper one; proven only at SURVEY_PROOF */
    int move;     /* achieves a lower bound; NO_MOVE if the game is over */
    uint64_t nodes;
    double seconds;
} Finding;

/* Answers on all the solver's threads. Of `limits` it heeds the time limit, OUTFLANK_KEEP_TABLE and
 * the callback, whose report has only nodes and seconds. The table is sized for `table_empties`:
 * give those of the root, since a table that grows loses what it holds. */
outflank_status survey_ask(outflank_solver *solver, Question question, int table_empties,
                           const outflank_request *limits, Finding *finding);

/* Whether outflank_cancel is in force. */
bool survey_cancelled(const outflank_solver *solver);

#endif
