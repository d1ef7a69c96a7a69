/* The modules and cases that have no times, and why. */
#ifndef REPORT_ABSENCES_H
#define REPORT_ABSENCES_H

#include "report/page.h"
#include "results/results.h"

/* A sentence for each kernel and reason. Many skipped cases make one for each kernel. */
struct names absences_skipped(struct arena *arena, const struct results *results);
struct names absences_failed(struct arena *arena, const struct results *results);

/* These print nothing if there are none. */
void report_skipped(const struct page *page, const struct results *results);

/* The evidence is shown once per kernel, for the first build that failed. */
void report_failed(const struct page *page, const struct results *results);

#endif
