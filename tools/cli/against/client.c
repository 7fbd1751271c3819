#include "against/client.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { NAP_MILLISECONDS = 2, HINT_SECONDS = 12 };

static bool start(void *user) {
    Client *client = user;
    client->start_error = host_start_child(client->command, &client->child);
    return client->start_error == 0;
}

static bool send_bytes(void *client, const char *bytes, size_t length) {
    return host_send_to_child(&((Client *)client)->child, bytes, length);
}

static ptrdiff_t receive(void *client, char *buffer, size_t capacity, int milliseconds) {
    int output = ((Client *)client)->child.output;
    if (!outflank_wait_for_input(output, milliseconds) || interrupted())
        return 0;
    ptrdiff_t got = read(output, buffer, capacity);
    return got > 0 ? got : -1;
}

static bool has_ended(void *client, char how[OUTFLANK_ENDING_SIZE]) {
    Text text = {0};
    bool ended = host_child_has_ended(&((Client *)client)->child, &text);
    if (ended)
        snprintf(how, OUTFLANK_ENDING_SIZE, "%s", text.bytes);
    text_free(&text);
    return ended;
}

static void stop(void *client, int milliseconds) {
    const Subprocess *child = &((Client *)client)->child;
    char how[OUTFLANK_ENDING_SIZE];
    if (milliseconds > 0) {
        close(child->input);
        for (; milliseconds > 0 && !has_ended(client, how); milliseconds -= NAP_MILLISECONDS)
            nanosleep(&(struct timespec){.tv_nsec = NAP_MILLISECONDS * 1000000L}, NULL);
        host_end_child(child);
    } else { /* before it can complain of its input */
        host_end_child(child);
        close(child->input);
    }
    close(child->output);
}

static void show_progress(const outflank_test_progress *progress, void *user) {
    Client *client = user;
    if (progress->answers == 0 && progress->waited > HINT_SECONDS && !client->hinted) {
        note("no answer yet: the program must end each with a newline, and flush it");
        client->hinted = true;
    }
    if (progress->waited > 1)
        progress_show("waiting for the program: %s", duration_label(progress->waited).text);
    else
        progress_show("%s: %s answers after %s", progress->stage ? progress->stage : "testing",
                      grouped(progress->answers).text, duration_label(progress->seconds).text);
}

bool client_open(Client *client, const char *command, outflank_solver *solver,
                 outflank_test_options options) {
    *client = (Client){.command = command};
    options.size = sizeof options;
    options.client = (outflank_client){start, send_bytes, receive, has_ended, stop, client};
    options.progress = show_progress;
    options.user = client;
    return succeeded(outflank_tester_create(solver, &options, &client->tester), "start the test");
}

bool client_judged(const Client *client, outflank_status status,
                   const outflank_test_verdict *verdict) {
    if (client->start_error)
        return fail(EXIT_SYSTEM, "cannot start '%s': %s", client->command,
                    strerror(client->start_error));
    if (status == OUTFLANK_STOPPED)
        return fail(EXIT_STOPPED, "stopped before the test was complete");
    if (!succeeded(status, "test the program"))
        return false;
    if (!verdict->ok)
        note_exit(EXIT_DISAGREED);
    if (verdict->error)
        note("the program %s", verdict->error);
    return true;
}

void client_close(Client *client) {
    outflank_tester_destroy(client->tester);
}
