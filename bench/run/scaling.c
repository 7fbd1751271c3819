#include "run/scaling.h"

#include <math.h>
#include <stdio.h>

#include "run/statistics.h"

#define GOOD_EFFICIENCY 0.95

static Step medians_of(Repeats *repeats) {
    int count = repeats->count;
    double idle[MAX_REPEATS];
    for (int i = 0; i < count; i++)
        idle[i] = repeats->idle_seconds[i] / (repeats->threads * repeats->seconds[i]);
    Step step = {.threads = repeats->threads,
                 .repeats = count,
                 .nodes = median(repeats->nodes, count),
                 .seconds = median(repeats->seconds, count),
                 .losses.idle = median(idle, count)};
    step.nodes_per_second = step.nodes / step.seconds;
    step.spread =
        count > 1 ? (repeats->seconds[count - 1] - repeats->seconds[0]) / step.seconds : NAN;
    return step;
}

static double speed_of_a_busy_thread(Step step) {
    return step.nodes_per_second / step.threads / (1 - step.losses.idle);
}

Step step_of(Repeats repeats, Repeats baseline) {
    Step base = medians_of(&baseline);
    Step step = medians_of(&repeats);
    step.speedup = base.seconds / step.seconds;
    step.losses.efficiency = step.speedup * base.threads / step.threads;
    step.losses.extra_nodes = step.nodes / base.nodes - 1;
    step.losses.thread_speed = speed_of_a_busy_thread(step) / speed_of_a_busy_thread(base);
    return step;
}

json_t *encode_losses(Losses losses) {
    return json_pack("{so so so so}", "efficiency", encode_real(losses.efficiency), "extra_nodes",
                     encode_real(losses.extra_nodes), "idle", encode_real(losses.idle),
                     "thread_speed", encode_real(losses.thread_speed));
}

json_t *encode_step(Step step) {
    json_t *figures =
        json_pack("{si si so so so so so}", "threads", step.threads, "repeats", step.repeats,
                  "nodes", encode_count((uint64_t)step.nodes), "seconds", encode_real(step.seconds),
                  "nodes_per_second", encode_real(step.nodes_per_second), "spread",
                  encode_real(step.spread), "speedup", encode_real(step.speedup));
    return with_members(figures, encode_losses(step.losses));
}

json_t *encode_limit(int threads, Losses losses) {
    if (!isfinite(losses.efficiency))
        return json_null();
    /* Of the whole time, `busy` is not idle, `searching` is what that would take at the baseline's
     * speed, and `useful` is that without the extra nodes. */
    double useful = fmin(losses.efficiency, 1);
    double busy = fmax(useful, fmin(1 - losses.idle, 1));
    double searching = fmin(fmax(useful, losses.efficiency * (1 + losses.extra_nodes)), busy);
    const struct {
        const char *name;
        double share;
        const char *meaning;
    } causes[] = {
        {"extra_nodes", searching - useful,
         "extra nodes: threads search what one thread would have skipped"},
        {"idle", 1 - busy, "idle threads: the positions are too small to keep them all at work"},
        {"slower_threads", busy - searching,
         "slower threads: shared or slower cores, lower clocks, memory traffic or other programs"}};
    json_t *shares = json_pack("{sf}", "useful", useful);
    size_t worst = 0;
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        with_member(shares, causes[i].name, json_real(causes[i].share));
        worst = causes[i].share > causes[worst].share ? i : worst;
    }
    bool limited = useful < GOOD_EFFICIENCY;
    Text text = {0};
    text_printf(&text, "On %d threads the efficiency is %s", threads,
                percent_label(losses.efficiency).text);
    if (limited)
        text_printf(&text, ". The greatest loss, %s of their time, is to %s.",
                    percent_label(causes[worst].share).text, causes[worst].meaning);
    else
        text_add(&text, ", so little limits the scaling.");
    json_t *limit = json_pack("{si sf so ss? ss}", "threads", threads, "efficiency",
                              losses.efficiency, "shares", shares, "cause",
                              limited ? causes[worst].name : NULL, "text", text.bytes);
    text_free(&text);
    return limit;
}

Label percent_label(double fraction) {
    Label label = {"-"};
    if (isfinite(fraction))
        snprintf(label.text, sizeof label.text, "%.1f%%", 100 * fraction);
    return label;
}
