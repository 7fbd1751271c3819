#include "mpi/dispatch.h"

#include <math.h>

#include "frame/frame.h"

#define REPORT_SECONDS 0.5

static int rank_count(const Dispatcher *dispatcher) {
    return dispatcher->ranks->world.size;
}

static int threads_to_a_rank(const Dispatcher *dispatcher) {
    return dispatcher->ranks->threads / rank_count(dispatcher);
}

static void send_orders(Dispatcher *dispatcher, int rank, Order *orders, int count) {
    for (int i = 0; i < count; i++) {
        orders[i].request.progress = NULL;
        orders[i].request.user = NULL;
    }
    RankState *state = &dispatcher->states[rank];
    state->task_count = count;
    state->since = wall_seconds();
    state->cancelled = state->to_be_divided = false;
    dispatcher->idle_count--;
    ranks_order(dispatcher->ranks, rank, orders, count);
}

static void cancel(Dispatcher *dispatcher, int rank) {
    if (!dispatcher->states[rank].cancelled)
        ranks_cancel(dispatcher->ranks, rank);
    dispatcher->states[rank].cancelled = true;
}

/* The task of a rank that is working for a plan, or null. */
static Task *planned_task(const RankState *state) {
    return state->task_count > 0 && state->tasks[0]->plan ? state->tasks[0] : NULL;
}

static void take_job_result(const RankState *state, int rank, Task *task, const Reply *reply) {
    outflank_job_result result = reply->job_result;
    if (reply->status != OUTFLANK_OK)
        result = (outflank_job_result){.size = sizeof result};
    else if (result.outcome == OUTFLANK_JOB_CANCELLED && state->to_be_divided &&
             !reply->interrupted)
        result.outcome = OUTFLANK_JOB_OVERRAN;
    outflank_plan_report(task->plan, rank, &result); /* a failure shows in the next update */
    task->running--;
    task->stale = true;
}

static void take_replies(int rank, const Reply *replies, void *user) {
    Dispatcher *dispatcher = user;
    RankState *state = &dispatcher->states[rank];
    for (int i = 0; i < state->task_count; i++) {
        Task *task = state->tasks[i];
        if (replies[i].interrupted) {
            note_exit(EXIT_STOPPED);
            interrupt_now();
        }
        if (replies[i].status != OUTFLANK_OK)
            task->status = replies[i].status;
        if (task->plan) {
            take_job_result(state, rank, task, &replies[i]);
        } else {
            *task->result = replies[i].result;
            TAILQ_INSERT_TAIL(&dispatcher->ended, task, link);
        }
    }
    state->task_count = 0;
    dispatcher->idle_count++;
}

static void end_plan(Dispatcher *dispatcher, Task *task) {
    outflank_status status = outflank_plan_finish(task->plan, task->result);
    task->status = task->status == OUTFLANK_OK ? status : task->status;
    if (outflank_plan_error(task->plan) && !dispatcher->settings->store)
        fail(EXIT_SYSTEM, "%s", outflank_plan_error(task->plan));
    if (task->status == OUTFLANK_ERROR_CONTRADICTION)
        interrupt_now(); /* no rank can be trusted any more */
    outflank_plan_destroy(task->plan);
    TAILQ_REMOVE(&dispatcher->planned, task, link);
    dispatcher->planned_count--;
    TAILQ_INSERT_TAIL(&dispatcher->ended, task, link);
}

static void report_progress(Task *task, double seconds) {
    outflank_progress progress = {.size = sizeof progress};
    if (!task->request.progress || seconds < task->next_report)
        return;
    task->next_report = seconds + REPORT_SECONDS;
    outflank_plan_progress(task->plan, &progress);
    task->request.progress(&progress, task->request.user);
}

/* Brings a plan up to date. False if that ended it. */
static bool attend(Dispatcher *dispatcher, Task *task) {
    int tasks = dispatcher->planned_count + dispatcher->waiting_count;
    task->stopping |= interrupted() || task->status != OUTFLANK_OK;
    if (task->stale || task->running == 0) /* with no job out, no reply tells that time is up */
        task->stopping |=
            outflank_plan_update(task->plan, (double)rank_count(dispatcher) / tasks) != OUTFLANK_OK;
    if (task->stopping && task->running == 0) {
        end_plan(dispatcher, task);
        return false;
    }
    report_progress(task, wall_seconds() - task->started);
    return true;
}

static void cancel_useless_jobs(Dispatcher *dispatcher) {
    for (int rank = 0; rank < rank_count(dispatcher); rank++) {
        const RankState *state = &dispatcher->states[rank];
        const Task *task = planned_task(state);
        if (task ? task->stopping || (task->stale && !outflank_plan_needs(task->plan, rank))
                 : state->task_count > 0 && interrupted())
            cancel(dispatcher, rank);
    }
    for (Task *task = TAILQ_FIRST(&dispatcher->planned); task; task = TAILQ_NEXT(task, link))
        task->stale = false;
}

static bool is_planned(const Dispatcher *dispatcher, uint64_t number) {
    for (const Task *task = TAILQ_FIRST(&dispatcher->planned); task; task = TAILQ_NEXT(task, link))
        if (task->number == number)
            return true;
    return false;
}

static void give_job(Dispatcher *dispatcher, int rank, Task *task) {
    RankState *state = &dispatcher->states[rank];
    Order order = {.job.size = sizeof order.job};
    if (outflank_plan_assign(task->plan, rank, &order.job) != OUTFLANK_OK)
        return;
    order.job.keep_table =
        task->request.flags & OUTFLANK_KEEP_TABLE || is_planned(dispatcher, state->table_of);
    state->table_of = task->number;
    state->tasks[0] = task;
    task->running++;
    send_orders(dispatcher, rank, &order, 1);
}

/* The best offer among the plans under way, if it is at least that good; of equal ones, that of
 * the record which the rank's table knows. */
static bool give_planned_job(Dispatcher *dispatcher, int rank, outflank_offer least) {
    Task *best = NULL;
    outflank_offer best_offer = least;
    for (Task *task = TAILQ_FIRST(&dispatcher->planned); task; task = TAILQ_NEXT(task, link)) {
        outflank_offer offer =
            task->stopping ? OUTFLANK_OFFER_NONE : outflank_plan_offer(task->plan, rank);
        if (offer > best_offer ||
            (offer == best_offer && (!best || task->number == dispatcher->states[rank].table_of))) {
            best = task;
            best_offer = offer;
        }
    }
    if (best)
        give_job(dispatcher, rank, best);
    return best != NULL;
}

static bool is_whole(const Task *task) {
    return task && task->whole;
}

static Task *take_waiting(Dispatcher *dispatcher) {
    Task *task = TAILQ_FIRST(&dispatcher->waiting);
    TAILQ_REMOVE(&dispatcher->waiting, task, link);
    dispatcher->waiting_count--;
    return task;
}

/* Small records go several at a time, to spare messages and to fill the rank's threads. */
static void give_bundle(Dispatcher *dispatcher, int rank) {
    int most =
        (int)fmax(1, fmin((double)dispatcher->waiting_count / rank_count(dispatcher), MAX_BUNDLE));
    if (dispatcher->settings->repeatable)
        most = (int)fmin(most, threads_to_a_rank(dispatcher));
    Order orders[MAX_BUNDLE];
    int count = 0;
    for (; count < most && is_whole(TAILQ_FIRST(&dispatcher->waiting)); count++) {
        Task *task = dispatcher->states[rank].tasks[count] = take_waiting(dispatcher);
        orders[count] =
            (Order){.whole = true, .job.position = task->position, .request = task->request};
    }
    send_orders(dispatcher, rank, orders, count);
}

static void begin_plan(Dispatcher *dispatcher, int rank) {
    Task *task = take_waiting(dispatcher);
    task->started = wall_seconds();
    task->number = ++dispatcher->tasks_begun;
    task->next_report = REPORT_SECONDS / 5;
    task->stale = true;
    outflank_plan_options options = {.size = sizeof options,
                                     .store = dispatcher->settings->store,
                                     .job_seconds = dispatcher->settings->job_seconds,
                                     .workers = rank_count(dispatcher),
                                     .worker_threads = threads_to_a_rank(dispatcher)};
    task->status = outflank_plan_create(dispatcher->solver, &task->position, &task->request,
                                        &options, &task->plan);
    if (task->status != OUTFLANK_OK) {
        TAILQ_INSERT_TAIL(&dispatcher->ended, task, link);
        return;
    }
    TAILQ_INSERT_TAIL(&dispatcher->planned, task, link);
    dispatcher->planned_count++;
    if (attend(dispatcher, task))
        give_job(dispatcher, rank, task);
}

static bool is_idle(const Dispatcher *dispatcher, int rank) {
    return dispatcher->states[rank].task_count == 0;
}

static void begin_waiting_tasks(Dispatcher *dispatcher, int rank) {
    while (is_idle(dispatcher, rank) && dispatcher->waiting_count > 0)
        if (is_whole(TAILQ_FIRST(&dispatcher->waiting)))
            give_bundle(dispatcher, rank);
        else
            begin_plan(dispatcher, rank);
}

/* A wrong guess crowds a table and delays real work, so ranks speculate only if half are idle. */
static outflank_offer least_offer_to_take(const Dispatcher *dispatcher) {
    return 2 * dispatcher->idle_count >= rank_count(dispatcher) ? OUTFLANK_OFFER_SPECULATIVE
                                                                : OUTFLANK_OFFER_NEEDED;
}

/* A rank goes on with its own work, else begins a record, and only then takes another's work. */
static void give_work(Dispatcher *dispatcher) {
    for (int rank = 0; rank < rank_count(dispatcher); rank++)
        if (is_idle(dispatcher, rank))
            give_planned_job(dispatcher, rank, OUTFLANK_OFFER_NEAR);
    for (int rank = 0; rank < rank_count(dispatcher); rank++)
        begin_waiting_tasks(dispatcher, rank);
    for (int rank = 0; rank < rank_count(dispatcher); rank++)
        if (is_idle(dispatcher, rank) &&
            !give_planned_job(dispatcher, rank, least_offer_to_take(dispatcher)))
            break;
}

static void divide_long_jobs(Dispatcher *dispatcher) {
    double now = wall_seconds();
    for (int rank = 0; rank < rank_count(dispatcher); rank++) {
        RankState *state = &dispatcher->states[rank];
        const Task *task = planned_task(state);
        if (task && !state->cancelled &&
            outflank_plan_would_divide(task->plan, rank, now - state->since)) {
            state->to_be_divided = true;
            cancel(dispatcher, rank);
        }
    }
}

bool dispatch(Dispatcher *dispatcher) {
    bool heard = ranks_collect(dispatcher->ranks, take_replies, dispatcher);
    for (Task *task = TAILQ_FIRST(&dispatcher->planned), *next; task; task = next) {
        next = TAILQ_NEXT(task, link);
        attend(dispatcher, task);
    }
    cancel_useless_jobs(dispatcher);
    if (heard || dispatcher->waiting_count > 0)
        give_work(dispatcher);
    if (dispatcher->idle_count > 0)
        divide_long_jobs(dispatcher);
    return heard;
}
