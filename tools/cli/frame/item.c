/* How an item of the input is named in messages and in JSON. */
#include <inttypes.h>
#include <string.h>

#include "frame/input.h"
#include "frame/shared_options.h"
#include "system/report.h"

enum { LONGEST_QUOTE = 72 };

static void add_place(Text *place, const Item *item) {
    if (item->literal) {
        text_printf(place, "'%.*s%s'", LONGEST_QUOTE, item->operand,
                    strlen(item->operand) > LONGEST_QUOTE ? "..." : "");
        return;
    }
    text_add(place, strcmp(item->operand, "-") == 0 ? "<stdin>" : item->operand);
    if (item->record.line > 0)
        text_printf(place, ":%" PRIu64, item->record.line);
}

void report_item(const Item *item, const char *format, ...) {
    Text place = {0};
    add_place(&place, item);
    va_list arguments;
    va_start(arguments, format);
    report_at(place.bytes, format, arguments);
    va_end(arguments);
    text_free(&place);
}

void text_add_item_json(Text *text, const Item *item, json_t *members) {
    json_t *object = json_pack("{so}", "index", encode_count(item->index));
    if (!item->literal)
        object = with_member(object, "file", encode_text(item->operand));
    if (!item->literal && item->record.line > 0)
        object = with_member(object, "line", encode_count(item->record.line));
    if (!item->record.id[0]) {
        text_add_json(text, with_members(object, members));
        return;
    }
    /* The id is JSON already, and goes between the two objects: loading it would round a real. */
    text_add_json(text, object);
    text->length -= strlen("}\n");
    text_printf(text, ",\"id\":%s", item->record.id);
    size_t brace = text->length;
    text_add_json(text, members);
    text->bytes[brace] = ',';
}

bool print_item_json(const Item *item, json_t *members) {
    Text line = {0};
    text_add_item_json(&line, item, members);
    bool printed = output_text(&line);
    text_free(&line);
    return printed;
}

void print_problem(const Item *item) {
    bool skipped = item->kind == ITEM_SKIPPED;
    if (!skipped)
        note_exit(exit_code_for(item->status));
    if (item->problem_number <= MAX_MESSAGES)
        report_item(item, "%s%s", skipped ? "skipped: " : "", item->record.error);
    else if (item->problem_number == MAX_MESSAGES + 1)
        report_item(item, "more than %d %s records; the rest get no message (--json lists all)",
                    MAX_MESSAGES, skipped ? "skipped" : "bad");
    if (shared.json)
        print_item_json(item, json_pack("{so}", skipped ? "skipped" : "error",
                                        encode_text(item->record.error)));
}
