#include "bench/charts.h"

#include <math.h>
#include <string.h>

/* A half-width chart, and the edges of its plot. */
enum { WIDTH = 480, HEIGHT = 300, LEFT = 52, RIGHT = 462, TOP = 16, BOTTOM = 256 };

void add_markup_text(Text *markup, const char *text) {
    Text printable = {0};
    text_add(&printable, "");
    text_add_printable(&printable, text);
    for (const char *at = printable.bytes; *at; at++) {
        if (strchr("<>&\"'", *at))
            text_printf(markup, "&#%d;", *at);
        else
            text_append(markup, at, 1);
    }
    text_free(&printable);
}

/* The build makes this from page.css. */
extern const unsigned char bench_page_style[];

void begin_page(Text *html, const char *title) {
    text_add(html, "<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
                   "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                   "<link rel='icon' href='data:,'>\n<title>Outflank benchmark: ");
    add_markup_text(html, title);
    text_printf(html, "</title>\n<style>\n%s</style>\n<h1>Outflank benchmark: ",
                (const char *)bench_page_style);
    add_markup_text(html, title);
    text_add(html, "</h1>\n");
}

void add_cell(Text *html, const char *column, const char *value) {
    text_printf(html, "<td data-column='%s'>", column);
    add_markup_text(html, value);
}

static void begin_chart(Text *svg, const char *id, int width, int height, const char *meaning) {
    text_printf(svg, "<svg id='%s' viewBox='0 0 %d %d' role='img' aria-label='%s'>\n", id, width,
                height, meaning);
}

PRINTF_LIKE(5)
static void draw_label(Text *svg, double x, double y, const char *anchor, const char *format, ...) {
    text_printf(svg, "<text x='%.1f' y='%.1f' text-anchor='%s'>", x, y + 4, anchor);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(svg, format, arguments);
    va_end(arguments);
    text_add(svg, "</text>\n");
}

static void draw_line(Text *svg, const char *kind, double x1, double y1, double x2, double y2) {
    text_printf(svg, "<line class='%s' x1='%.1f' y1='%.1f' x2='%.1f' y2='%.1f'/>\n", kind, x1, y1,
                x2, y2);
}

static void draw_box(Text *svg, const char *kind, double x, double y, double width, double height) {
    text_printf(svg, "<rect class='%s' x='%.1f' y='%.1f' width='%.1f' height='%.1f'/>\n", kind, x,
                y, fmax(width, 0), fmax(height, 0));
}

/* Maps the values from `low` to `high` onto the pixels from `from` to `to`, by their logarithms. */
typedef struct Axis {
    double low, high, from, to;
} Axis;

static double along(Axis axis, double value) {
    return axis.from + (axis.to - axis.from) * log(value / axis.low) / log(axis.high / axis.low);
}

static void draw_curve(Text *svg, const char *kind, const Figures *steps, int count, Axis x, Axis y,
                       const double *values) {
    text_printf(svg, "<polyline class='%s' points='", kind);
    for (int i = 0; i < count; i++)
        text_printf(svg, "%.1f,%.1f ", along(x, steps[i].threads), along(y, values[i]));
    text_add(svg, "'/>\n");
}

static void draw_doublings(Text *svg, Axis y) {
    for (int power = (int)ceil(log2(y.low)); ldexp(1, power) <= y.high; power++) {
        double level = along(y, ldexp(1, power));
        draw_line(svg, "grid", LEFT, level, RIGHT, level);
        draw_label(svg, LEFT - 8, level, "end", "%g&#215;", ldexp(1, power));
    }
}

static void draw_grid(Text *svg, const Figures *steps, int count, Axis x, Axis y) {
    draw_doublings(svg, y);
    double labelled = -WIDTH;
    for (int i = 0; i < count; i++) {
        double place = along(x, steps[i].threads);
        draw_line(svg, "grid", place, TOP, place, BOTTOM);
        if (place - labelled >= 22)
            draw_label(svg, labelled = place, BOTTOM + 14, "middle", "%d", steps[i].threads);
    }
    draw_label(svg, (LEFT + RIGHT) / 2.0, BOTTOM + 32, "middle", "threads");
}

void draw_speedup(Text *svg, const Results *results) {
    int count = steps_measured(results);
    Figures steps[MAX_SWEEP];
    double in_time[MAX_SWEEP];
    double in_rate[MAX_SWEEP];
    Axis x = {results->sweep.threads[0], results->sweep.threads[count - 1], LEFT, RIGHT};
    Axis y = {1, x.high / x.low, BOTTOM, TOP};
    for (int i = 0; i < count; i++) {
        steps[i] = figures_of(results, i, WHOLE_SUITE);
        in_time[i] = steps[i].speedup;
        in_rate[i] = steps[i].nodes_per_second / steps[0].nodes_per_second;
        y.low = fmin(y.low, fmin(in_rate[i], steps[0].seconds / steps[i].slowest));
        y.high = fmax(y.high, fmax(in_rate[i], steps[0].seconds / steps[i].fastest));
    }
    begin_chart(svg, "speedup", WIDTH, HEIGHT, "Speed-up by threads, against the ideal");
    draw_grid(svg, steps, count, x, y);
    draw_line(svg, "ideal", LEFT, along(y, 1), RIGHT, along(y, x.high / x.low));
    draw_curve(svg, "rate", steps, count, x, y, in_rate);
    draw_curve(svg, "time", steps, count, x, y, in_time);
    for (int i = 0; i < count; i++) {
        double place = along(x, steps[i].threads);
        draw_line(svg, "range", place, along(y, steps[0].seconds / steps[i].slowest), place,
                  along(y, steps[0].seconds / steps[i].fastest));
        text_printf(svg, "<circle class='time' cx='%.1f' cy='%.1f' r='3.5'>", place,
                    along(y, in_time[i]));
        text_printf(svg, "<title>%.2f times at %d</title></circle>\n", in_time[i],
                    steps[i].threads);
    }
    text_add(svg, "</svg>\n");
}

static void draw_percent_grid(Text *svg, double highest) {
    for (int percent = 0; percent <= 100 * highest; percent += highest > 2 ? 100 : 25) {
        double level = BOTTOM - (BOTTOM - TOP) * percent / 100.0 / highest;
        draw_line(svg, "grid", LEFT, level, RIGHT, level);
        draw_label(svg, LEFT - 8, level, "end", "%d%%", percent);
    }
}

void draw_machines(Text *svg, const Curve *curves, int count, bool as_efficiency) {
    Axis x = {1, 2, LEFT, RIGHT};
    Axis y = {1, 2, BOTTOM, TOP};
    double highest = 1;
    for (const Curve *curve = curves; curve < curves + count; curve++)
        for (int i = 0; i < curve->count; i++) {
            x.high = fmax(x.high, curve->threads[i]);
            y = (Axis){fmin(y.low, curve->speedups[i]),
                       fmax(y.high, fmax(x.high, curve->speedups[i])), BOTTOM, TOP};
            highest = fmin(fmax(highest, curve->speedups[i] / curve->threads[i]), 8);
        }
    begin_chart(svg, as_efficiency ? "efficiency" : "speedup", WIDTH, HEIGHT,
                "Each machine, by threads");
    if (as_efficiency) {
        draw_percent_grid(svg, highest);
    } else {
        draw_doublings(svg, y);
        draw_line(svg, "ideal", LEFT, along(y, 1), RIGHT, along(y, x.high));
    }
    for (int power = 0; ldexp(1, power) <= x.high; power++)
        draw_label(svg, along(x, ldexp(1, power)), BOTTOM + 14, "middle", "%g", ldexp(1, power));
    draw_label(svg, (LEFT + RIGHT) / 2.0, BOTTOM + 32, "middle", "threads");
    for (const Curve *curve = curves; curve < curves + count; curve++) {
        text_printf(svg, "<polyline class='hue%d' points='", (int)(curve - curves) % HUES);
        for (int i = 0; i < curve->count; i++) {
            double share = fmin(curve->speedups[i] / curve->threads[i] / highest, 1);
            text_printf(svg, "%.1f,%.1f ", along(x, curve->threads[i]),
                        as_efficiency ? BOTTOM - (BOTTOM - TOP) * share
                                      : along(y, curve->speedups[i]));
        }
        text_add(svg, "'/>\n");
    }
    text_add(svg, "</svg>\n");
}

/* Taking off idleness, then slowness, then extra nodes leaves the efficiency; a gain in one of them
 * is set against the losses before it. */
void stack_losses(Losses losses, double tops[LOSS_KINDS]) {
    const double shares[] = {losses.efficiency, losses.efficiency * (1 + losses.extra_nodes),
                             isnan(losses.idle) ? 1 : 1 - losses.idle, 1};
    for (int i = 0; i < LOSS_KINDS; i++)
        tops[i] = fmin(fmax(shares[i], i ? tops[i - 1] : 0), 1);
}

void draw_losses(Text *svg, const Results *results) {
    static const char *const kinds[] = {"time", "rate", "slow", "idle"};
    int count = steps_measured(results);
    double pitch = (double)(RIGHT - LEFT) / count;
    double width = fmin(0.7 * pitch, 60);
    begin_chart(svg, "losses", WIDTH, HEIGHT, "How the time of all the threads is spent");
    draw_percent_grid(svg, 1);
    for (int step = 0; step < count; step++) {
        Figures total = figures_of(results, step, WHOLE_SUITE);
        double tops[LOSS_KINDS];
        stack_losses(total.losses, tops);
        double middle = LEFT + pitch * (step + 0.5);
        for (int i = LOSS_KINDS - 1; i >= 0; i--) {
            double height = (BOTTOM - TOP) * tops[i];
            draw_box(svg, kinds[i], middle - width / 2, BOTTOM - height, width, height);
        }
        if (step % (int)ceil(22 / pitch) == 0)
            draw_label(svg, middle, BOTTOM + 14, "middle", "%d", total.threads);
    }
    draw_label(svg, (LEFT + RIGHT) / 2.0, BOTTOM + 32, "middle", "threads");
    text_add(svg, "</svg>\n");
}

enum { NAME_WIDTH = 190, ROW = 20, NUMBER_WIDTH = 72, NAME_CHARACTERS = 14 };

typedef enum Column { TIME, NODES, RATE, SPEEDUP, COLUMNS } Column;

static double column_value(Figures figures, Column column) {
    return (double[]){figures.seconds, figures.nodes, figures.nodes_per_second,
                      figures.speedup}[column];
}

static void draw_column(Text *svg, const Figures *rows, int count, Column column) {
    static const char *const titles[] = {"seconds", "nodes", "nodes per second", "speed-up"};
    static const char *const kinds[] = {"time", "idle", "rate", "slow"};
    double left = NAME_WIDTH;
    double largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, column == TIME ? rows[i].slowest : column_value(rows[i], column));
    double scale = (WIDTH - NAME_WIDTH - NUMBER_WIDTH) / largest;
    draw_label(svg, left, ROW / 2.0, "start", "%s", titles[column]);
    for (int i = 0; i < count; i++) {
        double value = column_value(rows[i], column);
        double middle = ROW * (i + 1.5);
        double end = left + scale * (column == TIME ? rows[i].slowest : value);
        draw_box(svg, rows[i].wrong ? "wrong" : kinds[column], left, middle - 7,
                 fmax(scale * value, 1), 14);
        if (column == TIME)
            draw_line(svg, "range", left + scale * rows[i].fastest, middle, end, middle);
        if (column == TIME || column == SPEEDUP)
            draw_label(svg, end + 5, middle, "start", "%.*f", column == TIME ? 3 : 2, value);
        else
            draw_label(svg, end + 5, middle, "start", "%s", abbreviated(value).text);
    }
}

static void draw_name(Text *svg, const Problem *problem, double middle) {
    char start[sizeof problem->name] = "";
    size_t length = 0;
    for (int i = 0; i < NAME_CHARACTERS && problem->name[length]; i++)
        length += outflank_utf8_length(problem->name + length);
    memcpy(start, problem->name, length);
    text_printf(svg, "<text class='name' x='0' y='%.1f'>", middle + 4);
    add_markup_text(svg, start);
    text_add(svg, problem->name[length] ? "&#8230;<title>" : "<title>");
    add_markup_text(svg, problem->name);
    text_add(svg, "</title></text>\n");
    if (problem->depth == 0)
        draw_label(svg, NAME_WIDTH - 10, middle, "end", "%d empties",
                   outflank_empties(&problem->position));
}

void draw_problems(Text *svg, const Results *results, int step) {
    int count = results->workload.count < MAX_SHOWN ? results->workload.count : MAX_SHOWN;
    int columns = step > 0 ? COLUMNS : SPEEDUP;
    Figures rows[MAX_SHOWN];
    static const char *const ids[] = {"seconds", "nodes", "rates", "speedups"};
    for (int i = 0; i < count; i++)
        rows[i] = figures_of(results, step, i);
    for (int column = 0; column < columns; column++) {
        text_add(svg, "<section>");
        begin_chart(svg, ids[column], WIDTH, ROW * (count + 1), "A bar for each position");
        for (int i = 0; i < count; i++)
            draw_name(svg, &results->workload.problems[i], ROW * (i + 1.5));
        draw_column(svg, rows, count, column);
        text_add(svg, "</svg></section>\n");
    }
}
