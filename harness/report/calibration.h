/* What `calibrate` found. */
#ifndef REPORT_CALIBRATION_H
#define REPORT_CALIBRATION_H

#include "report/page.h"
#include "stats/statistics.h"

/* The trials with one amount of extra work. */
struct planting {
    size_t percent;
    size_t verdicts[VERDICT_COUNT];
    double *ratios; /* as measured, one per trial */
};

struct calibrated_kernel {
    const char *name;
    const char *build;
    const char *dataset;
    size_t rounds;
    double seconds; /* per comparison */
    struct planting *plantings;
    size_t planting_count;
};

struct calibration {
    const char *cpu;
    double threshold; /* percent */
    size_t trials;
    struct calibrated_kernel *kernels;
    size_t kernel_count;
};

void calibration_print_text(const struct page *page, const struct calibration *calibration);
void calibration_print_json(const struct page *page, const struct calibration *calibration);

#endif
