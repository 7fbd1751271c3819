#include "frame/pipeline.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "frame/describe.h"
#include "system/host.h"
#include "system/report.h"
#include "system/terminal.h"

/* How far the other threads can run ahead of a slow item. */
enum { SLOTS_PER_THREAD = 256 };

PipelineSettings pipeline_settings;

const Option pipeline_options[] = {
    OPTION_HEADING("Many records"),
    CHOICE_OPTION("parallel", "auto|position|batch", &pipeline_settings.parallelism,
                  "All threads on each record in turn, or one record to a thread (default: by "
                  "its size)"),
    FLAG_OPTION("unordered", &pipeline_settings.unordered,
                "Print results as they finish; makes --parallel batch the default"),
    END_OF_OPTIONS};

Parallelism chosen_parallelism(void) {
    if (pipeline_settings.parallelism == PARALLEL_AUTO && pipeline_settings.unordered)
        return PARALLEL_BATCH;
    return pipeline_settings.parallelism;
}

typedef struct Slot {
    Item item;
    bool needs_all_threads;
    bool finished;
} Slot;

/* How much of the input was printed after so many seconds. */
typedef struct Mark {
    double seconds, share;
} Mark;

typedef struct Pipeline {
    const PipelineJob *job;
    Parallelism parallelism;
    size_t capacity;
    Slot *slots; /* a ring; when unordered, one for each lane */
    char *answers;
    double started;
    atomic_int working;

    pthread_mutex_t reading; /* guards these four; it is held while waiting for input */
    Input *input;
    uint64_t taken;
    Slot waiting; /* read, but not yet taken */
    bool has_waiting;

    pthread_mutex_t printing; /* guards `finished`, changes of `printed`, and job->print */
    pthread_cond_t slot_freed;
    _Atomic uint64_t printed;
    _Atomic double share_printed; /* of the input; 0 if unknown */
    double next_log;
    Mark older, newer;
    _Atomic double likely_seconds; /* for the whole input */
} Pipeline;

static Pipeline *running;

static void *answer_of(const Pipeline *pipeline, const Slot *slot) {
    return pipeline->answers + (size_t)(slot - pipeline->slots) * pipeline->job->answer_size;
}

/* Whether there is another item, which is then in `waiting`. */
static bool peek(Pipeline *pipeline) {
    Item *item = &pipeline->waiting.item;
    if (pipeline->has_waiting || !input_next(pipeline->input, item))
        return pipeline->has_waiting;
    const PipelineJob *job = pipeline->job;
    int empties = 0;
    if (item->kind == ITEM_GOOD)
        empties = job->measure ? job->measure(pipeline->input, item, job->user)
                               : outflank_empties(&item->record.position);
    pipeline->waiting.needs_all_threads =
        pipeline->parallelism == PARALLEL_POSITION ||
        (pipeline->parallelism == PARALLEL_AUTO && empties > LARGEST_SMALL_POSITION);
    pipeline->has_waiting = true;
    return true;
}

static void await_free_slot(Pipeline *pipeline) {
    if (pipeline->taken - pipeline->printed < pipeline->capacity)
        return;
    pthread_mutex_lock(&pipeline->printing);
    while (pipeline->taken - pipeline->printed == pipeline->capacity)
        pthread_cond_wait(&pipeline->slot_freed, &pipeline->printing);
    pthread_mutex_unlock(&pipeline->printing);
}

/* Moves the waiting item into a slot. */
static Slot *take(Pipeline *pipeline, int lane) {
    await_free_slot(pipeline);
    size_t place =
        pipeline_settings.unordered ? (size_t)lane : pipeline->taken % pipeline->capacity;
    pipeline->slots[place].item = pipeline->waiting.item;
    pipeline->has_waiting = false;
    pipeline->taken++;
    return &pipeline->slots[place];
}

static Slot *next_to_print(const Pipeline *pipeline, Slot *just_finished) {
    if (pipeline_settings.unordered)
        return just_finished;
    return &pipeline->slots[pipeline->printed % pipeline->capacity];
}

/* Uses the pace of about the later half of the run, since records that a checkpoint already held
 * make the start look quick. */
static void predict_end(Pipeline *pipeline) {
    Mark now = {wall_seconds() - pipeline->started, pipeline->share_printed};
    if (now.seconds > 2 * pipeline->newer.seconds && now.share > pipeline->newer.share) {
        pipeline->older = pipeline->newer;
        pipeline->newer = now;
    }
    Mark since = pipeline->older;
    if (now.share > since.share)
        pipeline->likely_seconds = now.seconds + (1 - now.share) * (now.seconds - since.seconds) /
                                                     (now.share - since.share);
}

static void add_time_left(Text *line, const Pipeline *pipeline, double seconds) {
    double left = pipeline->likely_seconds - seconds;
    if (pipeline->share_printed > 0)
        text_printf(line, "; %.0f%%, about %s left", 100 * pipeline->share_printed,
                    rough_duration(left > 0 ? left : 0).text);
}

void show_pipeline_progress(const char *detail) {
    double seconds = wall_seconds() - running->started;
    if (seconds < 0.5)
        return;
    Text line = {0};
    text_add(&line, detail);
    add_time_left(&line, running, seconds);
    progress_show("%s", line.bytes);
    text_free(&line);
}

static void show_progress(Pipeline *pipeline, bool for_log) {
    double seconds = wall_seconds() - pipeline->started;
    uint64_t done = pipeline->printed;
    if (!for_log && seconds < 0.5)
        return;
    Text line = {0};
    text_printf(&line, "%s records done in %s, %s a second", grouped(done).text,
                duration_label(seconds).text, abbreviated((double)done / seconds).text);
    add_time_left(&line, pipeline, seconds);
    if (for_log)
        note("%s", line.bytes);
    else
        progress_show("%s", line.bytes);
    text_free(&line);
}

static void log_progress(Pipeline *pipeline) {
    double seconds = wall_seconds() - pipeline->started;
    if (seconds >= pipeline->next_log && pipeline->share_printed < 1) {
        pipeline->next_log = seconds + pipeline->job->log_seconds;
        show_progress(pipeline, true);
    }
}

static void print_ready(Pipeline *pipeline, Slot *just_finished) {
    pthread_mutex_lock(&pipeline->printing);
    just_finished->finished = true;
    for (Slot *slot; (slot = next_to_print(pipeline, just_finished))->finished;) {
        if (slot->item.kind == ITEM_GOOD)
            pipeline->job->print(&slot->item, answer_of(pipeline, slot), pipeline->job->user);
        else
            print_problem(&slot->item);
        slot->finished = false;
        pipeline->printed++;
        pipeline->share_printed = slot->item.share;
        pthread_cond_signal(&pipeline->slot_freed);
    }
    predict_end(pipeline);
    if (pipeline->job->log_seconds > 0)
        log_progress(pipeline);
    pthread_mutex_unlock(&pipeline->printing);
}

static void process(Pipeline *pipeline, Slot *slot, outflank_solver *solver, bool alone) {
    const PipelineJob *job = pipeline->job;
    pipeline->working++;
    if (slot->item.kind == ITEM_GOOD)
        job->work(solver, alone, &slot->item, answer_of(pipeline, slot), job->user);
    pipeline->working--;
    print_ready(pipeline, slot);
}

/* Takes items until the input ends, or has one that needs all threads. */
static void run_lane(outflank_solver *lane, int index, void *user) {
    Pipeline *pipeline = user;
    for (;;) {
        pthread_mutex_lock(&pipeline->reading);
        bool more = peek(pipeline) && !pipeline->waiting.needs_all_threads;
        Slot *slot = more ? take(pipeline, index) : NULL;
        pthread_mutex_unlock(&pipeline->reading);
        if (!slot)
            return;
        process(pipeline, slot, lane, false);
    }
}

/* Nothing is shown while the lanes wait for input, which someone may be typing. */
static void tick(void *user) {
    Pipeline *pipeline = user;
    if (pipeline->working > 0)
        show_progress(pipeline, false);
}

static void process_all(Pipeline *pipeline, outflank_solver *solver) {
    /* A small item on its own is not worth starting the lanes for. */
    bool after_small = pipeline->parallelism == PARALLEL_BATCH;
    while (peek(pipeline)) {
        bool small = !pipeline->waiting.needs_all_threads;
        if (!small || !after_small)
            process(pipeline, take(pipeline, 0), solver, true);
        else if (!succeeded(outflank_run_lanes(solver, run_lane, tick, pipeline),
                            "start the threads"))
            return;
        after_small = small;
    }
}

void run_pipeline(outflank_solver *solver, Input *input, const PipelineJob *job) {
    outflank_config config = {.size = sizeof config};
    outflank_solver_config(solver, &config);
    Pipeline pipeline = {.job = job,
                         .parallelism = chosen_parallelism(),
                         .capacity = (size_t)config.threads * SLOTS_PER_THREAD,
                         .started = wall_seconds(),
                         .next_log = job->log_seconds,
                         .reading = PTHREAD_MUTEX_INITIALIZER,
                         .input = input,
                         .printing = PTHREAD_MUTEX_INITIALIZER,
                         .slot_freed = PTHREAD_COND_INITIALIZER};
    pipeline.slots = must_have(calloc(pipeline.capacity, sizeof(Slot)));
    pipeline.answers = must_have(calloc(pipeline.capacity, job->answer_size));
    running = &pipeline;
    process_all(&pipeline, solver);
    running = NULL;
    progress_erase();
    free(pipeline.answers);
    free(pipeline.slots);
}
