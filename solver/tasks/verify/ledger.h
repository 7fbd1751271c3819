/* What both versions of the format keep account of: the first fault, the claims, and the leaves,
 * which are searched in batches as they come. */
#ifndef OUTFLANK_VERIFY_LEDGER_H
#define OUTFLANK_VERIFY_LEDGER_H

#include "tasks/verify/leaves.h"

typedef enum Verdict {
    VERDICT_NO_FAULT,   /* so far; or in the end, if only a part of the leaves was searched */
    VERDICT_UNREADABLE, /* not a whole certificate of a known version */
    VERDICT_TOO_LARGE,  /* a leaf is past the limit */
    VERDICT_UNSOUND,    /* well formed, but something in it does not follow */
    VERDICT_STOPPED,
    VERDICT_NO_MEMORY,
    VERDICT_PROVEN
} Verdict;

/* What a record claims: lower <= score <= upper, and that `move` gets at least `lower`. */
typedef struct Claim {
    int64_t index; /* a label, which is not checked */
    int64_t line;
    Position position;
    int lower, upper;
    int move; /* or MOVE_NONE */
} Claim;

typedef struct Ledger {
    int leaf_limit; /* the most empty squares that a leaf may ask to have searched */
    Searchers searchers;
    int part, parts; /* with parts above 1, only that part of the leaves, from 0, is searched */

    Verdict verdict;
    int64_t line; /* the one being read, or at fault */
    char cause[160];

    Claim *claims; /* they hold only under VERDICT_PROVEN */
    Statement *waiting;
    size_t claim_count, waiting_count;
    uint64_t steps, leaves, leaves_confirmed;
    int largest_leaf;
} Ledger;

/* The first fault stands. Returns false, for `return reject(...)`. */
__attribute__((format(printf, 3, 4))) bool reject(Ledger *ledger, Verdict verdict,
                                                  const char *format, ...);
bool well_formed(Ledger *ledger, const Words *words);

/* Adds an item to an array that doubles whenever its count reaches a power of two. Returns the
 * array; without memory, it is as it was and the certificate is rejected. */
void *append(Ledger *ledger, void *array, size_t *count, const void *item, size_t size);

/* INDEX BOARD SIDE lower SCORE upper SCORE move MOVE */
Claim read_claim(const Ledger *ledger, Words *words);
void add_claim(Ledger *ledger, const Claim *claim);

/* The legal squares; or none, with *must_pass set if the game goes on. */
uint64_t legal_squares(Position position, bool *must_pass);
bool is_legal(Position position, int move);

/* What a statement needs of the position after a legal move. */
Statement after_move(Statement statement, int move);
bool is_same_position(Position a, Position b);

void check_leaf(Ledger *ledger, const Statement *leaf);
void search_waiting_leaves(Ledger *ledger);

#endif
