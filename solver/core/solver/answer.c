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

static ScoredMove search_at(const Routines *routines, Worker *worker, Board board, int alpha,
                            int selectivity) {
    if (selectivity == 0)
        return routines->prove_board(worker, board, alpha);
    int move = NO_MOVE;
    Estimate estimate = routines->selective_board(worker, board, alpha, selectivity, &move);
    return (ScoredMove){estimate.discs, move};
}

/* Tasks 0 and 1 search below the estimate and above it. Tasks 2 and 3 are the same as proofs. */
typedef struct BothSides {
    const Routines *routines;
    const Question *question;
    int alphas[2];
    atomic_int sides_left;
} BothSides;

/* The split is cut once both sides are answered, or one against the estimate. */
static bool search_one_side(void *worker, void *context, int task) {
    BothSides *both = context;
    int alpha = both->alphas[task % 2];
    int selectivity = task < 2 ? both->question->selectivity : 0;
    int score = search_at(both->routines, worker, both->question->board, alpha, selectivity).score;
    return task < 2 && !worker_aborted(worker) &&
           ((score > alpha) == task || atomic_fetch_sub(&both->sides_left, 1) == 1);
}

/* Whether the last selective pass is too thin for the team, which had better begin the proof. */
static bool begins_proof_early(const Question *question, int threads) {
    enum { LARGE_TEAM = 48, AMPLE_WORK_FOR_A_THREAD = 4 << 20 };
    return question->proof_follows && threads >= LARGE_TEAM &&
           question->budget / threads < AMPLE_WORK_FOR_A_THREAD;
}

/* One thin tree cannot keep a team busy, so a team searches on both sides of the estimate at once.
 * The answers stay in the tables, where the questions then find them. */
static void search_both_sides(Searcher *searcher, const Question *question) {
    BothSides both = {searcher->routines,
                      question,
                      {min_int(question->alpha, question->next_alpha),
                       max_int(question->alpha, question->next_alpha)},
                      2};
    int tasks = begins_proof_early(question, searcher->scheduler.size) ? 4 : 2;
    Bits likely_cuts = bit(1); /* so that the proofs count as speculative */
    split_run(&searcher->workers[0]->thread,
              (SplitWork){search_one_side, &both, 0, tasks, MAX_PRIORITY, likely_cuts});
}

Answer search_answer(Searcher *searcher, const Question *question) {
    const Routines *routines = searcher->routines;
    Worker *leader = searcher->workers[0];
    uint64_t work_before = worker_work(leader);
    Mark start = mark_now(leader);
    limit_search(searcher, question);
    if (searcher->scheduler.size > 1 && question->is_first && question->next_alpha != NO_ALPHA)
        search_both_sides(searcher, question);
    ScoredMove best =
        question->kind == ASK_LOOK_AHEAD
            ? routines->look_ahead_board(leader, question->board, question->depth)
            : search_at(routines, leader, question->board, question->alpha, question->selectivity);
    tally_pass(leader, question->pass, start);
    return (Answer){end_search(searcher), best.score, best.move,
                    (int64_t)(worker_work(leader) - work_before) *
                        team_strength(searcher, question) / 16};
}
