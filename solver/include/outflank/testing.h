/* Testing another solver or move generator. docs/against.md has the protocols, the
 * stages and the mistakes. */
#ifndef OUTFLANK_TESTING_H
#define OUTFLANK_TESTING_H

#include "perft.h"

enum { OUTFLANK_ENDING_SIZE = 80, OUTFLANK_TROUBLE_SIZE = 1280 };

/* How to run the program under test. It is started on first need, and again to clear its state. */
typedef struct outflank_client {
    bool (*start)(void *user);

    /* Writes to its input without waiting. False only if the input is full. */
    bool (*send)(void *user, const char *bytes, size_t length);

    /* Reads its output, waiting for no longer than that. Returns the number of bytes, 0 if there
     * are none yet, or a negative value if the output is closed. */
    ptrdiff_t (*receive)(void *user, char *buffer, size_t capacity, int milliseconds);

    /* If it has ended, says how: "exited with status 1". */
    bool (*has_ended)(void *user, char how[OUTFLANK_ENDING_SIZE]);

    /* Closes its input, gives it that long to exit, and ends it with all that it started. */
    void (*stop)(void *user, int milliseconds);
    void *user;
} outflank_client;

typedef enum outflank_protocol {
    OUTFLANK_PROTOCOL_LINES = 0,
    OUTFLANK_PROTOCOL_NBOARD = 1, /* has no windows */
    OUTFLANK_PROTOCOL_CASSIO = 2  /* always has them */
} outflank_protocol;

/* It is valid during the callback only. */
typedef struct outflank_test_progress {
    size_t size;
    const char *stage; /* null outside the suite */
    double seconds;    /* since the tester was made */
    double waited;     /* for the present answer; 0 while Outflank itself works */
    uint64_t answers;  /* so far */
} outflank_test_progress;

/* Zero is the default for every field but `size` and `client`. */
typedef struct outflank_test_options {
    size_t size;
    outflank_client client;
    int32_t protocol; /* an outflank_protocol */
    uint32_t flags;   /* OUTFLANK_WINDOW: every question has a window */
    uint64_t seed;
    double time_limit; /* seconds for the whole test; 0: 60 for the suite, and else none */
    double timeout;    /* seconds for an answer; 0: by the work that the question needs */

    /* Called about ten times a second, on the thread that called the library. It may cancel. */
    void (*progress)(const outflank_test_progress *progress, void *user);
    void *user;
} outflank_test_options;

typedef struct outflank_question {
    outflank_position position;
    int32_t alpha, beta; /* from -64 to 64; equal if there is no window */
    int32_t score;       /* the right one, which the library fills in */
} outflank_question;

/* The smallest question found that the program gets wrong. */
typedef struct outflank_fault {
    outflank_question question;
    const char *mistake; /* a static name for the likely bug; null for a count */
    const char *cause;   /* the same in words */

    outflank_position origin; /* where the program first went wrong, and the way from there */
    int32_t path_length;
    uint8_t path[OUTFLANK_MAX_PLIES];

    double answered;    /* a score; NAN if an engine gave only a move */
    int32_t move;       /* the one it gave, or OUTFLANK_NO_MOVE */
    int32_t move_count; /* the right score of each legal move, from a1 to the pass */
    outflank_move_score moves[64];

    int32_t depth; /* of a count */
    outflank_count expected_count, answered_count;
} outflank_fault;

/* The seconds that both solvers took for the same positions. */
typedef struct outflank_timing {
    int32_t empties, positions;
    double seconds, program_seconds;
} outflank_timing;

/* Its pointers are valid until the tester's next call. */
typedef struct outflank_test_verdict {
    size_t size;
    const char *stage;  /* null outside the suite */
    uint64_t positions; /* answered */
    uint64_t abandoned; /* given up as too large for the program's speed, which is no fault */
    double seconds;
    bool ok;      /* a stage that the time was too short for is not, yet has no fault or error */
    int32_t rule; /* the outflank_perft_rule that its counts follow */

    const outflank_fault *fault; /* null if no answer was wrong */
    const char *error;           /* null, or what it did instead of answering: "exited with ..." */

    /* The questions that make a fresh program fail, in order. It fails at the last. */
    const outflank_question *sequence;
    size_t sequence_length;

    const outflank_timing *timings; /* by size, for real endings and the caller's positions */
    size_t timing_count;

    /* The last of the caller's positions that was asked. */
    int32_t score;
    uint64_t nodes;
    double program_score; /* NAN if it gave none */
} outflank_test_verdict;

/* It borrows the solver, which judges the answers, and the options' `user` pointers. Cancelling the
 * solver makes a call give OUTFLANK_STOPPED, and a client that cannot start OUTFLANK_ERROR_IO. A
 * program's fault is OUTFLANK_OK, with the verdict saying so. Set verdict->size first. */
typedef struct outflank_tester outflank_tester;

/* On success the caller owns *tester; on failure it is set to null. */
OUTFLANK_API outflank_status outflank_tester_create(outflank_solver *solver,
                                                    const outflank_test_options *options,
                                                    outflank_tester **tester);

/* Stops the program. Null is allowed. */
OUTFLANK_API void outflank_tester_destroy(outflank_tester *tester);

/* Runs the next stage of the suite, or gives OUTFLANK_END. */
OUTFLANK_API outflank_status outflank_test_stage(outflank_tester *tester,
                                                 outflank_test_verdict *verdict);

/* Asks these questions in order, up to the first fault. The time limit gives OUTFLANK_STOPPED. */
OUTFLANK_API outflank_status outflank_test_positions(outflank_tester *tester,
                                                     const outflank_question *questions,
                                                     size_t count, outflank_test_verdict *verdict);

/* Compares a move generator's counts at every depth up to the request's. If they follow another
 * rule, that is not ok, and the search for a fault goes on under it. */
OUTFLANK_API outflank_status outflank_test_perft(outflank_tester *tester,
                                                 const outflank_position *position,
                                                 const outflank_perft_request *request,
                                                 outflank_test_verdict *verdict);

#endif
