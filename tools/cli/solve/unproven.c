#include "solve/unproven.h"

#include <math.h>
#include <stdio.h>

Label interval_label(double lower, double upper) {
    Label label;
    snprintf(label.text, sizeof label.text, "%+.1f..%+.1f", lower, upper);
    return label;
}

Label search_label(int depth, int confidence) {
    Label label;
    if (confidence)
        snprintf(label.text, sizeof label.text, "%d%%", confidence);
    else
        snprintf(label.text, sizeof label.text, "depth %d", depth);
    return label;
}

void json_discs(Text *json, const char *key, double discs) {
    json_double(json, key, (double)lround(discs * 100) / 100);
}

void json_trust(Text *json, outflank_move_estimate estimate) {
    json_discs(json, "estimate_lower", estimate.lower);
    json_discs(json, "estimate_upper", estimate.upper);
    json_int(json, "depth", estimate.depth);
    if (estimate.confidence)
        json_int(json, "confidence", estimate.confidence);
    else
        json_none(json, "confidence");
}
