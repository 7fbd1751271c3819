/* The records of a command's INPUT operands: files, standard input and literals.
 *
 *     Input *input = input_open(operands, INPUT_POSITIONS);
 *     for (Item item; input && input_next(input, &item);)
 *         if (item.kind == ITEM_GOOD) ... else print_problem(&item);
 *     input_close(input);
 */
#ifndef OUTFLANK_CLI_INPUT_H
#define OUTFLANK_CLI_INPUT_H

#include <outflank.h>

#include "frame/arguments.h"
#include "frame/documents.h"

/* How to read the input, and which of its records; and --empties, which only INPUT_POSITIONS obeys.
 */
extern const Option input_options[];
extern const Option empties_options[];

/* What --empties gave, or OUTFLANK_LAST_POSITION. */
int chosen_empties(void);

typedef enum InputMode {
    INPUT_RECORDS,  /* as they were written */
    INPUT_POSITIONS /* games are cut back by outflank_record_select, or skipped */
} InputMode;

typedef enum ItemKind { ITEM_GOOD, ITEM_BAD, ITEM_SKIPPED } ItemKind;

/* A record and where it came from. It may be copied, and outlives its Input. */
typedef struct Item {
    ItemKind kind;
    outflank_status status; /* why it is bad */
    uint64_t index;         /* from 1, across all operands */
    double share;           /* of the selected input, up to its end; 0 if that is not all files */
    const char *operand;
    bool literal;
    int problem_number;     /* how many of its operand's items, up to this one, were of its kind */
    outflank_record record; /* `error` has the cause if it is bad or skipped; a file that cannot be
                             * opened is a bad item on line 0 */
} Item;

typedef struct Input Input;

/* Null after bad usage, which is reported: no operands, or a bad --start. */
Input *input_open(Arguments operands, InputMode mode);

/* For a second input, such as the file of an option: --game and --player do not thin it out. */
void input_select_all(Input *input);

/* False at the end, or once interrupted. It prints only notes, such as for a title. One thread may
 * call it at a time. */
bool input_next(Input *input, Item *item);

/* Null is allowed. */
void input_close(Input *input);

/* Turns a good item into a skipped one. */
void skip_item(Input *input, Item *item, const char *format, ...) PRINTF_LIKE(3);

/* For a bad or skipped item: the message, the exit code and, under --json, the object in its place.
 * Only an operand's first MAX_MESSAGES of each kind get a message. */
enum { MAX_MESSAGES = 100 };
void print_problem(const Item *item);

/* Prints "FILE:LINE: MESSAGE" on stderr. */
void report_item(const Item *item, const char *format, ...) PRINTF_LIKE(2);

/* Prints the item's line of JSON: `index`, where they apply `file`, `line` and `id`, and then the
 * members, which it takes over. The second adds that line to a text instead. */
bool print_item_json(const Item *item, json_t *members);
void text_add_item_json(Text *text, const Item *item, json_t *members);

#endif
