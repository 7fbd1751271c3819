/* Results for other programs: JSON, CSV and HTML. All three are made from a Jansson value, which
 * each function here takes over. Build it with json_pack and io/encode/values.h, and pass users'
 * text through encode_text. */
#ifndef OUTFLANK_CLI_DOCUMENTS_H
#define OUTFLANK_CLI_DOCUMENTS_H

#include "io/encode/results.h"
#include "system/text.h"

/* Makes Jansson end the program if memory runs out, so that no command has to check for that. */
void documents_begin(void);

/* One line of JSON, with reals to nine digits. print_json writes it as output_text does. */
void text_add_json(Text *text, json_t *value);
bool print_json(json_t *value);

/* `rows` is an array of objects, and `columns`, which ends with null, names their members. One that
 * is missing or null leaves its cell empty. Text that a spreadsheet would run as a formula gets an
 * apostrophe in front. */
bool save_csv(const char *path, const char *const *columns, json_t *rows);

/* The same a row at a time, for a long table. The row is only borrowed. */
void add_csv_header(Text *table, const char *const *columns);
void add_csv_row(Text *table, const char *const *columns, const json_t *row);

/* Puts the document in the place of DOCUMENT_GOES_HERE, which `page` has inside a script element.
 * No text in the document can end that element. */
bool save_html(const char *path, const char *page, json_t *document);

#endif
