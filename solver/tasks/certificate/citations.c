#include "tasks/certificate/citations.h"

#include <stdlib.h>

enum { FURTHEST_CITED = 1 << 18 }; /* the most that the format allows */

/* A step hashes to CHOICES slots in a row, and replaces the oldest step in them. */
enum { MOST_SLOT_BITS = 19, CHOICES = 4 };

struct CitableStep {
    ClaimedBound claimed;
    uint64_t number; /* from 1, among the steps of its size; 0 in a free slot */
};

void citations_free(Citations *citations) {
    for (int empties = 0; empties <= 64; empties++)
        free(citations->by_empties[empties].slots);
}

static CitableStep *choices_for(const StepTable *table, const ClaimedBound *claimed) {
    return &table->slots[board_hash(claimed->board) >> (64 - table->slot_bits)];
}

static void place(StepTable *table, CitableStep citable) {
    CitableStep *choices = choices_for(table, &citable.claimed);
    CitableStep *oldest = choices;
    for (int i = 1; i < CHOICES; i++)
        oldest = choices[i].number < oldest->number ? &choices[i] : oldest;
    *oldest = citable;
}

static size_t slot_count(const StepTable *table) {
    return table->slots ? ((size_t)1 << table->slot_bits) + CHOICES : 0;
}

static bool grow(StepTable *table) {
    StepTable grown = {.slot_bits = max_int(table->slot_bits + 1, 4), .count = table->count};
    grown.slots = calloc(((size_t)1 << grown.slot_bits) + CHOICES, sizeof(CitableStep));
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < slot_count(table); i++)
        if (table->slots[i].number)
            place(&grown, table->slots[i]);
    free(table->slots);
    *table = grown;
    return true;
}

bool citations_add(Citations *citations, const ClaimedBound *claimed) {
    StepTable *table = &citations->by_empties[board_empties(claimed->board)];
    if (4 * table->count >= slot_count(table) && table->slot_bits < MOST_SLOT_BITS && !grow(table))
        return false;
    place(table, (CitableStep){*claimed, ++table->count});
    return true;
}

uint64_t citations_find(const Citations *citations, const ClaimedBound *claimed) {
    const StepTable *table = &citations->by_empties[board_empties(claimed->board)];
    for (int i = 0; table->slots && i < CHOICES; i++) {
        const CitableStep *known = choices_for(table, claimed) + i;
        uint64_t distance = table->count + 1 - known->number;
        if (known->number && distance <= FURTHEST_CITED &&
            board_equal(known->claimed.board, claimed->board) &&
            known->claimed.side == claimed->side && known->claimed.at_least == claimed->at_least &&
            known->claimed.bound == claimed->bound)
            return distance;
    }
    return 0;
}
