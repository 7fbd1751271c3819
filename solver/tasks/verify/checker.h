/* The state and the checks that both versions of the format share: the first fault, the records'
 * claims, and the leaves, which are searched in batches as they come. */
#ifndef OUTFLANK_VERIFY_CHECKER_H
#define OUTFLANK_VERIFY_CHECKER_H

#include "tasks/verify/leaves.h"
#include "tasks/verify/sha256.h"

typedef enum Verdict {
    VERDICT_NO_FAULT,   /* so far; or in the end, if only a part of the leaves was searched */
    VERDICT_UNREADABLE, /* not a whole certificate of a known version */
    VERDICT_TOO_LARGE,  /* a leaf is past the limit */
    VERDICT_UNSOUND,    /* well formed, but something in it does not follow */
    VERDICT_STOPPED,
    VERDICT_NO_MEMORY,
    VERDICT_WRONG_CHECKPOINT,  /* it is another certificate's, or no checkpoint at all */
    VERDICT_CHECKPOINT_FAILED, /* it cannot be read or written */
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

/* The first leaves of a certificate, or of its part, that are known to be true. */
typedef struct ConfirmedLeaves {
    uint64_t count;
    Digest digest;
} ConfirmedLeaves;

typedef struct Checker {
    int leaf_limit;      /* the most empty squares that a leaf may ask to have searched */
    Searchers searchers; /* its may_go_on is given the counts of all batches so far */
    int part, parts;     /* with parts above 1, only that part of the leaves, from 0, is searched */
    ConfirmedLeaves resumed; /* by an earlier run; these are not searched again */

    Verdict verdict;
    int64_t line; /* the one being read, or at fault */
    char cause[160];

    Claim *claims; /* they hold only under VERDICT_PROVEN */
    size_t claim_count;
    ClaimedBound *waiting; /* the batch of leaves */
    size_t waiting_count;
    uint64_t batch_start; /* the leaves in earlier batches */
    Sha256 confirmed_hash;
    uint64_t steps, leaves, leaves_confirmed;
    int largest_leaf;
} Checker;

/* Records a fault, unless there is one already. Returns false, for `return reject(...)`. */
__attribute__((format(printf, 3, 4))) bool reject(Checker *checker, Verdict verdict,
                                                  const char *format, ...);

/* Rejects the line if reading its words met a fault. */
bool well_formed(Checker *checker, const Words *words);

/* Adds an item to an array that doubles whenever its count reaches a power of two. Returns the
 * array; without memory, it is as it was and the certificate is rejected. */
void *append(Checker *checker, void *array, size_t *count, const void *item, size_t size);

/* INDEX BOARD SIDE lower SCORE upper SCORE move MOVE */
Claim read_claim(const Checker *checker, Words *words);
void add_claim(Checker *checker, const Claim *claim);

/* The legal squares; or none, with *must_pass set if the game goes on. */
uint64_t legal_squares(Position position, bool *must_pass);
bool is_legal(Position position, int move);

/* The same bound, as it applies to the opponent after a legal move. */
ClaimedBound after_move(ClaimedBound claimed, int move);
bool is_same_position(Position a, Position b);

/* Decides a leaf at once, or adds it to the batch, which is searched when it is full. */
void check_leaf(Checker *checker, const ClaimedBound *leaf);
void search_waiting_leaves(Checker *checker);

/* After the last step: searches what is left. */
void search_last_leaves(Checker *checker);

#endif
