/* A sweep as one matrix, and what it shows in words. */
#ifndef REPORT_SWEEP_H
#define REPORT_SWEEP_H

#include "report/document/document.h"
#include "stats/sweeps.h"

/* With more builds than this, a report that is not asked for detail shows the lead build. */
enum { FEW_BUILDS = 3 };

/* A section for each setting that a family sweeps. Sets `is_shown` for the datasets that have no
 * build outside them. */
void sweep_add_sections(struct document *document, const struct results *results, bool *is_shown);

/* For each sweep, a sentence on who is best where; or, of a single kernel, on how it grows. Sets
 * `is_shown` for the datasets of those that have one. */
struct strings sweep_headlines(struct arena *arena, const struct results *results, bool *is_shown);

#endif
