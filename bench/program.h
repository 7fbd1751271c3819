/* The main function of a measuring program that is one command on the command line's frame. */
#ifndef OUTFLANK_BENCH_PROGRAM_H
#define OUTFLANK_BENCH_PROGRAM_H

#include "frame/arguments.h"

/* Answers --help and --version, or else runs the command. Returns the exit code. */
int program_main(const Command *command, int argc, char **argv);

#endif
