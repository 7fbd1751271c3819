#include "charges.h"

#include "lockstep.h"
#include "outflank/solve.h"
#include "parallel/pause.h"
#include "search/worker.h"

/* A node in the shared table touches its own line, and on average those of four children. */
enum { LINES_PER_NODE = 5 };

/* From outflank-microbench, on a virtual machine with two AMD Zen 3 cores. A probe is half of what
 * a rival adds to `table/update`, which moves a line twice. A node is dearer than in the small
 * solves. */
Charges charges = {.node = 27,
                   .probe = 33,
                   .split = 25,
                   .join = 240,
                   .abort = 470,
                   .scan = 25,
                   .sharing_factor = 1};

static void charge_sharing(double nanoseconds) {
    lockstep_spend(1e-9 * nanoseconds * charges.sharing_factor);
}

/* `published_nodes` serves as the count already paid for. */
static void charge_nodes(Worker *worker) {
    uint64_t paid = atomic_exchange(&worker->published_nodes, worker->nodes);
    lockstep_spend(1e-9 * charges.node * (double)(worker->nodes - paid));
}

/* It never sets `next_check`, so it is called at every node that uses the shared table. */
void worker_check_watch(Worker *worker) {
    charge_nodes(worker);
    worker_keep_house(worker);
    int threads = worker->thread.scheduler->size;
    if (threads > 1)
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

static uint64_t helped_tasks;

uint64_t charges_take_helped_tasks(void) {
    uint64_t count = helped_tasks;
    helped_tasks = 0;
    return count;
}

typedef struct PacedWork {
    SplitWork work;
    int owner;
} PacedWork;

/* A result becomes visible only once its nodes are paid for. */
static bool paced_task(void *runner, void *context, int index) {
    const PacedWork *paced = context;
    Worker *worker = runner;
    if (lockstep_index() != paced->owner) {
        helped_tasks++;
        charge_sharing(charges.join);
    }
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
