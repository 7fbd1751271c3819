/* outflank_store_drop. */
#include <sys/stat.h>

#include "base/sized.h"
#include "tasks/store/sources.h"
#include "tasks/store/store.h"
#include "tasks/store/withdraw.h"

#define IMPORTS "FROM sources WHERE kind = 'import' AND "
#define NAMED "name = %Q"
#define NAMED_IN_A_FOLDER "substr(name, -length(%Q) - 1) IN ('/' || %Q, '\\' || %Q)"

typedef struct FileSearch {
    struct stat file;
    int64_t number;
} FileSearch;

static void match_file(const outflank_source *source, Cost cost, void *user) {
    (void)cost;
    FileSearch *search = user;
    struct stat file;
    if (search->number == 0 && stat(source->name, &file) == 0 &&
        file.st_dev == search->file.st_dev && file.st_ino == search->file.st_ino)
        search->number = source->number;
}

/* The first import whose name is another path to this file, or 0. Windows does not number files. */
static int64_t first_of_file(Database *database, const char *path) {
    FileSearch search = {0};
    if (stat(path, &search.file) == 0 && search.file.st_ino != 0)
        sources_read(database, match_file, &search);
    return search.number;
}

/* The number of the first import that the caller means, or 0. A name without its folders will do,
 * unless that is ambiguous. */
static int64_t first_meant(Database *database, const outflank_drop *drop) {
    const char *name = drop->name;
    if (!name)
        return database_number(database, "SELECT number " IMPORTS "number = %lld",
                               (long long)drop->source);
    int64_t number = database_number(database, "SELECT min(number) " IMPORTS NAMED, name);
    if (number == 0)
        number = first_of_file(database, name);
    if (number == 0)
        number = database_number(
            database, "SELECT min(number) * (count(DISTINCT name) = 1) " IMPORTS NAMED_IN_A_FOLDER,
            name, name, name);
    return number;
}

/* The next import after `number` that has the same name, or 0. */
static int64_t next_namesake(Database *database, int64_t number) {
    return database_number(database,
                           "SELECT min(number) " IMPORTS "number > %lld AND "
                           "name = (SELECT name FROM sources WHERE number = %lld)",
                           (long long)number, (long long)number);
}

static void drop_imports(Database *database, outflank_drop *drop) {
    Premises premises = 0;
    for (int64_t number = first_meant(database, drop), next; number > 0; number = next) {
        next = drop->name ? next_namesake(database, number) : 0;
        source_withdraw(database, number);
        premises |= premise_of(number);
        drop->imports++;
    }
    if (drop->imports == 0)
        return;
    static const char count[] = "SELECT count(*) FROM positions WHERE lower > -64 OR upper < 64";
    int64_t before = database_number(database, count);
    remove_withdrawn(database, premises);
    drop->bounds = (uint64_t)(before - database_number(database, count));
}

outflank_status outflank_store_drop(outflank_store *head, outflank_drop *wanted) {
    outflank_drop drop;
    if (!head || !wanted || !sized_read(&drop, sizeof drop, wanted) || !drop.name == !drop.source)
        return OUTFLANK_ERROR_ARGUMENT;
    drop.imports = drop.bounds = 0;
    Store *store = store_enter(head);
    if (store_require_writable(store))
        drop_imports(&store->database, &drop);
    if (database_commit(&store->database))
        sized_write(wanted, &drop, sizeof drop);
    return store_leave(store);
}
