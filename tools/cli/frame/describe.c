#include "frame/describe.h"

void add_square_names(Text *text, uint64_t squares) {
    for (int square = 0; square < 64; square++)
        if (has_square(squares, square))
            text_printf(text, " %s", outflank_move_name(square));
}

void add_record_title(Text *text, const outflank_record *record) {
    size_t empty = text->length;
    if (record->black_name[0] || record->white_name[0])
        text_printf(text, "%s (Black) against %s (White)",
                    record->black_name[0] ? record->black_name : "?",
                    record->white_name[0] ? record->white_name : "?");
    const char *const details[] = {record->name, record->event, record->date};
    for (size_t i = 0; i < sizeof details / sizeof *details; i++)
        if (details[i][0])
            text_printf(text, "%s%s", text->length > empty ? ", " : "", details[i]);
}
