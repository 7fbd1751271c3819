#include "outflank/core.h"

const char *outflank_version(void) {
    return OUTFLANK_VERSION;
}

const char *outflank_status_text(outflank_status status) {
    switch (status) {
    case OUTFLANK_OK:
        return "success";
    case OUTFLANK_END:
        return "end of input";
    case OUTFLANK_STOPPED:
        return "stopped before the end";
    case OUTFLANK_ERROR_ARGUMENT:
        return "a null pointer, a wrong struct size or a value out of range";
    case OUTFLANK_ERROR_POSITION:
        return "the position has overlapping discs or no valid side to move";
    case OUTFLANK_ERROR_MOVE:
        return "illegal move";
    case OUTFLANK_ERROR_SYNTAX:
        return "the input is not in the expected format";
    case OUTFLANK_ERROR_LIMIT:
        return "the input is past a limit";
    case OUTFLANK_ERROR_UNSUPPORTED:
        return "not supported by this CPU or build";
    case OUTFLANK_ERROR_WEIGHTS:
        return "the weights are damaged or belong to another model version: leave them out to use "
               "the built-in ones, or train new ones";
    case OUTFLANK_ERROR_MEMORY:
        return "out of memory";
    case OUTFLANK_ERROR_THREADS:
        return "the system refused to start the threads";
    case OUTFLANK_ERROR_IO:
        return "a read or write failed";
    case OUTFLANK_ERROR_BUSY:
        return "the solver is in use by another call";
    case OUTFLANK_ERROR_CONTRADICTION:
        return "two proofs contradict each other, so memory, a file or the program is faulty";
    case OUTFLANK_ERROR_UNSOUND:
        return "the certificate does not prove what it claims";
    }
    return "unknown status";
}
