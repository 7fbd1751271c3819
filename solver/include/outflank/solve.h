/* Exact solving. A score is the final disc difference for the side to move, with the empty
 * squares going to the winner; it is always even, from -64 to 64. */
#ifndef OUTFLANK_SOLVE_H
#define OUTFLANK_SOLVE_H

#include "rules.h"

typedef enum outflank_isa {
    OUTFLANK_ISA_BEST = 0, /* the fastest one that runs here */
    OUTFLANK_ISA_PORTABLE = 1,
    OUTFLANK_ISA_AVX2 = 2,
    OUTFLANK_ISA_AVX512 = 3,
    OUTFLANK_ISA_NEON = 4,
    OUTFLANK_ISA_SIMD128 = 5 /* WebAssembly's */
} outflank_isa;

/* A static text: "portable", "avx2", "avx512", "neon" or "simd128". Null for any other value. */
OUTFLANK_API const char *outflank_isa_name(outflank_isa isa);

/* Whether this build has that instruction set and this CPU runs it. */
OUTFLANK_API bool outflank_isa_available(outflank_isa isa);

/* Placement of the solver's own threads, inside the CPU set that the process inherited.
 * The calling thread is never moved. */
typedef enum outflank_bind {
    OUTFLANK_BIND_AUTO = 0,    /* by core if the threads fill every core, else not at all */
    OUTFLANK_BIND_CORES = 1,   /* each to one core */
    OUTFLANK_BIND_THREADS = 2, /* each to one hardware thread, physical cores first */
    OUTFLANK_BIND_NONE = 3
} outflank_bind;

enum { OUTFLANK_MAX_THREADS = 1024 };
#define OUTFLANK_MIN_HASH_BYTES ((uint64_t)1 << 10)
#define OUTFLANK_MAX_HASH_BYTES ((uint64_t)1 << 42)

/* OMP_NUM_THREADS if it is set, and else the CPUs that this process may use. It is lower if the
 * process's resource limits leave no room for so many threads. */
OUTFLANK_API int outflank_default_threads(void);

/* Zero is the default for every field but `size`: `outflank_config c = {sizeof c};`. */
typedef struct outflank_config {
    size_t size;
    int32_t threads;     /* 0: outflank_default_threads */
    int32_t bind;        /* an outflank_bind */
    int32_t isa;         /* an outflank_isa */
    uint64_t hash_bytes; /* the most that the tables may grow to; 0: 1 GiB a thread, within a
                          * quarter of the memory */
    const void *weights; /* the bytes of a file from `outflank train`, which are copied; */
    size_t weights_size; /* null: the built-in ones. Weights change the time, never a score. */
} outflank_config;

/* Whether these are the weights of an earlier release's model, which a solver refuses. */
OUTFLANK_API bool outflank_weights_outdated(const void *weights, size_t size);

/* A solver owns its threads and tables, which are set up on first need. It serves one call at a
 * time (a second gets OUTFLANK_ERROR_BUSY); any number of solvers can work at once. It may be
 * used inside the caller's own OpenMP region, and in a forked child if it was idle at the fork. */
typedef struct outflank_solver outflank_solver;

/* `config` may be null. On success the caller owns *solver; on failure it is set to null. */
OUTFLANK_API outflank_status outflank_solver_create(const outflank_config *config,
                                                    outflank_solver **solver);

/* Frees an idle solver. Null is allowed. */
OUTFLANK_API void outflank_solver_destroy(outflank_solver *solver);

/* Gives the settings in force, with `threads`, `isa` and `hash_bytes` resolved and `weights`
 * null. Set config->size first. */
OUTFLANK_API outflank_status outflank_solver_config(const outflank_solver *solver,
                                                    outflank_config *config);

/* Stops the running call, and makes later ones stop at once, until outflank_resume. Both are safe
 * from any thread and from a signal handler. */
OUTFLANK_API void outflank_cancel(outflank_solver *solver);
OUTFLANK_API void outflank_resume(outflank_solver *solver);

/* What a solve is doing. The first six usually come in this order, but a proof that looks cheap is
 * tried early. */
typedef enum outflank_pass {
    OUTFLANK_PASS_MIDGAME = 0,     /* to a limited depth */
    OUTFLANK_PASS_SELECTIVE_1 = 1, /* to the end of the game, pruning less each time */
    OUTFLANK_PASS_SELECTIVE_2 = 2,
    OUTFLANK_PASS_SELECTIVE_3 = 3,
    OUTFLANK_PASS_EXACT = 4,  /* the proof */
    OUTFLANK_PASS_LINE = 5,   /* the principal variation */
    OUTFLANK_PASS_BOUNDS = 6, /* proving what bounds it can, as the time limit nears */
    OUTFLANK_PASS_JOBS = 7    /* all the while, in a solve with a store or on many ranks */
} outflank_pass;

/* "midgame", "selective 1" and so on; null for any other value. The text is static. */
OUTFLANK_API const char *outflank_pass_name(outflank_pass pass);

/* The state of a running solve. It is valid during the callback only. */
typedef struct outflank_progress {
    size_t size;
    int32_t lower, upper; /* proven so far */
    int32_t estimate;     /* the likely score; not proven */
    int32_t move;         /* the likely best move, or OUTFLANK_NO_MOVE; not proven */
    uint64_t nodes;
    double seconds;
    double seconds_left; /* predicted, and no later than the time limit */
    int32_t depth;       /* of the estimate, as in outflank_move_estimate */
    int32_t confidence;  /* likewise */
    int32_t pass;        /* an outflank_pass */
    int64_t done, total; /* the root's moves in this search, or jobs; a total of 0 is unknown */
} outflank_progress;

/* Called about ten times a second, on the thread that called the library. It may cancel. */
typedef void (*outflank_progress_callback)(const outflank_progress *progress, void *user);

enum {
    OUTFLANK_WINDOW = 1 << 0,     /* use window_lower and window_upper */
    OUTFLANK_ALL_MOVES = 1 << 1,  /* score every legal move */
    OUTFLANK_NO_PV = 1 << 2,      /* leave out the line */
    OUTFLANK_KEEP_TABLE = 1 << 3, /* reuse what earlier solves proved; nodes then depend on them */
    OUTFLANK_BEST_MOVES = 1 << 6  /* find every move that reaches the score */
};

/* Zero is the default for every field but `size`: an exact score, a move and the line. */
typedef struct outflank_request {
    size_t size;
    uint32_t flags;
    int32_t window_lower; /* a score strictly between these two is found exactly, */
    int32_t window_upper; /* and any other only as a bound; lower < upper */
    double time_limit; /* seconds, or 0; at the limit you get the bounds so far, and an estimate */
    outflank_progress_callback progress;
    void *user;
} outflank_request;

typedef enum outflank_outcome {
    OUTFLANK_OUTCOME_EXACT = 0,   /* lower == upper, and all that was asked for is there */
    OUTFLANK_OUTCOME_BOUND = 1,   /* the score is proven to lie outside the window */
    OUTFLANK_OUTCOME_STOPPED = 2, /* by the time limit or a cancel; the bounds still hold */
    OUTFLANK_OUTCOME_ASSUMED = 3  /* finished, but on bounds that a store took without a checksum */
} outflank_outcome;

typedef struct outflank_move_score {
    int32_t move;
    int32_t lower, upper; /* proven */
    int32_t estimate;     /* between the two; not proven unless they are equal */
} outflank_move_score;

typedef struct outflank_result {
    size_t size;
    int32_t outcome;       /* an outflank_outcome */
    int32_t lower, upper;  /* proven, unless the outcome is OUTFLANK_OUTCOME_ASSUMED */
    int32_t move;          /* achieves `lower`; OUTFLANK_NO_MOVE if none does or the game is over */
    int32_t estimate;      /* between the bounds; not proven unless they are equal */
    int32_t estimate_move; /* the move to play; OUTFLANK_NO_MOVE only if the game is over */
    uint64_t nodes;
    double seconds;
    double idle_seconds; /* summed over the threads */
    int32_t pv_length;   /* of `pv`: best play to the end of the game, if the score is exact */
    uint8_t pv[OUTFLANK_MAX_PLIES];
    int32_t move_count; /* with OUTFLANK_ALL_MOVES, best first; a forced pass is one entry */
    outflank_move_score moves[64];
    double estimate_lower, estimate_upper; /* a 90% interval if stopped, and else the bounds */
    int32_t depth;       /* if stopped: of the estimate, as in outflank_move_estimate */
    int32_t confidence;  /* likewise */
    int64_t imported;    /* 1 if it rests on bounds that a store took from elsewhere */
    uint64_t best_moves; /* a bit a square, with OUTFLANK_BEST_MOVES and an exact score */
} outflank_result;

/* Solves one position on all the solver's threads. `request` may be null. Set result->size
 * first. A stopped solve returns OUTFLANK_OK with its outcome saying so. After a failure the
 * result is unchanged and the solver is still usable. */
OUTFLANK_API outflank_status outflank_solve(outflank_solver *solver,
                                            const outflank_position *position,
                                            const outflank_request *request,
                                            outflank_result *result);

/* For many positions at once. `lane` is a one-thread solver with a share of the table, valid
 * during this call only; `index` counts from 0. Cancelling the parent cancels every lane. */
typedef void (*outflank_lane_callback)(outflank_solver *lane, int index, void *user);

/* Runs `body` once on each of the solver's threads, at the same time, and returns when all have
 * finished. The system may grant fewer threads than asked for, so let the bodies take their work
 * from a shared queue. `tick`, which may be null, is called about ten times a second on the
 * calling thread while it waits; with one thread, that thread runs `body` itself and ticks from
 * inside its solves. */
OUTFLANK_API outflank_status outflank_run_lanes(outflank_solver *solver,
                                                outflank_lane_callback body,
                                                void (*tick)(void *user), void *user);

/* The node count of a fixed one-thread workload. It is the same on every ISA and compiler, and
 * may change between versions. */
OUTFLANK_API outflank_status outflank_signature(outflank_isa isa, uint64_t *nodes);

#endif
