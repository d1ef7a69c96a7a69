/* From a command's options to the results that it shows, and to the look of their charts. */
#ifndef CLI_EASEL_H
#define CLI_EASEL_H

#include "cli/command.h"
#include "report/charts/charts.h"
#include "results/shards.h"

/* The options of `plot` and `report`. */
#define SHOWING_OPTIONS                                                                       \
    (TAKES(KERNEL) | TAKES(BUILD) | TAKES(DATA) | TAKES(SET) | TAKES(CHART) | TAKES(FORMAT) | \
     TAKES(THEME) | TAKES(SIZE) | TAKES(TITLE) | TAKES(OUT) | TAKES(FORCE))

/* Reads files and folders, and hides what --kernel, --build, --data and --set leave out. */
bool easel_read(const struct invocation *call, struct names paths, struct runs *runs);

/* For SVG, with --theme and --size. The caller gives it a folder. */
bool easel_open(const struct invocation *call, struct easel *easel);

/* From --chart and --build. */
bool easel_choice(const struct invocation *call, struct chart_choice *choice);

/*
 * Replaces the charts in the folder of a run that has just been saved, as --no-charts allows. The
 * results are safe by now, so a missing gnuplot is only a remark.
 */
bool easel_draw_run(const struct invocation *call, const struct results *results,
                    const char *folder);

#endif
