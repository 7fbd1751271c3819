/* The library's values as JSON, with the names of the command's `--json`. A position crosses as
 * "BOARD SIDE". Null means that memory ran out. */
#ifndef OUTFLANK_WASM_VALUES_H
#define OUTFLANK_WASM_VALUES_H

#include <outflank.h>

#include "io/encode/analysis.h"
#include "io/encode/results.h"

json_t *from_position(const outflank_position *position);
json_t *from_state(const outflank_position *position);
json_t *from_record(const outflank_record *record);

#endif
