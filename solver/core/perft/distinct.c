/* Distinct boards, ply by ply, in a hash set for each ply.
 *
 * The symmetries of the root map each ply's boards onto themselves. So a set holds one board of
 * each family under those symmetries, which stands for all its different forms. */
#include "base/memory.h"
#include "perft/canonical.h"
#include "perft/job.h"
#include "perft/step.h"

enum {
    CHUNK_SLOTS = 4096,
    LONGEST_PROBE = 8192 /* a set that is four fifths full has no cluster near this long */
};

/* After a move or a pass, the side not to move always has a disc. So a zero in
 * either word means that it is not written yet. */
typedef struct Slot {
    _Atomic Bits occupied, other;
} Slot;

typedef struct BoardSet {
    Slot *slots;
    size_t capacity;
} BoardSet;

typedef struct Census {
    PerftJob *job;
    int symmetries[SYMMETRIES]; /* those that leave the root as it is */
    int symmetry_count;
    int ply;
    BoardSet parents, children;
    atomic_size_t next_slot;
    _Atomic uint64_t boards; /* in `children`, with all their forms */
    _Atomic uint64_t moves;  /* from the boards in `children`: a bound on the next set */
    atomic_bool overflowed, abandoned;
} Census;

typedef struct Family {
    Board least;
    int forms;
} Family;

static Family family_of(const Census *census, Board board) {
    if (census->symmetry_count == 1)
        return (Family){board, 1};
    Bits own[SYMMETRIES];
    Bits other[SYMMETRIES];
    all_symmetries(board.own, own);
    all_symmetries(board.other, other);
    Board least = board;
    int unchanged = 1;
    for (int i = 1; i < census->symmetry_count; i++) {
        Board form = {own[census->symmetries[i]], other[census->symmetries[i]]};
        unchanged += board_equal(form, board);
        least = board_less(form, least) ? form : least;
    }
    return (Family){least, census->symmetry_count / unchanged};
}

static size_t home_slot(const BoardSet *set, Board board) {
    uint64_t hash = board_hash(board);
    return (size_t)((hash ^ hash >> 32) % set->capacity);
}

/* Whether the board is new. */
static bool insert(Census *census, Board board, size_t index) {
    const BoardSet *set = &census->children;
    for (int probes = 0; probes < LONGEST_PROBE; probes++) {
        Slot *slot = &set->slots[index];
        Bits occupied = atomic_load_explicit(&slot->occupied, memory_order_relaxed);
        if (!occupied &&
            atomic_compare_exchange_strong(&slot->occupied, &occupied, board.own | board.other)) {
            atomic_store_explicit(&slot->other, board.other, memory_order_relaxed);
            return true;
        }
        if (occupied == (board.own | board.other)) {
            Bits other = 0;
            while (!other) /* its writer is one store away */
                other = atomic_load_explicit(&slot->other, memory_order_relaxed);
            if (other == board.other)
                return false;
        }
        index = index + 1 < set->capacity ? index + 1 : 0;
    }
    atomic_store(&census->overflowed, true);
    return false;
}

typedef struct Tally {
    uint64_t boards, moves;
} Tally;

static void add_children(Census *census, Board parent, Tally *tally) {
    Board children[MAX_MOVES];
    Family families[MAX_MOVES];
    size_t homes[MAX_MOVES];
    int count = ply_children(parent, OUTFLANK_RULE_GAMES, children);
    for (int i = 0; i < count; i++) {
        families[i] = family_of(census, children[i]);
        homes[i] = home_slot(&census->children, families[i].least);
        prefetch(&census->children.slots[homes[i]]);
    }
    for (int i = 0; i < count; i++) {
        if (!insert(census, families[i].least, homes[i]))
            continue;
        tally->boards += (uint64_t)families[i].forms;
        if (census->ply < census->job->request.depth)
            tally->moves += (uint64_t)max_int(count_bits(board_moves(children[i])), 1);
    }
}

static void expand_parents(void *context, int member) {
    (void)member;
    Census *census = context;
    const BoardSet *parents = &census->parents;
    Tally tally = {0};
    for (size_t first;
         (first = atomic_fetch_add(&census->next_slot, CHUNK_SLOTS)) < parents->capacity;) {
        if (job_should_stop(census->job)) {
            atomic_store(&census->abandoned, true);
            break;
        }
        for (size_t i = first; i < first + CHUNK_SLOTS && i < parents->capacity; i++) {
            Bits other = atomic_load(&parents->slots[i].other);
            if (other && !atomic_load(&census->overflowed))
                add_children(census,
                             (Board){atomic_load(&parents->slots[i].occupied) ^ other, other},
                             &tally);
        }
    }
    atomic_fetch_add(&census->boards, tally.boards);
    atomic_fetch_add(&census->moves, tally.moves);
}

/* Supposes that each ply is seven times the work of the one before. */
static void report_census(void *context) {
    Census *census = context;
    double done = (double)atomic_load(&census->next_slot) / (double)census->parents.capacity;
    double fraction = (1 + 6 * (done < 1 ? done : 1)) / 7;
    for (int ply = census->ply; ply < census->job->request.depth; ply++)
        fraction /= 7;
    job_report(census->job, fraction);
}

static void free_set(BoardSet *set) {
    pages_free(set->slots, set->capacity * sizeof(Slot));
    *set = (BoardSet){0};
}

/* Makes the last ply's children the parents, and finds theirs. */
static outflank_status next_ply(Census *census) {
    free_set(&census->parents);
    census->parents = census->children;
    census->children = (BoardSet){0};
    uint64_t moves = atomic_exchange(&census->moves, 0);
    uint64_t wanted = moves + moves / 4 + 1;
    uint64_t allowed = census->job->table_bytes / sizeof(Slot) - census->parents.capacity;
    size_t capacity = (size_t)(wanted < allowed ? wanted : allowed);
    if (capacity == 0)
        return OUTFLANK_ERROR_LIMIT;
    census->children = (BoardSet){pages_allocate(capacity * sizeof(Slot)), capacity};
    if (!census->children.slots)
        return OUTFLANK_ERROR_MEMORY;
    census->ply++;
    atomic_store(&census->boards, 0);
    atomic_store(&census->next_slot, 0);
    if (census->ply == 1) {
        Tally tally = {0};
        add_children(census, census->job->root, &tally);
        atomic_store(&census->boards, tally.boards);
        atomic_store(&census->moves, tally.moves);
    } else {
        job_run(census->job, (TeamJob){expand_parents, report_census, census});
    }
    if (atomic_load(&census->abandoned))
        return OUTFLANK_STOPPED;
    return atomic_load(&census->overflowed) ? OUTFLANK_ERROR_LIMIT : OUTFLANK_OK;
}

outflank_status count_distinct(PerftJob *job, outflank_perft_result *result) {
    Census census = {
        .job = job, .boards = 1, .moves = (uint64_t)count_bits(board_moves(job->root)) + 1};
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        if (board_equal(board_symmetry(job->root, symmetry), job->root))
            census.symmetries[census.symmetry_count++] = symmetry;
    outflank_status status = OUTFLANK_OK;
    while (status == OUTFLANK_OK && census.ply < job->request.depth &&
           atomic_load(&census.boards) > 0)
        status = next_ply(&census);
    free_set(&census.parents);
    free_set(&census.children);
    result->count = count_of(atomic_load(&census.boards));
    return status;
}
