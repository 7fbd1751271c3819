/* Keeping records and their plans in a database. With a null database nothing is found or kept, and
 * all succeeds. Safe from any thread. A failure is reported, and stops the program's work. */
#ifndef OUTFLANK_CHECKPOINT_CHECKPOINT_H
#define OUTFLANK_CHECKPOINT_CHECKPOINT_H

#include "checkpoint/database.h"
#include "plan/plan.h"

/* One position and what is asked of it. */
typedef struct Account {
    Database *database;
    Board board;
    outflank_request request;
    uint64_t earlier_nodes; /* of earlier runs */
    double earlier_seconds;
    bool finished;
} Account;

/* If the record is `finished`, fills the result. */
Account account_open(Database *database, Board board, const outflank_request *request,
                     outflank_result *result);

/* A plan that starts from all that is stored under this position, whatever was asked of it. */
Plan *account_resume(const Account *account, const outflank_solver *solver);

/* Stores a job that has been reported, and all that it changed. `seconds` are those of this run. */
bool account_save_job(const Account *account, Plan *plan, Job job, const Finding *finding,
                      int worker, double seconds);

/* Gives the request's callback, if it has one, a report that counts earlier runs too. */
void account_report(const Account *account, Plan *plan, uint64_t running_nodes, double seconds);

/* Adds the cost of earlier runs to a result, and stores it. */
void account_close(const Account *account, outflank_result *result);

/* Visits the finished jobs that are stored under a position. */
bool checkpoint_read_jobs(Database *database, Board root,
                          void (*visit)(Question question, Finding finding, void *user),
                          void *user);

#endif
