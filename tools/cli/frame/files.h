/* Whole files. Each function reports its own failure. */
#ifndef OUTFLANK_CLI_FILES_H
#define OUTFLANK_CLI_FILES_H

#include <stdbool.h>

#include "frame/option.h"
#include "io/stored/kinds.h"
#include "system/text.h"

/* Opens a file, or "-" for the standard input, to be read with interruptible_read and closed. It
 * does not wait for the writer of a named pipe. A failure gives -1 and errno, and is not reported.
 */
int open_to_read(const char *path);

/* Adds the file to `contents`. One of more than `limit` bytes is refused. */
bool load_file(const char *path, size_t limit, Text *contents);

/* Replaces the file atomically, keeping its permissions and any symbolic link to it. A device or a
 * pipe is simply written to. It refuses to replace a store, or a stored file of another kind. */
bool save_stored_file(const char *path, StoredKind kind, const void *bytes, size_t length);

static inline bool save_file(const char *path, const void *bytes, size_t length) {
    return save_stored_file(path, NOT_STORED, bytes, length);
}

/* Names a file in which to write what will replace `path`. False if that is a device or a pipe. */
bool name_partial_file(const char *path, Text *name);

/* Puts that file in the place of `path`, as save_file would. */
bool adopt_partial_file(const char *name, const char *path, StoredKind kind);

/* Whether the file that an option names can be saved: ask before long work. It must be none of the
 * inputs, and no other option's output. Null passes. */
bool check_stored_output(const char *option, const char *path, StoredKind kind, Arguments inputs);

static inline bool check_output(const char *option, const char *path, Arguments inputs) {
    return check_stored_output(option, path, NOT_STORED, inputs);
}

/* Whether both name one regular file. */
bool is_same_file(const char *one, const char *other);

#endif
