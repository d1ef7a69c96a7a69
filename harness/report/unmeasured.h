/* The modules and cases that have no times, and why. */
#ifndef REPORT_UNMEASURED_H
#define REPORT_UNMEASURED_H

#include "model/results.h"
#include "report/document/document.h"

/* A sentence for each kernel and reason. Many skipped cases make one for each kernel. */
struct strings unmeasured_skipped(struct arena *arena, const struct results *results);
struct strings unmeasured_failed(struct arena *arena, const struct results *results);

/* A note for each of those. The evidence is shown once per kernel, for the first build that failed.
 */
void unmeasured_add(struct document *document, const struct results *results);

/* Prints those notes, if there are any, after a blank line. */
void unmeasured_print(const struct page *page, const struct results *results);

#endif
