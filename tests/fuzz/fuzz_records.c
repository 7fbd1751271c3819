/* The reader of positions and games. The first byte chooses the format and how the rest arrives.
 * A good record must be legal by the reference rules, and survive being written and read. */
#include "streams.h"

#include <string.h>

#include "board/reference.h"
#include "support/boards.h"
#include "support/records.h"

enum { FORMATS = OUTFLANK_FORMAT_TOKENS + 1, GIVEN_START = 0x40, FROM_MEMORY = 0x80 };

typedef struct Trickle {
    const uint8_t *bytes;
    size_t length;
    size_t step;
} Trickle;

static ptrdiff_t read_trickle(void *user, void *buffer, size_t capacity) {
    Trickle *trickle = user;
    size_t count = trickle->length < trickle->step ? trickle->length : trickle->step;
    count = count < capacity ? count : capacity;
    memcpy(buffer, trickle->bytes, count);
    trickle->bytes += count;
    trickle->length -= count;
    return (ptrdiff_t)count;
}

static void check_texts(const outflank_record *record) {
    const char *texts[] = {record->id,    record->name, record->black_name, record->white_name,
                           record->event, record->date, record->error,      record->note};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (const char *at = texts[i]; *at; at += outflank_utf8_length(at))
            assert_int_not_equal(outflank_utf8_length(at), 0);
}

static void check_legal(Board board, int move) {
    Bits moves = reference_moves(board);
    assert_true(move == PASS ? !moves : move < PASS && moves & bit(move));
}

static void check_rules(const outflank_record *record) {
    assert_int_equal(outflank_check_position(&record->start), OUTFLANK_OK);
    Board board = board_of(&record->start);
    for (int i = 0; i < record->ply_count; i++) {
        check_legal(board, record->plies[i]);
        board = reference_play(board, record->plies[i]);
    }
    outflank_record replayed = *record;
    replayed.position = position_of(board, (record->start.side + record->ply_count) % 2);
    assert_same_game(record, &replayed);
    for (int i = 0; i < record->known_count; i++)
        check_legal(board, record->known[i].move);
}

static void check_round_trip(const outflank_record *record, outflank_format format) {
    char text[OUTFLANK_RECORD_TEXT_SIZE];
    assert_int_equal(outflank_record_text(record, format, text), OUTFLANK_OK);
    outflank_record back = good_record(text);
    outflank_record expected = *record;
    if (format == OUTFLANK_FORMAT_OBF || format == OUTFLANK_FORMAT_FEN) {
        expected.start = expected.position;
        expected.ply_count = 0;
    }
    assert_same_game(&back, &expected);
    if (format == OUTFLANK_FORMAT_OBF)
        assert_int_equal(back.known_count, record->known_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    outflank_position start = position_from_text(FFO_40 " X");
    outflank_reader_options options = {.size = sizeof options,
                                       .format = (data[0] & 15) % FORMATS,
                                       .start = data[0] & GIVEN_START ? &start : NULL,
                                       .side = size % 5 ? NULL : "O",
                                       .columns = size % 7   ? NULL
                                                  : size % 2 ? "lower=alpha,id=n"
                                                             : "score=score",
                                       .encoding = size % 11 ? NULL : "shift_jis"};
    static const size_t steps[] = {SIZE_MAX, 1, 3, 64};
    Trickle trickle = {data + 1, size - 1, steps[data[0] >> 4 & 3]};
    outflank_reader *reader;
    assert_int_equal(data[0] & FROM_MEMORY
                         ? outflank_reader_open_memory(data + 1, size - 1, &options, &reader)
                         : outflank_reader_open(read_trickle, &trickle, &options, &reader),
                     OUTFLANK_OK);
    outflank_record record = {.size = sizeof record};
    outflank_status status;
    for (size_t count = 0; (status = outflank_reader_next(reader, &record)) != OUTFLANK_END;) {
        assert_true(++count <= size);
        assert_int_equal(status == OUTFLANK_OK, record.error[0] == '\0');
        check_texts(&record);
        if (status != OUTFLANK_OK)
            continue;
        check_rules(&record);
        check_round_trip(&record, OUTFLANK_FORMAT_OBF + (size + count) % OUTFLANK_FORMAT_SGF);
        if (outflank_record_select(&record, (int)(size % 66) - 1) == OUTFLANK_OK)
            check_rules(&record);
    }
    outflank_reader_close(reader);
    return 0;
}
