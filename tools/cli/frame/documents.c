#include "frame/documents.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "frame/files.h"
#include "system/exit.h"
#include "system/report.h"

static void *allocate(size_t size) {
    return must_have(malloc(size));
}

void documents_begin(void) {
    json_set_alloc_funcs(allocate, free);
}

static int append(const char *bytes, size_t length, void *text) {
    text_append(text, bytes, length);
    return 0;
}

static void dump(const json_t *value, json_dump_callback_t write, Text *text) {
    json_dump_callback(value, write, text, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
}

void text_add_json(Text *text, json_t *value) {
    dump(must_have(value), append, text);
    text_add(text, "\n");
    json_decref(value);
}

bool print_json(json_t *value) {
    Text line = {0};
    text_add_json(&line, value);
    bool printed = output_text(&line);
    text_free(&line);
    return printed;
}

static void add_csv_text(Text *table, const char *string) {
    char first = string[strspn(string, " ")];
    Text cell = {0};
    text_printf(&cell, "%s%s", first && strchr("=+-@\t\r\n", first) ? "'" : "", string);
    size_t size = csv_write(NULL, 0, cell.bytes, cell.length);
    char *quoted = allocate(size);
    text_append(table, quoted, csv_write(quoted, size, cell.bytes, cell.length));
    free(quoted);
    text_free(&cell);
}

static void add_csv_cell(Text *table, const json_t *value) {
    if (json_is_string(value))
        add_csv_text(table, json_string_value(value));
    else if (json_is_number(value) || json_is_boolean(value))
        dump(value, append, table);
}

void add_csv_header(Text *table, const char *const *columns) {
    for (const char *const *column = columns; *column; column++)
        text_printf(table, "%s%s", *column, column[1] ? "," : "\n");
}

void add_csv_row(Text *table, const char *const *columns, const json_t *row) {
    for (const char *const *column = columns; *column; column++) {
        add_csv_cell(table, json_object_get(row, *column));
        text_add(table, column[1] ? "," : "\n");
    }
}

bool save_csv(const char *path, const char *const *columns, json_t *rows) {
    Text table = {0};
    add_csv_header(&table, columns);
    for (size_t row = 0; row < json_array_size(must_have(rows)); row++)
        add_csv_row(&table, columns, json_array_get(rows, row));
    json_decref(rows);
    bool saved = save_file(path, table.bytes, table.length);
    text_free(&table);
    return saved;
}

/* In JSON a '<' can only be inside a string, where its escape means the same. */
static int append_inside_script(const char *bytes, size_t length, void *text) {
    for (size_t i = 0; i < length; i++)
        if (bytes[i] == '<')
            text_add(text, "\\u003c");
        else
            text_append(text, bytes + i, 1);
    return 0;
}

bool save_html(const char *path, const char *page, json_t *document) {
    static const char marker[] = "DOCUMENT_GOES_HERE";
    const char *place = strstr(page, marker);
    Text html = {0};
    text_append(&html, page, (size_t)(place - page));
    dump(must_have(document), append_inside_script, &html);
    text_add(&html, place + strlen(marker));
    json_decref(document);
    bool saved = save_file(path, html.bytes, html.length);
    text_free(&html);
    return saved;
}
