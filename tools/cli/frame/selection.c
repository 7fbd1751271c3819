#include "frame/selection.h"

#include <string.h>

bool parse_games(const Option *option, const char *value) {
    Range *games = option->target;
    const char *end = scan_integer(value, 1, INT64_MAX, &games->first);
    games->last = end && *end == '-' ? 0 : games->first;
    if (end && *end == '-' && *++end)
        end = scan_integer(end, games->first, INT64_MAX, &games->last);
    return (end && !*end) ||
           refuse_value(option, value, "a record's number from 1, a range N-M, or N- for the rest");
}

bool is_selected(const Selection *selection, uint64_t index, const outflank_record *record,
                 bool bad) {
    if (index < (uint64_t)selection->games.first)
        return bad && record->line == 0; /* a file that cannot be opened shifts the numbers */
    return !selection->player || strcasestr(record->black_name, selection->player) ||
           strcasestr(record->white_name, selection->player) ||
           (bad && !(record->black_name[0] && record->white_name[0]));
}
