/* A program of release 0.2.0, which calls each of its functions. It is compiled with that release's
 * headers and with today's, and both are run on today's library. */
#ifndef COMPAT_PROGRAM_H
#define COMPAT_PROGRAM_H

#include <outflank.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == OUTFLANK_OK)

/* A sized struct, followed by bytes that the library must neither read nor write. */
#define FENCE "fence-fence-fence-fence-fence-fence-fence"
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared here
#define FENCED(type, name)        \
    struct {                      \
        outflank_##type it;       \
        char fence[sizeof FENCE]; \
    } name = {{.size = sizeof(outflank_##type)}, FENCE}
// NOLINTEND(bugprone-macro-parentheses)
#define INTACT(name) EXPECT(strcmp((name).fence, FENCE) == 0)

static const outflank_position b3_position = {0xfe50083200400000, 0x00aff7cdffbcfcf8,
                                              OUTFLANK_BLACK};
enum { A3 = 16, B3 = 17, F5 = 37 };

static inline void expect(bool holds, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: this no longer holds\n", file, line);
        exit(1);
    }
}

/* Makes files whose names start with `prefix`, and removes them. */
void use_the_tasks(outflank_solver *solver, const char *prefix);

#endif
