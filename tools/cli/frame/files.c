#include "frame/files.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "frame/describe.h"
#include "system/host.h"
#include "system/interrupt.h"
#include "system/report.h"

/* Reports errno: as bad input if the path is at fault, and else as a failure of the system. */
static bool fail_on(const char *action, const char *path) {
    bool bad_name = errno == ENOENT || errno == ENOTDIR || errno == EISDIR ||
                    errno == ENAMETOOLONG || errno == ELOOP ||
                    (errno == EACCES && strcmp(action, "read") == 0);
    ExitCode code = bad_name ? EXIT_BAD_INPUT : EXIT_SYSTEM;
    return fail(errno == EINTR ? EXIT_STOPPED : code, "cannot %s %s: %s", action, path,
                strerror(errno));
}

int open_to_read(const char *path) {
    if (strcmp(path, "-") == 0)
        return dup(STDIN_FILENO);
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

bool load_file(const char *path, size_t limit, Text *contents) {
    int descriptor = open_to_read(path);
    if (descriptor < 0)
        return fail_on("read", path);
    char block[1 << 16];
    size_t total = 0;
    ptrdiff_t length = 0;
    text_add(contents, "");
    while (total <= limit && (length = interruptible_read(descriptor, block, sizeof block)) > 0) {
        text_append(contents, block, (size_t)length);
        total += (size_t)length;
    }
    if (length < 0)
        fail_on("read", path);
    else if (total > limit)
        fail(EXIT_BAD_INPUT, "%s is larger than the limit of %s", path, size_label(limit).text);
    close(descriptor);
    return length == 0;
}

/* Closes the descriptor, and leaves the cause of a failure in errno. */
static bool write_and_close(int descriptor, const char *bytes, size_t length, bool sync) {
    ssize_t written = 0;
    while (length > 0 && (written = write(descriptor, bytes, length)) > 0) {
        bytes += written;
        length -= (size_t)written;
    }
    bool complete = length == 0 && (!sync || fsync(descriptor) == 0);
    int cause = errno;
    if (close(descriptor) != 0)
        return false;
    errno = cause;
    return complete;
}

/* The file that a link leads to, or the path itself; the caller frees it. */
static char *resolve(const char *path) {
    char *resolved = host_real_path(path);
    return resolved ? resolved : must_have(strdup(path));
}

static mode_t default_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool replace_file(const char *path, mode_t mode, const void *bytes, size_t length) {
    char *target = resolve(path);
    char *folder = resolve(path);
    Text draft = {0};
    text_printf(&draft, "%s/.outflank-XXXXXX", dirname(folder));
    int descriptor = mkstemp(draft.bytes);
    if (descriptor >= 0)
        chmod(draft.bytes, mode);
    bool saved = descriptor >= 0 && write_and_close(descriptor, bytes, length, true) &&
                 host_replace_file(draft.bytes, target);
    if (!saved)
        fail_on("write", path);
    if (!saved && descriptor >= 0)
        unlink(draft.bytes);
    text_free(&draft);
    free(folder);
    free(target);
    return saved;
}

/* Every output passes here, before the work and again before it is written. */
static bool may_write(const char *writer, const char *path, StoredKind kind) {
    const char *stored = stored_in_the_way(path, kind);
    if (stored)
        return fail(EXIT_BAD_INPUT, "%s would replace %s, which is %s", writer, path, stored);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return fail_on("write", path);
    }
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return fail_on("write", path);
    if (exists && !S_ISREG(old.st_mode))
        return true;
    char *folder = resolve(path);
    bool allowed = access(dirname(folder), W_OK) == 0 || fail_on("write", path);
    free(folder);
    return allowed;
}

bool save_stored_file(const char *path, StoredKind kind, const void *bytes, size_t length) {
    struct stat old;
    if (stat(path, &old) != 0)
        return replace_file(path, default_mode(), bytes, length);
    if (S_ISREG(old.st_mode))
        return may_write("the output", path, kind) &&
               replace_file(path, old.st_mode & 0777, bytes, length);
    interrupt_mark_waiting(true);
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    bool written = descriptor >= 0 && write_and_close(descriptor, bytes, length, false);
    interrupt_mark_waiting(false);
    return written || fail_on("write", path);
}

bool name_partial_file(const char *path, Text *name) {
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return false;
    char *target = resolve(path);
    text_printf(name, "%s.partial", target);
    free(target);
    return true;
}

bool adopt_partial_file(const char *name, const char *path, StoredKind kind) {
    if (!may_write("the output", path, kind))
        return false;
    struct stat old;
    if (stat(path, &old) == 0)
        chmod(name, old.st_mode & 0777);
    char *target = resolve(path);
    bool adopted = host_replace_file(name, target) || fail_on("write", path);
    free(target);
    return adopted;
}

bool is_same_file(const char *one, const char *other) {
    struct stat file;
    return stat(one, &file) == 0 && S_ISREG(file.st_mode) && host_is_same_file(one, other);
}

/* The same for every spelling of a path, even if there is no such file yet. */
static void add_full_name(Text *name, const char *path) {
    char *for_folder = resolve(path);
    char *for_file = resolve(path);
    char *folder = resolve(dirname(for_folder));
    text_printf(name, "%s/%s", folder, basename(for_file));
    free(folder);
    free(for_file);
    free(for_folder);
}

/* Of two options that name one file, the second to write would undo the first. */
static bool reserve_output(const char *option, const char *path) {
    static json_t *options_by_file;
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return true;
    if (!options_by_file)
        options_by_file = json_object();
    Text name = {0};
    add_full_name(&name, path);
    const char *other = json_string_value(json_object_get(options_by_file, name.bytes));
    if (!other)
        json_object_set_new_nocheck(options_by_file, name.bytes, json_string(option));
    text_free(&name);
    return !other || strcmp(other, option) == 0 ||
           fail(EXIT_BAD_INPUT, "%s and %s both name %s", other, option, path);
}

bool check_stored_output(const char *option, const char *path, StoredKind kind, Arguments inputs) {
    if (!path)
        return true;
    for (int i = 0; i < inputs.count; i++)
        if (is_same_file(inputs.values[i], path))
            return fail(EXIT_BAD_INPUT, "%s would replace the input %s", option, path);
    return reserve_output(option, path) && may_write(option, path, kind);
}
