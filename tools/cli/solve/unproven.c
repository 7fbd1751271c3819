#include "solve/unproven.h"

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
