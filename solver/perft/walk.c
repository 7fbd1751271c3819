/* The tree is walked in lists of boards of one depth, not node by node. That fills the slices of
 * the last plies, and lets a whole list's cache lines be fetched before the first is needed. */
#include "perft/walk.h"

#include <string.h>

#include "kernels/kernels.h"
#include "perft/canonical.h"
#include "perft/last_plies.h"
#include "perft/step.h"

enum {
    LIST_SIZE = 4096,
    SEEN_SIZE = 4 * LIST_SIZE,
    PREFETCH_DISTANCE = 16,
    FEWEST_FOR_A_BATCH = LANES / 8,
    CACHED = UINT16_MAX
};

typedef struct List {
    int length;
    Board boards[LIST_SIZE];
    Count counts[LIST_SIZE];
    uint16_t parents[LIST_SIZE]; /* indices into the list one ply up */
    uint16_t sources[LIST_SIZE]; /* CACHED, or the first board of this list with the same key */
    Board keys[LIST_SIZE];
} List;

typedef struct Walker {
    Batch batch;
    Bits moves[LIST_SIZE];      /* of the list that is going through batches */
    uint16_t places[LIST_SIZE]; /* the inverse of `order` */
    uint16_t order[LIST_SIZE];  /* its indices, by falling number of moves */
    WalkSettings settings;
    uint16_t seen[SEEN_SIZE]; /* a hash set of 1 + index, for the list being looked up */
    List lists[];             /* by depth */
} Walker;

/* Returns the number of boards one ply on: 0 if the game is over. */
ALWAYS_INLINE int find_children(Board board, outflank_perft_rule rule, Board *children) {
    Discs own = discs_of(board.own);
    Discs other = discs_of(board.other);
    Bits moves = discs_moves(own, other);
    if (UNLIKELY(!moves))
        return ply_children(board, rule, children);
    int count = 0;
    while (moves) {
        int square = take_bit(&moves);
        children[count++] = board_after_move(
            board, square, discs_bits(discs_flips(own, other, &square_tables[square])));
    }
    return count;
}

/* For the few boards that no batch takes. */
static uint64_t count_singly(const WalkSettings *settings, Board board, int depth) {
    if (depth == 0)
        return 1;
    if (depth == 1 && !settings->play_leaves) {
        Bits moves = find_moves(board);
        if (moves)
            return (uint64_t)count_bits(moves);
    }
    Board children[MAX_MOVES];
    int child_count = find_children(board, settings->rule, children);
    uint64_t count = child_count == 0 ? finished_game_count(settings->rule, depth) : 0;
    for (int i = 0; i < child_count; i++)
        count += count_singly(settings, children[i], depth - 1);
    return count;
}

static int batch_depth(const WalkSettings *settings) {
    return settings->play_leaves ? 1 : 2;
}

/* A batch takes as long as its busiest lane, so boards with equally many moves go together.
 * Returns how many have a move. */
static int sort_by_moves(Walker *walker, const List *list) {
    int length = list->length;
    for (int i = 0; i < length; i++)
        walker->moves[i] = find_moves(list->boards[i]);
    int starts[MAX_MOVES] = {0};
    for (int i = 0; i < length; i++)
        walker->places[i] = (uint16_t)starts[count_bits(walker->moves[i])]++;
    for (int moves = MAX_MOVES - 1, placed = 0; moves >= 0; moves--) {
        int boards = starts[moves];
        starts[moves] = placed;
        placed += boards;
    }
    for (int i = 0; i < length; i++)
        walker->places[i] = (uint16_t)(walker->places[i] + starts[count_bits(walker->moves[i])]);
    for (int i = 0; i < length; i++)
        walker->order[walker->places[i]] = (uint16_t)i;
    return starts[0];
}

static void count_batch(Walker *walker, const List *list, const uint16_t *indices, int length,
                        Count *parent_counts) {
    Batch *batch = &walker->batch;
    const WalkSettings *settings = &walker->settings;
    for (int lane = 0; lane < length; lane++) {
        batch->boards.own.word[lane] = list->boards[indices[lane]].own;
        batch->boards.other.word[lane] = list->boards[indices[lane]].other;
        batch->moves.word[lane] = walker->moves[indices[lane]];
    }
    memset(&batch->moves.word[length], 0, (size_t)(LANES - length) * sizeof(Bits));
    batch_count(batch, count_bits(batch->moves.word[0]), !settings->play_leaves);
    for (int lane = 0; lane < length; lane++) {
        uint64_t count = batch->counts.word[lane];
        if (UNLIKELY(count & MET_A_PASS))
            count = count_singly(settings, list->boards[indices[lane]], batch_depth(settings));
        parent_counts[list->parents[indices[lane]]].low += count;
    }
}

/* Adds straight to the parents' counts, which are far too small to carry. */
static void count_last_plies(Walker *walker, const List *list, Count *parent_counts) {
    const WalkSettings *settings = &walker->settings;
    int movable = sort_by_moves(walker, list);
    int done = 0;
    while (movable - done >= FEWEST_FOR_A_BATCH) {
        int length = min_int(movable - done, LANES);
        count_batch(walker, list, &walker->order[done], length, parent_counts);
        done += length;
    }
    for (; done < list->length; done++) {
        int i = walker->order[done];
        parent_counts[list->parents[i]].low +=
            count_singly(settings, list->boards[i], batch_depth(settings));
    }
}

/* Appends the children of one board of a list to the next list. */
ALWAYS_INLINE void expand(List *list, int index, int depth, outflank_perft_rule rule,
                          List *children) {
    int count = find_children(list->boards[index], rule, &children->boards[children->length]);
    list->counts[index] = count_of(count == 0 ? finished_game_count(rule, depth) : 0);
    uint16_t *parents = &children->parents[children->length];
    for (int i = 0; i < MAX_MOVES; i++) /* a fixed length is faster, and there is room */
        parents[i] = (uint16_t)index;
    children->length += count;
}

static bool count_list(Walker *walker, int depth);

static bool count_children(Walker *walker, int depth) {
    List *list = &walker->lists[depth];
    List *children = &walker->lists[depth - 1];
    for (int next = 0; next < list->length;) {
        children->length = 0;
        for (; next < list->length && children->length <= LIST_SIZE - MAX_MOVES; next++)
            if (list->sources[next] == next)
                expand(list, next, depth, walker->settings.rule, children);
        if (depth - 1 == batch_depth(&walker->settings)) {
            count_last_plies(walker, children, list->counts);
            continue;
        }
        if (children->length > 0 && !count_list(walker, depth - 1))
            return false;
        for (int i = 0; i < children->length; i++)
            count_add(&list->counts[children->parents[i]], children->counts[i]);
    }
    return true;
}

ALWAYS_INLINE MemoBucket *bucket_of(const Walker *walker, const List *list, int index) {
    return memo_bucket(&walker->settings.cache, board_hash(list->keys[index]));
}

/* The first board of the list with the same key; this one, if it is new. */
static int first_with_key(Walker *walker, const List *list, int index) {
    size_t slot = (board_hash(list->keys[index]) >> 32) % SEEN_SIZE;
    for (; walker->seen[slot]; slot = (slot + 1) % SEEN_SIZE)
        if (board_equal(list->keys[walker->seen[slot] - 1], list->keys[index]))
            return walker->seen[slot] - 1;
    walker->seen[slot] = (uint16_t)(index + 1);
    return index;
}

/* Near transpositions land in one list, before any of them is in the cache. */
static void look_up(Walker *walker, List *list, int depth) {
    memset(walker->seen, 0, sizeof walker->seen);
    for (int ahead = 0; ahead < list->length + PREFETCH_DISTANCE; ahead++) {
        if (ahead < list->length) {
            list->keys[ahead] = board_canonical(list->boards[ahead]);
            prefetch(bucket_of(walker, list, ahead));
        }
        int i = ahead - PREFETCH_DISTANCE;
        if (i < 0)
            continue;
        list->counts[i] = count_of(0);
        bool found =
            memo_find(bucket_of(walker, list, i), list->keys[i], depth, &list->counts[i].low);
        list->sources[i] = found ? CACHED : (uint16_t)first_with_key(walker, list, i);
    }
}

/* Counts past 64 bits are not kept: they are few, and quickly summed again. */
static void remember(const Walker *walker, List *list, int depth) {
    for (int i = 0; i < list->length; i++) {
        int ahead = i + PREFETCH_DISTANCE; /* the lines have left the caches since look_up */
        if (ahead < list->length && list->sources[ahead] == ahead)
            prefetch(bucket_of(walker, list, ahead));
        int source = list->sources[i];
        if (source == i && list->counts[i].high == 0)
            memo_store(bucket_of(walker, list, i), list->keys[i], depth, list->counts[i].low);
        else if (source != CACHED)
            list->counts[i] = list->counts[source];
    }
}

static bool count_list(Walker *walker, int depth) {
    if (walker->settings.should_stop(walker->settings.context))
        return false;
    List *list = &walker->lists[depth];
    bool cached = walker->settings.cache.bucket_count > 0 && depth >= MIN_CACHED_DEPTH;
    if (cached)
        look_up(walker, list, depth);
    else
        for (int i = 0; i < list->length; i++)
            list->sources[i] = (uint16_t)i;
    if (!count_children(walker, depth))
        return false;
    if (cached)
        remember(walker, list, depth);
    return true;
}

static size_t memory_bytes(int depth) {
    return sizeof(Walker) + (size_t)(depth + 1) * sizeof(List);
}

static bool count_board(const WalkSettings *settings, void *memory, Board board, int depth,
                        Count *count) {
    if (depth <= batch_depth(settings)) {
        *count = count_of(count_singly(settings, board, depth));
        return true;
    }
    Walker *walker = memory;
    walker->settings = *settings;
    List *root = &walker->lists[depth];
    root->length = 1;
    root->boards[0] = board;
    if (!count_list(walker, depth))
        return false;
    *count = root->counts[0];
    return true;
}

const PerftWalk ISA_NAME(perft_walk) = {memory_bytes, count_board};
