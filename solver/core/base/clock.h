#ifndef OUTFLANK_BASE_CLOCK_H
#define OUTFLANK_BASE_CLOCK_H

/* Monotonic seconds from an arbitrary origin. */
double clock_seconds(void);

void clock_sleep(double seconds);

#endif
