/* Results on stdout. A failed write gives EXIT_SYSTEM and stops the work: see interrupt.h. It is
 * reported once, unless the reader has only had enough, as `head` does. */
#ifndef OUTFLANK_CLI_OUTPUT_H
#define OUTFLANK_CLI_OUTPUT_H

#include <stdbool.h>

#include "frame/text.h"

/* Writes and flushes the text in one piece, from any thread, and empties it. */
bool output_text(Text *text);

/* Flushes what printf has written, and checks it. main() does so at the end. */
bool output_flush(void);

#endif
