/* The table's memory, and its growth by linear hashing: new bucket i + 2^k takes from bucket i the
 * entries whose hash has bit k set. Buckets split independently, so threads share that work. */
#include "table/table.h"

#include <stddef.h>

#include "base/memory.h"

enum {
    FIRST_BUCKETS = (64 << 10) / sizeof(Bucket),
    LONGEST_STEP = (2 << 20) / sizeof(Bucket), /* a huge page, so two threads never fault on one */
    BUCKETS_A_PAGE = 4096 / sizeof(Bucket),
    BUCKETS_AN_ARRIVAL = 1, /* more would save few overflows, and cost page faults */
    ARRIVALS_A_REPORT = 128 /* so that threads seldom write to `Growth` */
};

/* Shared by all views. Sizes are in buckets. A stale one only causes a miss, so all accesses are
 * relaxed.
 */
struct Growth {
    uint64_t capacity;
    uint64_t touched; /* the most that were ever claimed, as of the last clearing */
    _Atomic uint64_t in_use;
    _Alignas(CACHE_LINE) _Atomic uint64_t arrivals;
    _Atomic uint64_t claimed; /* in use, or about to be */
};

_Static_assert(offsetof(Growth, arrivals) == CACHE_LINE && sizeof(Growth) == 2 * CACHE_LINE,
               "a report leaves alone the line that every thread polls for the size");

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t mask_for(uint64_t buckets) {
    return buckets > 1 ? UINT64_MAX >> (63 - last_bit(buckets - 1)) : 0;
}

static void catch_up(Table *table) {
    table->in_use = atomic_load_explicit(&table->growth->in_use, memory_order_relaxed);
    table->mask = mask_for(table->in_use);
}

/* Touches each new page, so that this thread takes the page faults before others meet them. It has
 * to write, since a read would only map the system's page of zeros. To a reader, that write looks
 * like a finished store of nothing. */
static void bring_in(const Table *table, uint64_t first, uint64_t end) {
    for (uint64_t i = first; i < end; i += BUCKETS_A_PAGE)
        atomic_compare_exchange_strong_explicit(&table->buckets[i].slots[0].sequence,
                                                &(uint64_t){0}, 2, memory_order_relaxed,
                                                memory_order_relaxed);
}

static void start_small(Table *table) {
    Growth *growth = table->growth;
    uint64_t first = least(FIRST_BUCKETS, growth->capacity);
    atomic_store_explicit(&growth->in_use, first, memory_order_relaxed);
    atomic_store_explicit(&growth->claimed, first, memory_order_relaxed);
    atomic_store_explicit(&growth->arrivals, 0, memory_order_relaxed);
    table->arrivals = 0;
    catch_up(table);
}

bool table_create(Table *table, uint64_t bytes) {
    *table = (Table){.growth = lines_allocate(sizeof(Growth)), .epoch = 1};
    if (!table->growth)
        return false;
    table->growth->capacity = bytes < sizeof(Bucket) ? 1 : bytes / sizeof(Bucket);
    if (bytes <= SIZE_MAX)
        table->buckets = pages_allocate(table_capacity(table));
    if (!table->buckets) {
        table_destroy(table);
        return false;
    }
    start_small(table);
    return true;
}

void table_destroy(Table *table) {
    if (table->buckets)
        pages_free(table->buckets, table_capacity(table));
    lines_free(table->growth);
    *table = (Table){0};
}

size_t table_capacity(const Table *table) {
    return (size_t)table->growth->capacity * sizeof(Bucket);
}

void table_clear(Table *table) {
    Growth *growth = table->growth;
    uint64_t claimed = atomic_load_explicit(&growth->claimed, memory_order_relaxed);
    if (growth->touched < claimed)
        growth->touched = claimed;
    if (++table->epoch == 0) { /* the old epochs are about to come round again */
        memset((void *)table->buckets, 0, (size_t)growth->touched * sizeof(Bucket));
        growth->touched = 0;
        table->epoch = 1;
    }
    start_small(table);
}

static Board slot_board(Slot *slot) {
    return (Board){atomic_load_explicit(&slot->own, memory_order_relaxed),
                   atomic_load_explicit(&slot->other, memory_order_relaxed)};
}

/* Takes the entry out as any writer would, and stores it where it now belongs. */
static void move_entry(Table *table, Slot *slot) {
    uint64_t sequence;
    if (!slot_claim(slot, &sequence))
        return;
    Board board = slot_board(slot);
    Entry entry = slot_entry(slot);
    atomic_store_explicit(&slot->entry, 0, memory_order_release);
    atomic_store_explicit(&slot->sequence, sequence + 2, memory_order_release);
    if (entry.epoch == table->epoch)
        table_store(table, board, entry);
}

/* It works on a copy of the view, so that moved entries are not counted as arrivals. */
static void split_buckets(Table table, uint64_t first, uint64_t end) {
    for (Bucket *bucket = &table.buckets[first]; bucket < &table.buckets[end]; bucket++)
        for (Slot *slot = bucket->slots; slot < bucket->slots + 2; slot++)
            if (slot_entry(slot).epoch == table.epoch &&
                table_bucket(&table, slot_board(slot)) != bucket)
                move_entry(&table, slot);
}

/* Does one step towards that size, unless another thread has just taken it. */
static void grow_towards(Table *table, uint64_t wanted) {
    Growth *growth = table->growth;
    uint64_t first = atomic_load_explicit(&growth->claimed, memory_order_relaxed);
    uint64_t end = least(first + least(first, LONGEST_STEP), growth->capacity);
    if (first >= least(wanted, end) ||
        !atomic_compare_exchange_strong_explicit(&growth->claimed, &first, end,
                                                 memory_order_relaxed, memory_order_relaxed))
        return;
    bring_in(table, first, end);
    for (uint64_t seen = first; seen < end;)
        if (atomic_compare_exchange_strong_explicit(&growth->in_use, &seen, end,
                                                    memory_order_relaxed, memory_order_relaxed))
            break;
    catch_up(table);
    uint64_t half = bit(last_bit(first));
    split_buckets(*table, first - half, end - half);
}

void table_grow(Table *table) {
    if (table->arrivals >= ARRIVALS_A_REPORT) {
        uint64_t arrivals = table->arrivals;
        table->arrivals = 0;
        arrivals +=
            atomic_fetch_add_explicit(&table->growth->arrivals, arrivals, memory_order_relaxed);
        grow_towards(table, arrivals * BUCKETS_AN_ARRIVAL);
    }
    catch_up(table);
}

void table_grow_fully(Table *table) {
    for (catch_up(table); table->in_use < table->growth->capacity; catch_up(table))
        grow_towards(table, UINT64_MAX);
}
