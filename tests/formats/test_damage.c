/* The rules against silent misreads, on random records in every form: with one token changed, a
 * text is the record that it now spells, or an error; and how its bytes arrive changes nothing. */
#include "support/testing.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "board/reference.h"
#include "support/boards.h"
#include "support/records.h"

/* A record's tokens are its 64 squares and its side, or its moves. */
enum { EMPTY = 2, JUNK = 100, MISSING, SIDE = 64 };

typedef struct Tokens {
    int values[65];
    int count;
    const char *junk;
} Tokens;

typedef enum Spelling { DISCS, FEN, BITS, SQUARES, POINTS, INDEXES, GPT, SHEET, BYTES } Spelling;

typedef struct Form {
    Spelling spelling;
    const char *head, *gap, *tail;
    const char *last_gap; /* before the side */
    const char *line_gap; /* in place of the gap, after every `per_line` tokens */
    int per_line;
    outflank_format format;
} Form;

static const Form forms[] = {
    {DISCS, "", "", ";", .last_gap = " "},
    {DISCS, "Club night\n\nRound three: ", "", "", .last_gap = " "},
    {DISCS, "", "", "\nA title", .last_gap = "\r\n"},
    {DISCS, "board,side,pv\n", "", ",f5 d6", .last_gap = ","},
    {DISCS, "{\"board\":\"", "", "\"}", .last_gap = "\",\n\"side\":\""},
    {DISCS, "{\"board\":[\"", "\",\"", "\"}", .last_gap = "\"],\"side\":\""},
    {DISCS, "```\na b c d e f g h\n", " ", " to move", "\n", "\n", .per_line = 8},
    {DISCS, "(;GM[Othello]BO[8 ", "", "];)", " ", " ", .per_line = 8},
    {FEN, "", "", " - - 0 1", " ", "/", .per_line = 8},
    {BITS, "", "", "", .last_gap = " ", .format = OUTFLANK_FORMAT_HEX},
    {SQUARES, "# remark\n\u2022 ", "", .tail = ""},
    {SQUARES, "Round three: ", " ", .tail = ""},
    {SQUARES, "", "", "", .line_gap = "\n", .per_line = 24},
    {SQUARES, "winner;moves\n1;", "", .tail = ""},
    {SQUARES, "{\"moves\":[\"", "\",\"", .tail = "\"]}"},
    {SQUARES, "{\"moves\":[{\"m\":\"", "\"},\n {\"m\":\"", .tail = "\"}]}"},
    {SQUARES, "[Black \"b\"]\n\n1. ", " ", " *", .line_gap = "\n", .per_line = 10},
    {POINTS, "(;GM[Othello]", "", .tail = ";)"},
    {POINTS, "(;GM[2];", ";", .tail = ")"},
    {INDEXES, "", " ", "", .format = OUTFLANK_FORMAT_INDEXES},
    {GPT, "[", ", ", "]", .format = OUTFLANK_FORMAT_TOKENS},
    {SHEET, "", " ", "", .line_gap = "\n", .per_line = 8},
    {BYTES, "", "", .tail = ""},
};

typedef struct Written {
    char text[2 * OUTFLANK_RECORD_TEXT_SIZE];
    size_t length;
} Written;

__attribute__((format(printf, 2, 3))) static void add(Written *written, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    written->length += vsnprintf(written->text + written->length,
                                 sizeof written->text - written->length, format, arguments);
    va_end(arguments);
}

/* By the reference rules. Returns whether the tokens are a record, and who made each move. */
static bool judge(const Form *form, const Tokens *tokens, outflank_position *position, int *sides) {
    bool is_game = form->spelling >= SQUARES;
    *position = is_game ? outflank_start_position() : (outflank_position){0};
    bool is_valid = true;
    for (int i = 0; i < tokens->count; i++) {
        int value = tokens->values[i];
        if (is_game && !reference_moves(board_of(position)) && value < JUNK)
            position->side = !position->side;
        Board board = board_of(position);
        sides[i] = position->side;
        if (value >= JUNK || (is_game && !(reference_moves(board) & bit(value))))
            is_valid &= is_game && value == MISSING;
        else if (is_game)
            *position = position_of(reference_play(board, value), !position->side);
        else if (i == SIDE)
            position->side = value;
        else if (value != EMPTY)
            *(value == OUTFLANK_BLACK ? &position->black : &position->white) |= bit(i);
    }
    return is_valid;
}

static void add_token(Written *written, const Form *form, const Tokens *tokens, int i, int side) {
    int value = tokens->values[form->spelling == FEN && i < SIDE ? i ^ 56 : i];
    if (form->spelling == POINTS && value != MISSING)
        add(written, "%c[%s]", "BW"[side],
            value == JUNK ? tokens->junk : outflank_move_name(value));
    else if (value >= JUNK)
        add(written, "%s", value == JUNK ? tokens->junk : "");
    else if (form->spelling <= BITS)
        add(written, "%c", (form->spelling != FEN ? "XO-" : i < SIDE ? "pP1" : "bw")[value]);
    else if (form->spelling == SQUARES)
        add(written, "%s", outflank_move_name(value));
    else if (form->spelling == INDEXES)
        add(written, "%d", value);
    else
        add(written, "%d", value + 1 - 2 * (value > 28) - 2 * (value > 36));
}

static void add_sheet(Written *written, const Tokens *tokens) {
    for (int square = 0; square < 64; square++) {
        int i = 0;
        while (i < tokens->count && tokens->values[i] != square)
            i++;
        add(written, i < tokens->count ? "%2d" : " -", i + 1);
        add(written, square % 8 == 7 ? "\n" : " ");
    }
}

static void add_wthor(Written *written, const Tokens *tokens) {
    static const char header[24] = {20, 0, 1, 1, 1, [12] = 8, [22] = 32, 32};
    memcpy(written->text, header, sizeof header);
    written->length = sizeof header + 60;
    for (int i = 0, at = sizeof header; i < tokens->count; i++) {
        int move = tokens->values[i];
        if (move != MISSING)
            written->text[at++] = (char)(move == JUNK ? 90 : 10 * (move / 8) + move % 8 + 11);
    }
}

static Written write_in_form(const Form *form, const Tokens *tokens) {
    Written written = {0};
    outflank_position position;
    int sides[65];
    judge(form, tokens, &position, sides);
    add(&written, "%s", form->head);
    if (form->spelling == BITS)
        add(&written, "%#" PRIx64 " %#018" PRIx64, board_of(&position).own,
            board_of(&position).other);
    if (form->spelling == SHEET)
        add_sheet(&written, tokens);
    if (form->spelling == BYTES)
        add_wthor(&written, tokens);
    for (int i = form->spelling == BITS ? SIDE : 0; form->spelling < SHEET && i < tokens->count;
         i++) {
        bool starts_line = form->per_line && i % form->per_line == 0;
        add(&written, "%s",
            i == 0        ? ""
            : i == SIDE   ? form->last_gap
            : starts_line ? form->line_gap
                          : form->gap);
        add_token(&written, form, tokens, i, sides[i]);
    }
    add(&written, "%s", form->tail);
    return written;
}

static Tokens random_tokens(Random *random, const Form *form) {
    outflank_record game =
        random_game(random, outflank_start_position(), 30 + random_below(random, 30));
    Tokens tokens = {0};
    for (int ply = 0; form->spelling >= SQUARES && ply < game.ply_count; ply++)
        if (game.plies[ply] != PASS)
            tokens.values[tokens.count++] = game.plies[ply];
    for (; form->spelling < SQUARES && tokens.count <= SIDE; tokens.count++)
        tokens.values[tokens.count] = tokens.count == SIDE                      ? game.position.side
                                      : game.position.black & bit(tokens.count) ? OUTFLANK_BLACK
                                      : game.position.white & bit(tokens.count) ? OUTFLANK_WHITE
                                                                                : EMPTY;
    return tokens;
}

/* Makes one token junk, another token, or nothing. */
static void change_token(Random *random, const Form *form, Tokens *tokens) {
    static const char *const junk[] = {"z",      "z9",     "@",    "$5", "\u0425", "\u04413",
                                       "\u2014", "\u00e9", "\xff", "99", "i5",     "a0"};
    bool is_game = form->spelling >= SQUARES;
    int i = form->spelling == BITS ? SIDE : random_below(random, tokens->count);
    int kind = random_below(random, 3);
    Bits squares = ~(Bits)0x1818000000;
    for (int n = 0; form->spelling == SHEET && n < tokens->count; n++)
        squares &= ~bit(tokens->values[n]); /* a square has room for one number */
    tokens->junk = junk[random_below(random, form->spelling == BITS ? 1 : COUNT_OF(junk))];
    if (kind == 0 && form->spelling != SHEET)
        tokens->values[i] = JUNK;
    else if (kind == 1 && form->spelling != BITS && form->spelling != SHEET &&
             (i > 0 || !is_game) && !strchr(form->gap, '"'))
        tokens->values[i] = MISSING;
    else if (!is_game)
        tokens->values[i] = random_below(random, i == SIDE ? 2 : 3);
    else if (i > 0 && squares) /* another first move may mean the mirrored start */
        tokens->values[i] = random_square(random, squares);
}

/* Gives the bytes in pieces of up to `most`. */
typedef struct Pieces {
    const char *next, *end;
    int most;
    Random *random;
} Pieces;

static ptrdiff_t read_piece(void *user, void *buffer, size_t capacity) {
    Pieces *pieces = user;
    int count = min_int(1 + random_below(pieces->random, pieces->most),
                        min_int((int)capacity, (int)(pieces->end - pieces->next)));
    memcpy(buffer, pieces->next, count);
    pieces->next += count;
    return count;
}

static void check_reading(const Form *form, const Tokens *tokens, int counts[2]) {
    Written written = write_in_form(form, tokens);
    outflank_position expected;
    bool is_valid = judge(form, tokens, &expected, (int[65]){0});
    outflank_reader_options options = {.size = sizeof options, .format = form->format};
    outflank_reader *reader;
    outflank_reader_open_memory(written.text, written.length, &options, &reader);
    outflank_record record = {.size = sizeof record};
    int good = 0;
    int bad = 0;
    outflank_position found = {0};
    for (outflank_status status;
         (status = outflank_reader_next(reader, &record)) != OUTFLANK_END;) {
        ++*(status == OUTFLANK_OK ? &good : &bad);
        found = record.position;
    }
    outflank_reader_close(reader);
    bool is_expected = good == 1 && found.black == expected.black &&
                       found.white == expected.white && found.side == expected.side;
    if (is_valid ? bad > 0 || !is_expected : bad == 0)
        fail_msg("%s\ngives %d records and %d errors, and is %s", written.text, good, bad,
                 is_valid ? "valid" : "damaged");
    counts[is_valid]++;
}

TEST(a_changed_token_gives_the_changed_record_or_an_error) {
    enum { TRIALS = 150 * COUNT_OF(forms) };
    Random random = {7};
    int counts[2] = {0};
    for (int i = 0; i < TRIALS; i++) {
        const Form *form = &forms[i % COUNT_OF(forms)];
        Tokens tokens = random_tokens(&random, form);
        check_reading(form, &tokens, (int[2]){0});
        change_token(&random, form, &tokens);
        check_reading(form, &tokens, counts);
    }
    assert_true(counts[false] > TRIALS / 2 && counts[true] > TRIALS / 10);
}

TEST(the_same_bytes_in_any_pieces_give_the_same_records) {
    Random random = {8};
    for (int i = 0; i < 300; i++) {
        Written all = {0};
        for (int n = 0; n < 4; n++) {
            const Form *form = &forms[random_below(&random, COUNT_OF(forms) - 1)];
            Tokens tokens = random_tokens(&random, form);
            if (random_below(&random, 3) == 0)
                change_token(&random, form, &tokens);
            add(&all, "%s%s", write_in_form(form, &tokens).text, i % 2 ? "\r\n" : "\n");
        }
        Pieces pieces[2] = {{all.text, all.text + all.length, 1 << 30, &random},
                            {all.text, all.text + all.length, 1 + i % 40, &random}};
        outflank_reader *readers[2];
        for (int n = 0; n < 2; n++)
            outflank_reader_open(read_piece, &pieces[n], NULL, &readers[n]);
        for (outflank_status status = OUTFLANK_OK; status != OUTFLANK_END;) {
            outflank_record a = {.size = sizeof a};
            outflank_record b = {.size = sizeof b};
            status = outflank_reader_next(readers[0], &a);
            assert_int_equal(outflank_reader_next(readers[1], &b), status);
            assert_same_game(&a, &b);
            assert_int_equal(a.line, b.line);
            assert_string_equal(a.name, b.name);
            assert_string_equal(a.error, b.error);
            assert_string_equal(a.note, b.note);
        }
        outflank_reader_close(readers[0]);
        outflank_reader_close(readers[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_token_gives_the_changed_record_or_an_error),
        cmocka_unit_test(the_same_bytes_in_any_pieces_give_the_same_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
