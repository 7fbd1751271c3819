#include <stdio.h>
#include <string.h>

#include "board/symmetry.h"
#include "tasks/store/tables.h"

enum { BOARD, SEEN, LOWER, UPPER, MOVE, IMPORTED, LOWER_SOURCE, UPPER_SOURCE, GUESSES, DIVIDED };

/* A row: what is known, with moves on the canonical board. */
typedef struct Row {
    Board board;
    int seen; /* the symmetry that gives the position as first seen, plus 8 if White was to move */
    Knowledge known;
    int64_t lower_source, upper_source;
    bool found;
} Row;

static Knowledge turned(Knowledge known, int symmetry) {
    for (int level = 0; level < LEVELS; level++)
        known.at[level].move = (uint8_t)move_symmetry(known.at[level].move, symmetry);
    return known;
}

static bool parse_row(const Cell *cells, Row *row) {
    Bounds *proven = &row->known.at[PROOF_LEVEL];
    const char *guesses = cells[GUESSES].text;
    if (!stored_board(cells[BOARD].text, &row->board) ||
        !stored_proof(&cells[LOWER], row->board, proven) || cells[DIVIDED].number < 0 ||
        cells[DIVIDED].number > LEVELS || cells[SEEN].number < 0 ||
        cells[SEEN].number >= 2 * (int64_t)SYMMETRIES)
        return false;
    proven->lower_imported = cells[IMPORTED].number & LOWER_IMPROVED;
    proven->upper_imported = cells[IMPORTED].number & UPPER_IMPROVED;
    row->known = knowledge_of(*proven);
    for (int level = 0; level < PROOF_LEVEL && cells[GUESSES].text[0]; level++)
        if (!stored_bounds(&guesses, row->board, &row->known.at[level]))
            return false;
    row->known.divided_from = (uint8_t)cells[DIVIDED].number;
    row->seen = (int)cells[SEEN].number;
    row->lower_source = cells[LOWER_SOURCE].number;
    row->upper_source = cells[UPPER_SOURCE].number;
    return true;
}

/* A damaged index could lead to another position's row. */
static bool take_row(const Cell *cells, void *user) {
    Row *row = user;
    Row found = {.found = true};
    if (!parse_row(cells, &found) || !board_equal(found.board, row->board))
        return false;
    *row = found;
    return true;
}

/* `symmetry` gets the one that leads from the row's board to the position. */
static Row read_row(Database *database, const outflank_position *position, int *symmetry) {
    int to_canonical = canonical_symmetry(board_of(position));
    *symmetry = inverse_symmetry(to_canonical);
    Row row = {.board = board_symmetry(board_of(position), to_canonical),
               .seen = *symmetry + SYMMETRIES * position->side,
               .known = knowledge_of(no_bounds())};
    BoardText key = spelt_board(row.board);
    database_read(database, "SELECT * FROM positions WHERE board = ?", &TEXT(key.text), take_row,
                  &row);
    return row;
}

static bool same_bounds(Bounds a, Bounds b) {
    return a.lower == b.lower && a.upper == b.upper && a.move == b.move;
}

static void write_row(Database *database, const Row *row) {
    Bounds proven = row->known.at[PROOF_LEVEL];
    List guesses = {0};
    for (int level = 0; level < PROOF_LEVEL && !same_bounds(row->known.at[0], proven); level++)
        list_bounds(&guesses, row->known.at[level]);
    BoardText board = spelt_board(row->board);
    const Cell cells[] = {[BOARD] = TEXT(board.text),
                          [SEEN] = NUMBER(row->seen),
                          [LOWER] = NUMBER(proven.lower),
                          [UPPER] = NUMBER(proven.upper),
                          [MOVE] = TEXT(spelt_move(proven.move)),
                          [IMPORTED] = NUMBER(proven.lower_imported + 2 * proven.upper_imported),
                          [LOWER_SOURCE] = NUMBER(row->lower_source),
                          [UPPER_SOURCE] = NUMBER(row->upper_source),
                          [GUESSES] = TEXT(guesses.text),
                          [DIVIDED] = NUMBER(row->known.divided_from)};
    database_write(database, "REPLACE INTO positions VALUES (?,?,?,?,?,?,?,?,?,?,?)", cells);
}

static StoredPosition seen_from(const Row *row, int symmetry, int side) {
    return (StoredPosition){position_of(board_symmetry(row->board, symmetry), side),
                            turned(row->known, symmetry), row->lower_source, row->upper_source};
}

bool position_read(Database *database, const outflank_position *position, StoredPosition *stored) {
    int symmetry;
    Row row = read_row(database, position, &symmetry);
    *stored = seen_from(&row, symmetry, position->side);
    return row.found;
}

static void describe_contradiction(const outflank_position *position, const Row *row, Bounds fresh,
                                   char message[MESSAGE_SIZE / 2]) {
    Bounds known = row->known.at[PROOF_LEVEL];
    bool higher = fresh.lower > known.upper;
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, text);
    snprintf(message, MESSAGE_SIZE / 2,
             "%s would score at %s %+d, but the store has it at %s %+d, from source %lld", text,
             higher ? "least" : "most", higher ? fresh.lower : fresh.upper,
             higher ? "most" : "least", higher ? known.upper : known.lower,
             (long long)(higher ? row->upper_source : row->lower_source));
}

Merge position_merge(Database *database, const outflank_position *position, const Knowledge *fresh,
                     int64_t source, char message[MESSAGE_SIZE / 2]) {
    int symmetry;
    Row row = read_row(database, position, &symmetry);
    Knowledge added = turned(*fresh, inverse_symmetry(symmetry));
    Knowledge before = row.known;
    if (!bounds_agree(before.at[PROOF_LEVEL], added.at[PROOF_LEVEL])) {
        describe_contradiction(position, &row, added.at[PROOF_LEVEL], message);
        return MERGE_CONTRADICTS;
    }
    int improved = bounds_merge(&row.known.at[PROOF_LEVEL], added.at[PROOF_LEVEL]);
    row.lower_source = improved & LOWER_IMPROVED ? source : row.lower_source;
    row.upper_source = improved & UPPER_IMPROVED ? source : row.upper_source;
    row.known.divided_from = (uint8_t)min_int(before.divided_from, added.divided_from);
    for (int level = 0; level < PROOF_LEVEL; level++)
        if (bounds_agree(row.known.at[level], added.at[level]))
            bounds_merge(&row.known.at[level], added.at[level]);
        else
            row.known.at[level] = added.at[level];
    overrule_below(&row.known, PROOF_LEVEL);
    if (memcmp(&before, &row.known, sizeof before) != 0)
        write_row(database, &row);
    return improved ? MERGE_PROVEN : MERGE_NOTHING_PROVEN;
}

/* Rows out of order could make the pages go round for ever. */
static bool add_to_page(const Cell *cells, void *user) {
    Page *page = user;
    Row row = {0};
    if (!parse_row(cells, &row) || strcmp(cells[BOARD].text, page->last.text) <= 0 ||
        page->count == PAGE_ROWS)
        return false;
    page->rows[page->count++] = seen_from(&row, row.seen % SYMMETRIES, row.seen / SYMMETRIES);
    page->last = spelt_board(row.board);
    return true;
}

bool positions_next_page(Database *database, Page *page) {
    BoardText after = page->last;
    page->count = 0;
    return database_read(database, "SELECT * FROM positions WHERE board > ? ORDER BY board LIMIT ?",
                         (Cell[]){TEXT(after.text), NUMBER(PAGE_ROWS)}, add_to_page, page) &&
           page->count > 0;
}
