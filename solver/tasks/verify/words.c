#include "tasks/verify/words.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

/* The length of the next word, which then starts at `rest`: 0 at the end, or after a fault. */
static size_t next_length(Words *words) {
    words->rest += strspn(words->rest, BLANKS);
    return words->expected ? 0 : strcspn(words->rest, BLANKS);
}

static int fault(Words *words, const char *expected) {
    if (!words->expected)
        words->expected = expected;
    return 0;
}

bool words_left(Words *words) {
    return next_length(words) > 0;
}

bool take_word(Words *words, const char *word) {
    size_t length = next_length(words);
    if (length != strlen(word) || strncmp(words->rest, word, length) != 0)
        return false;
    words->rest += length;
    return true;
}

void expect_word(Words *words, const char *word) {
    if (!take_word(words, word))
        fault(words, word);
}

void expect_no_more(Words *words) {
    if (words_left(words))
        fault(words, "the end of the line");
}

static int64_t read_number(Words *words, int64_t lowest, int64_t highest, const char *expected) {
    size_t length = next_length(words);
    char *end;
    int64_t number = strtoll(words->rest, &end, 10); /* an overflow saturates, out of range */
    if (length == 0 || end != words->rest + length || number < lowest || number > highest)
        return fault(words, expected);
    words->rest = end;
    return number;
}

int64_t read_count(Words *words) {
    return read_number(words, 0, 999999999999999, "a whole number");
}

int read_score(Words *words) {
    return (int)read_number(words, -64, 64, "a score from -64 to 64");
}

int read_move(Words *words) {
    if (take_word(words, "pass"))
        return MOVE_PASS;
    if (take_word(words, "none"))
        return MOVE_NONE;
    size_t length = next_length(words);
    const char *name = words->rest;
    if (length != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8')
        return fault(words, "a move");
    words->rest += length;
    return 8 * (name[1] - '1') + (name[0] - 'a');
}

Position read_position(Words *words) {
    if (next_length(words) != 64 || strspn(words->rest, "XO-") != 64) {
        fault(words, "64 squares, each X, O or -");
        return (Position){0};
    }
    uint64_t black = 0;
    uint64_t white = 0;
    for (int square = 0; square < 64; square++) {
        black |= (uint64_t)(words->rest[square] == 'X') << square;
        white |= (uint64_t)(words->rest[square] == 'O') << square;
    }
    words->rest += 64;
    if (take_word(words, "X"))
        return (Position){black, white, true};
    if (!take_word(words, "O"))
        fault(words, "the side to move, X or O");
    return (Position){white, black, false};
}

MoveText move_text(int move) {
    if (move >= MOVE_PASS)
        return move == MOVE_PASS ? (MoveText){"pass"} : (MoveText){"none"};
    return (MoveText){{(char)('a' + move % 8), (char)('1' + move / 8)}};
}
