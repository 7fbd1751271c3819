#include "tasks/certificate/citations.h"

#include <stdlib.h>

/* The format allows the first. A thesis has a few slots to choose from, and takes the oldest. */
enum { FURTHEST_CITED = 1 << 18, MOST_SLOT_BITS = 19, CHOICES = 4 };

struct Citable {
    Thesis thesis;
    uint64_t number; /* within its level; 0 in a free slot */
};

void citations_free(Citations *citations) {
    for (int empties = 0; empties <= 64; empties++)
        free(citations->levels[empties].slots);
}

static Citable *choices_for(const Level *level, const Thesis *thesis) {
    return &level->slots[board_hash(thesis->board) >> (64 - level->slot_bits)];
}

static void place(Level *level, Citable citable) {
    Citable *choices = choices_for(level, &citable.thesis);
    Citable *oldest = choices;
    for (int i = 1; i < CHOICES; i++)
        oldest = choices[i].number < oldest->number ? &choices[i] : oldest;
    *oldest = citable;
}

static size_t slot_count(const Level *level) {
    return level->slots ? ((size_t)1 << level->slot_bits) + CHOICES : 0;
}

static bool grow(Level *level) {
    Level grown = {.slot_bits = max_int(level->slot_bits + 1, 4), .count = level->count};
    grown.slots = calloc(((size_t)1 << grown.slot_bits) + CHOICES, sizeof(Citable));
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < slot_count(level); i++)
        if (level->slots[i].number)
            place(&grown, level->slots[i]);
    free(level->slots);
    *level = grown;
    return true;
}

bool citations_add(Citations *citations, const Thesis *thesis) {
    Level *level = &citations->levels[board_empties(thesis->board)];
    if (4 * level->count >= slot_count(level) && level->slot_bits < MOST_SLOT_BITS && !grow(level))
        return false;
    place(level, (Citable){*thesis, ++level->count});
    return true;
}

uint64_t citations_find(const Citations *citations, const Thesis *thesis) {
    const Level *level = &citations->levels[board_empties(thesis->board)];
    for (int i = 0; level->slots && i < CHOICES; i++) {
        const Citable *known = choices_for(level, thesis) + i;
        uint64_t distance = level->count + 1 - known->number;
        if (known->number && distance <= FURTHEST_CITED &&
            board_equal(known->thesis.board, thesis->board) && known->thesis.side == thesis->side &&
            known->thesis.at_least == thesis->at_least && known->thesis.bound == thesis->bound)
            return distance;
    }
    return 0;
}
