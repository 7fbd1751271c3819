/* A file of proven bounds, which lets a solve survive a kill and serves every later question.
 * docs/long-solves.md describes it. */
#ifndef OUTFLANK_STORE_H
#define OUTFLANK_STORE_H

#include "solve.h"

/* Any number of threads may use a store at once. Its first failure is final: all later calls give
 * the same status, and what was saved before stays in the file.
 *
 *   OUTFLANK_ERROR_SYNTAX         a damaged file, another program's, or one of a later version
 *   OUTFLANK_ERROR_BUSY           it is open for writing elsewhere
 *   OUTFLANK_ERROR_IO             a full disk, a file that cannot be written, no locks
 *   OUTFLANK_ERROR_CONTRADICTION  two bounds disagree; the message names any import behind them */
typedef struct outflank_store outflank_store;

enum {
    OUTFLANK_STORE_READ_ONLY = 1 << 0,  /* it must exist, and may be being written elsewhere */
    OUTFLANK_STORE_REPEATABLE = 1 << 1, /* solve in one piece, and use no other record's bounds */
    OUTFLANK_STORE_EXISTING = 1 << 2,   /* do not create it */

    /* The file was whole when you last closed it, and you know that nothing has written to it
     * since. It is then not read through again, though each row that is used is still checked. */
    OUTFLANK_STORE_UNCHANGED = 1 << 3
};

/* Zero is the default for every field but `size`. */
typedef struct outflank_store_options {
    size_t size;
    uint32_t flags;
    double job_seconds; /* work is cut into jobs of at most this long, and each is saved; 0: 60 */

    /* A commit cannot end while another program is reading the file. This is called now and then
     * during such a wait. It must not call the store; false gives up with OUTFLANK_ERROR_BUSY. */
    bool (*keep_waiting)(double seconds, void *user);
    void *user;
} outflank_store_options;

/* Creates the file if there is none, and migrates one of an earlier version. It reads all of the
 * file, and refuses it unless it is whole. `options` may be null.
 * Close *store even after a failure: it holds the message, unless it is null. */
OUTFLANK_API outflank_status outflank_store_open(const char *path,
                                                 const outflank_store_options *options,
                                                 outflank_store **store);

/* Saves that come in quick succession share a commit. This commits what is waiting, as the close
 * does too, and says whether that worked. Call it before you pass a result on. */
OUTFLANK_API outflank_status outflank_store_flush(outflank_store *store);

/* No other call may be using it. Null is allowed. */
OUTFLANK_API void outflank_store_close(outflank_store *store);

/* Why the store has failed, in one line without its path; null if it has not, or is null. The text
 * lasts until the close. */
OUTFLANK_API const char *outflank_store_error(outflank_store *store);

/* As outflank_solve, but it starts from what the store has and saves as it goes, so the same call
 * resumes. `nodes` and `seconds` add up over the runs, and over the subproblems that were
 * imported. A result that rests on an assumed bound has OUTFLANK_OUTCOME_ASSUMED. If the store
 * fails, the result still gets the bounds so far, which after a contradiction are -64 and 64. */
OUTFLANK_API outflank_status outflank_store_solve(outflank_store *store, outflank_solver *solver,
                                                  const outflank_position *position,
                                                  const outflank_request *request,
                                                  outflank_result *result);

/* A position that a solve needs, and the window that it needs it in. */
typedef struct outflank_subproblem {
    size_t size;
    outflank_position position;
    int32_t window_lower, window_upper;
    double predicted_nodes; /* a rough figure, for sharing the work out */
} outflank_subproblem;

typedef void (*outflank_subproblem_callback)(const outflank_subproblem *subproblem, void *user);

typedef struct outflank_frontier {
    size_t size;
    int32_t empties; /* nothing of this size or less is proven here */
    outflank_subproblem_callback visit;
    void *user;
    double nodes_left; /* it gets a prediction for the whole rest of the solve */
} outflank_frontier;

/* As outflank_store_solve, but it only chooses what to prove, by selective searches, and visits the
 * subproblems at the frontier that the store still lacks. The result is then a stopped one: solve
 * them anywhere, import the results, and call again. */
OUTFLANK_API outflank_status outflank_store_frontier(outflank_store *store, outflank_solver *solver,
                                                     const outflank_position *position,
                                                     const outflank_request *request,
                                                     outflank_frontier *frontier,
                                                     outflank_result *result);

enum { OUTFLANK_CHECKSUM_SIZE = 17 };

/* What is known of one position. */
typedef struct outflank_bounds {
    size_t size;
    outflank_position position;
    int32_t lower, upper;
    int32_t move;                          /* achieves `lower`; OUTFLANK_NO_MOVE if none is known */
    bool imported;                         /* they rest on bounds that came from elsewhere */
    int64_t lower_source, upper_source;    /* the numbers of outflank_source; 0 for -64 or 64 */
    char checksum[OUTFLANK_CHECKSUM_SIZE]; /* as in `outflank proofs export`; */
    char moves_checksum[OUTFLANK_CHECKSUM_SIZE]; /* both are empty if it is assumed */
    int64_t assumed; /* 1 if they are not proven, but rest on an import without a valid checksum */
} outflank_bounds;

/* Gives the tightest bounds, or -64 and 64 if the store knows nothing. Set bounds->size first. */
OUTFLANK_API outflank_status outflank_store_lookup(outflank_store *store,
                                                   const outflank_position *position,
                                                   outflank_bounds *bounds);

/* Visits the proven bounds of each position, as it was first seen, and then its assumed ones if
 * those say more. If `visit` returns false, the call ends with OUTFLANK_STOPPED. */
OUTFLANK_API outflank_status outflank_store_export(
    outflank_store *store, bool (*visit)(const outflank_bounds *bounds, void *user), void *user);

/* Zero is the default for every field but `size`. */
typedef struct outflank_import {
    size_t size;

    /* Each is another store, or has JSON lines as `outflank proofs export` and `outflank solve
     * --json` write them. "-" is such lines on standard input. */
    const char *const *paths;
    size_t path_count;

    /* Called now and then. It must not call the store; false fails it with OUTFLANK_STOPPED. */
    bool (*go_on)(uint64_t read, void *user);
    void *user;

    uint64_t read;     /* it gets the bounds read, with those of each line and each scored move, */
    uint64_t improved; /* and how many told the store something new */
    uint64_t assumed;  /* and how many had no valid checksum */

    /* More such lines, or null; and the name under which they are imported. */
    const char *text, *text_name;
} outflank_import;

/* Adds all the bounds in the files, or after any failure none. */
OUTFLANK_API outflank_status outflank_store_import(outflank_store *store, outflank_import *import);

/* Set one of `name` and `source`. */
typedef struct outflank_drop {
    size_t size;
    const char *name; /* all imports of this file; its folders may be left out if that is clear */
    int64_t source;   /* the import of this number */

    uint64_t imports; /* it gets how many were removed, which is 0 if there was no such import, */
    uint64_t bounds;  /* and how many bounds went with them */
} outflank_drop;

/* Removes an import, and all that rests on it. No solve or plan may be using the store. */
OUTFLANK_API outflank_status outflank_store_drop(outflank_store *store, outflank_drop *drop);

typedef struct outflank_salvage {
    size_t size;
    bool lost_is_exact;    /* else the file's own count is missing, and `lost` is an estimate */
    uint64_t copied, lost; /* rows */
} outflank_salvage;

/* Fills a new store with every intact row of a damaged one. Set salvage->size first. */
OUTFLANK_API outflank_status outflank_store_salvage(outflank_store *store, const char *damaged_path,
                                                    outflank_salvage *salvage);

/* Where bounds came from. */
typedef struct outflank_source {
    size_t size;
    int64_t number;   /* from 1 */
    const char *kind; /* "solve", "import" or "migration" */
    const char *name; /* of what was imported; else empty */
    int64_t time;     /* seconds since 1970 */
} outflank_source;

/* A record that was begun and is not finished. */
typedef struct outflank_open_record {
    size_t size;
    outflank_position position;         /* with Black to move, whatever its colour was */
    int32_t window_lower, window_upper; /* -65 and 65 if it has none */
    bool all_moves;
    int32_t lower, upper; /* proven */
    uint64_t nodes;
    double seconds;
} outflank_open_record;

typedef struct outflank_store_summary {
    size_t size;

    /* Each may be null, and must not call the store. What it is given lasts until it returns. */
    void (*visit_source)(const outflank_source *source, void *user);
    void (*visit_open_record)(const outflank_open_record *record, void *user);
    void *user;

    uint64_t positions;       /* with a bound */
    uint64_t exact_positions; /* with a proven score */
    uint64_t imported_positions;
    uint64_t finished_records, open_records;
    uint64_t jobs;
    uint64_t nodes; /* of all records, and of the results that were imported */
    double seconds;
    uint64_t assumed_positions;
} outflank_store_summary;

/* Fills in the counts. */
OUTFLANK_API outflank_status outflank_store_summarize(outflank_store *store,
                                                      outflank_store_summary *summary);

/* For a program that has a position solved elsewhere, in one piece. The first gives the whole
 * result if that needs no search, and else OUTFLANK_END. The second adds the cost of earlier runs
 * to a result, and saves it. */
OUTFLANK_API outflank_status outflank_store_find(outflank_store *store,
                                                 const outflank_solver *solver,
                                                 const outflank_position *position,
                                                 const outflank_request *request,
                                                 outflank_result *result);
OUTFLANK_API outflank_status outflank_store_keep(outflank_store *store,
                                                 const outflank_position *position,
                                                 const outflank_request *request,
                                                 outflank_result *result);

#endif
