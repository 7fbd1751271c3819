/* The program under test, run through the shell for the library's tester. */
#ifndef OUTFLANK_CLI_AGAINST_CLIENT_H
#define OUTFLANK_CLI_AGAINST_CLIENT_H

#include "frame/frame.h"

typedef struct Client {
    const char *command;
    outflank_tester *tester;
    Subprocess child;
    int start_error; /* an errno */
    bool hinted;     /* at a missing flush */
} Client;

/* Fills in the options' client and progress. These two report a failure. */
bool client_open(Client *client, const char *command, outflank_solver *solver,
                 outflank_test_options options);

/* Whether a call of the tester gave a verdict. One that is not ok sets the exit code, and its
 * `error` is reported. */
bool client_judged(const Client *client, outflank_status status,
                   const outflank_test_verdict *verdict);

/* Ends the program and all that it started. A client that is all zero is allowed. */
void client_close(Client *client);

#endif
