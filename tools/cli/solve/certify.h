/* `solve --certificate`: gathers a proof of each answer, and saves them as one file. Without that
 * option, these functions do nothing. */
#ifndef OUTFLANK_CLI_SOLVE_CERTIFY_H
#define OUTFLANK_CLI_SOLVE_CERTIFY_H

#include "frame/frame.h"

extern const Option certificate_options[];

/* One record's part of the file. A large record is written as it is proven, so its `certificate` is
 * null. */
typedef struct Proof {
    outflank_status status;
    outflank_certificate *certificate;
} Proof;

/* Checks before any work that the file can be written, and reports it if not. */
bool certificate_begin(Arguments inputs);

/* Lets proofs draw on the open checkpoint; both are null if there is none. Reports a clash. */
bool certificate_use_checkpoint(const char *path, outflank_store *checkpoint);

/* Follows a solve, while its table is warm; `result` is null if that failed. Any number of threads
 * may be in here. */
Proof certificate_prove(outflank_solver *solver, bool alone, const Item *item,
                        const outflank_result *result);

/* Takes the proof into the file and frees it, on one thread at a time. */
void certificate_add(const Item *item, Proof *proof);

/* Saves the file if every proof is whole; if not, it says so and leaves an old one as it was. */
void certificate_finish(void);

#endif
