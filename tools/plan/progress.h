/* How often a long solve reports. */
#ifndef OUTFLANK_PLAN_PROGRESS_H
#define OUTFLANK_PLAN_PROGRESS_H

#define REPORT_SECONDS 0.1

#endif
