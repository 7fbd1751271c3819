#include "frame/output.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "frame/host.h"
#include "frame/interrupt.h"
#include "frame/report.h"
#include "frame/terminal.h"

bool output_text(Text *text) {
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    terminal_acquire();
    if (text->length > 0 && !ferror(stdout))
        fwrite(text->bytes, 1, text->length, stdout);
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    int cause = errno;
    terminal_release();
    text_clear(text);
    if (!written && !atomic_flag_test_and_set(&reported)) {
        if (cause == EPIPE || host_output_is_closed())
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
