#include "test/junit.h"

#include <string.h>

#include "against/findings.h"

/* For an attribute or an element. XML has no place for control characters. */
static void add_escaped(Text *xml, const char *string) {
    for (; *string; string++) {
        unsigned char byte = (unsigned char)*string;
        int length = outflank_utf8_length(string);
        bool no_character = length == 3 && memcmp(string, "\xef\xbf\xbe", 3) >= 0;
        if (strchr("&<>\"", byte)) {
            text_printf(xml, "&#%d;", byte);
        } else if ((byte < ' ' && byte != '\n') || length == 0 || no_character) {
            text_printf(xml, "\\x%02x", byte);
        } else {
            text_append(xml, string, (size_t)length);
            string += length - 1;
        }
    }
}

static void add_failure(Text *xml, const outflank_test_verdict *verdict) {
    Text details = {0};
    if (verdict->error)
        text_printf(&details, "The program %s\n", verdict->error);
    add_findings(&details, verdict);
    text_printf(xml, "<failure type=\"%s\" message=\"",
                verdict->fault ? verdict->fault->mistake : "error");
    add_escaped(xml, verdict->fault ? verdict->fault->cause : verdict->error);
    text_add(xml, "\">");
    add_escaped(xml, details.bytes);
    text_add(xml, "</failure>");
    text_free(&details);
}

void junit_add(Junit *junit, const char *name, const outflank_test_verdict *verdict) {
    junit->tests++;
    junit->seconds += verdict->seconds;
    text_printf(&junit->cases, "  <testcase classname=\"outflank\" name=\"%s\" time=\"%.3f\">",
                name, verdict->seconds);
    if (is_untried(verdict)) {
        junit->errors++;
        text_add(&junit->cases, "<error message=\"The time ran out before this stage.\"/>");
    } else if (!verdict->ok) {
        junit->failures++;
        add_failure(&junit->cases, verdict);
    }
    text_add(&junit->cases, "</testcase>\n");
}

bool junit_save(const Junit *junit, const char *command, const char *path) {
    Text xml = {0};
    text_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"");
    add_escaped(&xml, command);
    text_printf(&xml,
                "\" tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n"
                "%s</testsuite>\n",
                junit->tests, junit->failures, junit->errors, junit->seconds,
                junit->tests ? junit->cases.bytes : "");
    bool saved = save_file(path, xml.bytes, xml.length);
    text_free(&xml);
    return saved;
}
