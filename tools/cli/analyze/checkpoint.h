/* The file of `analyze --checkpoint`, which is only ever added to. After its first line, each is
 *
 *     CHECKSUM <tab> KEY <tab> {"finished": ..., "nodes": ..., "seconds": ..., "steps": [...]}
 *
 * The key names a game and the options that shape its analysis, and its last line counts. A line
 * with a wrong checksum, as a kill may leave, is passed over. */
#ifndef OUTFLANK_CLI_ANALYZE_CHECKPOINT_H
#define OUTFLANK_CLI_ANALYZE_CHECKPOINT_H

#include "frame/frame.h"

typedef struct Checkpoint Checkpoint;

/* What has been done on one game. */
typedef struct SavedWork {
    bool finished;
    uint64_t nodes;
    double seconds;
    int count;
    outflank_step *steps; /* the last `count` of the game */
} SavedWork;

/* Creates the file if there is none. Null after a failure, which is reported. */
Checkpoint *checkpoint_open(const char *path);

/* Null is allowed. */
void checkpoint_close(Checkpoint *checkpoint);

/* Any thread may call these two. The first finds what the file had when it was opened; it reads
 * into work->steps, which has room for a whole game. A failure of the second stops the command. */
void checkpoint_find(const Checkpoint *checkpoint, const char *key, SavedWork *work);
void checkpoint_save(Checkpoint *checkpoint, const char *key, const SavedWork *work);

#endif
