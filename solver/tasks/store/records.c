#include "tasks/store/records.h"

#include "board/moves.h"
#include "board/symmetry.h"
#include "driver/result.h"
#include "tasks/store/spelling.h"

/* The bits of the column `all_moves`. */
enum { SCORES_ALL_MOVES = 1, FINDS_BEST_MOVES = 2 };

enum { KEY_COLUMNS = RECORD_WITH_LINE + 1 };

static void set_key(const Record *record, const BoardText *board, Cell *row) {
    row[RECORD_BOARD] = TEXT(board->text);
    row[RECORD_WINDOW_LOWER] = NUMBER(record->window_lower);
    row[RECORD_WINDOW_UPPER] = NUMBER(record->window_upper);
    row[RECORD_ALL_MOVES] =
        NUMBER(record->all_moves * SCORES_ALL_MOVES | record->best_moves * FINDS_BEST_MOVES);
    row[RECORD_WITH_LINE] = NUMBER(record->with_pv);
}

static bool read_key(const Cell *row, Record *record) {
    Board board;
    if (!stored_board(row[RECORD_BOARD].text, &board))
        return false;
    *record = (Record){.position = position_of(board, OUTFLANK_BLACK),
                       .window_lower = (int)row[RECORD_WINDOW_LOWER].number,
                       .window_upper = (int)row[RECORD_WINDOW_UPPER].number,
                       .all_moves = row[RECORD_ALL_MOVES].number & SCORES_ALL_MOVES,
                       .best_moves = row[RECORD_ALL_MOVES].number & FINDS_BEST_MOVES,
                       .with_pv = row[RECORD_WITH_LINE].number};
    return true;
}

bool record_write(Database *database, const StoredRecord *stored) {
    const outflank_result *result = &stored->result;
    List line = {0};
    List moves = {0};
    for (int i = 0; i < result->pv_length; i++)
        list_move(&line, result->pv[i]);
    for (const outflank_move_score *m = result->moves; m < result->moves + result->move_count; m++)
        list_bounds(&moves, bounds_of(m->lower, m->upper, m->move));
    BoardText board = spelt_board(board_of(&stored->record.position));
    Cell row[] = {[RECORD_FINISHED] = NUMBER(result->outcome != OUTFLANK_OUTCOME_STOPPED),
                  [RECORD_LOWER] = NUMBER(result->lower),
                  [RECORD_UPPER] = NUMBER(result->upper),
                  [RECORD_MOVE] = TEXT(spelt_move(result->move)),
                  [RECORD_LINE] = TEXT(line.text),
                  [RECORD_MOVES] = TEXT(moves.text),
                  [RECORD_NODES] = NUMBER(result->nodes),
                  [RECORD_MICROSECONDS] = spelt_seconds(result->seconds),
                  [RECORD_IMPORTED] = NUMBER(result->imported),
                  [RECORD_SOURCE] = NUMBER(stored->source),
                  [RECORD_BEST_MOVES] = NUMBER(result->best_moves)};
    set_key(&stored->record, &board, row);
    return database_write(database,
                          "REPLACE INTO records VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)", row);
}

static bool read_line(const char *text, Board board, outflank_result *result) {
    for (int move; *text; board = board_play(board, move)) {
        if (!stored_move(&text, board, &move) || move == NO_MOVE ||
            result->pv_length == OUTFLANK_MAX_PLIES)
            return false;
        result->pv[result->pv_length++] = (uint8_t)move;
    }
    return true;
}

static bool read_move_scores(const char *text, Board board, outflank_result *result) {
    for (Bounds bounds; *text;) {
        if (result->move_count == MAX_MOVES || !stored_bounds(&text, board, &bounds) ||
            bounds.move == NO_MOVE)
            return false;
        result->moves[result->move_count++] =
            (outflank_move_score){bounds.move, bounds.lower, bounds.upper, bounds.lower};
    }
    return true;
}

bool record_from_row(const Cell *row, StoredRecord *stored) {
    if (!read_key(row, &stored->record))
        return false;
    Board board = board_of(&stored->record.position);
    Bounds proven;
    if (!stored_proof(&row[RECORD_LOWER], board, &proven))
        return false;
    outflank_outcome finished =
        proven.lower == proven.upper ? OUTFLANK_OUTCOME_EXACT : OUTFLANK_OUTCOME_BOUND;
    stored->source = row[RECORD_SOURCE].number;
    stored->result = (outflank_result){
        .size = sizeof stored->result,
        .outcome = row[RECORD_FINISHED].number ? finished : OUTFLANK_OUTCOME_STOPPED,
        .lower = proven.lower,
        .upper = proven.upper,
        .move = proven.move,
        .estimate = proven.lower,
        .estimate_move = proven.move != NO_MOVE ? proven.move : first_legal_move(board),
        .estimate_lower = proven.lower,
        .estimate_upper = proven.upper,
        .nodes = (uint64_t)row[RECORD_NODES].number,
        .seconds = stored_seconds(row[RECORD_MICROSECONDS]),
        .imported = row[RECORD_IMPORTED].number != 0,
        .best_moves = (uint64_t)row[RECORD_BEST_MOVES].number};
    return read_line(row[RECORD_LINE].text, board, &stored->result) &&
           read_move_scores(row[RECORD_MOVES].text, board, &stored->result);
}

static bool take_record(const Cell *row, void *stored) {
    return record_from_row(row, stored);
}

bool record_read(Database *database, const Record *record, StoredRecord *stored) {
    BoardText board = spelt_board(board_of(&record->position));
    Cell key[KEY_COLUMNS];
    set_key(record, &board, key);
    stored->result.size = 0;
    return database_read(database,
                         "SELECT * FROM records WHERE (board, window_lower, window_upper, "
                         "all_moves, with_line) = (?, ?, ?, ?, ?)",
                         key, take_record, stored) &&
           stored->result.size > 0;
}

StoredRecord record_reopened(const StoredRecord *stored) {
    StoredRecord open = *stored;
    open.result = result_unknown(board_of(&stored->record.position));
    open.result.nodes = stored->result.nodes;
    open.result.seconds = stored->result.seconds;
    return open;
}

/* A row of the frontier has the subproblem's board, and then a record's key. */
static BoardText subproblem_key(const outflank_position *subproblem) {
    Board board = board_of(subproblem);
    return spelt_board(board_symmetry(board, canonical_symmetry(board)));
}

bool record_await(Database *database, const Record *record, const outflank_position *subproblem) {
    BoardText key = subproblem_key(subproblem);
    BoardText root = spelt_board(board_of(&record->position));
    Cell row[1 + KEY_COLUMNS] = {TEXT(key.text)};
    set_key(record, &root, row + 1);
    return database_write(database, "REPLACE INTO frontier VALUES (?,?,?,?,?,?,?)", row);
}

typedef struct Waiting {
    bool found;
    Record record;
} Waiting;

static bool take_waiting(const Cell *row, void *user) {
    Waiting *waiting = user;
    return waiting->found = read_key(row + 1, &waiting->record);
}

bool record_charge(Database *database, const outflank_position *subproblem, Cost cost) {
    BoardText key = subproblem_key(subproblem);
    Waiting waiting = {0};
    StoredRecord stored;
    database_read(database, "SELECT * FROM frontier WHERE board = ?", &TEXT(key.text), take_waiting,
                  &waiting);
    if (!waiting.found || !record_read(database, &waiting.record, &stored))
        return false;
    stored.result.nodes += cost.nodes;
    stored.result.seconds += cost.seconds;
    record_write(database, &stored);
    return database_delete(database, "DELETE FROM frontier WHERE board = ?", &TEXT(key.text));
}
