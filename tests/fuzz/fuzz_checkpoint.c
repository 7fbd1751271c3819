/* A page of a damaged checkpoint, and what its rows say if they are taken for intact. */
#include "streams.h"

#include <stdlib.h>
#include <string.h>

#include "tasks/store/pages.h"
#include "tasks/store/records.h"
#include "tasks/store/spelling.h"

enum { PAGE_SIZE_HERE = 512 };

static void check_bounds(int lower, int upper, int move) {
    assert_true(-64 <= lower && lower <= upper && upper <= 64);
    assert_in_range(move, 0, NO_MOVE);
}

static bool has_columns(const FoundRow *row, void *user) {
    (void)user;
    return row->cell_count >= 8;
}

/* As the database gives them, every cell has a text. */
static void check_row(const FoundRow *row, void *user) {
    (void)user;
    Cell cells[MAX_COLUMNS + 1];
    for (int i = 0; i <= MAX_COLUMNS; i++) {
        cells[i] = i < row->cell_count ? row->cells[i] : NUMBER(0);
        cells[i].text = cells[i].text ? cells[i].text : "";
    }
    StoredRecord stored;
    if (record_from_row(cells, &stored)) {
        check_bounds(stored.result.lower, stored.result.upper, stored.result.move);
        assert_in_range(stored.result.pv_length, 0, OUTFLANK_MAX_PLIES);
        assert_in_range(stored.result.move_count, 0, 64);
    }
    enum { BOARD, LOWER = 4, GUESSES = 7, DIVIDED };
    Board board;
    Knowledge known;
    if (stored_board(cells[BOARD].text, &board) &&
        stored_knowledge(&cells[LOWER], cells[GUESSES], cells[DIVIDED], board, &known))
        for (int level = 0; level < LEVELS; level++)
            check_bounds(known.at[level].lower, known.at[level].upper, known.at[level].move);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t page[PAGE_SIZE_HERE] = {0};
    memcpy(page, data, size < sizeof page ? size : sizeof page);
    page_find_rows(page, sizeof page, 0, &(RowFinder){.recognize = has_columns, .take = check_row});
    return 0;
}
