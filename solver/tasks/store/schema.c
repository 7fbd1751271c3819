/* The tables, and the way to them from version 1. All of it is one transaction. */
#include <time.h>

#include "board/moves.h"
#include "tasks/store/tables.h"

static const char new_tables[] =
    "PRAGMA user_version = 2;"
    "CREATE TABLE sources (number INTEGER PRIMARY KEY, kind TEXT, name TEXT, time INTEGER,"
    " digest INTEGER);"
    "CREATE TABLE positions (board TEXT PRIMARY KEY, seen INTEGER, lower INTEGER, upper INTEGER,"
    " move TEXT, imported INTEGER, lower_source INTEGER, upper_source INTEGER, guesses TEXT,"
    " divided_from INTEGER, digest INTEGER) WITHOUT ROWID;"
    "CREATE TABLE records (board TEXT, window_lower INTEGER, window_upper INTEGER,"
    " all_moves INTEGER, with_line INTEGER, finished INTEGER, lower INTEGER, upper INTEGER,"
    " move TEXT, line TEXT, moves TEXT, nodes INTEGER, microseconds INTEGER, imported INTEGER,"
    " source INTEGER, digest INTEGER,"
    " PRIMARY KEY (board, window_lower, window_upper, all_moves, with_line)) WITHOUT ROWID";

static const char tables_as_in_version_1[] =
    "PRAGMA application_id = 0x4f464c4b;"
    "CREATE TABLE jobs (root TEXT, board TEXT, alpha INTEGER, level INTEGER, finished INTEGER,"
    " score INTEGER, move TEXT, nodes INTEGER, microseconds INTEGER, worker INTEGER,"
    " digest INTEGER)";

int64_t source_add(Database *database, const char *kind, const char *name) {
    int64_t number = database_number(database, "SELECT coalesce(max(number), 0) + 1 FROM sources");
    database_write(database, "INSERT INTO sources VALUES (?,?,?,?,?)",
                   (Cell[]){NUMBER(number), TEXT(kind), TEXT(name), NUMBER(time(NULL))});
    return number;
}

typedef struct Migration {
    Database *database;
    int64_t source;
} Migration;

static void migrate_position(const Migration *migration, Board board, const Knowledge *known) {
    char message[MESSAGE_SIZE / 2];
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    if (position_merge(migration->database, &position, known, migration->source, message) ==
        MERGE_CONTRADICTS)
        database_fail(migration->database, OUTFLANK_ERROR_CONTRADICTION,
                      "two stored proofs contradict each other: %s", message);
}

/* Its columns are the first of today's. */
static bool migrate_record(const Cell *row, void *user) {
    const Migration *migration = user;
    Record record;
    outflank_result result;
    if (!record_from_row(row, &record, &result))
        return false;
    Knowledge known = knowledge_of(bounds_of(result.lower, result.upper, result.move));
    migrate_position(migration, board_of(&record.position), &known);
    record_write(migration->database, &record, &result, migration->source);
    return true;
}

static bool migrate_subproblem(const Cell *row, void *migration) {
    enum { ROOT, BOARD, LOWER, UPPER, MOVE, GUESSES, SPLIT_FROM };
    Board board;
    Knowledge known = {.divided_from = (uint8_t)row[SPLIT_FROM].number};
    const char *guesses = row[GUESSES].text;
    if (!stored_board(row[BOARD].text, &board) || row[SPLIT_FROM].number < 0 ||
        row[SPLIT_FROM].number > LEVELS ||
        !stored_proof(&row[LOWER], board, &known.at[PROOF_LEVEL]))
        return false;
    for (int level = 0; level < PROOF_LEVEL; level++)
        if (!stored_bounds(&guesses, board, &known.at[level]))
            return false;
    migrate_position(migration, board, &known);
    return true;
}

static bool migrate(Database *database) {
    database_run(database, "ALTER TABLE records RENAME TO records_1");
    database_run(database, new_tables);
    Migration migration = {database, source_add(database, "migration", "")};
    database_read(database, "SELECT * FROM subproblems", NULL, migrate_subproblem, &migration);
    database_read(database, "SELECT * FROM records_1", NULL, migrate_record, &migration);
    return database_run(database, "DROP TABLE subproblems; DROP TABLE records_1");
}

bool schema_make_current(Database *database) {
    if (database->version == 0)
        return database_run(database, tables_as_in_version_1) && database_run(database, new_tables);
    return database->version == STORE_VERSION || migrate(database);
}
