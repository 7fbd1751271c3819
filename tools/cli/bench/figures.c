#include <math.h>
#include <stdio.h>

#include "bench/median.h"
#include "bench/results.h"

int steps_measured(const Results *results) {
    return results->run_count < results->sweep.count ? results->run_count : results->sweep.count;
}

bool results_complete(const Results *results) {
    return results->run_count == results->sweep.count * results->repeats;
}

bool results_right(const Results *results) {
    for (int i = 0; i < results->run_count; i++)
        if (results->runs[i].total.wrong)
            return false;
    return true;
}

static Figures medians_of(const Results *results, int step, int problem) {
    Figures figures = {.threads = results->sweep.threads[step]};
    double nodes[MAX_REPEATS];
    double seconds[MAX_REPEATS];
    double idle[MAX_REPEATS];
    int count = 0;
    for (int i = step; i < results->run_count; i += results->sweep.count, count++) {
        const Run *run = &results->runs[i];
        Sample sample = problem == WHOLE_SUITE ? run->total : run->samples[problem];
        nodes[count] = (double)sample.nodes;
        seconds[count] = sample.seconds;
        idle[count] = sample.idle_seconds / (figures.threads * sample.seconds);
        figures.answer = figures.wrong ? figures.answer : sample.answer;
        figures.wrong |= sample.wrong;
    }
    figures.repeats = count;
    figures.nodes = median(nodes, count);
    figures.seconds = median(seconds, count);
    figures.losses.idle = median(idle, count);
    figures.nodes_per_second = figures.nodes / figures.seconds;
    figures.fastest = seconds[0];
    figures.slowest = seconds[count - 1];
    figures.spread = count > 1 ? (figures.slowest - figures.fastest) / figures.seconds : NAN;
    return figures;
}

static double speed_of_a_busy_thread(Figures figures) {
    return figures.nodes_per_second / figures.threads / (1 - figures.losses.idle);
}

Figures figures_of(const Results *results, int step, int problem) {
    Figures base = medians_of(results, 0, problem);
    Figures figures = medians_of(results, step, problem);
    figures.speedup = base.seconds / figures.seconds;
    figures.losses.efficiency = figures.speedup * base.threads / figures.threads;
    figures.losses.extra_nodes = figures.nodes / base.nodes - 1;
    figures.losses.thread_speed = speed_of_a_busy_thread(figures) / speed_of_a_busy_thread(base);
    return figures;
}

Label percent_label(double fraction) {
    Label label = {"-"};
    if (isfinite(fraction))
        snprintf(label.text, sizeof label.text, "%.1f%%", 100 * fraction);
    return label;
}

Label score_label(double score) {
    return score > 0 ? grouped((uint64_t)score) : (Label){"-"};
}

void add_verdict(Text *text, const Results *results) {
    int count = results->workload.count;
    int known = workload_known(&results->workload);
    if (!results_right(results))
        text_add(text, "Some answers were WRONG.");
    else if (known == count)
        text_add(text, "Every answer matched the known one.");
    else
        text_printf(text,
                    "%d of %d answers were known, and matched. The others were checked only "
                    "against their own lines and between runs.",
                    known, count);
    if (!results_complete(results))
        text_printf(text, " Stopped after %d of %d runs.", results->run_count,
                    results->sweep.count * results->repeats);
    if (results->workload.left_out)
        text_printf(text, " The suite was cut to its first %d positions.", count);
}
