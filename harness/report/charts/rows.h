/* The form of chart that has a row for each case: a name, a value with its interval, and figures.
 */
#ifndef REPORT_CHARTS_ROWS_H
#define REPORT_CHARTS_ROWS_H

#include "report/charts/axis.h"
#include "stats/statistics.h"

enum { MAX_FIGURES = 3 };

struct row {
    const char *name;
    size_t style;
    struct estimate value; /* its median is NAN in a row of figures alone */
    const char *figures[MAX_FIGURES];
    const double *samples; /* drawn as small dots, if there are any */
    size_t sample_count;
    bool disturbed;
    struct extent claimed; /* is shaded, unless it is {0} */
};

struct row_chart {
    struct row *items;
    size_t count;
    const char *titles[MAX_FIGURES]; /* of the figures; NULL leaves a column out */
    enum unit unit;
    const char *axis_title;
    const char *hint;      /* "right is worse", or NULL */
    bool as_amounts;       /* ratios too are bars from zero, where that suits their range */
    const char *reference; /* what a dashed line at 1 means, or NULL for none */
    const char *interval;  /* in place of "95% interval" in the legend, or NULL */
    const char *sample;    /* what a small dot is */
    double band;           /* shades the ratios from 1 / band to band, or 0 */
};

/* Adds a row that has only a word, in that column. */
void rows_add_word(struct arena *arena, struct row_chart *rows, const char *name, size_t column,
                   const char *word);

/* Adds a row whose first two figures are the speedup and its interval. */
struct row *rows_add_speedup(struct arena *arena, struct row_chart *rows, const char *name,
                             size_t style, struct estimate speedup);

/* Very many rows make several charts, on one axis. */
bool rows_draw(struct chart_context *context, struct heading heading, const struct row_chart *rows,
               struct bb_failure *failure);

#endif
