/* The lines of standard input, queued so that a search can look at those that wait. */
#ifndef OUTFLANK_CLI_PROTOCOLS_INBOX_H
#define OUTFLANK_CLI_PROTOCOLS_INBOX_H

#include "frame/frame.h"

typedef struct Message {
    struct Message *next;
    const char *fault; /* why the line cannot be obeyed, or null; `text` is then only its start */
    char text[];
} Message;

/* Starts as {0}. */
typedef struct Inbox {
    Message *first;
    Message *last;
    size_t queued_bytes;
    Text unfinished;
    const char *unfinished_fault;
    bool after_return;
    bool ended;
} Inbox;

/* Waits for the first line and removes it; the caller frees it. Null at the end of the input. */
Message *inbox_take(Inbox *inbox);

/* Queues what has arrived, without waiting. A long queue leaves the rest in the pipe. */
void inbox_collect(Inbox *inbox);

/* Frees the line after `previous`, or the first if that is null. */
void inbox_drop_after(Inbox *inbox, Message *previous);

void inbox_free(Inbox *inbox);

#endif
