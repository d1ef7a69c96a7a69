/* The modules and cases that have no times, and why. Each prints nothing if there are none. */
#ifndef REPORT_ABSENCES_H
#define REPORT_ABSENCES_H

#include "report/page.h"
#include "results/results.h"

void report_skipped(const struct page *page, const struct results *results);

/* The evidence is shown once per kernel, for the first build that failed. */
void report_failed(const struct page *page, const struct results *results);

#endif
