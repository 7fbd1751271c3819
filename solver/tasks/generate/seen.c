#include "tasks/generate/seen.h"

#include <stdlib.h>

#include "board/symmetry.h"

static Board *slot_for(const Seen *seen, Board key) {
    size_t at = (size_t)(board_hash(key) >> 24) & (seen->capacity - 1);
    while ((seen->slots[at].own | seen->slots[at].other) && !board_equal(seen->slots[at], key))
        at = (at + 1) & (seen->capacity - 1);
    return &seen->slots[at];
}

bool seen_reserve(Seen *seen, size_t more) {
    Seen larger = {.capacity = seen->capacity ? seen->capacity : 1024, .count = seen->count};
    while (4 * (seen->count + more) > 3 * larger.capacity)
        larger.capacity *= 2;
    if (larger.capacity == seen->capacity)
        return true;
    if (!(larger.slots = calloc(larger.capacity, sizeof(Board))))
        return false;
    for (size_t i = 0; i < seen->capacity; i++)
        if (seen->slots[i].own | seen->slots[i].other)
            *slot_for(&larger, seen->slots[i]) = seen->slots[i];
    free(seen->slots);
    *seen = larger;
    return true;
}

bool seen_add(Seen *seen, Board board) {
    Board key = board_symmetry(board, canonical_symmetry(board));
    Board *slot = slot_for(seen, key);
    if (board_equal(*slot, key))
        return false;
    *slot = key;
    seen->count++;
    return true;
}
