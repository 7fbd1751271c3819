/* The words of one line of a certificate. After a fault, reading gives harmless values, so a line
 * can be read to its end before asking whether it was well formed. */
#ifndef OUTFLANK_VERIFY_WORDS_H
#define OUTFLANK_VERIFY_WORDS_H

#include <stdbool.h>
#include <stdint.h>

/* A move is a square, from 0 for a1 to 63 for h8, or one of these. */
enum { MOVE_PASS = 64, MOVE_NONE = 65 };

typedef struct Position {
    uint64_t own, other; /* the discs of the side to move, and its opponent's */
    bool black_to_move;
} Position;

typedef struct Words {
    const char *rest;     /* terminated */
    const char *expected; /* what the first fault wanted, with `rest` left there; or null */
} Words;

bool words_left(Words *words);

/* Takes the next word if it is this one. */
bool take_word(Words *words, const char *word);

void expect_word(Words *words, const char *word);
void expect_no_more(Words *words);

int64_t read_count(Words *words); /* from 0 to below 10^15 */
int read_score(Words *words);     /* from -64 to 64 */
int read_move(Words *words);      /* "a1", "pass" or "none" */
Position read_position(Words *words);

/* Returned by value, so that `move_text(move).text` can be an argument of printf. */
typedef struct MoveText {
    char text[5];
} MoveText;

MoveText move_text(int move);

#endif
