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
    FEWEST_TO_FEED = LANES / 2,
    CACHED = UINT16_MAX
};

typedef struct List {
    int length;
    Board boards[LIST_SIZE];
    Count counts[LIST_SIZE];
    uint16_t parents[LIST_SIZE]; /* indices into the list one ply up */
    uint16_t sources[LIST_SIZE]; /* CACHED, or the first board of this list with the same key */
    uint32_t hashes[LIST_SIZE + PREFETCH_DISTANCE];
} List;

/* A batch takes as long as its busiest lane, so boards wait in a bin for others with as many moves.
 * A bin takes a round of children while it holds less than a batch. The odd size keeps the bins'
 * ends in different sets of the CPU's cache. */
enum { BIN_SIZE = 2 * LANES + 36 };

typedef struct Bins {
    Board boards[MAX_MOVES * BIN_SIZE];
    uint16_t parents[MAX_MOVES * BIN_SIZE];
    uint32_t lengths[MAX_MOVES];
} Bins;

typedef struct Walker {
    Batch feeder; /* makes the boards of the bins */
    Batch batch;  /* counts a bin */
    Bins bins;
    uint8_t moves[LIST_SIZE];  /* of each board of the list that is being fed */
    uint16_t order[LIST_SIZE]; /* its indices, by falling number of moves */
    WalkSettings settings;
    uint16_t seen[SEEN_SIZE]; /* by hash, the latest index in the list being looked up */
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

/* Takes up to a batch from the end of a bin, whose boards have at most that many moves. It adds
 * straight to the parents' counts, which are far too small to carry. */
NEVER_INLINE void count_bin(Walker *walker, int moves, Count *parent_counts) {
    const WalkSettings *settings = &walker->settings;
    Bins *bins = &walker->bins;
    int length = min_int((int)bins->lengths[moves], LANES);
    size_t first = moves * BIN_SIZE + (bins->lengths[moves] -= length);
    const Board *boards = &bins->boards[first];
    const uint16_t *parents = &bins->parents[first];
    Bits *counts = walker->batch.counts.word;
    bool batched = moves > 0 && length >= FEWEST_FOR_A_BATCH;
    if (!batched || batch_count(&walker->batch, boards, moves, !settings->play_leaves))
        for (int lane = 0; lane < length; lane++)
            if (!batched || counts[lane] & MET_A_PASS)
                counts[lane] = count_singly(settings, boards[lane], batch_depth(settings));
    for (int lane = 0; lane < length; lane++)
        parent_counts[parents[lane]].low += counts[lane];
}

ALWAYS_INLINE void put_in_bin(Walker *walker, Board board, int moves, int parent,
                              Count *parent_counts) {
    Bins *bins = &walker->bins;
    size_t place = moves * BIN_SIZE + bins->lengths[moves]++;
    bins->boards[place] = board;
    bins->parents[place] = (uint16_t)parent;
    if (bins->lengths[moves] == LANES)
        count_bin(walker, moves, parent_counts);
}

/* Finding all the places first keeps the stores from waiting on one another. LLVM 14 makes wrong
 * WebAssembly of these loops if it is told to unroll them. */
NEVER_INLINE void put_round_in_bins(Bins *restrict bins, const Batch *restrict feeder,
                                    const uint16_t *restrict parents, int length) {
    uint32_t places[LANES];
    for (int lane = 0; lane < length; lane++) {
        Bits moves = feeder->counts.word[lane];
        places[lane] = (uint32_t)moves * BIN_SIZE + bins->lengths[moves]++;
    }
    for (int lane = 0; lane < length; lane++) {
        Board child = {feeder->children.own.word[lane], feeder->children.other.word[lane]};
        uint16_t parent = parents[lane];
        bins->boards[places[lane]] = child;
        bins->parents[places[lane]] = parent;
    }
}

/* Each bin is topped up from those with fewer moves. */
NEVER_INLINE void empty_bins(Walker *walker, Count *parent_counts) {
    Bins *bins = &walker->bins;
    for (int moves = MAX_MOVES - 1; moves >= 0; moves--) {
        if (bins->lengths[moves] == 0)
            continue;
        for (int fewer = moves - 1; fewer > 0 && bins->lengths[moves] < LANES; fewer--) {
            size_t count = min_int((int)bins->lengths[fewer], LANES - (int)bins->lengths[moves]);
            size_t from = fewer * BIN_SIZE + (bins->lengths[fewer] -= (uint32_t)count);
            size_t to = moves * BIN_SIZE + bins->lengths[moves];
            memcpy(&bins->boards[to], &bins->boards[from], count * sizeof *bins->boards);
            memcpy(&bins->parents[to], &bins->parents[from], count * sizeof *bins->parents);
            bins->lengths[moves] += (uint32_t)count;
        }
        count_bin(walker, moves, parent_counts);
    }
}

/* Orders the boards that have to be counted. Returns how many do; `movable` of them have a move. */
static int sort_by_moves(Walker *walker, List *list, int *movable) {
    int starts[MAX_MOVES + 1] = {0};
    int length = list->length;
    for (int i = 0; i < length; i++) {
        int moves = count_bits(find_moves(list->boards[i]));
        walker->moves[i] = (uint8_t)moves;
        starts[list->sources[i] == i ? MAX_MOVES - 1 - moves : MAX_MOVES]++;
    }
    for (int rank = 0, placed = 0; rank <= MAX_MOVES; rank++) {
        int boards = starts[rank];
        starts[rank] = placed;
        placed += boards;
    }
    *movable = starts[MAX_MOVES - 1];
    int wanted = starts[MAX_MOVES];
    for (int i = 0; i < length; i++)
        walker->order[starts[list->sources[i] == i ? MAX_MOVES - 1 - walker->moves[i]
                                                   : MAX_MOVES]++] = (uint16_t)i;
    return wanted;
}

static void feed_batch(Walker *walker, List *list, const uint16_t *indices, int length) {
    Batch *feeder = &walker->feeder;
    Board boards[LANES] = {0};
    for (int lane = 0; lane < length; lane++) {
        boards[lane] = list->boards[indices[lane]];
        list->counts[indices[lane]] = count_of(0);
    }
    batch_begin(feeder, boards);
    for (int round = 0; round < walker->moves[indices[0]]; round++) {
        while (walker->moves[indices[length - 1]] <= round)
            length--;
        batch_next_children(feeder);
        put_round_in_bins(&walker->bins, feeder, indices, length);
        for (int moves = 0; moves < MAX_MOVES; moves++)
            if (walker->bins.lengths[moves] >= LANES)
                count_bin(walker, moves, list->counts);
    }
}

static void feed_singly(Walker *walker, List *list, int index) {
    const WalkSettings *settings = &walker->settings;
    Board children[MAX_MOVES];
    int count = find_children(list->boards[index], settings->rule, children);
    list->counts[index] =
        count_of(count == 0 ? finished_game_count(settings->rule, batch_depth(settings) + 1) : 0);
    for (int i = 0; i < count; i++)
        put_in_bin(walker, children[i], count_bits(find_moves(children[i])), index, list->counts);
}

/* Counts a list whose children go through batches. */
NEVER_INLINE void count_last_plies(Walker *walker, List *list) {
    int movable = 0;
    int wanted = sort_by_moves(walker, list, &movable);
    int done = 0;
    while (movable - done >= FEWEST_TO_FEED) {
        int length = min_int(movable - done, LANES);
        feed_batch(walker, list, &walker->order[done], length);
        done += length;
    }
    for (; done < wanted; done++)
        feed_singly(walker, list, walker->order[done]);
    empty_bins(walker, list->counts);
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
        if (children->length > 0 && !count_list(walker, depth - 1))
            return false;
        for (int i = 0; i < children->length; i++)
            count_add(&list->counts[children->parents[i]], children->counts[i]);
    }
    return true;
}

/* A loop of its own, which the compiler turns into vectors. */
NEVER_INLINE void make_canonical(Board *boards, int length) {
    for (int i = 0; i < length; i++)
        boards[i] = board_canonical(boards[i]);
}

/* Near transpositions land in one list, before any of them is in the cache. This finds most of
 * them. What an older list left in `seen` is as harmless as a collision, so it is never cleared. */
NEVER_INLINE void find_repeats(Walker *walker, List *list) {
    for (int i = 0, length = list->length; i < length; i++) {
        uint16_t *slot = &walker->seen[list->hashes[i] % SEEN_SIZE];
        int earlier = *slot < i ? *slot : i;
        *slot = (uint16_t)i;
        list->sources[i] =
            (uint16_t)(board_equal(list->boards[earlier], list->boards[i]) ? earlier : i);
    }
}

ALWAYS_INLINE MemoBucket *bucket_of(const Memo *cache, const List *list, int index) {
    return memo_bucket(cache, (uint64_t)list->hashes[index] << 32);
}

NEVER_INLINE void look_up(Walker *walker, List *list, int depth) {
    Memo cache = walker->settings.cache;
    int length = list->length;
    make_canonical(list->boards, length);
    for (int i = 0; i < length; i++)
        list->hashes[i] = (uint32_t)(board_hash(list->boards[i]) >> 32);
    find_repeats(walker, list);
    for (int i = 0; i < length; i++) {
        prefetch(bucket_of(&cache, list, i + PREFETCH_DISTANCE));
        list->counts[i] = count_of(0);
        if (memo_find(bucket_of(&cache, list, i), list->boards[i], depth, &list->counts[i].low))
            list->sources[i] = CACHED;
    }
}

/* Counts past 64 bits are not kept: they are few, and quickly summed again. */
NEVER_INLINE void remember(Memo cache, List *list, int depth) {
    for (int i = 0, length = list->length; i < length; i++) {
        prefetch(bucket_of(&cache, list,
                           i + PREFETCH_DISTANCE)); /* it has left the CPU's cache since look_up */
        int source = list->sources[i];
        if (source == i && list->counts[i].high == 0)
            memo_store(bucket_of(&cache, list, i), list->boards[i], depth, list->counts[i].low);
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
    if (depth - 1 == batch_depth(&walker->settings))
        count_last_plies(walker, list);
    else if (!count_children(walker, depth))
        return false;
    if (cached)
        remember(walker->settings.cache, list, depth);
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
