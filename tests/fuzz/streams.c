#include "streams.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct Capture {
    FILE *real;
    char *bytes;
    size_t length;
} Capture;

static Capture output, messages;

/* The descriptor is left alone, since the fuzzer and the sanitizers report there. */
static void capture(FILE **stream, Capture *into) {
    free(into->bytes);
    into->real = *stream;
    *stream = must_have(open_memstream(&into->bytes, &into->length));
}

static void release(FILE **stream, const Capture *from) {
    fclose(*stream);
    *stream = from->real;
}

static const char *checked(const Capture *text) {
    assert_true(text->length == 0 || text->bytes[text->length - 1] == '\n');
    for (const char *at = text->bytes; at < text->bytes + text->length;
         at += outflank_utf8_length(at))
        if (outflank_utf8_length(at) == 0 || ((unsigned char)*at < ' ' && *at != '\n') ||
            *at == 0x7f)
            fail_msg("byte %td is not printable in: %s", at - text->bytes, text->bytes);
    return text->bytes;
}

const char *streams_begin(const void *bytes, size_t length) {
    int file = memfd_create("input", 0);
    assert_int_equal(pwrite(file, bytes, length, 0), length);
    assert_int_equal(dup2(file, STDIN_FILENO), STDIN_FILENO);
    close(file);
    capture(&stdout, &output);
    capture(&stderr, &messages);
    return "/dev/stdin";
}

Printed streams_end(void) {
    release(&stdout, &output);
    release(&stderr, &messages);
    return (Printed){checked(&output), checked(&messages)};
}
