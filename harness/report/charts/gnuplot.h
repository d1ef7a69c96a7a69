/*
 * Drawing one chart. It becomes three files: NAME.tsv, its data; NAME.gp, its variables followed by
 * scripts from scripts/plots; and NAME.svg, which gnuplot makes of those.
 */
#ifndef REPORT_CHARTS_GNUPLOT_H
#define REPORT_CHARTS_GNUPLOT_H

#include "system/names.h"

/* Where charts go. */
struct easel {
    struct arena *arena;
    const char *scripts; /* the folder of gnuplot scripts */
    const char *folder;
    struct names drawn; /* the names used so far */
};

/* Starts as {easel}. */
struct chart {
    struct easel *easel;
    struct names variables; /* lines of gnuplot */
    struct names data;      /* lines of tab-separated values */
};

/* Text stays text: no quote, backquote or line break in it means anything to gnuplot. */
void chart_text(struct chart *chart, const char *variable, const char *text);
void chart_texts(struct chart *chart, const char *variable, struct names texts);
void chart_number(struct chart *chart, const char *variable, double number);

/* Adds a line of data. An empty one twice over ends a block. */
void chart_row(struct chart *chart, struct names cells);

/* Writes the files and runs gnuplot. `scripts` ends with NULL. The name is made safe and unique. */
bool chart_draw(struct chart *chart, const char *name, const char *const *scripts,
                struct bb_failure *failure);

/* Fails, naming the package, if gnuplot is not installed. */
bool gnuplot_check(struct arena *arena, struct bb_failure *failure);

/* Removes the charts that were drawn into a folder, and nothing else. */
void charts_remove(struct arena *arena, const char *folder);

#endif
