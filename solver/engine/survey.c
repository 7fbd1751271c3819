#include "engine/survey.h"

#include "board/moves.h"
#include "engine/solver.h"

/* A level is worth running before a higher one from this many empties, and two more a level. */
enum { REHEARSAL_PAYS_FROM = 16 };

/* Beyond the evaluator's range, the log of the nodes grows by this much for each empty square. */
#define LOG_GROWTH 0.9

/* The evaluator learns its costs from plans, which count a transposed subtree each time they meet
 * it. This much of their log, for each empty square above the last four, is never searched. */
#define LOG_SHARING 0.085

/* 1 / (1 + exp(-x)), closely enough. The library does without libm. */
static double logistic(double x) {
    double power = 1 + (x < 0 ? -x : x) / 256;
    for (int i = 0; i < 8; i++)
        power *= power;
    return x < 0 ? 1 / (1 + power) : 1 - 1 / (1 + power);
}

Impression survey_impression(const outflank_solver *solver, Board board, int alpha) {
    const Routines *routines = solver->entry_points->search;
    Bits moves = routines->moves(board);
    Bits other_moves = routines->moves(board_after_pass(board));
    if (!moves && !other_moves) {
        int score = board_final_score(board);
        return (Impression){
            .value = score, .chance_above = score > alpha, .rank = score > alpha ? 1e3 : 0};
    }
    const Weights *weights = atomic_load(&(solver->parent ? solver->parent : solver)->own_weights);
    Evaluation evaluation =
        routines->evaluate(weights ? weights : &builtin_weights, board, moves, other_moves);
    int empties = board_empties(board);
    ProofEstimate proof = proof_estimate_of(&solver->tuning, evaluation, empties, alpha);
    double scale = proof.scale;
    return (Impression){.value = (double)proof.value / DISC,
                        .error = scale / DISC,
                        .chance_above = logistic((proof.value - alpha * DISC) / scale),
                        .rank = (double)proof_rank(&solver->tuning, &proof, moves) / NAT,
                        .log_nodes = (double)proof.cost / NAT -
                                     LOG_SHARING * clamp_int(empties - 4, 0, LAST_HEAD - 4) +
                                     LOG_GROWTH * max_int(empties - LAST_HEAD, 0)};
}

typedef struct Inquiry {
    Question question;
    Finding *finding;
} Inquiry;

static ScoredMove search_level(Searcher *searcher, Question question, int level) {
    Worker *worker = searcher->workers[0];
    if (level == SURVEY_PROOF)
        return searcher->routines->prove_board(worker, question.board, question.alpha);
    int margin = pass_selectivity(&worker->tuning, level, board_empties(question.board));
    ScoredMove best;
    best.score = searcher->routines
                     ->selective_board(worker, question.board, question.alpha, margin, &best.move)
                     .discs;
    return best;
}

static void inquire(Searcher *searcher, void *context) {
    const Inquiry *inquiry = context;
    Question question = inquiry->question;
    int empties = board_empties(question.board);
    searcher->workers[0]->nodes++;
    for (int level = 0; level < question.level; level++)
        if (empties >= REHEARSAL_PAYS_FROM + 2 * level)
            search_level(searcher, question, level);
    ScoredMove best = search_level(searcher, question, question.level);
    *inquiry->finding = (Finding){
        .stopped = worker_aborted(searcher->workers[0]), .score = best.score, .move = best.move};
}

outflank_status survey_ask(outflank_solver *solver, Question question, int table_empties,
                           const outflank_request *limits, Finding *finding) {
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    Errand errand = {
        .lead = inquire, .context = &(Inquiry){question, finding}, .table_empties = table_empties};
    outflank_result cost = {0};
    outflank_status status = solver_search(solver, question.board, limits, &errand, &cost);
    solver_release(solver);
    finding->nodes = cost.nodes;
    finding->seconds = cost.seconds;
    return status;
}

bool survey_cancelled(const outflank_solver *solver) {
    return solver_cancelled(solver);
}
