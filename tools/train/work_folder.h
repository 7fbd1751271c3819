/* The folder that makes training resumable. Each finished step leaves one file, written
 * atomically and stamped with the recipe, so that another recipe's files are never mixed in. */
#ifndef OUTFLANK_TRAIN_WORK_FOLDER_H
#define OUTFLANK_TRAIN_WORK_FOLDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct WorkFolder {
    const char *path;
    uint64_t recipe; /* a digest of all that the results depend on */
} WorkFolder;

typedef enum Recall { STEP_RECALLED, STEP_NOT_DONE, STEP_FAILED } Recall;

/* Failures are reported. */
bool work_folder_open(const WorkFolder *folder);
Recall work_folder_recall(const WorkFolder *folder, const char *step, void *bytes, size_t length);
bool work_folder_keep(const WorkFolder *folder, const char *step, const void *bytes, size_t length);

#endif
