/* What sharing a node costs, with tasks that do no work. Each benchmark includes the one before. */
#include <sched.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/resources.h"
#include "inputs.h"
#include "parallel/split.h"
#include "rivals.h"
#include "shim.h"

typedef enum Scene { ALONE, JOIN, ABORT } Scene;

typedef struct Fixture {
    SplitThread owner, helper;
    Scheduler scheduler;
    SplitThread *threads[2];
    Scene scene;
    Rivals rivals;
    _Alignas(CACHE_LINE) atomic_bool joined;
} Fixture;

/* The other thread may need this CPU. */
static void spin(unsigned *turns) {
    if (++*turns % 4096 == 0)
        sched_yield();
}

static bool task(void *thread, void *context, int index) {
    (void)index;
    Fixture *fixture = context;
    unsigned turns = 0;
    if (thread == &fixture->helper) {
        atomic_store_explicit(&fixture->joined, true, memory_order_relaxed);
        while (fixture->scene == ABORT && !task_aborted(thread))
            spin(&turns);
        return false;
    }
    while (fixture->scene != ALONE && !atomic_load_explicit(&fixture->joined, memory_order_relaxed))
        spin(&turns);
    return fixture->scene == ABORT;
}

static uint64_t split(void *context, uint64_t iterations) {
    Fixture *fixture = context;
    for (uint64_t i = 0; i < iterations; i++) {
        atomic_store_explicit(&fixture->joined, false, memory_order_relaxed);
        split_run(&fixture->owner, (SplitWork){.task = task, .context = fixture, .end = 2});
    }
    return 0;
}

static void help(void *fixture, int rival) {
    (void)rival;
    scheduler_serve(&((Fixture *)fixture)->helper);
}

static void *make_scheduler(int isa, int scene) {
    (void)isa;
    Fixture *fixture = lines_allocate(sizeof *fixture);
    require(fixture, "memory for a scheduler");
    fixture->scene = scene;
    fixture->threads[0] = fixture->owner.worker = &fixture->owner;
    fixture->threads[1] = fixture->helper.worker = &fixture->helper;
    fixture->owner.scheduler = fixture->helper.scheduler = &fixture->scheduler;
    fixture->scheduler.threads = fixture->threads;
    fixture->scheduler.cpus = usable_cpus();
    scheduler_begin(&fixture->scheduler, 2);
    fixture->rivals = (Rivals){.work = help, .fixture = fixture, .count = scene != ALONE};
    rivals_start(&fixture->rivals);
    return fixture;
}

static void free_scheduler(void *context) {
    Fixture *fixture = context;
    scheduler_finish(&fixture->scheduler);
    rivals_stop(&fixture->rivals);
    free(fixture);
}

const Benchmark split_benchmarks[] = {
    {"publish_and_close", split, make_scheduler, free_scheduler, ALONE},
    {"join", split, make_scheduler, free_scheduler, JOIN},
    {"join_and_abort", split, make_scheduler, free_scheduler, ABORT},
    {0}};
