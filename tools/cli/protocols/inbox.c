#include "protocols/inbox.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_QUEUED_BYTES = 1 << 22 };

static size_t message_bytes(const char *text) {
    return sizeof(Message) + strlen(text) + 1;
}

static void finish_line(Inbox *inbox) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *text = inbox->unfinished.length ? inbox->unfinished.bytes : "";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    Message *message = must_have(calloc(1, message_bytes(text)));
    message->fault = inbox->unfinished_fault;
    memcpy(message->text, text, strlen(text) + 1);
    *(inbox->last ? &inbox->last->next : &inbox->first) = message;
    inbox->last = message;
    inbox->queued_bytes += message_bytes(text);
    inbox->unfinished_fault = NULL;
    text_clear(&inbox->unfinished);
}

static void take_byte(Inbox *inbox, char byte) {
    bool completes_line_end = inbox->after_return && byte == '\n';
    inbox->after_return = byte == '\r';
    if (completes_line_end)
        return;
    if (byte == '\n' || byte == '\r')
        finish_line(inbox);
    else if (byte == '\0')
        inbox->unfinished_fault = "the line holds a null byte";
    else if (inbox->unfinished.length == OUTFLANK_MAX_LINE_BYTES)
        inbox->unfinished_fault = "the line is too long";
    else if (!inbox->unfinished_fault)
        text_append(&inbox->unfinished, &byte, 1);
}

static void read_more(Inbox *inbox) {
    char bytes[1 << 14];
    ptrdiff_t length = interruptible_read(STDIN_FILENO, bytes, sizeof bytes);
    if (length < 0 && !interrupted())
        fail(EXIT_SYSTEM, "cannot read the input: %s", strerror(errno));
    for (ptrdiff_t i = 0; i < length; i++)
        take_byte(inbox, bytes[i]);
    if (length == 0 && (inbox->unfinished.length || inbox->unfinished_fault))
        finish_line(inbox);
    inbox->ended = length <= 0;
}

static Message *unlink_after(Inbox *inbox, Message *previous) {
    Message **link = previous ? &previous->next : &inbox->first;
    Message *message = *link;
    *link = message->next;
    if (inbox->last == message)
        inbox->last = previous;
    inbox->queued_bytes -= message_bytes(message->text);
    return message;
}

Message *inbox_take(Inbox *inbox) {
    while (!inbox->first && !inbox->ended)
        read_more(inbox);
    return inbox->first ? unlink_after(inbox, NULL) : NULL;
}

void inbox_collect(Inbox *inbox) {
    /* The count of reads keeps an endless line from holding up the search. */
    for (int reads = 0; reads < 256 && !inbox->ended && inbox->queued_bytes < MAX_QUEUED_BYTES &&
                        outflank_wait_for_input(STDIN_FILENO, 0);
         reads++)
        read_more(inbox);
}

void inbox_drop_after(Inbox *inbox, Message *previous) {
    free(unlink_after(inbox, previous));
}

void inbox_free(Inbox *inbox) {
    while (inbox->first)
        inbox_drop_after(inbox, NULL);
    text_free(&inbox->unfinished);
}
