#include "io/formats/saved_games.h"

#include <stdio.h>
#include <stdlib.h>

#include "io/formats/json_text.h"

/* Egaroucid saves each position under its number of discs, as bitboards with a1 in bit 63. */
static const json_t *saved_position(const json_t *object, int discs) {
    char key[12];
    (void)snprintf(key, sizeof key, "%d", discs);
    return json_object_get(object, key);
}

static outflank_status take_saved_position(const json_t *saved, outflank_record *record) {
    char digits[2][DIGITS_SIZE];
    const char *mover = digits_of(json_object_get(saved, "board_player"), digits[0]);
    const char *other = digits_of(json_object_get(saved, "board_opponent"), digits[1]);
    const json_t *player = json_object_get(saved, "player");
    json_int_t side = json_is_integer(player) ? json_integer_value(player) : -1;
    if (!mover || !other || *skip_digits(mover) || *skip_digits(other) || side < 0 || side > 1)
        return SYNTAX_ERROR(
            record, "a position of this game of Egaroucid lacks its bitboards or its player");
    Bits discs[2] = {strtoull(mover, NULL, 10), strtoull(other, NULL, 10)};
    return settle_bitboards(discs[side], discs[!side], (int)side, OUTFLANK_FORMAT_HEX_MSB, record);
}

/* Each move is the square that the next position adds. */
outflank_status read_egaroucid(const json_t *object, outflank_record *record) {
    Replay replay = {0};
    outflank_record next = {0};
    outflank_status status = OUTFLANK_OK;
    for (int discs = 0; discs <= 64 && status == OUTFLANK_OK; discs++) {
        const json_t *saved = saved_position(object, discs);
        if (!saved)
            continue;
        if (take_saved_position(saved, &next) != OUTFLANK_OK)
            return SYNTAX_ERROR(record, "%s", next.error);
        const outflank_position *now = &record->position;
        Bits added = (next.position.black | next.position.white) & ~(now->black | now->white);
        if (!replay.record)
            replay = replay_begin(record, &next.position);
        else if (added)
            status = replay_move(&replay, first_bit(added), ANY_SIDE);
        if (status == OUTFLANK_OK &&
            (now->black != next.position.black || now->white != next.position.white))
            return SYNTAX_ERROR(
                record, "in this game of Egaroucid, no move leads to the position with %d discs",
                discs);
    }
    const char *const keys[] = {"black_player", "white_player", "memo", "date"};
    char *const names[] = {record->black_name, record->white_name, record->name, record->date};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (json_is_string(json_object_get(object, keys[i])))
            copy_name(names[i], OUTFLANK_NAME_SIZE,
                      span_of(json_string_value(json_object_get(object, keys[i]))));
    return status;
}

bool is_from_egaroucid(json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        int discs;
        if (is_digit(*key) && is_round_number(span_of(key), &discs) && discs <= 64 &&
            value == saved_position(object, discs) && json_object_get(value, "board_player"))
            return true;
    }
    return false;
}

static const char *after_sensei_key(const char *line) {
    return AFTER_ANY(skip_blanks(line), "round:", "black:", "white:", "tournament:", "year:",
                     "black disks:", "white disks:", "notes:");
}

/* "Black: f5" is a move. */
bool is_sensei_tag(const char *line) {
    const char *value = after_sensei_key(line);
    return value && !find_board(value) && !(strlen(value) <= 3 && squares_in(value));
}

void read_sensei_tags(Input *input, outflank_record *record) {
    const char *const keys[] = {"black:", "white:", "tournament:", "year:", "notes:"};
    char *const names[] = {record->black_name, record->white_name, record->event, record->date,
                           record->name};
    for (const char *line;
         !input->source.is_live && (line = next_typed_line(&input->source, false));) {
        if (!is_sensei_tag(line)) {
            source_unread(&input->source, line);
            break;
        }
        input->remarks = FREE_TEXT; /* the notes may have more lines */
        const char *value = skip_blanks(after_sensei_key(line));
        int discs;
        bool is_count = scan_whole(value, &discs) && discs >= 0 && discs <= 64;
        for (size_t i = 0; i < COUNT(keys); i++)
            if (after_prefix(skip_blanks(line), keys[i]) && !names[i][0] && !(i < 2 && is_count))
                copy_name(names[i], OUTFLANK_NAME_SIZE, span_of(value));
        if (is_count && after_prefix(skip_blanks(line), "black disks:")) {
            record->flags |= OUTFLANK_RECORD_RESULT;
            record->result = 2 * discs - 64;
        }
    }
}
