/* The report that CI systems read: a test case for each stage. */
#ifndef OUTFLANK_CLI_TEST_JUNIT_H
#define OUTFLANK_CLI_TEST_JUNIT_H

#include "frame/frame.h"

/* Starts as {0}. */
typedef struct Junit {
    Text cases;
    int tests, failures, errors;
    double seconds;
} Junit;

void junit_add(Junit *junit, const char *name, const outflank_test_verdict *verdict);

/* Reports a failure. */
bool junit_save(const Junit *junit, const char *command, const char *path);

#endif
