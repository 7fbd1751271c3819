#include "protocols/words.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *next_word(const char *text) {
    return text + strspn(text, BLANKS);
}

void split_words(const char *text, Words *words) {
    *words = (Words){.text = next_word(text)};
    for (text = words->text; *text; words->count++) {
        size_t length = strcspn(text, BLANKS);
        if (words->count < MAX_WORDS && length < WORD_SIZE)
            memcpy(words->at[words->count], text, length);
        text = next_word(text + length);
    }
}

const char *after_phrase(const char *text, const char *phrase) {
    do {
        text = next_word(text);
        size_t length = strcspn(phrase, BLANKS);
        if (strcspn(text, BLANKS) != length || strncasecmp(text, phrase, length) != 0)
            return NULL;
        text += length;
        phrase = next_word(phrase + length);
    } while (*phrase);
    return next_word(text);
}

bool word_is_integer(const char *word, int minimum, int maximum, int *number) {
    int64_t value = 0;
    const char *end = scan_integer(word, minimum, maximum, &value);
    if (!end || *end)
        return false;
    *number = (int)value;
    return true;
}

bool word_is_decimal(const char *word, double *number) {
    char *end = NULL;
    *number = strtod(word, &end);
    return end != word && !*end && fabs(*number) <= INT_MAX;
}

bool word_is_move(const char *word, int *move) {
    size_t length = strcspn(word, "/");
    for (*move = 0; *move <= OUTFLANK_PASS; ++*move) {
        const char *name = outflank_move_name(*move);
        if ((length == 2 || length == strlen(name)) && strncasecmp(word, name, length) == 0)
            return true;
    }
    return false;
}

MoveText spell_line(const uint8_t *moves, int count) {
    MoveText line = {""};
    for (int ply = 0; ply < count; ply++) {
        const char *name = moves[ply] == OUTFLANK_NO_MOVE ? "--" : outflank_move_name(moves[ply]);
        for (int i = 0; i < 2; i++)
            line.text[2 * ply + i] = (char)(ply % 2 ? name[i] : toupper(name[i]));
    }
    return line;
}

MoveText spell_move(int move) {
    return spell_line(&(uint8_t){(uint8_t)move}, 1);
}
