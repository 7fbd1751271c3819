/* What the ranks say to one another. It travels as bytes, so all must run the same build. */
#ifndef OUTFLANK_MPI_MESSAGES_H
#define OUTFLANK_MPI_MESSAGES_H

#include <outflank.h>

typedef enum Tag {
    TAG_SETUP,   /* a Setup, and the weights if there are any */
    TAG_READY,   /* a Readiness */
    TAG_ORDERS,  /* one job, or up to MAX_BUNDLE whole records */
    TAG_REPLIES, /* one to each order, always */
    TAG_CANCEL,  /* the orders in hand, if any */
    TAG_QUIT
} Tag;

enum { MAX_BUNDLE = 64 };

typedef struct Setup {
    outflank_config config; /* as the user gave it */
    bool repeatable;
} Setup;

typedef struct Readiness {
    outflank_status status;
    int threads;
} Readiness;

typedef struct Order {
    bool whole; /* a record, of which `job` gives only the position */
    outflank_job job;
    outflank_request request; /* of a record, without its callback */
} Order;

typedef struct Reply {
    outflank_status status;
    bool interrupted; /* the rank has had a signal */
    union {
        outflank_job_result job_result;
        outflank_result result; /* of a whole record */
    };
} Reply;

#endif
