/* Works through an input on all the solver's threads, and prints the answers in order through a
 * bounded buffer. An item is started as soon as it is read and printed as soon as its turn comes,
 * so a program can hold a conversation over pipes. */
#ifndef OUTFLANK_CLI_PIPELINE_H
#define OUTFLANK_CLI_PIPELINE_H

#include "frame/input.h"

/* Up to this size, a position gains less from more threads than a batch does. */
enum { LARGEST_SMALL_POSITION = 18 };

typedef enum Parallelism {
    PARALLEL_AUTO,     /* runs of small items go one to a thread, and the rest get all threads */
    PARALLEL_POSITION, /* all threads on each item in turn */
    PARALLEL_BATCH     /* one item to a thread */
} Parallelism;

typedef struct PipelineSettings {
    int parallelism;
    bool unordered;
} PipelineSettings;

/* Set by --parallel and --unordered. */
extern PipelineSettings pipeline_settings;
extern const Option pipeline_options[];

/* That of --parallel, or by default PARALLEL_BATCH under --unordered. */
Parallelism chosen_parallelism(void);

typedef struct PipelineJob {
    size_t answer_size;

    /* The empty squares of the largest position that the item needs solved. It is called once for
     * each good item, as it is read, so it may call skip_item. Null: those of record.position. */
    int (*measure)(Input *input, Item *item, void *user);

    /* Fills `answer` for a good item. Unless `alone`, other threads are in here too, and `solver`
     * is this thread's lane. */
    void (*work)(outflank_solver *solver, bool alone, const Item *item, void *answer, void *user);

    /* Follows each call of `work`, on one thread at a time. Bad and skipped items go to
     * print_problem in their turn. */
    void (*print)(const Item *item, void *answer, void *user);

    void *user;
    double log_seconds; /* between lines that count the records done; 0: none */
} PipelineJob;

/* Returns at the end of the input or, once interrupted, when the items begun have been printed. */
void run_pipeline(outflank_solver *solver, Input *input, const PipelineJob *job);

/* For `work`, while it is `alone`: shows that text on the progress line, and how much of the whole
 * input is left. */
void show_pipeline_progress(const char *detail);

#endif
