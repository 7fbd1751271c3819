/* The log of jobs. Resuming does not read it; a simulation does. */
#ifndef OUTFLANK_STORE_JOB_LOG_H
#define OUTFLANK_STORE_JOB_LOG_H

#include "tasks/store/database.h"

bool job_write(Database *database, const outflank_position *root, const outflank_job *job,
               const outflank_job_result *result, int worker);

/* Visits the finished jobs that were done for a position. */
typedef void (*JobVisitor)(const outflank_job *job, const outflank_job_result *result, void *user);
bool jobs_read(Database *database, const outflank_position *root, JobVisitor visit, void *user);

#endif
