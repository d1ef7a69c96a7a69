/*
 * Drawing one chart. It becomes three files: NAME.tsv, its data; NAME.gp, its variables followed by
 * scripts from scripts/plots; and the picture that gnuplot makes of those.
 */
#ifndef REPORT_CHARTS_GNUPLOT_H
#define REPORT_CHARTS_GNUPLOT_H

#include "report/charts/styles.h"
#include "report/document/document.h"

/* As in style.gp. */
enum { CHART_MARGIN = 20, CHART_LEAST_WIDTH = 720, CHART_PHONE_WIDTH = 390 };

/* Starts as {0}, which draws the charts that matter most. */
struct chart_choice {
    struct strings kinds; /* if any are named, they are drawn for every run and dataset */
    const char *y;    /* the quantity of sweeps and rankings; unasked, only those are then drawn */
    bool every_build; /* the builds were chosen, so each gets its panel however many they are */
};

/* A line that the author asks for, on the axes of speedups or else on those of times. */
struct reference_line {
    double value; /* 0 for none */
    bool is_time;
    const char *text;
    bool is_drawn; /* on any chart so far */
};

/* Where charts go, and how they look. */
struct chart_context {
    struct arena *arena;
    struct chart_choice choice;
    const char *scripts; /* the folder of gnuplot scripts */
    const char *folder;
    struct strings formats; /* svg, png or pdf; a picture is drawn in each */
    bool dark;
    bool narrow;  /* for a phone; a chart that cannot be so narrow is not drawn */
    double width; /* both 0 to let each chart choose */
    double height;
    const char *title; /* these four replace every chart's own, unless they are NULL */
    const char *subtitle;
    const char *x_title;
    const char *y_title;
    struct reference_line reference;
    struct styles styles;
    const char *command; /* that draws them, and so may later remove them */
    bool replaces;       /* any file of a chart's name; otherwise the chart takes another name */
    size_t most_pages;   /* of one chart; 0 for no limit */
    size_t left_out;     /* charts that were not drawn because there are too many */
    struct name_index stems;
    size_t verdict; /* for the pictures that are being drawn */
    struct pictures drawn;
};

struct heading {
    const char *name;   /* for the files; it is made safe and unique */
    const char *family; /* or whatever else a report groups it by */
    const char *title;
    const char *subtitle;
    const char *caption;
};

/* The pixels that a chart needs between its subtitle and its caption. It may get more. */
struct chart_size {
    double width;
    double least_height;
    double usual_height; /* for when no size was asked for */
};

/* What a chart may show besides its kernels. The numbers are as in style.gp. */
enum mark {
    MARK_INTERVAL,
    MARK_DASHES,
    MARK_BAND,
    MARK_CLAIM,
    MARK_SAMPLE,
    MARK_RING,
    MARK_DAGGER,
    MARK_COUNT
};

/* Starts as {context}. */
struct chart {
    struct chart_context *context;
    struct strings variables;      /* lines of gnuplot */
    struct strings data;           /* lines of tab-separated values */
    const char *marks[MARK_COUNT]; /* what each means, for the legend; NULL if it is not drawn */
};

/* Text stays text: nothing in it means anything to gnuplot. */
void chart_text(struct chart *chart, const char *variable, const char *text);
void chart_number(struct chart *chart, const char *variable, double number);

/* Each sets an array, and VARIABLE_count, because gnuplot has no empty arrays. */
void chart_texts(struct chart *chart, const char *variable, struct strings texts);
void chart_numbers(struct chart *chart, const char *variable, const double *numbers, size_t count);

/* Starts a block of data, which gnuplot finds by `index`, with the names of its columns. */
void chart_block(struct chart *chart, const char *columns);

/* Adds a line of data. The label comes last, for people: the scripts do not read it. */
void chart_row(struct chart *chart, const double *numbers, size_t count, const char *label);

#define CHART_ROW(chart, label, ...)                \
    chart_row(chart, (const double[]){__VA_ARGS__}, \
              sizeof((const double[]){__VA_ARGS__}) / sizeof(double), label)

/* Writes the files, with style.gp and then `script`, and runs gnuplot. */
bool chart_draw(struct chart *chart, struct heading heading, struct chart_size size,
                const char *script, struct bb_failure *failure);

/* How many of a chart's pages are to be drawn. The rest are counted as left out. */
size_t chart_pages_allowed(struct chart_context *context, size_t pages);

/* The heading for one of several pages, counted from 0. A single page keeps its own. */
struct heading heading_of_page(struct arena *arena, struct heading heading, size_t page,
                               size_t pages);

/* Fails, naming the package, if gnuplot is not installed. */
bool gnuplot_check(struct bb_failure *failure);

/* Removes the charts that the context's command drew into its folder, but for edited ones. */
void charts_remove(const struct chart_context *context);

#endif
