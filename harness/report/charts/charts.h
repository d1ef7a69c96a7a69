/* The charts of results files. */
#ifndef REPORT_CHARTS_CHARTS_H
#define REPORT_CHARTS_CHARTS_H

#include "formats/shards.h"
#include "report/charts/gnuplot.h"

/* The names of all the kinds of chart. */
struct strings charts_kinds(struct arena *arena);

/* What it takes to draw that kind, such as "several runs that share a case". */
const char *charts_need(const char *kind);

/*
 * Draws the runs, the history and the outcomes. Hidden cases and the samples behind a verdict stay
 * out. Several runs also get their history; unless kinds are named, one whose cases a later run
 * repeats gets nothing more. The outcomes are the first verdicts, and the history is the last.
 */
bool charts_draw(struct chart_context *context, const struct runs *saved,
                 struct bb_failure *failure);

/* `print` writes a board as lines of equal length, in which '.' is an empty cell. */
bool charts_draw_board(struct chart_context *context, struct heading heading,
                       void (*print)(FILE *out, const void *board), const void *board,
                       struct bb_failure *failure);

#endif
