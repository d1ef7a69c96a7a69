/* What stands above the panels of a chart of lines: strips of zones, and flags. */
#ifndef REPORT_CHARTS_MARGINS_H
#define REPORT_CHARTS_MARGINS_H

#include "report/charts/axis.h"

/* A stretch of the x axis, shown on a strip. */
struct zone {
    size_t strip;
    double from;
    double to;
    const char *name;
    const char *detail; /* follows the name if there is room */
};

/* A line that rises from a place on the x axis to a label. */
struct flag {
    double x;
    const char *text;
};

/* Zones are cut to the axis, which is `pixels` long, and named as fully as their width allows. */
void chart_zones(struct chart *chart, const struct zone *zones, size_t count, const struct axis *x,
                 double pixels);

/* Returns how many lanes the labels take. A later one for which none has room is left out. */
size_t chart_flags(struct chart *chart, const struct flag *flags, size_t count,
                   const struct axis *x, double pixels);

#endif
