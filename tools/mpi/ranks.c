#include "mpi/ranks.h"

#include <stdlib.h>

#include "frame/frame.h"

static bool take_readiness(Ranks *ranks, int rank, Readiness readiness, bool well_so_far) {
    ranks->threads += readiness.threads;
    return well_so_far && (readiness.status == OUTFLANK_OK ||
                           fail(exit_code_for(readiness.status), "rank %d cannot make a solver: %s",
                                rank, outflank_status_text(readiness.status)));
}

bool ranks_set_up(Ranks *ranks, Setup setup) {
    Text bytes = {0};
    text_append(&bytes, &setup, sizeof setup);
    if (setup.config.weights)
        text_append(&bytes, setup.config.weights, setup.config.weights_size);
    for (int rank = 1; rank < ranks->world.size; rank++)
        link_send(rank, TAG_SETUP, bytes.bytes, bytes.length);
    text_free(&bytes);
    Readiness own;
    ranks->own = runner_create(setup, &ranks->world, &ranks->wakeup, &own);
    bool well = take_readiness(ranks, 0, own, true);
    for (int heard = 1; heard < ranks->world.size; heard++) {
        Message message;
        while (!link_poll(&message))
            wakeup_wait(&ranks->wakeup, false);
        well = take_readiness(ranks, message.rank, *(Readiness *)message.bytes, well);
        free(message.bytes);
    }
    return well;
}

void ranks_dismiss(Ranks *ranks) {
    for (int rank = 1; rank < ranks->world.size; rank++)
        link_send(rank, TAG_QUIT, NULL, 0);
    runner_destroy(ranks->own);
    ranks->own = NULL;
}

void ranks_order(Ranks *ranks, int rank, const Order *orders, int count) {
    if (rank == 0)
        runner_start(ranks->own, orders, count);
    else
        link_send(rank, TAG_ORDERS, orders, count * sizeof *orders);
}

void ranks_cancel(Ranks *ranks, int rank) {
    if (rank == 0)
        runner_cancel(ranks->own);
    else
        link_send(rank, TAG_CANCEL, NULL, 0);
}

bool ranks_collect(Ranks *ranks, void (*take)(int rank, const Reply *replies, void *user),
                   void *user) {
    const Reply *replies;
    bool any = runner_collect(ranks->own, &replies) > 0;
    if (any)
        take(0, replies, user);
    for (Message message; link_poll(&message); free(message.bytes)) {
        take(message.rank, message.bytes, user);
        any = true;
    }
    return any;
}

static Runner *set_up(const Message *message, const World *world, Wakeup *wakeup) {
    Setup setup = *(Setup *)message->bytes;
    if (setup.config.weights)
        setup.config.weights = (Setup *)message->bytes + 1;
    Readiness readiness;
    Runner *runner = runner_create(setup, world, wakeup, &readiness);
    link_send(0, TAG_READY, &readiness, sizeof readiness);
    return runner;
}

void serve_rank_zero(const World *world) {
    Wakeup wakeup = NO_WAKEUP;
    Runner *runner = NULL;
    for (bool quit = false; !quit;) {
        const Reply *replies;
        int count = runner ? runner_collect(runner, &replies) : 0;
        if (count > 0)
            link_send(0, TAG_REPLIES, replies, count * sizeof *replies);
        for (Message message; link_poll(&message); free(message.bytes)) {
            if (message.tag == TAG_SETUP)
                runner = set_up(&message, world, &wakeup);
            else if (message.tag == TAG_ORDERS)
                runner_start(runner, message.bytes, (int)(message.length / sizeof(Order)));
            else if (message.tag == TAG_CANCEL)
                runner_cancel(runner);
            quit = message.tag == TAG_QUIT;
        }
        if (runner && interrupted())
            runner_cancel(runner);
        wakeup_wait(&wakeup, count > 0);
    }
    runner_destroy(runner);
}
