/* Pictures of inputs, for any family that can print one in a format named "cells". */
#ifndef REPORT_CHARTS_INPUTS_H
#define REPORT_CHARTS_INPUTS_H

#include "plan/sweep.h"
#include "report/charts/charts.h"

struct board_source {
    struct catalog catalog;
    struct sweep_request request;
    uint64_t seed;
};

/* Draws what the request means, with these generators and files. A word may name the family. */
bool charts_draw_named_inputs(struct chart_context *context, const struct board_source *source,
                              struct strings words, struct bb_failure *failure);

/* Makes the first input of the run's chief datasets again, and draws it if it is the same. */
bool charts_draw_run_inputs(struct chart_context *context, const struct board_source *source,
                            const struct results *results, struct bb_failure *failure);

#endif
