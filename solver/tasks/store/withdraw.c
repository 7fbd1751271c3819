#include "tasks/store/withdraw.h"

#include "tasks/store/positions.h"
#include "tasks/store/records.h"

#define SOURCES_OF_KIND(kind) "(SELECT number FROM sources WHERE kind = '" kind "')"

/* SQLite allows the row in hand to be replaced. It may then come again, but is no longer open to
 * doubt. */
static bool reopen_if_unfounded(const Cell *row, void *database) {
    StoredRecord stored;
    if (!record_from_row(row, &stored))
        return false;
    Bounds left = position_read(database, &stored.record.position).all.bounds;
    if (left.lower < stored.result.lower || left.upper > stored.result.upper) {
        stored = record_reopened(&stored);
        record_write(database, &stored);
    }
    return true;
}

bool remove_withdrawn(Database *database, Premises premises) {
    database_delete(database,
                    "DELETE FROM positions WHERE source IN " SOURCES_OF_KIND(
                        "withdrawn") " OR "
                                     "premises & ? AND source NOT IN " SOURCES_OF_KIND("import"),
                    &NUMBER(premises));
    database_delete(database, "DELETE FROM records WHERE source IN " SOURCES_OF_KIND("withdrawn"),
                    NULL);
    return database_read(database, "SELECT * FROM records WHERE imported", NULL,
                         reopen_if_unfounded, database);
}
