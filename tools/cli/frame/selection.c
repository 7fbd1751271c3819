#include "frame/selection.h"

#include <string.h>

bool is_selected(const Selection *selection, uint64_t index, const outflank_record *record,
                 bool bad) {
    if (index < (uint64_t)selection->games.first)
        return bad && record->line == 0; /* a file that cannot be opened shifts the numbers */
    return !selection->player || strcasestr(record->black_name, selection->player) ||
           strcasestr(record->white_name, selection->player) ||
           (bad && !(record->black_name[0] && record->white_name[0]));
}
