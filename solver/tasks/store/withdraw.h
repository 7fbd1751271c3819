/* Removing a source, with all that rests on it and nothing else. */
#ifndef OUTFLANK_STORE_WITHDRAW_H
#define OUTFLANK_STORE_WITHDRAW_H

#include "tasks/store/database.h"

/* Deletes the rows of the sources that are marked as withdrawn, and the derived bounds that have
 * any of these premises. A record that has lost its bounds is open again. */
bool remove_withdrawn(Database *database, Premises premises);

#endif
