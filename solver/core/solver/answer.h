/* Answering the driver with the search. Call it as the leader of a SearchTask. */
#ifndef OUTFLANK_SOLVER_ANSWER_H
#define OUTFLANK_SOLVER_ANSWER_H

#include "driver/question.h"
#include "search/searcher.h"

/* For a null-window question or a look-ahead. */
Answer search_answer(Searcher *searcher, const Question *question);

/* For a search of the caller's own, which goes between these two. */
void limit_search(Searcher *searcher, const Question *question);
AnswerOutcome end_search(Searcher *searcher);

#endif
