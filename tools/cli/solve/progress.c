#include "solve/progress.h"

#include <inttypes.h>
#include <stdio.h>

static Label place_label(const outflank_progress *progress) {
    Label label;
    const char *pass = outflank_pass_name(progress->pass);
    if (progress->pass == OUTFLANK_PASS_JOBS)
        snprintf(label.text, sizeof label.text, "%" PRId64 " jobs done", progress->done);
    else if (progress->total > 0)
        snprintf(label.text, sizeof label.text, "%s, %d/%d moves", pass, (int)progress->done,
                 (int)progress->total);
    else
        snprintf(label.text, sizeof label.text, "%s", pass);
    return label;
}

void follow_progress(const outflank_progress *progress, void *user) {
    Follower *follower = user;
    double now = wall_seconds();
    if (follower->next_log == 0)
        follower->next_log = now + follower->log_seconds;
    bool logs = follower->log_seconds > 0 && now >= follower->next_log;
    if (!logs && (!follower->alone || progress->seconds < 0.5))
        return;
    const char *move = outflank_move_name(progress->move);
    Text line = {0};
    text_printf(&line,
                "#%" PRIu64 "  proven %s  estimate %+d %s (%s)  %s nodes  %s  about %s left  %s",
                follower->item->index, bounds_label(progress->lower, progress->upper).text,
                progress->estimate, move ? move : "",
                search_label(progress->depth, progress->confidence).text,
                abbreviated((double)progress->nodes).text, duration_label(progress->seconds).text,
                rough_duration(progress->seconds_left).text, place_label(progress).text);
    if (logs) {
        follower->next_log = now + follower->log_seconds;
        note("%s", line.bytes);
    } else {
        progress_show("%s", line.bytes);
    }
    text_free(&line);
}
