/* Saved benchmark results and perft suites, chosen by the first byte. */
#include "streams.h"

#include <string.h>

#include "perft/suite.h"
#include "report/compare.h"

enum { SUITE = 1, JSON = 2, WITH_ITSELF = 4 };

/* A comparison gives its figures or says why not, and every figure is a number. */
static void compare(const char *path, bool with_itself) {
    compare_results(with_itself ? path : SOURCE_DIR "/tests/cli/fixtures/bench-format-1.json",
                    path);
    Printed printed = streams_end();
    assert_true(*printed.output || *printed.messages);
    assert_null(strstr(printed.output, "nan"));
    assert_null(strstr(printed.output, "inf"));
    if (with_itself)
        assert_false(strstr(printed.output, "faster") || strstr(printed.output, "slower"));
}

static void read_suite(const char *path) {
    Suite suite;
    bool loaded = suite_load(&suite, path);
    Printed printed = streams_end();
    assert_true(loaded ? suite.length > 0 : *printed.messages != '\0');
    for (size_t i = 0; i < suite.length; i++) {
        const Question *question = &suite.cases[i].question;
        assert_int_equal(outflank_check_position(&question->position), OUTFLANK_OK);
        assert_in_range(question->depth, 0, OUTFLANK_MAX_PLIES);
        assert_true(strlen(suite.cases[i].name) <= suite.text.length);
    }
    suite_free(&suite);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    const char *path = streams_begin(data + 1, size - 1);
    shared.json = data[0] & JSON;
    if (data[0] & SUITE)
        read_suite(path);
    else
        compare(path, data[0] & WITH_ITSELF);
    return 0;
}
