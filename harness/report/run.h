/* What `run` prints. */
#ifndef REPORT_RUN_H
#define REPORT_RUN_H

#include "model/results.h"
#include "report/document/document.h"

/*
 * A sweep gets one matrix and its conclusions, and any other dataset its ranking. With many builds
 * that is the lead build's, and a line for each. `detail` adds every ranking in full.
 */
void run_add_rankings(struct document *document, const struct results *results, bool detail);

#endif
