/* Messages on stderr. Safe from any thread. Messages are made printable, so
 * they may quote users' text, and take no newline. */
#ifndef OUTFLANK_CLI_REPORT_H
#define OUTFLANK_CLI_REPORT_H

#include <outflank.h>

#include "frame/exit.h"
#include "frame/text.h"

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
