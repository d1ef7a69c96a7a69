/* The form of chart that is panels of lines, on one scale and with one key. */
#ifndef REPORT_CHARTS_LINES_H
#define REPORT_CHARTS_LINES_H

#include "report/charts/margins.h"
#include "stats/statistics.h"

struct point {
    double x;
    struct estimate y;
    bool disturbed; /* it gets a ring or, as a bar, a dagger */
};

/* Style 0 is a dashed line without markers, for a limit or an ideal. */
struct line_series {
    const char *panel;
    const char *name;
    size_t style;
    struct point *points;
    size_t count;
};

enum lines_form {
    FORM_LINES,
    FORM_STEPS, /* a value holds until the next place */
    FORM_DOTS,  /* for categories, between which nothing lies */
    FORM_BARS,  /* the same, from zero and with their figures */
};

struct lines {
    struct line_series *series;
    size_t count;

    const double *places; /* the points on the x axis, as for axis_of_points */
    struct strings labels;
    struct strings sublabels;
    const char *x_title;
    const char *y_title;
    const char *y_hint;
    enum unit unit;
    enum lines_form form;
    bool has_ideal; /* a line in proportion to x, which the y axis is to keep straight */

    struct strings strips;
    struct zone *zones;
    size_t zone_count;
    struct flag *flags;
    size_t flag_count;
    double band; /* shades the ratios from 1 / band to band, or 0 */
};

/* Adds a point to the line of that panel and name. A line's points must come together. One with
 * an empty name is not in the key. */
void lines_add(struct arena *arena, struct lines *lines, const char *panel, const char *name,
               size_t style, struct point point);

/* Draws nothing if there are no points. Very many names make several charts. */
bool lines_draw(struct chart_context *context, struct heading heading, const struct lines *lines,
                struct bb_failure *failure);

#endif
