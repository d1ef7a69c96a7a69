/* The kinds of chart, and what they share. */
#ifndef REPORT_CHARTS_KINDS_H
#define REPORT_CHARTS_KINDS_H

#include "report/charts/gnuplot.h"
#include "results/results.h"

struct subject {
    struct easel *easel;
    const struct results *results;
    const struct result_dataset *dataset;
};

/* Speedups with their intervals: the kernels of the fastest build, or what each build buys. */
bool draw_ranking(const struct subject *subject, struct bb_failure *failure);

/* Time per item by optimisation level, a panel per compiler. */
bool draw_levels(const struct subject *subject, struct bb_failure *failure);

/* Throughput against each setting whose sweep begins at this dataset, a panel per build. */
bool draw_sweeps(const struct subject *subject, struct bb_failure *failure);

bool dataset_is_shown(const struct result_dataset *dataset);

/* The value of the dataset's setting, or NULL if it has no such setting. */
const char *dataset_value(const struct result_dataset *dataset, const char *key);

/* The family, `kind`, and whatever but `ignored_key` sets this dataset apart from its siblings. */
const char *subject_file_name(const struct subject *subject, const char *kind,
                              const char *ignored_key);

/* Starts a chart with its heading, and a caption of the dataset, machine, compilers and method. */
struct chart subject_chart(const struct subject *subject, const char *heading,
                           const char *ignored_key, struct names builds);

/* The kernel's number among its family's, from 1, which picks its colour and marker. */
size_t subject_style(const struct subject *subject, const char *kernel);

#endif
