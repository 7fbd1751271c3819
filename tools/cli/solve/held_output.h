/* With a checkpoint, nothing is printed until it is committed, so a kill cannot lose a result that
 * was shown. A commit waits for the disk; a thread of its own makes one serve many results. */
#ifndef OUTFLANK_CLI_HELD_OUTPUT_H
#define OUTFLANK_CLI_HELD_OUTPUT_H

#include <outflank.h>

/* From now on, what goes to output_text waits for a commit of this store. False after a failure. */
bool hold_output(outflank_store *store);

/* Commits and prints the rest. */
void release_output(void);

#endif
