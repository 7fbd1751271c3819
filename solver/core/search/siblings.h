/* Searching a node's children in order until one cuts, with help from other threads where it pays.
 */
#ifndef OUTFLANK_SEARCH_SIBLINGS_H
#define OUTFLANK_SEARCH_SIBLINGS_H

#include "search/node.h"

/* The child's score, as the node's mover sees it. */
typedef int (*ChildSearch)(Worker *worker, const Node *node, const Position *child);

/* Searches one child, and returns whether it cuts. It writes to that child only, so threads can
 * search siblings at once. */
ALWAYS_INLINE bool search_child(Worker *worker, Node *node, int index, ChildSearch search) {
    Position *child = &node->children[index];
    worker->nodes++;
    int score = search(worker, node, child);
    if (worker_aborted(worker))
        return false;
    child->score = (int8_t)score;
    if (UNLIKELY(node->empties == worker->root_empties))
        atomic_fetch_add_explicit(&worker->root_moves, 1, memory_order_relaxed);
    return score > node->alpha;
}

ALWAYS_INLINE ScoredMove better_move(ScoredMove best, const Position *child) {
    return child->score > best.score ? (ScoredMove){child->score, child->square} : best;
}

/* Searches the hash move of an earlier iteration, and takes it off the list. It nearly always cuts
 * again, and then the others need no ordering. */
ALWAYS_INLINE ScoredMove search_hash_move(Worker *worker, Node *node, int move, SplitTask task,
                                          ScoredMove best) {
    for (int i = 0; i < node->count; i++)
        if (node->children[i].square == move) {
            node->children[i].all_node = true;
            if (task(worker, node, i))
                tally_cutoff(worker, node->empties, true);
            best = better_move(best, &node->children[i]);
            node->children[i] = node->children[--node->count];
        }
    return best;
}

/* The trees of a selective search are too thin to keep such a team busy by the usual rules. */
ALWAYS_INLINE bool in_large_team(const Worker *worker) {
    return worker->thread.scheduler->size >= 8;
}

/* A large team shares selective nodes one empty sooner, since only hard positions lie below. */
ALWAYS_INLINE bool worth_sharing(const Worker *worker, const Node *node) {
    bool sooner = node->selectivity > 0 && in_large_team(worker);
    return worker->thread.scheduler->size > 1 &&
           node->empties + sooner >= worker->tuning.split_from;
}

/* Young brothers wait: the first move is searched alone, unless it is not expected to cut. In a
 * selective search the others wait only for a move that is nearly sure, and in a large team not
 * even for that. */
ALWAYS_INLINE bool first_goes_alone(const Worker *worker, Node *node, bool all_node) {
    return !all_node && (node->selectivity == 0 ||
                         (!in_large_team(worker) && pick_next_move(node, 0)->all_node));
}

/* Sorts the children from `first` on, and offers them to the other threads. */
ALWAYS_INLINE void share_children(Worker *worker, Node *node, bool all_node, SplitTask task,
                                  int first) {
    Bits likely_cuts = first == 0 && !all_node;
    for (int i = first; i < node->count; i++)
        likely_cuts |= (Bits)pick_next_move(node, i)->likely_cut << i;
    if (all_node && node->selectivity == 0) /* the selective search has tried these moves */
        likely_cuts = 0;
    /* Idle threads prefer splits of a middle size. In larger subtrees they would miss each other's
     * transpositions, and smaller ones are over too soon. */
    int excess = node->empties - worker->tuning.best_split;
    int priority = MAX_PRIORITY - max_int(excess, -2 * excess);
    split_run(&worker->thread, (SplitWork){task, node, first, node->count, priority, likely_cuts});
}

/* Searches the children in order, alone or with help, and improves on `best`. The result means
 * nothing if the worker is aborted. */
ALWAYS_INLINE ScoredMove search_children(Worker *worker, Node *node, bool all_node, SplitTask task,
                                         ScoredMove best) {
    if (node->count == 0)
        return best;
    bool shared = worth_sharing(worker, node);
    int next = 0;
    bool cut = false;
    int alone = shared ? first_goes_alone(worker, node, all_node) : node->count;
    for (; next < node->count && !cut && (next < alone || next == node->count - 1); next++) {
        pick_next_move(node, next);
        cut = task(worker, node, next);
        if (worker_aborted(worker))
            return best;
    }
    if (cut) {
        tally_cutoff(worker, node->empties, next == 1);
    } else if (next < node->count) {
        share_children(worker, node, all_node, task, next);
        next = node->count;
    }
    for (const Position *child = node->children; child < node->children + next; child++)
        best = better_move(best, child);
    return best;
}

#endif
