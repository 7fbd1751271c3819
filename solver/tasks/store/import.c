/* Taking in bounds that were proven elsewhere. An import is one transaction. */
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/sized.h"
#include "board/moves.h"
#include "tasks/store/store.h"

enum { BOUNDS_BETWEEN_CALLS = 4096, LONGEST_LINE = 1 << 16 };

typedef struct Import {
    Database *database;
    outflank_import *counts;
    const char *path;
    unsigned long long line; /* 0 in another store */
    int64_t source;
} Import;

static bool refuse(const Import *import, outflank_status status, const char *cause) {
    char line[24] = "";
    if (import->line > 0)
        snprintf(line, sizeof line, ":%llu", import->line);
    return database_fail(import->database, status, "nothing was imported: %s%s: %s", import->path,
                         line, cause);
}

/* Names the file that a stored bound came from. */
static bool add_source_name(const Cell *row, void *message) {
    size_t length = strlen(message);
    snprintf((char *)message + length, MESSAGE_SIZE / 2 - length, " (%s%s%s)", row[1].text,
             row[2].text[0] ? " of " : "", row[2].text);
    return true;
}

static bool take_bounds(const Import *import, const outflank_position *position, Bounds bounds) {
    outflank_import *counts = import->counts;
    if (++counts->read % BOUNDS_BETWEEN_CALLS == 0 && counts->go_on &&
        !counts->go_on(counts->read, counts->user))
        return refuse(import, OUTFLANK_STOPPED, "stopped");
    bounds.lower_imported = bounds.lower > -MAX_SCORE;
    bounds.upper_imported = bounds.upper < MAX_SCORE;
    Knowledge known = knowledge_of(bounds);
    char message[MESSAGE_SIZE / 2];
    Merge merge = position_merge(import->database, position, &known, import->source, message);
    counts->improved += merge == MERGE_PROVEN;
    if (merge != MERGE_CONTRADICTS)
        return database_well(import->database);
    StoredPosition stored;
    position_read(import->database, position, &stored);
    bool higher = bounds.lower > stored.known.at[PROOF_LEVEL].upper;
    database_read(import->database, "SELECT * FROM sources WHERE number = ?",
                  &NUMBER(higher ? stored.upper_source : stored.lower_source), add_source_name,
                  message);
    return refuse(import, OUTFLANK_ERROR_CONTRADICTION, message);
}

static bool read_move(const json_t *name, Board board, int *move) {
    const char *text = !name || json_is_null(name) ? "-" : json_string_value(name);
    return text && stored_move(&text, board, move) && !*text;
}

static bool read_bounds(const Import *import, const json_t *object, Board board, Bounds *bounds) {
    const json_t *lower = json_object_get(object, "lower");
    const json_t *upper = json_object_get(object, "upper");
    int move;
    if (!json_is_integer(lower) || !json_is_integer(upper))
        return refuse(import, OUTFLANK_ERROR_SYNTAX, "it needs a whole \"lower\" and \"upper\"");
    if (!read_move(json_object_get(object, "move"), board, &move))
        return refuse(import, OUTFLANK_ERROR_SYNTAX, "its \"move\" is not legal");
    return make_bounds(board, json_integer_value(lower), json_integer_value(upper), move, bounds) ||
           refuse(import, OUTFLANK_ERROR_SYNTAX,
                  "its bounds are impossible: they are even, in order, and from -64 to 64");
}

/* Each position on a principal variation has the same exact score. */
static bool take_pv(const Import *import, const json_t *pv, outflank_position position, int score) {
    for (size_t ply = 0; ply < json_array_size(pv); ply++, score = -score) {
        int move;
        if (!read_move(json_array_get(pv, ply), board_of(&position), &move) || move == NO_MOVE)
            return refuse(import, OUTFLANK_ERROR_SYNTAX, "its \"pv\" has an illegal move");
        if (ply > 0 && !take_bounds(import, &position, bounds_of(score, score, move)))
            return false;
        outflank_play(&position, move);
    }
    Board end = board_of(&position);
    return !board_game_over(end) || board_final_score(end) == score ||
           refuse(import, OUTFLANK_ERROR_SYNTAX, "its \"pv\" ends in another score");
}

static bool take_move_scores(const Import *import, const json_t *moves,
                             const outflank_position *position) {
    for (size_t i = 0; i < json_array_size(moves); i++) {
        Bounds bounds = {0};
        outflank_position child = *position;
        if (!read_bounds(import, json_array_get(moves, i), board_of(position), &bounds))
            return false;
        if (outflank_play(&child, bounds.move) != OUTFLANK_OK ||
            !make_bounds(board_of(&child), -bounds.upper, -bounds.lower, NO_MOVE, &bounds))
            return refuse(import, OUTFLANK_ERROR_SYNTAX, "one of its \"moves\" is impossible");
        if (!take_bounds(import, &child, bounds))
            return false;
    }
    return true;
}

static bool take_object(const Import *import, const json_t *object) {
    const char *squares = json_string_value(json_object_get(object, "board"));
    const char *side = json_string_value(json_object_get(object, "side"));
    Board discs;
    if (!squares || !side || !stored_board(squares, &discs) ||
        (strcmp(side, "X") != 0 && strcmp(side, "O") != 0))
        return refuse(import, OUTFLANK_ERROR_SYNTAX,
                      "it needs a \"board\" of 64 of X, O and -, and a \"side\" of X or O");
    outflank_position position = position_of(discs, OUTFLANK_BLACK);
    position.side = side[0] == 'X' ? OUTFLANK_BLACK : OUTFLANK_WHITE;
    Bounds bounds = {0};
    return read_bounds(import, object, board_of(&position), &bounds) &&
           take_bounds(import, &position, bounds) &&
           (bounds.lower < bounds.upper ||
            take_pv(import, json_object_get(object, "pv"), position, bounds.lower)) &&
           take_move_scores(import, json_object_get(object, "moves"), &position);
}

/* A record that could not be solved has proven nothing, and is passed over. */
static void take_line(const Import *import, const char *line) {
    json_error_t error;
    json_t *object = json_loads(line, JSON_REJECT_DUPLICATES, &error);
    if (!object)
        refuse(import, OUTFLANK_ERROR_SYNTAX, error.text);
    else if (!json_object_get(object, "error"))
        take_object(import, object);
    json_decref(object);
}

static void take_lines(Import *import, FILE *file) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *line = malloc(LONGEST_LINE);
    if (!line)
        refuse(import, OUTFLANK_ERROR_MEMORY, "out of memory");
    while (line && database_well(import->database) && fgets(line, LONGEST_LINE, file)) {
        import->line++;
        const char *text = line + (strncmp(line, byte_order_mark, 3) == 0 ? 3 : 0);
        if (!strchr(line, '\n') && !feof(file))
            refuse(import, OUTFLANK_ERROR_SYNTAX, "this is no line of JSON of under 64 KiB");
        else if (text[strspn(text, " \t\r\n")])
            take_line(import, text);
    }
    if (ferror(file))
        refuse(import, OUTFLANK_ERROR_IO, strerror(errno));
    free(line);
}

static bool take_exported(const outflank_bounds *bounds, void *import) {
    return take_bounds(import, &bounds->position,
                       bounds_of(bounds->lower, bounds->upper, bounds->move));
}

/* False if the file is not SQLite's. A pipe is never tried: that would eat its start. */
static bool take_store(Import *import) {
    struct stat status;
    if (stat(import->path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return false;
    outflank_store *other = NULL;
    outflank_store_options options = {.size = sizeof options, .flags = OUTFLANK_STORE_READ_ONLY};
    outflank_status result = outflank_store_open(import->path, &options, &other);
    bool foreign = other && ((Store *)other)->database.foreign;
    if (result == OUTFLANK_OK)
        result = outflank_store_export(other, take_exported, import);
    const char *error = outflank_store_error(other);
    if (result != OUTFLANK_OK && !foreign)
        refuse(import, result, error ? error : outflank_status_text(result));
    outflank_store_close(other);
    return !foreign;
}

static void take_file(Database *database, outflank_import *counts, const char *path) {
    Import import = {database, counts, path, 0, source_add(database, "import", path)};
    if (strcmp(path, "-") == 0) {
        take_lines(&import, stdin);
        return;
    }
    if (take_store(&import))
        return;
    FILE *file = fopen(path, "rb");
    if (!file) {
        refuse(&import, OUTFLANK_ERROR_SYNTAX, strerror(errno));
        return;
    }
    take_lines(&import, file);
    fclose(file);
}

outflank_status outflank_store_import(outflank_store *head, outflank_import *wanted) {
    outflank_import import;
    if (!head || !wanted || !sized_read(&import, sizeof import, wanted) ||
        (import.path_count > 0 && !import.paths))
        return OUTFLANK_ERROR_ARGUMENT;
    import.read = import.improved = 0;
    Store *store = store_enter(head);
    Database *database = &store->database;
    if (store_require_writable(store))
        database_commit(database);
    for (size_t i = 0; i < import.path_count && database_well(database); i++)
        take_file(database, &import, import.paths[i]);
    if (database_commit(database))
        sized_write(wanted, &import, sizeof import);
    return store_leave(store);
}
