#include "solve/question.h"

typedef struct Window {
    int lower, upper; /* equal if none is given */
} Window;

static struct {
    Window window;
    bool all_moves;
    bool best_moves;
    bool no_pv;
    double time_limit;
} settings;

static bool parse_window(const Option *option, const char *value) {
    int64_t lower = 0;
    int64_t upper = 0;
    const char *rest = scan_integer(value, INT32_MIN, INT32_MAX, &lower);
    rest = rest && *rest == ',' ? scan_integer(rest + 1, INT32_MIN, INT32_MAX, &upper) : NULL;
    if (!rest || *rest || lower >= upper)
        return refuse_value(option, value, "two whole numbers with LO below HI, such as -1,1");
    *(Window *)option->target = (Window){(int)lower, (int)upper};
    return true;
}

static bool parse_wld(const Option *option, const char *value) {
    (void)value;
    return parse_window(option, "-1,1");
}

const Option question_options[] = {
    CUSTOM_OPTION("window", "LO,HI", parse_window, &settings.window,
                  "Exact if LO < score < HI, else only a bound"),
    CUSTOM_OPTION("wld", NULL, parse_wld, &settings.window, "Win, loss or draw: --window -1,1"),
    FLAG_OPTION("all-moves", &settings.all_moves, "Score every legal move, best first"),
    FLAG_OPTION("best-moves", &settings.best_moves, "Find every move that reaches the score"),
    FLAG_OPTION("no-pv", &settings.no_pv, "Leave out the line of play"),
    SECONDS_OPTION(
        "time-limit", &settings.time_limit,
        "For each position. At the limit you get the bounds proven so far, and an estimate"),
    END_OF_OPTIONS};

outflank_request request_for(const outflank_record *record) {
    Window window = settings.window;
    if (record->flags & OUTFLANK_RECORD_WINDOW)
        window = (Window){record->window_lower, record->window_upper};
    return (outflank_request){.size = sizeof(outflank_request),
                              .flags = (window.lower < window.upper ? OUTFLANK_WINDOW : 0) |
                                       (settings.all_moves ? OUTFLANK_ALL_MOVES : 0) |
                                       (settings.best_moves ? OUTFLANK_BEST_MOVES : 0) |
                                       (settings.no_pv ? OUTFLANK_NO_PV : 0),
                              .window_lower = window.lower,
                              .window_upper = window.upper,
                              .time_limit = settings.time_limit};
}
