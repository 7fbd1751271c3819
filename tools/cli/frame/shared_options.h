/* The options that every command takes, and the solver that they describe. */
#ifndef OUTFLANK_CLI_SHARED_OPTIONS_H
#define OUTFLANK_CLI_SHARED_OPTIONS_H

#include <outflank.h>

#include "frame/option.h"
#include "system/text.h"

typedef struct SharedSettings {
    bool json;
    bool help;
    bool version;
    outflank_config config;   /* --threads, --bind, --hash and --isa; 0 where not given */
    const char *weights_path; /* from weights_options */
} SharedSettings;

extern SharedSettings shared;
extern const Option shared_options[];

/* --weights, for the commands that solve. */
extern const Option weights_options[];

/* Makes a solver from shared.config, or a changed copy, with the weights of --weights. Ctrl-C
 * cancels it, so only one may be open at a time. Null after a failure, which is reported. */
outflank_solver *open_solver(const outflank_config *config);
void close_solver(outflank_solver *solver);

/* Reads the file of --weights, if there is one, into `weights` and points the config at it.
 * open_solver does this. */
bool load_weights(outflank_config *config, Text *weights);

/* Whether --isa runs here; reports it if not. open_solver asks. */
bool check_isa(void);

#endif
