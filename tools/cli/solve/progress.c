#include "solve/progress.h"

#include <inttypes.h>

#include "plan/progress.h"
#include "predict/forecast.h"
#include "solve/answer.h"

/* A plan knows which of its work is done. Without one, only the whole can be predicted. */
static double likely_seconds_left(Follower *follower, const outflank_progress *progress) {
    if (progress->size == sizeof(LongProgress))
        return ((const LongProgress *)progress)->seconds_left;
    if (follower->predicted_nodes == 0)
        follower->predicted_nodes =
            forecast_solve(follower->solver, &follower->item->record.position, follower->request)
                .nodes;
    double nodes = (double)progress->nodes;
    return seconds_left(follower->predicted_nodes, nodes, nodes / progress->seconds);
}

void follow_progress(const outflank_progress *progress, void *user) {
    Follower *follower = user;
    double now = wall_seconds();
    if (follower->next_log == 0)
        follower->next_log = now + follower->log_seconds;
    bool logs = follower->log_seconds > 0 && now >= follower->next_log;
    if (!logs && (!follower->alone || progress->seconds < 0.5))
        return;
    double left = likely_seconds_left(follower, progress);
    const char *move = outflank_move_name(progress->move);
    Text line = {0};
    text_printf(&line, "#%" PRIu64 "  proven %s  estimate %+d %s  %s nodes  %s  about %s left",
                follower->item->index, bounds_label(progress->lower, progress->upper).text,
                progress->estimate, move ? move : "", abbreviated((double)progress->nodes).text,
                duration_label(progress->seconds).text, rough_duration(left).text);
    if (logs) {
        follower->next_log = now + follower->log_seconds;
        note("%s", line.bytes);
    } else {
        progress_show("%s", line.bytes);
    }
    text_free(&line);
}
