#include "analyze/checkpoint.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/encode/analysis.h"

static const char first_line[] = "outflank analysis checkpoint 1\n";

struct Checkpoint {
    const char *path;
    FILE *file;
    Text contents;   /* with a terminator in place of each newline */
    json_t *offsets; /* in `contents`, of each key's JSON */
};

/* FNV-1a. */
static uint64_t checksum(const char *text) {
    uint64_t sum = 0xcbf29ce484222325;
    for (; *text; text++)
        sum = (sum ^ (unsigned char)*text) * 0x100000001b3;
    return sum;
}

static bool index_line(Checkpoint *checkpoint, char *line) {
    char *tab = NULL;
    uint64_t sum = strtoull(line, &tab, 16);
    char *key_end = *tab == '\t' && sum == checksum(tab + 1) ? strchr(tab + 1, '\t') : NULL;
    if (!key_end)
        return false;
    *key_end = '\0';
    json_object_set_new_nocheck(checkpoint->offsets, tab + 1,
                                json_integer(key_end + 1 - checkpoint->contents.bytes));
    return true;
}

static void index_lines(Checkpoint *checkpoint) {
    char *end = checkpoint->contents.bytes + checkpoint->contents.length;
    int damaged = 0;
    for (char *line = checkpoint->contents.bytes + strlen(first_line); line < end;) {
        size_t length = strcspn(line, "\n");
        line[length] = '\0';
        damaged += length > 0 && !index_line(checkpoint, line);
        line += length + 1;
    }
    if (damaged)
        note("%s: passing over %d damaged line%s", checkpoint->path, damaged, plural(damaged));
}

static bool append(Checkpoint *checkpoint, const char *text) {
    return (fputs(text, checkpoint->file) >= 0 && fflush(checkpoint->file) == 0) ||
           fail(EXIT_SYSTEM, "cannot write %s: %s", checkpoint->path, strerror(errno));
}

static bool load(Checkpoint *checkpoint) {
    const char *path = checkpoint->path;
    Text *contents = &checkpoint->contents;
    if (!(checkpoint->file = fopen(path, "ab")))
        return fail(EXIT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    if (!is_same_file(path, path))
        return fail(EXIT_BAD_INPUT, "--checkpoint: %s is not a regular file", path);
    if (!load_file(path, SIZE_MAX / 2, contents))
        return false;
    if (contents->length == 0)
        return append(checkpoint, first_line);
    if (strncmp(contents->bytes, first_line, strlen(first_line)) != 0)
        return fail(EXIT_BAD_INPUT,
                    "--checkpoint: %s is not an analysis checkpoint of this version of Outflank",
                    path);
    bool is_cut_short = contents->bytes[contents->length - 1] != '\n';
    index_lines(checkpoint);
    return !is_cut_short || append(checkpoint, "\n");
}

Checkpoint *checkpoint_open(const char *path) {
    Checkpoint *checkpoint = must_have(malloc(sizeof *checkpoint));
    *checkpoint = (Checkpoint){.path = path, .offsets = json_object()};
    if (load(checkpoint))
        return checkpoint;
    checkpoint_close(checkpoint);
    return NULL;
}

void checkpoint_close(Checkpoint *checkpoint) {
    if (!checkpoint)
        return;
    if (checkpoint->file)
        fclose(checkpoint->file); /* every write has been flushed and checked */
    json_decref(checkpoint->offsets);
    text_free(&checkpoint->contents);
    free(checkpoint);
}

void checkpoint_find(const Checkpoint *checkpoint, const char *key, SavedWork *work) {
    const json_t *offset = json_object_get(checkpoint->offsets, key);
    if (!offset)
        return;
    json_t *saved = json_loads(checkpoint->contents.bytes + json_integer_value(offset), 0, NULL);
    int count = decode_game_steps(json_object_get(saved, "steps"), work->steps);
    if (count > 0)
        *work = (SavedWork){.finished = json_is_true(json_object_get(saved, "finished")),
                            .nodes = (uint64_t)json_integer_value(json_object_get(saved, "nodes")),
                            .seconds = json_number_value(json_object_get(saved, "seconds")),
                            .count = count,
                            .steps = work->steps};
    json_decref(saved);
}

void checkpoint_save(Checkpoint *checkpoint, const char *key, const SavedWork *work) {
    json_t *steps = json_array();
    for (int i = 0; i < work->count; i++)
        steps = with_element(steps, encode_game_step(&work->steps[i]));
    Text body = {0};
    text_printf(&body, "%s\t", key);
    text_add_json(&body,
                  json_pack("{sb so sf so}", "finished", work->finished, "nodes",
                            encode_count(work->nodes), "seconds", work->seconds, "steps", steps));
    body.bytes[--body.length] = '\0'; /* the checksum does not cover the newline */
    Text line = {0};
    text_printf(&line, "%016" PRIx64 "\t%s\n", checksum(body.bytes), body.bytes);
    if (!append(checkpoint, line.bytes))
        interrupt_now();
    text_free(&line);
    text_free(&body);
}
