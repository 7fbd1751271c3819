#include "io/formats/wthor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/notation/replay.h"

enum { HEADER_BYTES = 16, GAME_BYTES = 68, PLAYER_BYTES = 20, TOURNAMENT_BYTES = 26 };

/* Offsets in the header and in a game. */
enum { GAME_COUNT = 4, NAME_COUNT = 8, YEAR = 10, BOARD_SIZE = 12, KIND = 13, DEPTH = 14 };
enum { TOURNAMENT = 0, BLACK_PLAYER = 2, WHITE_PLAYER = 4, REAL = 6, THEORETICAL = 7, MOVES = 8 };

static uint32_t two_bytes(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

bool starts_wthor(Stream *stream) {
    for (char century = 19; century <= 21; century++)
        if (stream_starts_with(stream, (Span){&century, 1}))
            return true;
    return false;
}

/* Names are an extra: without their file the games are still whole. False if memory ran out. */
static bool load_list(const char *path, NameList *list) {
    enum { LARGEST = HEADER_BYTES + UINT16_MAX * TOURNAMENT_BYTES };
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return true;
    list->owned = list->owned ? list->owned : malloc(LARGEST);
    ssize_t count = list->owned ? read(descriptor, list->owned, LARGEST) : 0;
    list->file = (Span){list->owned, count > 0 ? (size_t)count : 0};
    close(descriptor);
    return list->owned;
}

/* Looks beside the games for the lists that were not given: WTHOR.JOU or WTH.JOU, say, in any
 * letter case. The official name wins. */
static bool load_names(Wthor *wthor, const char *games) {
    size_t length = strlen(games);
    while (length > 0 && !strchr(PATH_SEPARATORS, games[length - 1]))
        length--;
    char *path = malloc(length + sizeof "wthor.jou");
    if (!path)
        return false;
    *(char *)mempcpy(path, games, length) = '\0';
    DIR *folder = opendir(length ? path : ".");
    bool had_memory = folder || errno != ENOMEM;
    for (const struct dirent *entry; folder && had_memory && (entry = readdir(folder));) {
        Span name = span_of(entry->d_name);
        NameList *list = span_is_among(name, "wthor.jou wth.jou ")   ? &wthor->players
                         : span_is_among(name, "wthor.trn wth.trn ") ? &wthor->tournaments
                                                                     : NULL;
        if (list && (!list->file.text || (list->owned && after_prefix(name.text, "wthor")))) {
            memcpy(path + length, name.text, name.length + 1);
            had_memory = load_list(path, list);
        }
    }
    if (folder)
        closedir(folder);
    free(path);
    return had_memory;
}

/* The lists are in Latin-1. */
static void look_up(const Wthor *wthor, const NameList *list, const unsigned char *index,
                    char *name) {
    size_t width = list == &wthor->players ? PLAYER_BYTES : TOURNAMENT_BYTES;
    size_t offset = HEADER_BYTES + two_bytes(index) * width;
    if (offset + width > list->file.length)
        return;
    char *from = (char *)list->file.text + offset;
    size_t left = strnlen(from, width);
    char decoded[2 * TOURNAMENT_BYTES];
    char *to = decoded;
    size_t room = sizeof decoded;
    iconv(wthor->latin1, &from, &left, &to, &room);
    copy_name(name, OUTFLANK_NAME_SIZE, span_between(decoded, to));
}

static outflank_status read_header(Wthor *wthor, Stream *stream, outflank_record *record) {
    unsigned char header[HEADER_BYTES];
    if (stream_bytes(stream, header, sizeof header) < sizeof header)
        return SYNTAX_ERROR(record, "the file is too short for a WTHOR header");
    wthor->promised = two_bytes(header + GAME_COUNT) | two_bytes(header + GAME_COUNT + 2) << 16;
    wthor->year = (int)two_bytes(header + YEAR);
    wthor->depth = header[DEPTH];
    if (wthor->promised == 0 && two_bytes(header + NAME_COUNT) > 0)
        return SYNTAX_ERROR(record, "this is a WTHOR list of names; the games are in .wtb files");
    if (header[BOARD_SIZE] == 10)
        return UNSUPPORTED(record, "these are 10x10 games; only 8x8 is supported");
    if ((header[BOARD_SIZE] != 8 && header[BOARD_SIZE] != 0) || wthor->depth > 60)
        return SYNTAX_ERROR(record, "the file has no valid WTHOR header");
    if (header[KIND] != 0)
        return UNSUPPORTED(record, "this is a WTHOR file of solitaires, not of games");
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
    look_up(wthor, &wthor->tournaments, game + TOURNAMENT, record->event);
    look_up(wthor, &wthor->players, game + BLACK_PLAYER, record->black_name);
    look_up(wthor, &wthor->players, game + WHITE_PLAYER, record->white_name);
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

outflank_status wthor_next(Wthor *wthor, Stream *stream, const char *path,
                           outflank_record *record) {
    if (wthor->ended)
        return OUTFLANK_END;
    record->format = OUTFLANK_FORMAT_WTHOR;
    record->line = (uint64_t)wthor->games_read + 1;
    if (!wthor->has_header) {
        wthor->has_header = true;
        wthor->latin1 = iconv_open("UTF-8", "ISO-8859-1");
        outflank_status status = read_header(wthor, stream, record);
        if (status == OUTFLANK_OK &&
            (wthor->latin1 == (iconv_t)-1 || (path && !load_names(wthor, path))))
            status = OUT_OF_MEMORY(record);
        wthor->ended = status != OUTFLANK_OK;
        if (wthor->ended)
            return status;
    }
    unsigned char game[GAME_BYTES];
    size_t count = stream_bytes(stream, game, sizeof game);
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
    if (wthor->has_header && wthor->latin1 != (iconv_t)-1)
        iconv_close(wthor->latin1);
    free(wthor->players.owned);
    free(wthor->tournaments.owned);
}
