/* From a command's options to the results that it shows, and to the look of their charts. */
#ifndef CLI_CHART_OPTIONS_H
#define CLI_CHART_OPTIONS_H

#include "cli/subcommand.h"
#include "formats/shards.h"
#include "report/charts/charts.h"

/* The options of `plot` and `report`. */
#define SHOWING_OPTIONS                                                                           \
    (TAKES(KERNEL) | TAKES(BUILD) | TAKES(DATA) | TAKES(SET) | TAKES(CHART) | TAKES(Y) |          \
     TAKES(FORMAT) | TAKES(THEME) | TAKES(SIZE) | TAKES(TITLE) | TAKES(SUBTITLE) | TAKES(LABEL) | \
     TAKES(X_LABEL) | TAKES(Y_LABEL) | TAKES(REFERENCE) | TAKES(BASELINE) | TAKES(OUT) |          \
     TAKES(FORCE))

/* Reads files and folders, and hides what --kernel, --build, --data and --set leave out. */
bool chart_options_read(const struct invocation *call, struct strings paths, struct runs *runs);

/* Applies --baseline and --label to what was read. */
bool chart_options_present(const struct invocation *call, struct runs *runs,
                           struct chart_context *context);

/* Says on standard error if charts were left out because there are too many. */
void chart_options_mention_left_out(const struct chart_context *context);

/* For SVG, with the options that choose the charts and their look. The caller gives it a folder. */
bool chart_options_context(const struct invocation *call, struct chart_context *context);

/*
 * Draws into FOLDER/charts, beside results that have just been saved, and says so on `out`. First
 * it removes the charts that this command drew there before, which is all that it does for NULL. To
 * lack gnuplot is only a remark, since the results are safe.
 */
bool chart_options_draw_beside(const struct invocation *call, const char *folder,
                               const struct runs *saved, FILE *out);

#endif
