/* An axis: its range, its ticks and their labels. */
#ifndef REPORT_CHARTS_AXIS_H
#define REPORT_CHARTS_AXIS_H

#include "report/charts/gnuplot.h"

enum unit {
    UNIT_COUNT,   /* 20 M */
    UNIT_SECONDS, /* 5 ns */
    UNIT_BYTES,   /* 20 kB */
    UNIT_TIMES,   /* 2× */
    UNIT_CHANGE,  /* +10%, for 1.1 */
};

struct axis {
    const char *title;
    enum unit unit;
    bool log;
    double from;
    double to;
    double *ticks;
    struct strings labels;    /* one for each tick, perhaps empty */
    struct strings sublabels; /* the same for a second line, or none at all */
};

/* The least and the most of some values. Starts as EXTENT_EMPTY. */
struct extent {
    double least;
    double most;
};

#define EXTENT_EMPTY ((struct extent){1e300, -1e300})

void extent_take(struct extent *span, double value);

/* The value with three digits and its unit, for a column or a bar. */
const char *axis_figure(struct arena *arena, double value, enum unit unit);

struct axis axis_from_zero(struct arena *arena, double most, enum unit unit);

/* The same or, for values above 0 that span over a factor of 20, logarithmic. */
struct axis axis_of_amounts(struct arena *arena, struct extent span, enum unit unit);

/* For ratios near 1, which it includes. Logarithmic if they pass a half or 2. */
struct axis axis_of_ratios(struct arena *arena, struct extent span);

/*
 * An axis for a chart's values, its band and the author's reference line. Ratios lie around 1,
 * unless they are to be drawn `as_amounts`.
 */
struct axis axis_of_values(const struct chart_context *context, struct extent span, enum unit unit,
                           double band, bool as_amounts);

/* The span with the author's reference line, if that belongs on an axis of that unit. */
struct extent axis_with_reference(const struct chart_context *context, struct extent span,
                                  enum unit unit);

/* Blanks the labels that would touch their neighbours on an axis of that many pixels. */
void axis_thin_labels(struct arena *arena, struct axis *axis, double pixels);

/* Whether axis_of_points gives those places a logarithmic axis. */
bool axis_wants_log(const double *places, size_t count);

/*
 * A tick at each place that is a pixel or more from the last. The places rise, and those that have
 * room in `pixels` get their label.
 */
struct axis axis_of_points(struct arena *arena, const double *places, struct strings labels,
                           struct strings sublabels, double pixels);

/* Gives it a title, with "log scale" and the hint, if there is one, in brackets. */
void axis_name(struct arena *arena, struct axis *axis, const char *title, const char *hint);

/* How far along the axis a value lies, from 0 to 1. */
double axis_share(const struct axis *axis, double value);

/* Sets the variable `band`, 1 plus a threshold or else 0, and puts it in the legend. */
void chart_band(struct chart *chart, double band);

/* Sets the variables x_title, x_log, x_from, x_to, x_ticks, x_labels and x_mark, or those of y. */
void chart_axis(struct chart *chart, const char *letter, const struct axis *axis);

#endif
