/* outflank_store_salvage. A row's shape tells which table it is from, of any version, and its
 * digest whether it is intact. */
#include <stdio.h>
#include <string.h>

#include "base/sized.h"
#include "tasks/store/migration.h"
#include "tasks/store/pages.h"
#include "tasks/store/sources.h"
#include "tasks/store/store.h"
#include "tasks/store/withdraw.h"

typedef struct Total {
    bool found;
    int64_t rows, digest_sum;
} Total;

typedef struct Salvage {
    Database *database;
    Total totals[TABLE_COUNT]; /* as the damaged file has them */
} Salvage;

enum { ANY_TABLE_COUNT = TABLE_COUNT + OLD_TABLE_COUNT };

static const StoreTable *table_at(int index) {
    return index < TABLE_COUNT ? &store_tables[index] : &old_tables[index - TABLE_COUNT];
}

static const StoreTable *table_of(const FoundRow *row) {
    int columns = row->cell_count - 1;
    for (int i = 0; i < ANY_TABLE_COUNT; i++)
        if (table_at(i)->columns == columns && table_at(i)->has_rowid == row->has_rowid)
            return row_digest(row->cells, columns) == row->cells[columns].number ? table_at(i)
                                                                                 : NULL;
    return NULL;
}

/* If it is a row of `totals`, the total that it gives. */
static Total *total_of(Salvage *salvage, const FoundRow *row) {
    for (int i = 0; i < TABLE_COUNT && row->cell_count == 3 && row->cells[0].text; i++)
        if (strcmp(row->cells[0].text, store_tables[i].name) == 0)
            return &salvage->totals[i];
    return NULL;
}

static bool is_intact(const FoundRow *row, void *salvage) {
    return table_of(row) || total_of(salvage, row);
}

static void copy_row(const FoundRow *row, void *user) {
    Salvage *salvage = user;
    Total *total = total_of(salvage, row);
    if (total) {
        *total = (Total){true, row->cells[1].number, row->cells[2].number};
        return;
    }
    const StoreTable *table = table_of(row);
    char sql[128];
    snprintf(sql, sizeof sql, "INSERT OR IGNORE INTO %s VALUES (%.*s?)", table->name,
             2 * table->columns, "?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,");
    database_write(salvage->database, sql, row->cells);
}

/* Earlier versions kept no totals. */
static void count_rows(const Salvage *salvage, uint64_t unreadable, outflank_salvage *counts) {
    Database *database = salvage->database;
    counts->lost_is_exact = true;
    for (int i = 0; i < ANY_TABLE_COUNT; i++) {
        const char *name = table_at(i)->name;
        int64_t rows = database_number(database, "SELECT count(*) FROM %s", name);
        counts->copied += (uint64_t)rows;
        if (i >= TABLE_COUNT)
            continue;
        Total due = salvage->totals[i];
        counts->lost_is_exact &= due.found;
        if (due.found && due.digest_sum != database_number(database,
                                                           "SELECT digest_sum FROM totals "
                                                           "WHERE name = %Q",
                                                           name))
            counts->lost += due.rows > rows ? (uint64_t)(due.rows - rows) : 0;
    }
    if (!counts->lost_is_exact && counts->lost < unreadable)
        counts->lost = unreadable;
}

/* A source whose own row is lost gets a new one, so that its bounds can still be dropped. It is
 * taken for an import if all its rows could be that import's. */
static void restore_sources(Database *database) {
    int64_t number;
    while (
        (number = database_number(database, "SELECT min(source) FROM (SELECT source FROM"
                                            " positions UNION SELECT source FROM records)"
                                            " WHERE source NOT IN (SELECT number FROM sources)"))) {
        bool is_import = database_number(
            database, "SELECT min((premises & %lld) = %lld) FROM positions WHERE source = %lld",
            (long long)ANY_IMPORT, (long long)premise_of(number), (long long)number);
        outflank_source source = {sizeof source, number, is_import ? "import" : "solve",
                                  is_import ? "a file whose name is lost" : "", 0};
        source_write(database, &source, (Cost){0});
    }
}

static void salvage_file(Database *database, const Database *damaged, const char *path,
                         outflank_salvage *counts) {
    for (const StoreTable *table = old_tables; table < old_tables + OLD_TABLE_COUNT; table++)
        database_run(database, "CREATE TABLE %s %s; CREATE UNIQUE INDEX each_%s ON %s (digest)",
                     table->name, table->definition, table->name, table->name);
    Salvage salvage = {.database = database};
    RowFinder finder = {.recognize = is_intact, .take = copy_row, .user = &salvage};
    if (!file_find_rows(damaged, &finder))
        database_fail(database, OUTFLANK_ERROR_MEMORY, "out of memory");
    count_rows(&salvage, finder.lost, counts);
    if (counts->copied == 0 && !counts->lost_is_exact)
        database_fail(database, OUTFLANK_ERROR_SYNTAX, "%s has no row of a checkpoint", path);
    migrate_tables(database, 2);
    migrate_tables(database, 1);
    restore_sources(database);
    /* What rests on an import of which nothing is left could never be dropped. */
    remove_withdrawn(database, ANY_IMPORT & ~sources_premises(database));
}

outflank_status outflank_store_salvage(outflank_store *head, const char *path,
                                       outflank_salvage *wanted) {
    if (!head || !path || !sized_valid(wanted))
        return OUTFLANK_ERROR_ARGUMENT;
    Store *store = store_enter(head);
    Database *database = &store->database;
    if (store_require_writable(store) && database_number(database, "SELECT 1 FROM sources"))
        database_fail(database, OUTFLANK_ERROR_ARGUMENT, "a salvage needs a new checkpoint");
    /* It is likely to be refused, but not before a commit that a kill cut short is undone. */
    Database damaged = {.options.flags = OUTFLANK_STORE_READ_ONLY};
    database_open(&damaged, path, STORE_VERSION);
    if (database_file_size(&damaged) < 0 || damaged.status == OUTFLANK_ERROR_BUSY)
        database_fail(database, damaged.status, "%s: %s", path, damaged.error);
    outflank_salvage counts = {.size = sizeof counts};
    if (database_well(database))
        salvage_file(database, &damaged, path, &counts);
    database_close(&damaged);
    if (database_commit(database))
        sized_write(wanted, &counts, sizeof counts);
    return store_leave(store);
}
