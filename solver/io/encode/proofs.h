/* What a proof store holds, as the command prints it and Python gets it. Null means that memory ran
 * out. */
#ifndef OUTFLANK_ENCODE_PROOFS_H
#define OUTFLANK_ENCODE_PROOFS_H

#include "io/encode/values.h"
#include "outflank/store.h"

json_t *encode_stored_bounds(const outflank_bounds *bounds);
json_t *encode_subproblem(const outflank_subproblem *subproblem);
json_t *encode_import(const outflank_import *import);
json_t *encode_drop(const outflank_drop *drop);
json_t *encode_salvage(const outflank_salvage *salvage);

/* Its summary, with the lists "open" and "sources". It is also null if the store fails. */
json_t *encode_store_status(outflank_store *store);

#endif
