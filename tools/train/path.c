#include "train/path.h"

#include <math.h>

#include "board/symmetry.h"
#include "tasks/generate/self_play.h"

enum { SORT_KEY_NOISE = NAT }; /* lets in moves that the evaluator underrates */

Child assess_child(const TrainerThread *thread, Board child, int alpha) {
    const Tuning *tuning = &thread->worker->tuning;
    Bits replies = thread->routines->moves(child);
    Evaluation evaluation =
        thread->routines->evaluate_proofs(thread->worker->weights, LARGE, child, replies,
                                          thread->routines->moves(board_after_pass(child)), -alpha);
    ProofEstimate proof = proof_estimate_of(tuning, evaluation, -alpha);
    return (Child){child, evaluation, expf((float)-proof.risk / NAT),
                   proof_sort_key(tuning, &proof, replies)};
}

Line random_line(Random *random, const Roots *roots) {
    const Game *game = &roots->games[random_next(random) % roots->count];
    return (Line){game, random_below(random, SYMMETRIES)};
}

Board line_position(const TrainerThread *thread, Line line, int empties) {
    return board_symmetry(game_position(thread, line.game, empties), line.symmetry);
}

void path_begin(Path *path, const TrainerThread *thread, Random *random, Board root, Play play) {
    path->thread = thread;
    path->random = random;
    path->board = root;
    path->value = thread_evaluate(thread, root, NO_ALPHA).value;
    path->alpha = 1;
    path->line = play.line;
    path->play_from = board_empties(root) - play.line_plies;
    path->proof_from = path->play_from - play.plies;
    path->proving = false;
    for (int side = 0; side < 2; side++)
        path->noise[side] = 2 * DISC << random_below(random, 4);
    if (play.rout)
        path->noise[random_below(random, 2)] = 32 * DISC << random_below(random, 4);
}

/* Mostly near the value, as in an exact solve; else anywhere, or a question of win or loss. */
static int random_alpha(Random *random, int value) {
    int kind = random_below(random, 8);
    float distance = (kind < 5 ? -3.0f : -16.0f) * logf(random_share(random));
    int alpha = (value + MAX_SCORE * DISC) / DISC - MAX_SCORE +
                (random_below(random, 2) ? 1 : -1) * (int)distance;
    return clamp_int((kind == 7 ? -random_below(random, 2) : alpha) | 1, -63, 63);
}

static void change_sides(Path *path, Board board, int value) {
    int noise = path->noise[0];
    path->noise[0] = path->noise[1];
    path->noise[1] = noise;
    path->board = board;
    path->value = value;
    path->alpha = -path->alpha;
}

bool path_look(Path *path) {
    const TrainerThread *thread = path->thread;
    if (!thread->routines->moves(path->board))
        change_sides(path, board_after_pass(path->board), -path->value);
    if (!path->proving)
        path->alpha = random_alpha(path->random, path->value);
    path->proving = board_empties(path->board) <= path->proof_from;
    path->count = 0;
    for (Bits moves = thread->routines->moves(path->board); moves;)
        path->children[path->count++] =
            assess_child(thread, thread_play(thread, path->board, take_bit(&moves)), path->alpha);
    return path->count > 0;
}

/* The lowest is chosen. At an all-node, Gumbel noise takes each move as often as its share of the
 * nodes. */
static int reluctance(const Path *path, const Child *child, bool cut_node) {
    if (!path->proving)
        return child->evaluation.value + random_below(path->random, path->noise[0]);
    if (cut_node)
        return child->sort_key + random_below(path->random, SORT_KEY_NOISE);
    return (int)(NAT * logf(1e-7f - logf(random_share(path->random)))) -
           child->evaluation.costs[COST_ABOVE];
}

const Child *path_step(Path *path) {
    const Child *end = path->children + path->count;
    bool cut_node = false;
    for (const Child *child = path->children; child < end; child++)
        cut_node |= child->chance > 0.4f;
    int empties = board_empties(path->board);
    Bits left_empty =
        empties > path->play_from
            ? board_empty_squares(line_position(path->thread, path->line, empties - 1))
            : ~(Bits)0;
    const Child *chosen = path->children;
    int lowest = INT32_MAX;
    for (const Child *child = path->children; child < end; child++) {
        int drawn = board_empty_squares(child->board) == left_empty
                        ? INT32_MIN
                        : reluctance(path, child, cut_node);
        if (drawn < lowest) {
            lowest = drawn;
            chosen = child;
        }
    }
    change_sides(path, chosen->board, chosen->evaluation.value);
    return chosen;
}

bool path_continue(Path *path, int empties) {
    for (; path_look(path); path_step(path))
        if (board_empties(path->board) <= empties)
            return true;
    return false;
}

bool path_to_tree_node(Path *path, const TrainerThread *thread, Random *random, const Roots *roots,
                       int empties) {
    int start = max_int(empties + 2, FEWEST_ROOT_EMPTIES) + random_below(random, 11);
    Play play = random_below(random, 3)
                    ? (Play){0}
                    : (Play){.plies = 2 + random_below(random, 7), .rout = true};
    Board root = line_position(thread, random_line(random, roots), start + play.plies);
    if (!play.rout && random_below(random, 4) == 0)
        root = scrambled_board(root, random);
    path_begin(path, thread, random, root, play);
    return path_continue(path, empties);
}
