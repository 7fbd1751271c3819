#include "train/work_folder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "frame/frame.h"

typedef struct Stamp {
    uint64_t recipe;
    uint64_t digest; /* of the bytes that follow */
} Stamp;

bool work_folder_open(const WorkFolder *folder) {
    return mkdir(folder->path, 0777) == 0 || errno == EEXIST ||
           fail(EXIT_SYSTEM, "cannot make %s: %s", folder->path, strerror(errno));
}

static bool unpack(const WorkFolder *folder, const char *path, const Text *file, void *bytes,
                   size_t length) {
    Stamp stamp = {0};
    if (file->length == sizeof stamp + length) {
        memcpy(&stamp, file->bytes, sizeof stamp);
        memcpy(bytes, file->bytes + sizeof stamp, length);
    }
    if (stamp.recipe != folder->recipe)
        return fail(EXIT_BAD_INPUT,
                    "%s: cut short, or made with other options, games or model; choose another "
                    "--work folder",
                    path);
    return stamp.digest == digest_words(0, bytes, length) ||
           fail(EXIT_BAD_INPUT, "%s: damaged; remove it to have it made again", path);
}

Recall work_folder_recall(const WorkFolder *folder, const char *step, void *bytes, size_t length) {
    Text path = {0};
    Text file = {0};
    text_printf(&path, "%s/%s", folder->path, step);
    Recall recall = STEP_NOT_DONE;
    if (access(path.bytes, F_OK) == 0)
        recall = load_file(path.bytes, (size_t)1 << 28, &file) &&
                         unpack(folder, path.bytes, &file, bytes, length)
                     ? STEP_RECALLED
                     : STEP_FAILED;
    text_free(&path);
    text_free(&file);
    return recall;
}

bool work_folder_keep(const WorkFolder *folder, const char *step, const void *bytes,
                      size_t length) {
    Text path = {0};
    Text file = {0};
    Stamp stamp = {folder->recipe, digest_words(0, bytes, length)};
    text_printf(&path, "%s/%s", folder->path, step);
    text_append(&file, &stamp, sizeof stamp);
    text_append(&file, bytes, length);
    bool saved = save_file(path.bytes, file.bytes, file.length);
    text_free(&path);
    text_free(&file);
    return saved;
}
