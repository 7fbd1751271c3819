/* Colour and the progress line. */
#ifndef OUTFLANK_CLI_TERMINAL_H
#define OUTFLANK_CLI_TERMINAL_H

#include <stdbool.h>

#include "system/text.h"

typedef enum Style { PLAIN, BOLD, DIM, RED, GREEN, YELLOW } Style;

/* Turns colour off even if stdout is a terminal. Call it before starting threads. */
void forgo_colour(void);

/* Whether stdout is a terminal that shows colour, and NO_COLOR does not forbid it. */
bool use_colour(void);

/* The escape sequence that starts a style on stdout, or "" without colour. PLAIN ends it. */
const char *style(Style wanted);

/* Replaces the progress line on stderr. It does nothing unless stderr is a terminal, nor more than
 * ten times a second. Messages and output_text erase the line; before printf, call progress_erase.
 */
void progress_show(const char *format, ...) PRINTF_LIKE(1);
void progress_erase(void);

/* Bracket a write to stdout or stderr: they erase the progress line and keep other threads out. */
void terminal_acquire(void);
void terminal_release(void);

#endif
