#include "charges.h"

#include <math.h>

#include "lockstep.h"
#include "outflank/solve.h"
#include "parallel/pause.h"
#include "search/worker.h"

/* A node in the shared table touches its own line, and on average those of four children. */
enum { LINES_PER_NODE = 5 };

/* A helper reads the split, its node and the child. An evaluation misses on some of its rows. */
enum { LINES_PER_JOIN = 3, LINES_PER_EVALUATION = 4 };

/* From outflank-microbench, on a virtual machine with two AMD Zen 3 cores. A probe is half of what
 * a rival adds to `table/update`, which moves a line twice. A node is dearer than in the small
 * solves. */
Charges charges = {.node = 27,
                   .probe = 33,
                   .split = 25,
                   .join = 240,
                   .abort = 470,
                   .scan = 25,
                   .sharing_factor = 1,
                   .crossing = 100, /* these two are typical of a server, and not measured */
                   .bandwidth = 100};

static void charge_sharing(double nanoseconds) {
    lockstep_spend(1e-9 * nanoseconds * charges.sharing_factor);
}

/* `published_nodes` serves as the count already paid for. */
static void charge_nodes(Worker *worker) {
    uint64_t paid = atomic_exchange(&worker->published_nodes, worker->nodes);
    lockstep_spend(1e-9 * charges.node * (double)(worker->nodes - paid));
}

/* The memory serves one line at a time. A node's own charge covers that, but not the queue. */
static void charge_memory(uint64_t lines) {
    static double free_at;
    double now = clock_seconds();
    double served = fmax(free_at, now);
    free_at = served + 1e-9 * (double)lines * CACHE_LINE / charges.bandwidth;
    lockstep_spend(fmax(served - now - SLACK_SECONDS, 0)); /* less what the clocks may differ by */
}

/* Within one cache only the line that a node writes is contended. Between caches they all are, and
 * that one has to cross. */
static void charge_traffic(Worker *worker, int threads) {
    static uint64_t paid[OUTFLANK_MAX_THREADS];
    uint64_t *evaluations = &paid[lockstep_index()];
    uint64_t unpaid = worker->evaluations > *evaluations ? worker->evaluations - *evaluations : 0;
    *evaluations = worker->evaluations;
    charge_memory(LINES_PER_NODE + 1 + LINES_PER_EVALUATION * unpaid);
    double near = min_int(threads, charges.cache_threads);
    charge_sharing((near - 1) / threads * charges.probe +
                   (threads - near) / threads *
                       (LINES_PER_NODE * charges.probe + charges.crossing));
}

/* It never sets `next_check`, so it is called at every node that uses the shared table. */
void worker_check_watch(Worker *worker) {
    charge_nodes(worker);
    worker_keep_house(worker);
    int threads = worker->thread.scheduler->size;
    if (threads > 1 && charges.cache_threads)
        charge_traffic(worker, threads);
    else if (threads > 1)
        charge_sharing(LINES_PER_NODE * charges.probe * (threads - 1.0) / threads);
    if (atomic_load(worker->watch.cancelled[0]))
        scheduler_stop(worker->thread.scheduler);
}

void pause_idle(double seconds_waited, int threads, int cpus, atomic_uint *word, unsigned value) {
    (void)seconds_waited;
    (void)cpus;
    (void)word;
    (void)value;
    lockstep_spend(1e-6);
    charge_sharing((double)charges.scan * threads);
}

void pause_wake(atomic_uint *word) {
    (void)word;
}

void unpaced_split_run(SplitThread *owner, SplitWork work);

typedef struct PacedWork {
    SplitWork work;
    int owner;
} PacedWork;

/* A result becomes visible only once its nodes are paid for. */
static bool paced_task(void *runner, void *context, int index) {
    const PacedWork *paced = context;
    Worker *worker = runner;
    if (lockstep_index() != paced->owner)
        charge_sharing(charges.join);
    if (charges.cache_threads &&
        lockstep_index() / charges.cache_threads != paced->owner / charges.cache_threads)
        charge_sharing(LINES_PER_JOIN * charges.crossing);
    bool cut = paced->work.task(worker, paced->work.context, index);
    charge_nodes(worker);
    if (cut || worker_aborted(worker))
        charge_sharing(charges.abort);
    return cut;
}

void split_run(SplitThread *owner, SplitWork work) {
    PacedWork paced = {work, lockstep_index()};
    charge_nodes(owner->worker);
    charge_sharing(charges.split);
    work.task = paced_task;
    work.context = &paced;
    unpaced_split_run(owner, work);
}
