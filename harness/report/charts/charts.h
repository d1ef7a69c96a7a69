/* The charts of a results file. */
#ifndef REPORT_CHARTS_CHARTS_H
#define REPORT_CHARTS_CHARTS_H

#include "report/charts/gnuplot.h"
#include "results/results.h"

/* The names of the kinds of chart. */
struct names charts_kinds(struct arena *arena);

/* Draws those kinds, for every dataset or sweep that has cases to show. */
bool charts_draw(struct easel *easel, const struct results *results, struct names kinds,
                 struct bb_failure *failure);

#endif
