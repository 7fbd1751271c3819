/* Command lines, an argument to a line. They are parsed and never run, since a command may write
 * files and start programs. */
#include "streams.h"

#include <stdlib.h>
#include <string.h>

#include "commands.h"

enum { MOST_ARGUMENTS = 32 };

static void check_ranges(void) {
    assert_in_range(shared.config.threads, 0, OUTFLANK_MAX_THREADS);
    assert_in_range(shared.config.bind, OUTFLANK_BIND_AUTO, OUTFLANK_BIND_NONE);
    assert_in_range(shared.config.isa, OUTFLANK_ISA_BEST, OUTFLANK_ISA_NEON);
    if (shared.config.hash_bytes != 0)
        assert_in_range(shared.config.hash_bytes, OUTFLANK_MIN_HASH_BYTES, OUTFLANK_MAX_HASH_BYTES);
}

static void read_literals(Arguments operands) {
    outflank_record record = {.size = sizeof record};
    for (int i = 0; i < operands.count; i++)
        if (outflank_is_literal(operands.values[i]))
            assert_true(outflank_parse(operands.values[i], NULL, &record) == OUTFLANK_OK ||
                        record.error[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *owned[MOST_ARGUMENTS]; /* one allocation each, so that ASan sees their ends */
    int count = 0;
    for (size_t at = 0; at < size && count < MOST_ARGUMENTS; count++) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        owned[count] = must_have(strndup((const char *)data + at, length));
        at += length + 1;
    }
    char *values[MOST_ARGUMENTS];
    Arguments arguments = {count, memcpy(values, owned, count * sizeof *owned)};
    shared = (SharedSettings){0};
    streams_begin("", 0);
    bool parsed = parse_arguments(find_command(all_commands, arguments), &arguments);
    const char *messages = streams_end().messages;
    /* A refusal is one line. */
    assert_int_equal(strlen(messages), parsed ? 0 : strcspn(messages, "\n") + 1);
    if (parsed) {
        check_ranges();
        read_literals(arguments);
    }
    while (count > 0)
        free(owned[--count]);
    return 0;
}
