/* The parts of the pages, with their pictures in static SVG. page.css holds the styles that they
 * name. */
#ifndef OUTFLANK_CLI_BENCH_CHARTS_H
#define OUTFLANK_CLI_BENCH_CHARTS_H

#include "bench/results.h"

/* Up to the end of the heading, which is `title` after the benchmark's name. */
void begin_page(Text *html, const char *title);

/* A table's cell, which names its column when a narrow screen shows the row as a card. */
void add_cell(Text *html, const char *column, const char *value);

#define LOSSES_LEGEND                                                                        \
    "<p class='help'><i class='time'></i>useful work &ensp;<i class='rate'></i>extra nodes " \
    "&ensp;<i class='slow'></i>slower threads"

/* The shares of all the threads' time up to useful work, extra nodes, slowness and idleness. */
enum { LOSS_KINDS = 4 };
void stack_losses(Losses losses, double tops[LOSS_KINDS]);

enum { HUES = 8 };

typedef struct Curve {
    int count;
    double threads[MAX_SWEEP], speedups[MAX_SWEEP];
} Curve;

/* One curve for each machine, of which at least one has points. */
void draw_machines(Text *svg, const Curve *curves, int count, bool as_efficiency);

/* The first two need a sweep. */
void draw_speedup(Text *svg, const Results *results);
void draw_losses(Text *svg, const Results *results);
void draw_problems(Text *svg, const Results *results, int step);

/* One picture for each last-level cache, so that a large machine wraps to the page. */
void draw_topology(Text *html, const outflank_machine *machine);

/* Users' text, for an element's content or a quoted attribute. */
void add_markup_text(Text *markup, const char *text);

#endif
