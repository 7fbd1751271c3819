#include "tasks/store/migration.h"

#include "tasks/store/positions.h"
#include "tasks/store/records.h"

#define OLD_RECORD_COLUMNS                                                                         \
    "board, window_lower, window_upper, all_moves, with_line, finished, lower, upper, move, line," \
    " moves, nodes, microseconds"

const StoreTable old_tables[OLD_TABLE_COUNT] = {
    {"subproblems", 7, false, "(root, board, lower, upper, move, guesses, split_from, digest)"},
    {"records_1", 13, false, "(" OLD_RECORD_COLUMNS ", digest)"},
    {"sources_2", 4, true, "(number, kind, name, time, digest)"},
    {"positions_2", 10, false,
     "(board, seen, lower, upper, move, imported, lower_source, upper_source, guesses,"
     " divided_from, digest)"},
    {"records_2", 15, false, "(" OLD_RECORD_COLUMNS ", imported, source, digest)"}};

typedef struct Migration {
    Database *database;
    int64_t source;   /* of what the old tables give none for; 0 until it is needed */
    Premises imports; /* all that the store has */
} Migration;

static int64_t own_source(Migration *migration) {
    if (migration->source == 0)
        migration->source = source_add(migration->database, "migration", "");
    return migration->source;
}

static void add_claim(Migration *migration, const outflank_position *position, Claim claim) {
    if (claim.source == 0)
        claim.source = own_source(migration);
    StoredPosition before = position_add(migration->database, position, &claim);
    if (claim.premises || bounds_agree(before.own.bounds, claim.known.at[PROOF_LEVEL]))
        return;
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, text);
    database_fail(migration->database, OUTFLANK_ERROR_CONTRADICTION,
                  "two stored proofs of %s contradict each other", text);
}

static bool migrate_subproblem(const Cell *row, void *migration) {
    enum { ROOT, BOARD, LOWER, UPPER, MOVE, GUESSES, SPLIT_FROM };
    Board board;
    Knowledge known;
    if (!stored_board(row[BOARD].text, &board) ||
        !stored_knowledge(&row[LOWER], row[GUESSES], row[SPLIT_FROM], board, &known))
        return false;
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    add_claim(migration, &position, (Claim){.known = known});
    return true;
}

static bool migrate_source(const Cell *row, void *database) {
    outflank_source source = {sizeof source, row[0].number, row[1].text, row[2].text,
                              row[3].number};
    source_write(database, &source, (Cost){0});
    return true;
}

static bool note_found(const Cell *row, void *found) {
    (void)row;
    return *(bool *)found = true;
}

/* Version 2 had no checksums, so all its imports are assumed. It did not say which of them a
 * derived bound rests on. A source that a salvage has lost counts as an import, which can be
 * dropped. */
static Premises old_premises(const Migration *migration, bool imported, int64_t source) {
    bool derived = false;
    if (!imported)
        return 0;
    database_read(migration->database,
                  "SELECT * FROM sources WHERE number = ? AND kind != 'import'", &NUMBER(source),
                  note_found, &derived);
    return ASSUMED | (derived && migration->imports ? migration->imports : premise_of(source));
}

static void add_bound(Migration *migration, const outflank_position *position, Bounds bound,
                      bool imported, int64_t source) {
    if (bounds_say_anything(bound))
        add_claim(migration, position,
                  (Claim){source, old_premises(migration, imported, source), imported,
                          knowledge_of(bound)});
}

static bool migrate_position(const Cell *row, void *migration) {
    enum { BOARD, SEEN, LOWER, UPPER, MOVE, IMPORTED, LOWER_FROM, UPPER_FROM, GUESSES, DIVIDED };
    enum { LOWER_IMPORTED = 1, UPPER_IMPORTED = 2 };
    Board board;
    Knowledge known;
    outflank_position position;
    if (!stored_board(row[BOARD].text, &board) ||
        !stored_knowledge(&row[LOWER], row[GUESSES], row[DIVIDED], board, &known) ||
        !position_as_seen(board, row[SEEN].number, &position, &known))
        return false;
    Bounds proven = known.at[PROOF_LEVEL];
    int64_t imported = row[IMPORTED].number;
    add_bound(migration, &position, bounds_of(proven.lower, MAX_SCORE, proven.move),
              imported & LOWER_IMPORTED, row[LOWER_FROM].number);
    add_bound(migration, &position, bounds_of(-MAX_SCORE, proven.upper, NO_MOVE),
              imported & UPPER_IMPORTED, row[UPPER_FROM].number);
    Claim guesses = {.known = imported ? knowledge_of(no_bounds()) : known};
    guesses.known.divided_from = known.divided_from;
    add_claim(migration, &position, guesses);
    return true;
}

/* An import may have replaced the record's own proof among the positions, so that is added again.
 */
static bool migrate_record(const Cell *row, void *user) {
    Migration *migration = user;
    StoredRecord stored;
    if (!record_from_row(row, &stored))
        return false;
    const outflank_result *result = &stored.result;
    if (stored.source == 0)
        stored.source = own_source(migration);
    if (!result->imported)
        add_bound(migration, &stored.record.position,
                  bounds_of(result->lower, result->upper, result->move), false, stored.source);
    record_write(migration->database, &stored);
    return true;
}

bool migrate_tables(Database *database, int version) {
    Migration migration = {.database = database};
    if (version == 1) {
        database_read(database, "SELECT * FROM subproblems", NULL, migrate_subproblem, &migration);
        database_read(database, "SELECT * FROM records_1", NULL, migrate_record, &migration);
        return database_run(database, "DROP TABLE subproblems; DROP TABLE records_1");
    }
    database_read(database, "SELECT * FROM sources_2", NULL, migrate_source, database);
    migration.imports = sources_premises(database);
    database_read(database, "SELECT * FROM positions_2", NULL, migrate_position, &migration);
    database_read(database, "SELECT * FROM records_2", NULL, migrate_record, &migration);
    return database_run(database,
                        "DROP TABLE sources_2; DROP TABLE positions_2; DROP TABLE records_2");
}

bool migrate(Database *database) {
    schema_check_rows(database, "jobs");
    database_run(database, "ALTER TABLE records RENAME TO records_%d", database->version);
    if (database->version == 2)
        database_run(database, "ALTER TABLE sources RENAME TO sources_2;"
                               "ALTER TABLE positions RENAME TO positions_2");
    return schema_create(database) && schema_keep_totals(database) &&
           migrate_tables(database, database->version) && schema_check(database);
}
