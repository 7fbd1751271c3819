/* The lock-free transposition table.
 *
 * A slot holds a whole position, so a false hit is impossible, and a sequence number that is odd
 * while a writer is inside. Nobody ever waits: a writer claims the slot in one try or drops its
 * store, and a reader validates once or misses. A writer suspended inside costs that one slot.
 *
 * Memory order: the writer's stores are releases that follow its claim, and the reader's loads
 * are acquires that precede its second look at the sequence. So a reader that saw any word of a
 * later store also sees that the sequence has moved. 64 bits of sequence never wrap. */
#ifndef OUTFLANK_TABLE_TABLE_H
#define OUTFLANK_TABLE_TABLE_H

#include <stdatomic.h>
#include <string.h>

#include "board/board.h"

typedef struct Entry {
    int8_t lower, upper;
    uint8_t move; /* achieves `lower`, or NO_MOVE */
    uint8_t cost; /* log2 of the nodes searched; the cheaper entry of a bucket is replaced */
    uint16_t selectivity; /* only bounds of one selectivity are merged */
    uint16_t epoch;       /* an entry of any other epoch counts as empty */
} Entry;

typedef struct Slot {
    _Atomic uint64_t sequence, own, other, entry;
} Slot;

typedef struct Bucket {
    _Alignas(CACHE_LINE) Slot slots[2];
} Bucket;

_Static_assert(sizeof(Entry) == sizeof(uint64_t), "an entry is one atomic word");
_Static_assert(sizeof(Bucket) == CACHE_LINE, "a probe reads one cache line");

typedef struct Growth Growth;

/* One thread's view of a table; another thread works on a copy. A view whose size is out of date
 * may miss an entry, or store one where the others do not look, and is never wrong. */
typedef struct Table {
    Bucket *buckets;
    uint64_t in_use; /* a small solve keeps to the first buckets, which stay in the cache */
    uint64_t mask;   /* one less than the power of two that holds in_use */
    uint16_t epoch;
    uint64_t arrivals; /* new positions stored through this view, not yet counted in `growth` */
    Growth *growth;
} Table;

/* Uses at most `bytes`, and one bucket at least. False if the memory is refused. */
bool table_create(Table *table, uint64_t bytes);
void table_destroy(Table *table);

/* In bytes. */
size_t table_capacity(const Table *table);

/* Forgets everything, and starts small again. It needs the table to itself, and other views must
 * be copied anew. */
void table_clear(Table *table);

/* Brings the view up to date, and adds a few buckets if the positions stored call for them. The
 * entries stay. Every thread that stores calls it often, and none waits for another. */
void table_grow(Table *table);

/* Grows to the whole capacity at once. */
void table_grow_fully(Table *table);

/* Linear hashing: until a bucket is in use, its positions go to the one that it will split from. */
ALWAYS_INLINE Bucket *table_bucket(const Table *table, Board board) {
    uint64_t index = board_hash(board) >> 28 & table->mask;
    return &table->buckets[index < table->in_use ? index : index & table->mask >> 1];
}

ALWAYS_INLINE Entry slot_entry(Slot *slot) {
    uint64_t word = atomic_load_explicit(&slot->entry, memory_order_acquire);
    Entry entry;
    memcpy(&entry, &word, sizeof entry);
    return entry;
}

ALWAYS_INLINE bool slot_holds(Slot *slot, Board board) {
    Board held = {atomic_load_explicit(&slot->own, memory_order_acquire),
                  atomic_load_explicit(&slot->other, memory_order_acquire)};
    return board_equal(held, board);
}

/* A miss gives the bounds that always hold, and no move. */
ALWAYS_INLINE Entry table_probe(const Table *table, Board board) {
    Bucket *bucket = table_bucket(table, board);
    for (int way = 0; way < 2; way++) {
        Slot *slot = &bucket->slots[way];
        uint64_t sequence = atomic_load_explicit(&slot->sequence, memory_order_acquire);
        if (!slot_holds(slot, board))
            continue;
        Entry entry = slot_entry(slot);
        if (sequence % 2 == 0 && entry.epoch == table->epoch &&
            atomic_load_explicit(&slot->sequence, memory_order_relaxed) == sequence)
            return entry;
    }
    return (Entry){.lower = -MAX_SCORE, .upper = MAX_SCORE, .move = NO_MOVE};
}

/* What a null-window search around the odd `alpha` learnt. */
ALWAYS_INLINE Entry entry_from_search(int score, int alpha, int move, uint64_t nodes) {
    bool high = score > alpha;
    return (Entry){.lower = (int8_t)(high ? score : -MAX_SCORE),
                   .upper = (int8_t)(high ? MAX_SCORE : score),
                   .move = (uint8_t)(high ? move : NO_MOVE),
                   .cost = (uint8_t)last_bit(nodes | 1)};
}

ALWAYS_INLINE bool entries_agree(Entry a, Entry b) {
    return a.lower <= b.upper && b.lower <= a.upper;
}

ALWAYS_INLINE Entry entry_merged(Entry old, Entry fresh) {
    if (old.selectivity != fresh.selectivity || !entries_agree(old, fresh)) {
        /* Only estimates can get here. The old move is still worth trying first. */
        fresh.move = fresh.move == NO_MOVE ? old.move : fresh.move;
        return fresh;
    }
    if (old.lower >= fresh.lower) {
        fresh.lower = old.lower;
        fresh.move = old.move;
    }
    fresh.upper = (int8_t)min_int(old.upper, fresh.upper);
    fresh.cost = (uint8_t)max_int(old.cost, fresh.cost);
    return fresh;
}

/* How much would be lost by storing `board` here. A stale look only makes a poorer choice. */
ALWAYS_INLINE int slot_worth(const Table *table, Slot *slot, Board board) {
    Entry entry = slot_entry(slot);
    if (entry.epoch != table->epoch)
        return -1;
    return slot_holds(slot, board) ? -2 : entry.cost;
}

/* Tries once to lock the slot for writing. The caller unlocks it by storing `*sequence` plus two.
 */
ALWAYS_INLINE bool slot_claim(Slot *slot, uint64_t *sequence) {
    *sequence = atomic_load_explicit(&slot->sequence, memory_order_relaxed);
    return *sequence % 2 == 0 &&
           atomic_compare_exchange_strong_explicit(&slot->sequence, sequence, *sequence + 1,
                                                   memory_order_acquire, memory_order_relaxed);
}

/* False if the new entry contradicts the one that the table had. It is stored all the same. */
ALWAYS_INLINE bool table_store(Table *table, Board board, Entry entry) {
    Slot *slots = table_bucket(table, board)->slots;
    Slot *slot = &slots[slot_worth(table, &slots[1], board) < slot_worth(table, &slots[0], board)];
    uint64_t sequence;
    if (!slot_claim(slot, &sequence))
        return true;
    Entry old = slot_entry(slot);
    bool agreed = true;
    if (old.epoch == table->epoch && slot_holds(slot, board)) {
        agreed = entries_agree(old, entry);
        entry = entry_merged(old, entry);
    } else {
        table->arrivals++;
    }
    entry.epoch = table->epoch;
    uint64_t word;
    memcpy(&word, &entry, sizeof word);
    atomic_store_explicit(&slot->own, board.own, memory_order_release);
    atomic_store_explicit(&slot->other, board.other, memory_order_release);
    atomic_store_explicit(&slot->entry, word, memory_order_release);
    atomic_store_explicit(&slot->sequence, sequence + 2, memory_order_release);
    return agreed;
}

#endif
