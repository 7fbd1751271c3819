/* Finding where another program's counts go wrong. */
#ifndef OUTFLANK_CLI_PERFT_HUNT_H
#define OUTFLANK_CLI_PERFT_HUNT_H

#include "against/program.h"
#include "against/trail.h"
#include "perft/counter.h"

typedef struct Hunt {
    const Counter *counter;
    Program *program;
    int rule; /* changes if the program proves to follow another */
} Hunt;

typedef enum Verdict {
    AGREES,
    DIFFERS,
    NO_VERDICT /* an interrupt, a failure of ours, or the program's `trouble` */
} Verdict;

/* A position that the program counts wrongly, though it is right about all that follow it. */
typedef struct Fault {
    Question question;
    outflank_count expected, answered;
    Trail trail;
} Fault;

/* Compares the counts at every depth up to the question's. With DIFFERS, fills the fault. */
Verdict hunt_fault(Hunt *hunt, Question question, Fault *fault);

/* Adds the verdict, for a person or as members of a JSON object, and notes the exit code.
 * `asked_rule` is the rule that the hunt began with. */
void describe_verdict(Text *text, const Hunt *hunt, int asked_rule, Verdict verdict,
                      const Fault *fault);

#endif
