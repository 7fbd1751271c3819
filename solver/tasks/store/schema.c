#include "tasks/store/schema.h"

#include <stdio.h>

/* SQLite stores a key's columns first. Each key here comes first anyway, as a salvage expects. */
const StoreTable store_tables[TABLE_COUNT] = {
    {"sources", 6, true,
     "(number INTEGER PRIMARY KEY, kind TEXT, name TEXT, time INTEGER, nodes INTEGER,"
     " microseconds INTEGER, digest INTEGER)"},
    {"positions", 9, false,
     "(board TEXT, source INTEGER, premises INTEGER, seen INTEGER, lower INTEGER, upper INTEGER,"
     " move TEXT, guesses TEXT, divided_from INTEGER, digest INTEGER,"
     " PRIMARY KEY (board, source, premises)) WITHOUT ROWID"},
    {"records", 16, false,
     "(board TEXT, window_lower INTEGER, window_upper INTEGER, all_moves INTEGER,"
     " with_line INTEGER, finished INTEGER, lower INTEGER, upper INTEGER, move TEXT, line TEXT,"
     " moves TEXT, nodes INTEGER, microseconds INTEGER, imported INTEGER, source INTEGER,"
     " best_moves INTEGER, digest INTEGER,"
     " PRIMARY KEY (board, window_lower, window_upper, all_moves, with_line)) WITHOUT ROWID"},
    {"frontier", 6, false,
     "(board TEXT PRIMARY KEY, root TEXT, window_lower INTEGER, window_upper INTEGER,"
     " all_moves INTEGER, with_line INTEGER, digest INTEGER) WITHOUT ROWID"},
    {"jobs", 10, true,
     "(root TEXT, board TEXT, alpha INTEGER, level INTEGER, finished INTEGER, score INTEGER,"
     " move TEXT, nodes INTEGER, microseconds INTEGER, worker INTEGER, digest INTEGER)"}};

#define TALLY "count(*), coalesce(sum(digest & " SUMMED_DIGEST_BITS "), 0)"

bool schema_create(Database *database) {
    database_run(database,
                 "PRAGMA application_id = 0x4f464c4b; PRAGMA user_version = %d;"
                 "CREATE TABLE totals (name TEXT, row_count INTEGER, digest_sum INTEGER)",
                 STORE_VERSION);
    for (const StoreTable *table = store_tables; table < store_tables + TABLE_COUNT; table++)
        database_run(database,
                     "CREATE TABLE IF NOT EXISTS %s %s;"
                     "INSERT INTO totals SELECT %Q, " TALLY " FROM %s",
                     table->name, table->definition, table->name, table->name);
    return database_well(database);
}

static void add_trigger(Database *database, const char *table, const char *event, const char *row,
                        char sign) {
    database_run(database,
                 "CREATE TEMP TRIGGER %s_%s AFTER %s ON main.%s BEGIN"
                 " UPDATE totals SET row_count = row_count %c 1,"
                 " digest_sum = digest_sum %c (%s.digest & " SUMMED_DIGEST_BITS ")"
                 " WHERE name = %Q; END",
                 table, event, event, table, sign, sign, row, table);
}

bool schema_keep_totals(Database *database) {
    bool changed = database->changed;
    for (const StoreTable *table = store_tables; table < store_tables + TABLE_COUNT; table++) {
        add_trigger(database, table->name, "INSERT", "NEW", '+');
        add_trigger(database, table->name, "DELETE", "OLD", '-');
    }
    database->changed = changed; /* the triggers are not in the file */
    return database_well(database);
}

static bool name_table(Database *database, const char *table) {
    if (database->damaged)
        database_add_to_error(database, ", in the table '%s'", table);
    return database_well(database);
}

bool schema_check_rows(Database *database, const char *table) {
    if (!database_well(database))
        return false;
    char sql[64];
    snprintf(sql, sizeof sql, "SELECT * FROM %s", table);
    database_read(database, sql, NULL, NULL, NULL);
    return name_table(database, table);
}

static bool check_table(Database *database, const StoreTable *table) {
    const char *name = table->name;
    if (!schema_check_rows(database, name))
        return false;
    if (!database_number(database, "SELECT 1 FROM sqlite_master WHERE sql = 'CREATE TABLE %q %q'",
                         name, table->definition))
        database_damaged(database, "the columns have changed");
    if (!database_number(database,
                         "SELECT 1 FROM totals WHERE name = %Q"
                         " AND (row_count, digest_sum) = (SELECT " TALLY " FROM %s)",
                         name, name))
        database_damaged(database, "rows are missing or out of date");
    return name_table(database, name);
}

bool schema_check(Database *database) {
    for (const StoreTable *table = store_tables; table < store_tables + TABLE_COUNT; table++)
        if (!check_table(database, table))
            return false;
    return true;
}
