#include "frame/selection.h"

#include <string.h>

bool parse_games(const Option *option, const char *value) {
    Selection *selection = option->target;
    const char *end = scan_integer(value, 1, INT64_MAX, &selection->first);
    selection->last = selection->first;
    if (end && *end == '-')
        end = scan_integer(end + 1, selection->first, INT64_MAX, &selection->last);
    return (end && !*end) || refuse_value(option, value, "N or N-M, counted from 1");
}

bool is_selected(const Selection *selection, uint64_t index, const outflank_record *record,
                 bool bad) {
    if (index < (uint64_t)selection->first)
        return bad && record->line == 0; /* a file that cannot be opened shifts the numbers */
    return !selection->player || strcasestr(record->black_name, selection->player) ||
           strcasestr(record->white_name, selection->player) ||
           (bad && !(record->black_name[0] && record->white_name[0]));
}
