/* Results on stdout and messages on stderr, from any thread. A message takes no newline, and may
 * quote users' text: control characters are made printable. */
#ifndef OUTFLANK_CLI_REPORT_H
#define OUTFLANK_CLI_REPORT_H

#include <outflank.h>

#include "system/exit.h"
#include "system/text.h"

/* Writes and flushes the text in one piece, and empties it. A failure gives EXIT_SYSTEM and stops
 * the work. It is reported once, unless the reader has only had enough, as `head` does. */
bool output_text(Text *text);

/* Has output_text pass the text to `take` instead, which later gives it to output_at_once. Null
 * ends that. No other thread may be printing. */
void output_divert(bool (*take)(Text *text));
bool output_at_once(Text *text);

/* Flushes what printf has written, and checks it. */
bool output_flush(void);

/* Prints "outflank: MESSAGE". */
void note(const char *format, ...) PRINTF_LIKE(1);

/* The same, and notes the code. Returns false, for `return fail(...)`. */
bool fail(ExitCode code, const char *format, ...) PRINTF_LIKE(2);

/* Whether the status is OUTFLANK_OK. If not, fails with "cannot ACTION: cause" and the code that
 * suits the status. */
bool succeeded(outflank_status status, const char *action);

ExitCode exit_code_for(outflank_status status);

/* Prints "PLACE: MESSAGE". */
void report_at(const char *place, const char *format, va_list arguments);

#endif
