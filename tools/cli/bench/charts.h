/* The pictures of the page, in static SVG. page.css holds the styles that they name. */
#ifndef OUTFLANK_CLI_BENCH_CHARTS_H
#define OUTFLANK_CLI_BENCH_CHARTS_H

#include "bench/results.h"

/* The first two need a sweep. */
void draw_speedup(Text *svg, const Results *results);
void draw_losses(Text *svg, const Results *results);
void draw_problems(Text *svg, const Results *results, int step);

/* One picture for each last-level cache, so that a large machine wraps to the page. */
void draw_topology(Text *html, const outflank_machine *machine);

/* Users' text, for an element's content or a quoted attribute. */
void add_markup_text(Text *markup, const char *text);

#endif
