#include "solver/answer.h"

/* Only the leader's work is counted, and the other threads are taken to do as much. But in a
 * selective search, each doubling of the team adds a quarter in work that one thread would have
 * spared, and that must not use up the budget. In sixteenths of a thread. */
static int64_t team_strength(const Searcher *searcher, const Question *question) {
    int threads = searcher->scheduler.size;
    return 16 * threads * 4 / (4 + (question->selectivity > 0 ? last_bit(threads) : 0));
}

void limit_search(Searcher *searcher, const Question *question) {
    Worker *leader = searcher->workers[0];
    leader->budget = (Budget){.deadline = question->deadline};
    if (question->budget != NO_BUDGET) {
        int64_t share = question->budget >= 0
                            ? 16 * question->budget / team_strength(searcher, question) + 1
                            : 0;
        leader->budget.work = worker_work(leader) + share;
    }
}

AnswerOutcome end_search(Searcher *searcher) {
    Worker *leader = searcher->workers[0];
    leader->budget = (Budget){0};
    if (!worker_aborted(leader))
        return ANSWERED;
    scheduler_resume(&leader->thread);
    return worker_aborted(leader) ? STOPPED : GAVE_UP;
}

static ScoredMove search_at(const Routines *routines, Worker *worker, const Question *question,
                            int alpha) {
    if (question->selectivity == 0)
        return routines->prove_board(worker, question->board, alpha);
    int move = NO_MOVE;
    Estimate estimate =
        routines->selective_board(worker, question->board, alpha, question->selectivity, &move);
    return (ScoredMove){estimate.discs, move};
}

typedef struct BothSides {
    const Routines *routines;
    const Question *question;
    int alphas[2]; /* below the estimate, and above it */
} BothSides;

/* An answer against the estimate makes the other question pointless, and so cuts the split. */
static bool search_one_side(void *worker, void *context, int side) {
    const BothSides *both = context;
    int alpha = both->alphas[side];
    int score = search_at(both->routines, worker, both->question, alpha).score;
    return !worker_aborted(worker) && (score > alpha) == side;
}

/* One thin tree cannot keep a team busy, so a team searches on both sides of the estimate at once.
 * The answers stay in the tables, where the questions then find them. */
static void search_both_sides(Searcher *searcher, const Question *question) {
    BothSides both = {searcher->routines,
                      question,
                      {min_int(question->alpha, question->next_alpha),
                       max_int(question->alpha, question->next_alpha)}};
    split_run(&searcher->workers[0]->thread,
              (SplitWork){search_one_side, &both, 0, 2, MAX_PRIORITY, 0});
}

Answer search_answer(Searcher *searcher, const Question *question) {
    const Routines *routines = searcher->routines;
    Worker *leader = searcher->workers[0];
    uint64_t work_before = worker_work(leader);
    Mark start = mark_now(leader);
    limit_search(searcher, question);
    if (searcher->scheduler.size > 1 && question->is_first && question->next_alpha != NO_ALPHA)
        search_both_sides(searcher, question);
    ScoredMove best = question->kind == ASK_LOOK_AHEAD
                          ? routines->look_ahead_board(leader, question->board, question->depth)
                          : search_at(routines, leader, question, question->alpha);
    tally_pass(leader, question->pass, start);
    return (Answer){end_search(searcher), best.score, best.move,
                    (int64_t)(worker_work(leader) - work_before) *
                        team_strength(searcher, question) / 16};
}
