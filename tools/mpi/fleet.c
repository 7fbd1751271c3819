#include "mpi/fleet.h"

#include <stdlib.h>

#include "frame/frame.h"

static bool take_readiness(Fleet *fleet, int rank, Readiness readiness, bool well_so_far) {
    fleet->threads += readiness.threads;
    return well_so_far && (readiness.status == OUTFLANK_OK ||
                           fail(exit_code_for(readiness.status), "rank %d cannot make a solver: %s",
                                rank, outflank_status_text(readiness.status)));
}

bool fleet_muster(Fleet *fleet, Setup setup) {
    Text bytes = {0};
    text_append(&bytes, &setup, sizeof setup);
    if (setup.config.weights)
        text_append(&bytes, setup.config.weights, setup.config.weights_size);
    for (int rank = 1; rank < fleet->world.ranks; rank++)
        link_send(rank, TAG_SETUP, bytes.bytes, bytes.length);
    text_free(&bytes);
    Readiness own;
    fleet->own = runner_create(setup, &fleet->world, &fleet->bell, &own);
    bool well = take_readiness(fleet, 0, own, true);
    for (int heard = 1; heard < fleet->world.ranks; heard++) {
        Message message;
        while (!link_poll(&message))
            bell_wait(&fleet->bell, false);
        well = take_readiness(fleet, message.rank, *(Readiness *)message.bytes, well);
        free(message.bytes);
    }
    return well;
}

void fleet_dismiss(Fleet *fleet) {
    for (int rank = 1; rank < fleet->world.ranks; rank++)
        link_send(rank, TAG_QUIT, NULL, 0);
    runner_destroy(fleet->own);
    fleet->own = NULL;
}

void fleet_order(Fleet *fleet, int rank, const Order *orders, int count) {
    if (rank == 0)
        runner_start(fleet->own, orders, count);
    else
        link_send(rank, TAG_ORDERS, orders, count * sizeof *orders);
}

void fleet_cancel(Fleet *fleet, int rank) {
    if (rank == 0)
        runner_cancel(fleet->own);
    else
        link_send(rank, TAG_CANCEL, NULL, 0);
}

bool fleet_collect(Fleet *fleet, void (*take)(int rank, const Reply *replies, void *user),
                   void *user) {
    const Reply *replies;
    bool any = runner_collect(fleet->own, &replies) > 0;
    if (any)
        take(0, replies, user);
    for (Message message; link_poll(&message); free(message.bytes)) {
        take(message.rank, message.bytes, user);
        any = true;
    }
    return any;
}

static Runner *set_up(const Message *message, const World *world, Bell *bell) {
    Setup setup = *(Setup *)message->bytes;
    if (setup.config.weights)
        setup.config.weights = (Setup *)message->bytes + 1;
    Readiness readiness;
    Runner *runner = runner_create(setup, world, bell, &readiness);
    link_send(0, TAG_READY, &readiness, sizeof readiness);
    return runner;
}

void serve_rank_zero(const World *world) {
    Bell bell = SILENT_BELL;
    Runner *runner = NULL;
    for (bool quit = false; !quit;) {
        const Reply *replies;
        int count = runner ? runner_collect(runner, &replies) : 0;
        if (count > 0)
            link_send(0, TAG_REPLIES, replies, count * sizeof *replies);
        for (Message message; link_poll(&message); free(message.bytes)) {
            if (message.tag == TAG_SETUP)
                runner = set_up(&message, world, &bell);
            else if (message.tag == TAG_ORDERS)
                runner_start(runner, message.bytes, (int)(message.length / sizeof(Order)));
            else if (message.tag == TAG_CANCEL)
                runner_cancel(runner);
            quit = message.tag == TAG_QUIT;
        }
        if (runner && interrupted())
            runner_cancel(runner);
        bell_wait(&bell, count > 0);
    }
    runner_destroy(runner);
}
