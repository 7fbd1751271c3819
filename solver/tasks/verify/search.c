/* There is no evaluator, and no pruning but that of alpha-beta and of stable discs. The order of
 * the moves changes only the time. */
#include "tasks/verify/search.h"

#include "tasks/verify/rules.h"

enum { SORT_FROM_EMPTIES = 6, NODES_BETWEEN_CALLS = 1 << 13, STABILITY_SURPLUS = 4 };

/* The empty squares of the quadrants that have an odd number of them. */
RULE uint64_t odd_quadrants(uint64_t empty) {
    uint64_t parity = empty ^ empty >> 8;
    parity ^= parity >> 16;
    parity ^= parity >> 1;
    parity ^= parity >> 2;
    return empty & (parity & 0x0000001100000011) * 0x0f0f0f0f;
}

RULE bool last_square_reaches(uint64_t own, uint64_t other, int target) {
    int square = __builtin_ctzll(~(own | other));
    uint64_t flips = flipped_by(own, other, square);
    if (flips)
        return 2 * count_discs(own | flips) + 2 - 64 >= target;
    flips = flipped_by(other, own, square);
    return (flips ? 2 * count_discs(own ^ flips) - 64 : score_at_end(own, other)) >= target;
}

RULE bool stability_forbids(uint64_t own, uint64_t other, int target) {
    return 64 - 2 * (count_discs(other) - STABILITY_SURPLUS) < target && other & FOUR_CORNERS &&
           stability_ceiling(own, other) < target;
}

/* Whether the side to move can get at least `target`: that is, whether it has a move after which
 * the opponent cannot get more than -target. Here the few empty squares are simply tried. */
static bool small_reaches(uint64_t own, uint64_t other, int empties, int target) {
    if (empties >= 4 && stability_forbids(own, other, target))
        return false;
    uint64_t empty = ~(own | other);
    uint64_t odd = odd_quadrants(empty);
    bool moved = false;
    while (empty) {
        int square = __builtin_ctzll(empty & odd ? empty & odd : empty);
        uint64_t move = 1ULL << square;
        empty ^= move;
        uint64_t flips = flipped_by(own, other, square);
        if (!flips)
            continue;
        moved = true;
        if (!(empties == 2
                  ? last_square_reaches(other ^ flips, own | flips | move, 1 - target)
                  : small_reaches(other ^ flips, own | flips | move, empties - 1, 1 - target)))
            return true;
    }
    if (moved)
        return false;
    return legal_moves(other, own) ? !small_reaches(other, own, empties, 1 - target)
                                   : score_at_end(own, other) >= target;
}

typedef struct Child {
    uint64_t own, other, moves;
    int order;
} Child;

/* Those that leave few replies, and no corner, come first. */
static int sorted_children(Child parent, Child children[64]) {
    uint64_t odd = odd_quadrants(~(parent.own | parent.other));
    int count = 0;
    for (uint64_t moves = parent.moves; moves; moves &= moves - 1) {
        uint64_t move = moves & -moves;
        uint64_t flips = flipped_by(parent.own, parent.other, __builtin_ctzll(move));
        Child child = {.own = parent.other ^ flips, .other = parent.own | flips | move};
        child.moves = legal_moves(child.own, child.other);
        child.order = 4 * count_discs(child.moves) + 4 * !!(child.moves & FOUR_CORNERS) -
                      4 * !!(move & FOUR_CORNERS) - 3 * !!(move & odd);
        int at = count++;
        for (; at > 0 && children[at - 1].order > child.order; at--)
            children[at] = children[at - 1];
        children[at] = child;
    }
    return count;
}

static bool must_stop(Search *search) {
    if (++search->nodes % NODES_BETWEEN_CALLS == 0 && search->now_and_then)
        search->now_and_then(search->context);
    return *search->stopped;
}

static bool reaches(Search *search, Child node, int empties, int target) {
    uint64_t own = node.own;
    uint64_t other = node.other;
    if (empties < SORT_FROM_EMPTIES)
        return small_reaches(own, other, empties, target);
    if (must_stop(search) || stability_forbids(own, other, target))
        return false;
    if (!node.moves) {
        Child passed = {other, own, legal_moves(other, own), 0};
        return passed.moves ? !reaches(search, passed, empties, 1 - target)
                            : score_at_end(own, other) >= target;
    }
    uint64_t hash = (own * 0x9e3779b97f4a7c15 >> 32 ^ own ^ other) * 0xbf58476d1ce4e5b9;
    TableEntry *entry = &search->table[hash >> (64 - TABLE_BITS)];
    if (entry->own == own && entry->other == other && entry->target == target)
        return entry->reached;
    Child children[64];
    int count = sorted_children(node, children);
    bool reached = false;
    for (int i = 0; i < count && !reached; i++)
        reached = !reaches(search, children[i], empties - 1, 1 - target);
    *entry = (TableEntry){own, other, target, reached};
    return reached;
}

bool is_true(Search *search, const ClaimedBound *claimed) {
    Child root = {.own = claimed->position.own, .other = claimed->position.other};
    root.moves = legal_moves(root.own, root.other);
    int empties = count_discs(~(root.own | root.other));
    return claimed->at_least ? reaches(search, root, empties, claimed->bound)
                             : !reaches(search, root, empties, claimed->bound + 1);
}
