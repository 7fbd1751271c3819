#include "system/report.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "system/host.h"
#include "system/interrupt.h"
#include "system/terminal.h"

void report_at(const char *place, const char *format, va_list arguments) {
    Text raw = {0};
    Text line = {0};
    text_printf(&raw, "%s: ", place);
    text_vprintf(&raw, format, arguments);
    text_add_printable(&line, raw.bytes);
    text_add(&line, "\n");
    terminal_acquire();
    fputs(line.bytes, stderr);
    terminal_release();
    text_free(&raw);
    text_free(&line);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at("outflank", format, arguments);
    va_end(arguments);
}

bool fail(ExitCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at("outflank", format, arguments);
    va_end(arguments);
    note_exit(code);
    return false;
}

ExitCode exit_code_for(outflank_status status) {
    switch (status) {
    case OUTFLANK_OK:
    case OUTFLANK_END:
        return EXIT_DONE;
    case OUTFLANK_STOPPED:
        return EXIT_STOPPED;
    case OUTFLANK_ERROR_MEMORY:
    case OUTFLANK_ERROR_THREADS:
    case OUTFLANK_ERROR_IO:
    case OUTFLANK_ERROR_BUSY:
    case OUTFLANK_ERROR_CONTRADICTION:
        return EXIT_SYSTEM;
    default:
        return EXIT_BAD_INPUT;
    }
}

bool succeeded(outflank_status status, const char *action) {
    return status == OUTFLANK_OK ||
           fail(exit_code_for(status), "cannot %s: %s", action, outflank_status_text(status));
}

static bool (*diversion)(Text *text);

void output_divert(bool (*take)(Text *text)) {
    diversion = take;
}

bool output_text(Text *text) {
    return diversion ? diversion(text) : output_at_once(text);
}

bool output_at_once(Text *text) {
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    terminal_acquire();
    if (text->length > 0 && !ferror(stdout))
        fwrite(text->bytes, 1, text->length, stdout);
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    int cause = errno;
    terminal_release();
    text_clear(text);
    if (!written && !atomic_flag_test_and_set(&reported)) {
        if (host_means_closed_output(cause))
            note_exit(EXIT_SYSTEM);
        else
            fail(EXIT_SYSTEM, "cannot write the output: %s", strerror(cause));
        interrupt_now();
    }
    return written;
}

bool output_flush(void) {
    return output_text(&(Text){0});
}
