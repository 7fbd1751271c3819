/* The table of records, and the log of their jobs. */
#include <math.h>

#include "board/moves.h"
#include "tasks/store/tables.h"

#define MICROSECONDS(seconds) NUMBER(llround((seconds)*1e6))

static void set_key(const Record *record, const BoardText *board, Cell *row) {
    row[RECORD_BOARD] = TEXT(board->text);
    row[RECORD_WINDOW_LOWER] = NUMBER(record->window_lower);
    row[RECORD_WINDOW_UPPER] = NUMBER(record->window_upper);
    row[RECORD_ALL_MOVES] = NUMBER(record->all_moves);
    row[RECORD_WITH_LINE] = NUMBER(record->with_pv);
}

bool record_write(Database *database, const Record *record, const outflank_result *result,
                  int64_t source) {
    List line = {0};
    List moves = {0};
    for (int i = 0; i < result->pv_length; i++)
        list_move(&line, result->pv[i]);
    for (const outflank_move_score *m = result->moves; m < result->moves + result->move_count; m++)
        list_bounds(&moves, bounds_of(m->lower, m->upper, m->move));
    BoardText board = spelt_board(board_of(&record->position));
    Cell row[] = {[RECORD_FINISHED] = NUMBER(result->outcome != OUTFLANK_OUTCOME_STOPPED),
                  [RECORD_LOWER] = NUMBER(result->lower),
                  [RECORD_UPPER] = NUMBER(result->upper),
                  [RECORD_MOVE] = TEXT(spelt_move(result->move)),
                  [RECORD_LINE] = TEXT(line.text),
                  [RECORD_MOVES] = TEXT(moves.text),
                  [RECORD_NODES] = NUMBER(result->nodes),
                  [RECORD_MICROSECONDS] = MICROSECONDS(result->seconds),
                  [RECORD_IMPORTED] = NUMBER(result->imported),
                  [RECORD_SOURCE] = NUMBER(source)};
    set_key(record, &board, row);
    return database_write(database, "REPLACE INTO records VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                          row);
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

bool record_from_row(const Cell *row, Record *record, outflank_result *result) {
    Board board;
    Bounds proven;
    if (!stored_board(row[RECORD_BOARD].text, &board) ||
        !stored_proof(&row[RECORD_LOWER], board, &proven))
        return false;
    *record = (Record){.position = position_of(board, OUTFLANK_BLACK),
                       .window_lower = (int)row[RECORD_WINDOW_LOWER].number,
                       .window_upper = (int)row[RECORD_WINDOW_UPPER].number,
                       .all_moves = row[RECORD_ALL_MOVES].number,
                       .with_pv = row[RECORD_WITH_LINE].number};
    outflank_outcome finished =
        proven.lower == proven.upper ? OUTFLANK_OUTCOME_EXACT : OUTFLANK_OUTCOME_BOUND;
    *result = (outflank_result){
        .size = sizeof *result,
        .outcome = row[RECORD_FINISHED].number ? finished : OUTFLANK_OUTCOME_STOPPED,
        .lower = proven.lower,
        .upper = proven.upper,
        .move = proven.move,
        .estimate = proven.lower,
        .estimate_move = proven.move != NO_MOVE ? proven.move : first_legal_move(board),
        .estimate_lower = proven.lower,
        .estimate_upper = proven.upper,
        .nodes = (uint64_t)row[RECORD_NODES].number,
        .seconds = (double)row[RECORD_MICROSECONDS].number / 1e6,
        .imported = row[RECORD_IMPORTED].number != 0};
    return read_line(row[RECORD_LINE].text, board, result) &&
           read_move_scores(row[RECORD_MOVES].text, board, result);
}

typedef struct Lookup {
    const Record *wanted;
    outflank_result *result;
} Lookup;

/* A damaged index could lead to another record's row. */
static bool take_record(const Cell *row, void *user) {
    const Record *wanted = ((Lookup *)user)->wanted;
    Record found;
    outflank_result result;
    if (!record_from_row(row, &found, &result) ||
        !board_equal(board_of(&found.position), board_of(&wanted->position)) ||
        found.window_lower != wanted->window_lower || found.window_upper != wanted->window_upper ||
        found.all_moves != wanted->all_moves || found.with_pv != wanted->with_pv)
        return false;
    *((Lookup *)user)->result = result;
    return true;
}

bool record_read(Database *database, const Record *record, outflank_result *result) {
    BoardText board = spelt_board(board_of(&record->position));
    Cell key[RECORD_WITH_LINE + 1];
    set_key(record, &board, key);
    return database_read(database,
                         "SELECT * FROM records WHERE (board, window_lower, window_upper, "
                         "all_moves, with_line) = (?, ?, ?, ?, ?)",
                         key, take_record, &(Lookup){record, result});
}

enum { ROOT, BOARD, ALPHA, LEVEL, FINISHED, SCORE, MOVE, NODES, TIME, WORKER };

bool job_write(Database *database, const outflank_position *root, const outflank_job *job,
               const outflank_job_result *result, int worker) {
    BoardText root_text = spelt_board(board_of(root));
    BoardText board = spelt_board(board_of(&job->position));
    bool done = result->outcome == OUTFLANK_JOB_DONE;
    const Cell row[] = {
        [ROOT] = TEXT(root_text.text),
        [BOARD] = TEXT(board.text),
        [ALPHA] = NUMBER(job->alpha),
        [LEVEL] = NUMBER(job->level),
        [FINISHED] = NUMBER(done),
        [SCORE] = NUMBER(done ? result->score : 0),
        [MOVE] = TEXT(spelt_move(done && result->score > job->alpha ? result->move : NO_MOVE)),
        [NODES] = NUMBER(result->nodes),
        [TIME] = MICROSECONDS(result->seconds),
        [WORKER] = NUMBER(worker)};
    return database_write(database, "INSERT INTO jobs VALUES (?,?,?,?,?,?,?,?,?,?,?)", row);
}

typedef struct JobReader {
    JobVisitor visit;
    void *user;
} JobReader;

static bool take_job(const Cell *row, void *user) {
    const JobReader *reader = user;
    Board board;
    int move;
    if (!stored_board(row[BOARD].text, &board) || !is_score(row[SCORE].number) ||
        !stored_move(&(const char *){row[MOVE].text}, board, &move))
        return false;
    outflank_job job = {.size = sizeof job,
                        .position = position_of(board, OUTFLANK_BLACK),
                        .alpha = (int)row[ALPHA].number,
                        .level = (int)row[LEVEL].number};
    outflank_job_result result = {.size = sizeof result,
                                  .outcome = OUTFLANK_JOB_DONE,
                                  .score = (int)row[SCORE].number,
                                  .move = move,
                                  .nodes = (uint64_t)row[NODES].number,
                                  .seconds = (double)row[TIME].number / 1e6};
    if (row[FINISHED].number)
        reader->visit(&job, &result, reader->user);
    return true;
}

bool jobs_read(Database *database, const outflank_position *root, JobVisitor visit, void *user) {
    BoardText text = spelt_board(board_of(root));
    return database_read(database, "SELECT * FROM jobs WHERE root = ?", &TEXT(text.text), take_job,
                         &(JobReader){visit, user});
}
