#include "table/table.h"

#include "base/memory.h"

static uint64_t buckets_in(uint64_t bytes) {
    return bytes < sizeof(Bucket) ? 1 : bytes / sizeof(Bucket);
}

static void use_buckets(Table *table, uint64_t count) {
    table->in_use = count < table->capacity ? count : table->capacity;
    table->fold = max_int(last_bit(table->in_use) - 31, 0);
    if (table->touched < table->in_use)
        table->touched = table->in_use;
}

bool table_create(Table *table, uint64_t bytes) {
    *table = (Table){.capacity = buckets_in(bytes), .epoch = 1};
    if (bytes <= SIZE_MAX)
        table->buckets = pages_allocate(table->capacity * sizeof(Bucket));
    use_buckets(table, 1);
    return table->buckets != NULL;
}

void table_destroy(Table *table) {
    pages_free(table->buckets, table->capacity * sizeof(Bucket));
    table->buckets = NULL;
}

void table_clear(Table *table, uint64_t bytes) {
    if (++table->epoch == 0) { /* the old epochs are about to come round again */
        memset((void *)table->buckets, 0, table->touched * sizeof(Bucket));
        table->touched = 0;
        table->epoch = 1;
    }
    use_buckets(table, buckets_in(bytes));
}

/* Empties a slot of the present epoch, and stores what it held where that now belongs. */
static void move_entry(const Table *table, Slot *slot) {
    Entry entry = slot_entry(slot);
    if (entry.epoch != table->epoch)
        return;
    Board board = {slot->own, slot->other};
    atomic_store_explicit(&slot->entry, 0, memory_order_relaxed);
    table_store(table, board, entry);
}

/* A bucket's number grows with the hash, so entries only move up: into buckets already moved. */
void table_reserve(Table *table, uint64_t bytes) {
    uint64_t old_count = table->in_use;
    if (buckets_in(bytes) <= old_count || old_count == table->capacity)
        return;
    use_buckets(table, buckets_in(bytes));
    for (uint64_t i = old_count; i-- > 0;)
        for (int way = 0; way < 2; way++)
            move_entry(table, &table->buckets[i].slots[way]);
}
