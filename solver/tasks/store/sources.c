#include "tasks/store/sources.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "tasks/store/spelling.h"

enum { SOURCE_NUMBER, KIND, NAME, TIME, NODES, MICROSECONDS };

bool source_write(Database *database, const outflank_source *source, Cost cost) {
    const Cell row[] = {[SOURCE_NUMBER] = NUMBER(source->number),
                        [KIND] = TEXT(source->kind),
                        [NAME] = TEXT(source->name),
                        [TIME] = NUMBER(source->time),
                        [NODES] = NUMBER(cost.nodes),
                        [MICROSECONDS] = spelt_seconds(cost.seconds)};
    return database_write(database, "REPLACE INTO sources VALUES (?,?,?,?,?,?,?)", row);
}

Premises sources_premises(Database *database) {
    return (Premises)database_number(
        database, "SELECT sum(DISTINCT 1 << (number %% %d)) FROM sources WHERE kind = 'import'",
        PREMISE_BITS);
}

int64_t source_add(Database *database, const char *kind, const char *name) {
    int64_t number = database_number(database, "SELECT max(number) FROM sources") + 1;
    Premises taken = strcmp(kind, "import") == 0 ? sources_premises(database) : 0;
    while (taken != ANY_IMPORT && taken & premise_of(number))
        number++;
    outflank_source source = {sizeof source, number, kind, name, time(NULL)};
    source_write(database, &source, (Cost){0});
    return number;
}

bool source_withdraw(Database *database, int64_t number) {
    outflank_source source = {sizeof source, number, "withdrawn", "", time(NULL)};
    return source_write(database, &source, (Cost){0});
}

typedef struct SourceReader {
    SourceVisitor visit;
    void *user;
} SourceReader;

static bool take_source(const Cell *row, void *user) {
    const SourceReader *reader = user;
    outflank_source source = {sizeof source, row[SOURCE_NUMBER].number, row[KIND].text,
                              row[NAME].text, row[TIME].number};
    reader->visit(&source, (Cost){(uint64_t)row[NODES].number, stored_seconds(row[MICROSECONDS])},
                  reader->user);
    return true;
}

bool sources_read(Database *database, SourceVisitor visit, void *user) {
    return database_read(database,
                         "SELECT * FROM sources WHERE kind != 'withdrawn' ORDER BY number", NULL,
                         take_source, &(SourceReader){visit, user});
}

static bool add_name(const Cell *row, void *user) {
    SourceNames *names = user;
    size_t length = strlen(names->text);
    snprintf(names->text + length, sizeof names->text - length, "%ssource %s (%s%s%s)",
             length > 0 ? " or " : "", row[SOURCE_NUMBER].text, row[KIND].text,
             row[NAME].text[0] ? " of " : "", row[NAME].text);
    return true;
}

SourceNames source_name(Database *database, int64_t number) {
    SourceNames names = {0};
    database_read(database, "SELECT * FROM sources WHERE number = ?", &NUMBER(number), add_name,
                  &names);
    return names;
}

/* Premises with ASSUMED are negative in SQL. */
SourceNames sources_suspected(Database *database, Premises premises) {
    SourceNames names = {0};
    database_read(database,
                  "SELECT * FROM sources WHERE kind = 'import' AND (?1 >> (number % ?2)) & 1 AND"
                  " (?1 > 0 OR number IN (SELECT source FROM positions WHERE premises < 0))"
                  " ORDER BY number DESC",
                  (Cell[]){NUMBER(premises), NUMBER(PREMISE_BITS)}, add_name, &names);
    return names;
}
