/* The machine and the settings in words and in JSON, for `bench` and `info`. */
#ifndef OUTFLANK_BENCH_FACTS_H
#define OUTFLANK_BENCH_FACTS_H

#include "frame/frame.h"

/* Resolves the defaults in `config` as a solver would. Reports a failure. */
bool gather_facts(outflank_machine *machine, outflank_config *config);

/* Lines for a terminal. `value` may hold any bytes. */
void add_fact(Text *text, const char *name, const char *value);
void add_facts(Text *text, const outflank_machine *machine, const outflank_config *config);

/* An object with `version`, `machine`, `isa` and `hash_bytes`. */
json_t *encode_facts(const outflank_machine *machine, const outflank_config *config);

/* An array with the place of each hardware thread. */
json_t *encode_topology(const outflank_machine *machine);

/* Which kinds of core one thread runs on, and which all do, in words. JSON's null if the cores are
 * alike. */
json_t *describe_cores_used(const outflank_machine *machine);

Label rounded_size(uint64_t bytes);

#endif
