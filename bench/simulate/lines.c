#include "lines.h"

#include <string.h>

#include "base/bits.h"
#include "lockstep.h"
#include "outflank/solve.h"

/* Room for all the scheduler's lines, with the most threads. */
enum { MOST_LINES = 256 * OUTFLANK_MAX_THREADS };

typedef struct Line {
    uintptr_t number; /* 0 if unused */
    int copies;
    Bits holders[OUTFLANK_MAX_THREADS / 64];
} Line;

static Line lines[MOST_LINES];
static uint64_t moved;

static Line *find_line(const void *address) {
    uintptr_t number = (uintptr_t)address / CACHE_LINE;
    size_t index = number % MOST_LINES;
    while (lines[index].number != number && lines[index].number != 0)
        index = (index + 1) % MOST_LINES;
    lines[index].number = number;
    return &lines[index];
}

/* Returns whether the running thread lacked a copy. */
static bool take_copy(Line *line) {
    unsigned thread = lockstep_index();
    Bits *holders = &line->holders[thread / 64];
    bool lacked = !(*holders & bit(thread % 64));
    *holders |= bit(thread % 64);
    line->copies += lacked;
    return lacked;
}

void *lines_read(const void *address) {
    Line *line = find_line(address);
    moved += take_copy(line) && line->copies > 1;
    return (void *)address;
}

void *lines_write(void *address) {
    Line *line = find_line(address);
    take_copy(line);
    if (line->copies > 1) {
        moved++;
        *line = (Line){.number = line->number};
        take_copy(line);
    }
    return address;
}

uint64_t lines_take_count(void) {
    uint64_t count = moved;
    moved = 0;
    memset(lines, 0, sizeof lines);
    return count;
}
