/* The table of sources: the runs and imports that bounds came from. */
#ifndef OUTFLANK_STORE_SOURCES_H
#define OUTFLANK_STORE_SOURCES_H

#include "tasks/store/database.h"

/* The work behind some bounds. */
typedef struct Cost {
    uint64_t nodes;
    double seconds;
} Cost;

/* The bit that stands for an import among the premises of a bound. Imports are numbered so that
 * they share a bit only if there are more of them than bits. */
static inline Premises premise_of(int64_t source) {
    return (Premises)1 << (uint64_t)source % PREMISE_BITS;
}

/* The bits of the imports that the store has. */
Premises sources_premises(Database *database);

/* Returns the new source's number. The kind is "solve", "import" or "migration". */
int64_t source_add(Database *database, const char *kind, const char *name);

/* `cost` is that of an import, as far as no record has counted it. */
bool source_write(Database *database, const outflank_source *source, Cost cost);

/* Visits those that have not been withdrawn, in order. */
typedef void (*SourceVisitor)(const outflank_source *source, Cost cost, void *user);
bool sources_read(Database *database, SourceVisitor visit, void *user);

/* Marks a source as dropped or taken back. Its row stays, so its number is never used again. */
bool source_withdraw(Database *database, int64_t number);

/* For a message: "source 3 (import of done.jsonl)". */
typedef struct SourceNames {
    char text[MESSAGE_SIZE / 3];
} SourceNames;

SourceNames source_name(Database *database, int64_t number);

/* The imports that these premises stand for. If any has assumed bounds, only those that have. */
SourceNames sources_suspected(Database *database, Premises premises);

#endif
