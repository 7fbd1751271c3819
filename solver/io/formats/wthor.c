#include "io/formats/wthor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/formats/replay.h"
#include "io/formats/text.h"

enum { HEADER_BYTES = 16, GAME_BYTES = 68, PLAYER_BYTES = 20, TOURNAMENT_BYTES = 26 };

/* Offsets in the header and in a game. */
enum { GAME_COUNT = 4, NAME_COUNT = 8, YEAR = 10, BOARD_SIZE = 12, KIND = 13, DEPTH = 14 };
enum { TOURNAMENT = 0, BLACK_PLAYER = 2, WHITE_PLAYER = 4, REAL = 6, THEORETICAL = 7, MOVES = 8 };

static uint32_t two_bytes(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

bool starts_wthor(unsigned char first_byte) {
    return first_byte >= 19 && first_byte <= 21;
}

typedef struct Folder {
    DIR *entries;
    char *path; /* with room for a list's name after its `length` */
    size_t length;
} Folder;

enum { LIST_NAME_BYTES = sizeof "wthor.jou" };

/* Opens WTHOR.JOU or WTH.JOU, say, in any letter case; the official name wins. */
static int open_list(Folder folder, const char *extension) {
    char *chosen = folder.path + folder.length;
    chosen[0] = '\0';
    rewinddir(folder.entries);
    for (const struct dirent *entry; (entry = readdir(folder.entries));) {
        const char *rest = after_prefix(entry->d_name, "wthor.");
        if (!rest && !chosen[0])
            rest = after_prefix(entry->d_name, "wth.");
        if (rest && span_is(span_of(rest), extension))
            memcpy(chosen, entry->d_name, strlen(entry->d_name) + 1);
    }
    return chosen[0] ? open(folder.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
}

/* Names are an extra: without their file the games are still whole. False if memory ran out. */
static bool load_list(Folder folder, const char *extension, size_t entry_bytes, NameList *list) {
    int descriptor = open_list(folder, extension);
    if (descriptor < 0)
        return true;
    unsigned char header[HEADER_BYTES];
    size_t bytes = 0;
    if (read(descriptor, header, sizeof header) == HEADER_BYTES)
        bytes = two_bytes(header + NAME_COUNT) * entry_bytes;
    list->entries = bytes ? malloc(bytes) : NULL;
    ssize_t count = list->entries ? read(descriptor, list->entries, bytes) : 0;
    list->count = count > 0 ? (size_t)count / entry_bytes : 0;
    close(descriptor);
    return bytes == 0 || list->entries;
}

static bool load_names(Wthor *wthor, const char *path) {
    Folder folder = {.length = strlen(path)};
    while (folder.length > 0 && !strchr(PATH_SEPARATORS, path[folder.length - 1]))
        folder.length--;
    if (!(folder.path = calloc(1, folder.length + LIST_NAME_BYTES)))
        return false;
    folder.entries = opendir(folder.length ? memcpy(folder.path, path, folder.length) : ".");
    bool had_memory = folder.entries || errno != ENOMEM;
    if (folder.entries) {
        had_memory = load_list(folder, "jou", PLAYER_BYTES, &wthor->players) &&
                     load_list(folder, "trn", TOURNAMENT_BYTES, &wthor->tournaments);
        closedir(folder.entries);
    }
    free(folder.path);
    return had_memory;
}

static void look_up(char *name, NameList list, size_t entry_bytes, const unsigned char *index) {
    if (two_bytes(index) >= list.count)
        return;
    const char *entry = list.entries + two_bytes(index) * entry_bytes;
    copy_name(name, OUTFLANK_NAME_SIZE, (Span){entry, strnlen(entry, entry_bytes)});
}

static outflank_status read_header(Wthor *wthor, Source *source, outflank_record *record) {
    unsigned char header[HEADER_BYTES];
    if (source_bytes(source, header, sizeof header) < sizeof header)
        return SYNTAX_ERROR(record, "the file is too short for a WTHOR header");
    wthor->promised = two_bytes(header + GAME_COUNT) | two_bytes(header + GAME_COUNT + 2) << 16;
    wthor->year = (int)two_bytes(header + YEAR);
    wthor->depth = header[DEPTH];
    if (wthor->promised == 0 && two_bytes(header + NAME_COUNT) > 0)
        return SYNTAX_ERROR(record, "this is a WTHOR list of names; the games are in .wtb files");
    if (header[BOARD_SIZE] == 10)
        return record_refuse(record, OUTFLANK_ERROR_UNSUPPORTED,
                             "these are 10x10 games; only 8x8 is supported");
    if ((header[BOARD_SIZE] != 8 && header[BOARD_SIZE] != 0) || wthor->depth > 60)
        return SYNTAX_ERROR(record, "the file has no valid WTHOR header");
    if (header[KIND] != 0)
        return record_refuse(record, OUTFLANK_ERROR_UNSUPPORTED,
                             "this is a WTHOR file of solitaires, not of games");
    return OUTFLANK_OK;
}

static outflank_status read_moves(const unsigned char *moves, outflank_record *record) {
    outflank_position start = outflank_start_position();
    Replay replay = replay_begin(record, &start);
    outflank_status status = OUTFLANK_OK;
    for (int i = 0; i < GAME_BYTES - MOVES && status == OUTFLANK_OK; i++) {
        int row = moves[i] / 10 - 1;
        int column = moves[i] % 10 - 1;
        if (moves[i] == 0)
            continue;
        if (i > replay.moves)
            return SYNTAX_ERROR(record, "move %d is missing", replay.moves + 1);
        if (row < 0 || row > 7 || column < 0 || column > 7)
            return SYNTAX_ERROR(record, "move %d: the byte %d is not a square", i + 1, moves[i]);
        status = replay_move(&replay, 8 * row + column, ANY_SIDE);
    }
    return status;
}

static outflank_status read_game(const Wthor *wthor, const unsigned char *game,
                                 outflank_record *record) {
    look_up(record->event, wthor->tournaments, TOURNAMENT_BYTES, game + TOURNAMENT);
    look_up(record->black_name, wthor->players, PLAYER_BYTES, game + BLACK_PLAYER);
    look_up(record->white_name, wthor->players, PLAYER_BYTES, game + WHITE_PLAYER);
    if (wthor->year)
        (void)snprintf(record->date, sizeof record->date, "%d", wthor->year);
    if (game[REAL] > 64 || game[THEORETICAL] > 64)
        return SYNTAX_ERROR(record, "the game's scores, %d and %d, are not counts of discs",
                            game[REAL], game[THEORETICAL]);
    record->flags |= OUTFLANK_RECORD_RESULT;
    record->result = 2 * game[REAL] - 64;
    if (wthor->depth > 0) { /* what depth 0 stands for is not certain */
        record->flags |= OUTFLANK_RECORD_THEORETICAL;
        record->theoretical_empties = wthor->depth;
        record->theoretical_score = 2 * game[THEORETICAL] - 64;
    }
    return read_moves(game + MOVES, record);
}

outflank_status wthor_next(Wthor *wthor, Source *source, const char *path,
                           outflank_record *record) {
    if (wthor->ended)
        return OUTFLANK_END;
    record->format = OUTFLANK_FORMAT_WTHOR;
    record->line = (uint64_t)wthor->games_read + 1;
    if (!wthor->has_header) {
        wthor->has_header = true;
        outflank_status status = read_header(wthor, source, record);
        if (status == OUTFLANK_OK && path && !load_names(wthor, path))
            status = record_refuse(record, OUTFLANK_ERROR_MEMORY, "out of memory");
        wthor->ended = status != OUTFLANK_OK;
        if (wthor->ended)
            return status;
    }
    unsigned char game[GAME_BYTES];
    size_t count = source_bytes(source, game, sizeof game);
    bool is_promised = wthor->games_read < wthor->promised;
    if (is_promised && count == sizeof game) {
        wthor->games_read++;
        return read_game(wthor, game, record);
    }
    wthor->ended = true;
    if (is_promised)
        return SYNTAX_ERROR(record, "the file is cut short: it holds %u of its %u games",
                            wthor->games_read, wthor->promised);
    return count == 0 ? OUTFLANK_END
                      : SYNTAX_ERROR(record, "the file goes on after the %u games that it declares",
                                     wthor->promised);
}

void wthor_release(Wthor *wthor) {
    free(wthor->players.entries);
    free(wthor->tournaments.entries);
}
