#include "frame/shared_options.h"

SharedSettings shared = {.config = {.size = sizeof(outflank_config)}};

/* The choices are in the order of outflank_bind and outflank_isa. */
const Option shared_options[] = {
    OPTION_HEADING("Shared options"),
    FLAG_OPTION("json", &shared.json, "Print JSON, one object a line"),
    INT_OPTION("threads", "N", &shared.config.threads, 1, OUTFLANK_MAX_THREADS,
               "Threads to use (default: OMP_NUM_THREADS, or the CPUs this process may use)"),
    CHOICE_OPTION("bind", "auto|cores|threads|none", &shared.config.bind,
                  "Pin each thread to a core, or to a hardware thread"),
    SIZE_OPTION("hash", &shared.config.hash_bytes, OUTFLANK_MIN_HASH_BYTES, OUTFLANK_MAX_HASH_BYTES,
                "Most memory for the table, such as 64M or 2G (default: suits the job and the "
                "memory)"),
    CHOICE_OPTION("isa", "auto|portable|avx2|avx512|neon", &shared.config.isa,
                  "Instruction set (default: the best that runs here)"),
    FLAG_OPTION("help", &shared.help, "Show this help"),
    FLAG_OPTION("version", &shared.version, "Show the version"),
    END_OF_OPTIONS};

const Option weights_options[] = {
    TEXT_OPTION("weights", "FILE", &shared.weights_path,
                "Order moves by these weights; they change the time, never a score"),
    END_OF_OPTIONS};
