/* Scoring every move, a little at a time, so that a GUI has something to show early. */
#ifndef OUTFLANK_CLI_PROTOCOLS_HINTS_H
#define OUTFLANK_CLI_PROTOCOLS_HINTS_H

#include "protocols/session.h"

/* Searches the current position, which is not over, in ever longer rounds and calls `show` after
 * each with the best `wanted` moves. It ends when all is proven, the session is stopped or
 * `seconds` have passed; 0 sets no limit. */
Refusal give_hints(Session *session, int wanted, double seconds,
                   void (*show)(const outflank_result *hint));

#endif
