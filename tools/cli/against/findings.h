/* What a test of another program found, for a person. */
#ifndef OUTFLANK_CLI_AGAINST_FINDINGS_H
#define OUTFLANK_CLI_AGAINST_FINDINGS_H

#include "frame/frame.h"

Label answer_label(double answered);
Label count_label(outflank_count count);

/* Any fault with its board and moves, and any questions that must come before it. No colour. */
void add_findings(Text *text, const outflank_test_verdict *verdict);

/* Three columns: both times, and their ratio. */
extern const char times_heading[];
void add_times(Text *text, double ours, double theirs);

/* Whether a stage lacks only the time to pass. */
bool is_untried(const outflank_test_verdict *verdict);

#endif
