#include "tasks/jobs/contradiction.h"

#include <stdio.h>

Contradiction contradiction_in(const outflank_position *position, Bounds bounds) {
    Contradiction found = {.suspects = bounds_premises(bounds)};
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, text);
    snprintf(found.text, sizeof found.text, "%s would score at least %+d%s and at most %+d%s", text,
             bounds.lower, bounds.lower_premises ? " by an import" : "", bounds.upper,
             bounds.upper_premises ? " by an import" : "");
    return found;
}

Contradiction contradiction_between(const outflank_position *position, Bounds a, Bounds b) {
    Bounds crossed = a.lower > b.upper ? a : b;
    bounds_take_upper(&crossed, a.lower > b.upper ? b : a);
    return contradiction_in(position, crossed);
}
