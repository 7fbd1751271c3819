#include "mpi/runner.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "frame/frame.h"
#include "mpi/thread.h"

struct Runner {
    outflank_solver *solver;
    bool always_in_lanes;
    Wakeup *wakeup;
    pthread_t thread;

    pthread_mutex_t lock; /* guards `ordered` and `leaving` */
    pthread_cond_t called;
    bool ordered, leaving;
    atomic_bool finished;

    int count;
    atomic_int next;
    Order orders[MAX_BUNDLE];
    Reply replies[MAX_BUNDLE];
};

static void carry_out(outflank_solver *solver, const Order *order, Reply *reply) {
    if (order->whole) {
        reply->result.size = sizeof reply->result;
        reply->status =
            outflank_solve(solver, &order->job.position, &order->request, &reply->result);
    } else {
        reply->job_result.size = sizeof reply->job_result;
        reply->status = outflank_run_job(solver, &order->job, &reply->job_result);
    }
    reply->interrupted = interrupted();
}

static void work_through(outflank_solver *solver, int lane, void *user) {
    (void)lane;
    Runner *runner = user;
    for (int i; (i = runner->next++) < runner->count;)
        carry_out(solver, &runner->orders[i], &runner->replies[i]);
}

static void carry_out_all(Runner *runner) {
    outflank_status status = OUTFLANK_OK;
    if (runner->count > 1 || runner->always_in_lanes)
        status = outflank_run_lanes(runner->solver, work_through, NULL, runner);
    else
        work_through(runner->solver, 0, runner);
    for (int i = 0; status != OUTFLANK_OK && i < runner->count; i++)
        runner->replies[i] = (Reply){.status = status};
}

static bool await_orders(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    while (!runner->ordered && !runner->leaving)
        pthread_cond_wait(&runner->called, &runner->lock);
    bool ordered = runner->ordered;
    runner->ordered = false;
    pthread_mutex_unlock(&runner->lock);
    return ordered;
}

static void *serve(void *user) {
    Runner *runner = user;
    while (await_orders(runner)) {
        carry_out_all(runner);
        runner->finished = true;
        wakeup_signal(runner->wakeup);
    }
    return NULL;
}

static void call(Runner *runner, bool *reason) {
    pthread_mutex_lock(&runner->lock);
    *reason = true;
    pthread_cond_signal(&runner->called);
    pthread_mutex_unlock(&runner->lock);
}

Runner *runner_create(Setup setup, const World *world, Wakeup *wakeup, Readiness *readiness) {
    Runner *runner = must_have(calloc(1, sizeof *runner));
    runner->always_in_lanes = setup.repeatable;
    runner->wakeup = wakeup;
    pthread_mutex_init(&runner->lock, NULL);
    pthread_cond_init(&runner->called, NULL);
    outflank_status status = outflank_share_machine(&setup.config, world->ranks_here, world->cpus);
    if (status == OUTFLANK_OK && setup.repeatable)
        status = outflank_make_repeatable(&setup.config);
    if (status == OUTFLANK_OK)
        status = outflank_solver_create(&setup.config, &runner->solver);
    if (status == OUTFLANK_OK && !start_thread(&runner->thread, serve, runner))
        status = OUTFLANK_ERROR_THREADS;
    *readiness = (Readiness){status, setup.config.threads};
    if (status == OUTFLANK_OK)
        return runner;
    outflank_solver_destroy(runner->solver);
    free(runner);
    return NULL;
}

void runner_destroy(Runner *runner) {
    if (!runner)
        return;
    call(runner, &runner->leaving);
    pthread_join(runner->thread, NULL);
    outflank_solver_destroy(runner->solver);
    free(runner);
}

void runner_start(Runner *runner, const Order *orders, int count) {
    memcpy(runner->orders, orders, count * sizeof *orders);
    runner->count = count;
    runner->next = 0;
    outflank_resume(runner->solver);
    call(runner, &runner->ordered);
}

void runner_cancel(Runner *runner) {
    outflank_cancel(runner->solver);
}

int runner_collect(Runner *runner, const Reply **replies) {
    *replies = runner->replies;
    return atomic_exchange(&runner->finished, false) ? runner->count : 0;
}
