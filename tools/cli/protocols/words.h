/* The words of a command, and the notation that the protocols share. */
#ifndef OUTFLANK_CLI_PROTOCOLS_WORDS_H
#define OUTFLANK_CLI_PROTOCOLS_WORDS_H

#include "frame/frame.h"

#define BLANKS " \t"

enum { MAX_WORDS = 8, WORD_SIZE = 1024 };

typedef struct Words {
    const char *text;              /* all of them, as they were written */
    int count;                     /* may be more than are kept */
    char at[MAX_WORDS][WORD_SIZE]; /* empty if missing or too long */
} Words;

void split_words(const char *text, Words *words);

/* What follows the words of `phrase`, in any case and spacing; null if `text` starts otherwise. */
const char *after_phrase(const char *text, const char *phrase);

bool word_is_integer(const char *word, int minimum, int maximum, int *number);
bool word_is_decimal(const char *word, double *number);

/* A square or a pass, in any case. Whatever follows a '/' is left aside. */
bool word_is_move(const char *word, int *move);

/* "A2b1C1", with "PA" for a pass and "--" for no move. */
typedef struct MoveText {
    char text[2 * OUTFLANK_MAX_PLIES + 1];
} MoveText;

MoveText spell_line(const uint8_t *moves, int count);
MoveText spell_move(int move);

#endif
