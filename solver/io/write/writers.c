/* Records as text, in the dialects that the most programs read. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/sized.h"
#include "board/symmetry.h"
#include "io/text/text.h"

typedef struct Output {
    char *text;
    size_t length;
} Output;

/* A checked record, with what follows from replaying it. */
typedef struct Game {
    outflank_record record;
    uint8_t sides[OUTFLANK_MAX_PLIES];
    bool has_result;
    int result;
} Game;

/* The longest record, with every character of its names escaped, fills less than the room. */
PRINTF_LIKE(2) static void put(Output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t room = OUTFLANK_RECORD_TEXT_SIZE - output->length;
    int count = vsnprintf(output->text + output->length, room, format, arguments);
    va_end(arguments);
    if (count > 0 && (size_t)count < room)
        output->length += (size_t)count;
}

/* For what is written many times a record, where printf would take most of the time. */
static void put_plain(Output *output, const char *text) {
    output->length = (size_t)(stpcpy(output->text + output->length, text) - output->text);
}

static void put_position(Output *output, const outflank_position *position) {
    outflank_position_text(position, output->text + output->length);
    output->length += OUTFLANK_POSITION_TEXT_SIZE - 1;
}

static void put_escaped(Output *output, const char *name, char closer) {
    for (; *name; name++)
        put(output, "%s%c", *name == closer || *name == '\\' ? "\\" : "", *name);
}

static void end_line(Output *output, const outflank_record *record) {
    put_plain(output, record->name[0] ? " % " : "");
    put_plain(output, record->name);
    put_plain(output, "\n");
}

static bool has_standard_start(const outflank_record *record) {
    outflank_position standard = outflank_start_position();
    return record->start.black == standard.black && record->start.white == standard.white &&
           record->start.side == standard.side;
}

/* A pass that a move follows can be left out. */
static bool is_implied(const outflank_record *record, int ply) {
    return record->plies[ply] == OUTFLANK_PASS && ply + 1 < record->ply_count;
}

static void put_capital_move(Output *output, int move, const char *pass) {
    char square[] = {(char)('A' + move % 8), (char)('1' + move / 8), '\0'};
    put_plain(output, move == OUTFLANK_PASS ? pass : square);
}

static void put_obf(Output *output, const Game *game) {
    const outflank_record *record = &game->record;
    put_position(output, &record->position);
    put_plain(output, ";");
    for (int i = 0; i < record->known_count; i++) {
        put_plain(output, " ");
        put_capital_move(output, record->known[i].move, "PS"); /* not every reader knows PA */
        put(output, ":%+d;", record->known[i].score);
    }
    if (record->known_count == 0 && record->flags & OUTFLANK_RECORD_SCORE)
        put(output, " %+d;", record->score);
    end_line(output, record);
}

static void put_fen_position(Output *output, const outflank_position *position) {
    for (int row = 7; row >= 0; row--) {
        for (int square = 8 * row; square < 8 * row + 8;) {
            int run = 0;
            for (; square < 8 * row + 8 && !((position->black | position->white) & bit(square));
                 square++)
                run++;
            if (run)
                put(output, "%d", run);
            else
                put(output, "%c", position->black & bit(square++) ? 'p' : 'P');
        }
        put(output, "%c", row ? '/' : ' ');
    }
    put(output, "%c - - 0 1", "bw"[position->side]);
}

static void put_fen(Output *output, const Game *game) {
    put_fen_position(output, &game->record.position);
    end_line(output, &game->record);
}

/* Bitboards with no side after them are read with Black to move. */
static void put_bitboards(Output *output, const outflank_position *position, int symmetry) {
    Board board = board_symmetry(board_of(position), symmetry);
    put(output, "0x%016" PRIx64 " 0x%016" PRIx64 "%s\n", board.own, board.other,
        position->side == OUTFLANK_WHITE ? " O" : "");
}

static void put_hex(Output *output, const Game *game) {
    put_bitboards(output, &game->record.position, OUTFLANK_IDENTITY);
}

static void put_hex_msb(Output *output, const Game *game) {
    put_bitboards(output, &game->record.position, OUTFLANK_ROTATE_180);
}

static void put_moves(Output *output, const Game *game) {
    const outflank_record *record = &game->record;
    if (!has_standard_start(record) || record->ply_count == 0) {
        put_position(output, &record->start);
        put_plain(output, ";");
    }
    for (int ply = 0; ply < record->ply_count; ply++)
        if (!is_implied(record, ply))
            put_plain(output, record->plies[ply] == OUTFLANK_PASS
                                  ? "pa"
                                  : outflank_move_name(record->plies[ply]));
    end_line(output, record);
}

/* GGF has no escapes, so brackets and backslashes are replaced. */
static void put_ggf_name(Output *output, const char *property, const char *name) {
    static const char unsafe[] = "[]\\";
    if (!name[0])
        return;
    put(output, "%s[", property);
    for (; *name; name++) {
        const char *found = strchr(unsafe, *name);
        put(output, "%c", found ? "()/"[found - unsafe] : *name);
    }
    put(output, "]");
}

static void put_ggf(Output *output, const Game *game) {
    const outflank_record *record = &game->record;
    put(output, "(;GM[Othello]");
    put_ggf_name(output, "PC", record->event);
    put_ggf_name(output, "DT", record->date);
    put_ggf_name(output, "PB", record->black_name);
    put_ggf_name(output, "PW", record->white_name);
    if (game->has_result)
        put(output, "TY[8]RE[%+d.000]BO[8", game->result);
    else
        put(output, "TY[8]RE[?]BO[8");
    for (int square = 0; square < 64; square++) {
        int disc =
            (int)((record->start.black >> square & 1) + 2 * (record->start.white >> square & 1));
        put(output, "%s%c", square % 8 ? "" : " ", "-*O"[disc]);
    }
    put(output, " %c]", "*O"[record->start.side]);
    for (int ply = 0; ply < record->ply_count; ply++) {
        put_plain(output, game->sides[ply] == OUTFLANK_BLACK ? "B[" : "W[");
        put_capital_move(output, record->plies[ply], "PA");
        put_plain(output, "]");
    }
    put(output, ";)\n");
}

static void put_tag(Output *output, const char *tag, const char *value) {
    put(output, "[%s \"", tag);
    put_escaped(output, value[0] ? value : "?", '"');
    put(output, "\"]\n");
}

static void put_pgn(Output *output, const Game *game) {
    enum { PLIES_PER_LINE = 12 };
    const outflank_record *record = &game->record;
    char result[32] = "*";
    int black_discs = count_bits(record->position.black);
    if (outflank_game_over(&record->position) ||
        black_discs - count_bits(record->position.white) != game->result)
        black_discs = (64 + game->result) / 2;
    if (game->has_result)
        (void)snprintf(result, sizeof result, "%d-%d", black_discs, black_discs - game->result);
    put_tag(output, "Event", record->event);
    put_tag(output, "Date", record->date);
    put_tag(output, "Black", record->black_name);
    put_tag(output, "White", record->white_name);
    put_tag(output, "Result", result);
    if (record->name[0])
        put_tag(output, "Opening", record->name);
    if (!has_standard_start(record)) {
        put(output, "[FEN \"");
        put_fen_position(output, &record->start);
        put(output, "\"]\n");
    }
    put(output, "[Application \"Outflank %s\"]\n\n", outflank_version());
    for (int ply = 0; ply < record->ply_count; ply++) {
        if (ply % 2 == 0)
            put(output, "%d. ", ply / 2 + 1);
        int move = record->plies[ply]; /* Edax stops reading at any other spelling of a pass */
        put(output, "%s%c", move == OUTFLANK_PASS ? "--" : outflank_move_name(move),
            (ply + 1) % PLIES_PER_LINE ? ' ' : '\n');
    }
    put(output, "%s\n\n", result);
}

static void put_sgf_name(Output *output, const char *property, const char *name) {
    if (!name[0])
        return;
    put(output, "%s[", property);
    put_escaped(output, name, ']');
    put(output, "]");
}

static void put_sgf_discs(Output *output, const char *property, Bits discs) {
    put(output, "%s", discs ? property : "");
    while (discs)
        put(output, "[%s]", outflank_move_name(take_bit(&discs)));
}

static void put_sgf(Output *output, const Game *game) {
    const outflank_record *record = &game->record;
    put(output, "(;FF[4]GM[2]SZ[8]CA[UTF-8]AP[Outflank:%s]", outflank_version());
    put_sgf_name(output, "GN", record->name);
    put_sgf_name(output, "EV", record->event);
    put_sgf_name(output, "DT", record->date);
    put_sgf_name(output, "PB", record->black_name);
    put_sgf_name(output, "PW", record->white_name);
    if (game->has_result && game->result == 0)
        put(output, "RE[0]");
    else if (game->has_result)
        put(output, "RE[%c+%d]", "BW"[game->result < 0], abs(game->result));
    put_sgf_discs(output, "AB", record->start.black);
    put_sgf_discs(output, "AW", record->start.white);
    put(output, "%sPL[%c]\n", record->start.black | record->start.white ? "" : "AE[a1:h8]",
        "BW"[record->start.side]);
    for (int ply = 0; ply < record->ply_count; ply++) {
        int move = record->plies[ply];
        if (!is_implied(record, ply))
            put(output, ";%c[%s]", "BW"[game->sides[ply]],
                move == OUTFLANK_PASS ? "PA" : outflank_move_name(move));
    }
    put(output, ")\n");
}

static bool tidy_record(outflank_record *record) {
    char *const names[] = {record->name, record->black_name, record->white_name, record->event,
                           record->date};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char given[OUTFLANK_NAME_SIZE];
        memcpy(given, names[i], sizeof given);
        copy_name(names[i], sizeof given, (Span){given, strnlen(given, sizeof given)});
    }
    if (!(record->flags & OUTFLANK_RECORD_GAME)) {
        record->start = record->position;
        record->ply_count = 0;
    }
    for (int i = 0; i < record->known_count && i < 64; i++)
        if (record->known[i].move > OUTFLANK_PASS)
            return false;
    return record->ply_count >= 0 && record->ply_count <= OUTFLANK_MAX_PLIES &&
           record->known_count <= 64 && record->result >= -64 && record->result <= 64;
}

static outflank_status prepare(Game *game, const outflank_record *given) {
    outflank_record *record = &game->record;
    if (!given || !sized_read(record, sizeof *record, given) || !tidy_record(record))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_position *position = &record->position;
    *position = record->start;
    outflank_status status = outflank_check_position(position);
    for (int ply = 0; ply < record->ply_count && status == OUTFLANK_OK; ply++) {
        game->sides[ply] = (uint8_t)position->side;
        status = outflank_play(position, record->plies[ply]);
    }
    bool recorded = record->flags & OUTFLANK_RECORD_RESULT;
    int lead = outflank_final_score(position) * (position->side == OUTFLANK_BLACK ? 1 : -1);
    game->has_result = recorded || outflank_game_over(position);
    game->result = recorded ? record->result : lead;
    return status;
}

outflank_status outflank_record_text(const outflank_record *record, outflank_format format,
                                     char *text) {
    static void (*const writers[])(Output *, const Game *) = {
        [OUTFLANK_FORMAT_OBF] = put_obf,     [OUTFLANK_FORMAT_FEN] = put_fen,
        [OUTFLANK_FORMAT_MOVES] = put_moves, [OUTFLANK_FORMAT_GGF] = put_ggf,
        [OUTFLANK_FORMAT_PGN] = put_pgn,     [OUTFLANK_FORMAT_SGF] = put_sgf,
        [OUTFLANK_FORMAT_HEX] = put_hex,     [OUTFLANK_FORMAT_HEX_MSB] = put_hex_msb};
    if (!text)
        return OUTFLANK_ERROR_ARGUMENT;
    text[0] = '\0';
    if ((size_t)format >= COUNT(writers) || !writers[format])
        return OUTFLANK_ERROR_UNSUPPORTED;
    Game game;
    outflank_status status = prepare(&game, record); /* the caller may have filled it by hand */
    if (status == OUTFLANK_OK)
        writers[format](&(Output){text, 0}, &game);
    return status;
}
