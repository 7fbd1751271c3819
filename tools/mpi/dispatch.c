#include "mpi/dispatch.h"

#include <math.h>

#include "base/clock.h"
#include "frame/frame.h"
#include "plan/progress.h"

/* What is left of a plan is cut into about this many jobs for each rank that it can expect. */
#define JOBS_PER_RANK 30
/* Below this many nodes for each thread, a job costs too much to hand out. */
#define LEAST_GRAIN 1e5
/* While ranks are idle, a job is split once it has run for this many grains. */
#define PATIENCE_GRAINS 4

static int rank_count(const Dispatcher *dispatcher) {
    return dispatcher->fleet->world.ranks;
}

static void send_orders(Dispatcher *dispatcher, int rank, Order *orders, int count) {
    for (int i = 0; i < count; i++) {
        orders[i].request.progress = NULL;
        orders[i].request.user = NULL;
    }
    Station *station = &dispatcher->stations[rank];
    station->task_count = count;
    station->since = clock_seconds();
    station->cancelled = station->to_be_split = false;
    dispatcher->idle_count--;
    fleet_order(dispatcher->fleet, rank, orders, count);
}

static void cancel(Dispatcher *dispatcher, int rank) {
    if (!dispatcher->stations[rank].cancelled)
        fleet_cancel(dispatcher->fleet, rank);
    dispatcher->stations[rank].cancelled = true;
}

/* The task of a rank that is working for a plan, or null. */
static Task *planned_task(const Station *station) {
    return station->task_count > 0 && station->tasks[0]->plan ? station->tasks[0] : NULL;
}

static void take_finding(Dispatcher *dispatcher, int rank, Task *task, const Reply *reply) {
    const Station *station = &dispatcher->stations[rank];
    bool overran = reply->status == OUTFLANK_OK && !reply->interrupted &&
                   (station->to_be_split || !station->cancelled);
    plan_report(task->plan, station->job, &reply->finding, overran);
    pace_add(&dispatcher->pace, reply->finding.nodes, reply->finding.seconds);
    account_save_job(&task->account, task->plan, station->job, &reply->finding, rank,
                     clock_seconds() - task->started);
    task->stale = true;
}

static void take_replies(int rank, const Reply *replies, void *user) {
    Dispatcher *dispatcher = user;
    Station *station = &dispatcher->stations[rank];
    for (int i = 0; i < station->task_count; i++) {
        Task *task = station->tasks[i];
        if (replies[i].interrupted) {
            note_exit(EXIT_STOPPED);
            interrupt_now();
        }
        if (replies[i].status != OUTFLANK_OK)
            task->status = replies[i].status;
        if (task->plan) {
            take_finding(dispatcher, rank, task, &replies[i]);
        } else {
            *task->result = replies[i].result;
            TAILQ_INSERT_TAIL(&dispatcher->ended, task, link);
        }
    }
    station->task_count = 0;
    dispatcher->idle_count++;
}

static double least_grain(const Dispatcher *dispatcher) {
    return LEAST_GRAIN * dispatcher->fleet->threads / rank_count(dispatcher);
}

static void size_jobs(const Dispatcher *dispatcher, Task *task) {
    int tasks = dispatcher->planned_count + dispatcher->waiting_count;
    double ranks = fmax((double)rank_count(dispatcher) / tasks, 1);
    double share = plan_nodes_left(task->plan) / (ranks * JOBS_PER_RANK);
    task->plan->grain = fmin(pace_grain(dispatcher->pace, dispatcher->settings->job_seconds),
                             fmax(share, least_grain(dispatcher)));
}

static void end_plan(Dispatcher *dispatcher, Task *task, double seconds) {
    plan_result(task->plan, task->result);
    task->result->seconds = seconds;
    plan_destroy(task->plan);
    TAILQ_REMOVE(&dispatcher->planned, task, link);
    dispatcher->planned_count--;
    TAILQ_INSERT_TAIL(&dispatcher->ended, task, link);
}

/* Brings a plan up to date. False if that ended it. */
static bool attend(Dispatcher *dispatcher, Task *task) {
    Plan *plan = task->plan;
    double seconds = clock_seconds() - task->started;
    double limit = task->account.request.time_limit;
    task->stopping =
        interrupted() || task->status != OUTFLANK_OK || (limit > 0 && seconds >= limit);
    if (task->stale) {
        size_jobs(dispatcher, task);
        plan_review(plan);
    }
    if (plan->running_count == 0 && (task->stopping || plan->opening_count == 0)) {
        end_plan(dispatcher, task, seconds);
        return false;
    }
    if (seconds >= task->next_report) {
        task->next_report = seconds + 5 * REPORT_SECONDS;
        account_report(&task->account, plan, 0, seconds);
    }
    return true;
}

static void cancel_useless_jobs(Dispatcher *dispatcher) {
    for (int rank = 0; rank < rank_count(dispatcher); rank++) {
        const Station *station = &dispatcher->stations[rank];
        const Task *task = planned_task(station);
        if (task ? task->stopping || (task->stale && !plan_needs(task->plan, station->job))
                 : station->task_count > 0 && interrupted())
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

static void give_job(Dispatcher *dispatcher, int rank, Task *task, Pick pick) {
    Station *station = &dispatcher->stations[rank];
    bool keep = task->account.request.flags & OUTFLANK_KEEP_TABLE ||
                is_planned(dispatcher, station->table_of);
    station->table_of = task->number;
    station->tasks[0] = task;
    station->job = plan_assign(task->plan, pick.index, rank);
    Order order = {.question = job_question(station->job),
                   .table_empties = board_empties(task->account.board),
                   .request = {.size = sizeof(outflank_request),
                               .flags = keep ? OUTFLANK_KEEP_TABLE : 0,
                               .time_limit = job_limit(station->job.vertex->board,
                                                       dispatcher->settings->job_seconds *
                                                           task->plan->stretch)}};
    send_orders(dispatcher, rank, &order, 1);
}

/* Among the plans under way: a job where the rank has worked, else the least doubtful one, in
 * the record that its table knows if there is a choice. */
static bool give_planned_job(Dispatcher *dispatcher, int rank, bool own_only) {
    Task *best = NULL;
    Pick best_pick = {0};
    for (Task *task = TAILQ_FIRST(&dispatcher->planned); task && !best_pick.own;
         task = TAILQ_NEXT(task, link)) {
        Pick pick = plan_choose(task->plan, rank);
        if (task->stopping || pick.index < 0 || (own_only && !pick.own) ||
            (pick.doubt > 0 && !may_speculate(dispatcher->idle_count, rank_count(dispatcher))))
            continue;
        if (!best || pick.own || pick.doubt < best_pick.doubt ||
            (pick.doubt == best_pick.doubt &&
             task->number == dispatcher->stations[rank].table_of)) {
            best = task;
            best_pick = pick;
        }
    }
    if (best)
        give_job(dispatcher, rank, best, best_pick);
    return best != NULL;
}

static bool is_whole(const Dispatcher *dispatcher, const Task *task) {
    return task && solved_whole(dispatcher->settings, board_empties(task->account.board));
}

static Task *take_waiting(Dispatcher *dispatcher) {
    Task *task = TAILQ_FIRST(&dispatcher->waiting);
    TAILQ_REMOVE(&dispatcher->waiting, task, link);
    dispatcher->waiting_count--;
    return task;
}

/* Small records go several at a time, to spare messages and to fill the rank's threads. */
static void give_bundle(Dispatcher *dispatcher, int rank) {
    int most = clamp_int(dispatcher->waiting_count / rank_count(dispatcher), 1, MAX_BUNDLE);
    if (dispatcher->settings->never_split)
        most = min_int(most, dispatcher->fleet->threads / rank_count(dispatcher));
    Order orders[MAX_BUNDLE];
    int count = 0;
    for (; count < most && is_whole(dispatcher, TAILQ_FIRST(&dispatcher->waiting)); count++) {
        Task *task = dispatcher->stations[rank].tasks[count] = take_waiting(dispatcher);
        orders[count] = (Order){
            .whole = true, .question.board = task->account.board, .request = task->account.request};
    }
    send_orders(dispatcher, rank, orders, count);
}

static void begin_plan(Dispatcher *dispatcher, int rank) {
    Task *task = take_waiting(dispatcher);
    task->started = clock_seconds();
    task->number = ++dispatcher->tasks_begun;
    task->next_report = REPORT_SECONDS;
    task->plan = account_resume(&task->account, dispatcher->solver);
    task->plan->workers = rank_count(dispatcher);
    task->plan->max_doubt = USEFUL_DOUBT;
    task->stale = true;
    TAILQ_INSERT_TAIL(&dispatcher->planned, task, link);
    dispatcher->planned_count++;
    if (attend(dispatcher, task))
        give_job(dispatcher, rank, task, plan_choose(task->plan, rank));
}

static bool is_idle(const Dispatcher *dispatcher, int rank) {
    return dispatcher->stations[rank].task_count == 0;
}

static void begin_waiting_tasks(Dispatcher *dispatcher, int rank) {
    while (is_idle(dispatcher, rank) && dispatcher->waiting_count > 0)
        if (is_whole(dispatcher, TAILQ_FIRST(&dispatcher->waiting)))
            give_bundle(dispatcher, rank);
        else
            begin_plan(dispatcher, rank);
}

/* A rank goes on with its own work, else begins a record, and only then takes another's work. */
static void give_work(Dispatcher *dispatcher) {
    for (int rank = 0; rank < rank_count(dispatcher); rank++)
        if (is_idle(dispatcher, rank))
            give_planned_job(dispatcher, rank, true);
    for (int rank = 0; rank < rank_count(dispatcher); rank++)
        begin_waiting_tasks(dispatcher, rank);
    for (int rank = 0; rank < rank_count(dispatcher); rank++)
        if (is_idle(dispatcher, rank) && !give_planned_job(dispatcher, rank, false))
            break;
}

static void split_long_jobs(Dispatcher *dispatcher) {
    double now = clock_seconds();
    for (int rank = 0; rank < rank_count(dispatcher); rank++) {
        Station *station = &dispatcher->stations[rank];
        const Task *task = planned_task(station);
        if (!task || station->cancelled || !job_may_overrun(station->job.vertex->board))
            continue;
        double grain = fmax(task->plan->grain, least_grain(dispatcher)) * task->plan->stretch;
        station->to_be_split =
            pace_nodes(dispatcher->pace, now - station->since) > PATIENCE_GRAINS * grain;
        if (station->to_be_split)
            cancel(dispatcher, rank);
    }
}

bool dispatch(Dispatcher *dispatcher) {
    bool heard = fleet_collect(dispatcher->fleet, take_replies, dispatcher);
    for (Task *task = TAILQ_FIRST(&dispatcher->planned), *next; task; task = next) {
        next = TAILQ_NEXT(task, link);
        attend(dispatcher, task);
    }
    cancel_useless_jobs(dispatcher);
    if (heard || dispatcher->waiting_count > 0)
        give_work(dispatcher);
    if (dispatcher->idle_count > 0)
        split_long_jobs(dispatcher);
    return heard;
}
