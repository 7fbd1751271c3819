/* The rule against silent misreads: decorated or damaged, a record is itself or an error. */
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

#include "support/boards.h"
#include "support/records.h"

enum { ROOM = 2 * OUTFLANK_RECORD_TEXT_SIZE };

typedef enum Form { LINE, ROW, OBJECT, DRAWN, RUN, SPACED, WRAPPED, GAME_ROW, FORMS } Form;

/* The record's own characters lie from `first` to `last`. */
typedef struct Written {
    char text[ROOM];
    size_t first, last;
} Written;

static void add(Written *written, const char *text) {
    written->last = (size_t)(stpcpy(written->text + strlen(written->text), text) - written->text);
}

static const char *any_of(Random *random, const char *const *texts, size_t count) {
    return texts[random_below(random, (int)count)];
}

static Written write_in_form(Random *random, const outflank_record *record, Form form) {
    static const char *const titles[] = {"", "", "Club night\n\n", "# remark\n", "```\n"};
    static const char *const labels[] = {"", "", "Round three: ", "\u2022 ", "> ", "  "};
    static const char *const heads[FORMS] = {[ROW] = "board,side,pv\n",
                                             [OBJECT] = "{\"board\":\"",
                                             [DRAWN] = "a b c d e f g h\n",
                                             [GAME_ROW] = "winner;moves\n1;"};
    static const char *const tails[FORMS] = {
        [ROW] = ",f5 d6", [OBJECT] = "\"}", [DRAWN] = " to move"};
    Written written = {0};
    add(&written, any_of(random, titles, COUNT_OF(titles)));
    add(&written, heads[form] ? heads[form] : any_of(random, labels, COUNT_OF(labels)));
    written.first = written.last;
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&record->position, board);
    for (int square = 0; form < RUN && square < 66; square++) {
        add(&written, square == 64 && form == ROW ? "," : (char[]){board[square], 0});
        add(&written, form != DRAWN || square >= 64 ? "" : square % 8 == 7 ? "\n" : " ");
    }
    for (int ply = 0; form >= RUN && ply < record->ply_count; ply++) {
        add(&written, form == SPACED && ply ? " " : form == WRAPPED && ply == 24 ? "\n" : "");
        add(&written, outflank_move_name(record->plies[ply]));
    }
    size_t last = written.last;
    add(&written, tails[form] ? tails[form] : "");
    written.last = last;
    return written;
}

/* No slip here makes another valid record of the text, as turning X into O would. */
static void damage(Random *random, Written *written) {
    static const char *const slips[] = {"",       "z",      "9",      "@",      "$",     "\u0425",
                                        "\u041e", "\u0441", "\u2014", "\u00e9", "\ufffd"};
    char *at = written->text + written->first +
               random_below(random, (int)(written->last - written->first));
    const char *slip = any_of(random, slips, COUNT_OF(slips));
    char rest[ROOM];
    snprintf(rest, sizeof rest, "%s", at + (!*slip || random_below(random, 2)));
    stpcpy(stpcpy(at, slip), rest);
}

/* Returns whether there was an error. */
static bool check_same_or_error(const char *text, const outflank_record *expected) {
    outflank_reader *reader;
    outflank_reader_open_memory(text, strlen(text), NULL, &reader);
    outflank_record record = {.size = sizeof record};
    int same = 0;
    int errors = 0;
    for (outflank_status status;
         (status = outflank_reader_next(reader, &record)) != OUTFLANK_END;) {
        bool is_same = record.position.black == expected->position.black &&
                       record.position.white == expected->position.white &&
                       record.position.side == expected->position.side;
        if (status == OUTFLANK_OK && !is_same)
            fail_msg("%s\nis read as another record", text);
        ++*(status == OUTFLANK_OK ? &same : &errors);
    }
    outflank_reader_close(reader);
    if (same + errors != 1)
        fail_msg("%s\ngives %d records and %d errors", text, same, errors);
    return errors > 0;
}

TEST(a_record_is_read_as_itself_or_refused_once) {
    Random random = {7};
    int refused = 0;
    enum { TRIALS = 8000 };
    for (int i = 0; i < TRIALS; i++) {
        outflank_record game =
            random_game(&random, outflank_start_position(), 30 + random_below(&random, 30));
        Written written = write_in_form(&random, &game, (Form)(i % FORMS));
        if (check_same_or_error(written.text, &game))
            fail_msg("%s\nis refused", written.text);
        damage(&random, &written);
        refused += check_same_or_error(written.text, &game);
    }
    assert_true(refused > TRIALS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_is_read_as_itself_or_refused_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
