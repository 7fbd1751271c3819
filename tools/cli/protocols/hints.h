/* NBoard's `search` lines. */
#ifndef OUTFLANK_CLI_PROTOCOLS_HINTS_H
#define OUTFLANK_CLI_PROTOCOLS_HINTS_H

#include "protocols/session.h"

/* One line, about a move of the current position. */
void send_hint(Session *session, outflank_move_estimate hint);

/* Searches the current position, which is not over, in ever longer rounds, so that there is
 * something to show early, and sends the best `wanted` moves after each. It ends when all is
 * proven, the session is stopped or `seconds` have passed, which may be INFINITY. */
Refusal give_hints(Session *session, int wanted, double seconds);

#endif
