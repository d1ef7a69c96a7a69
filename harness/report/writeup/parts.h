/* The parts of a report's document. Each adds what one run has for a section. */
#ifndef REPORT_WRITEUP_PARTS_H
#define REPORT_WRITEUP_PARTS_H

#include "report/writeup/writeup.h"

void add_findings(struct document *document, const struct results *results);

/* What changed from the first run that has a case to the last. */
void add_trends(struct document *document, struct history history);

void add_tables(struct document *document, const struct results *results);

/* Each kernel's code size and use of vectors, by build, and perhaps its source. */
void add_kernels(struct document *document, const struct results *results, bool sources);

/* "512-bit", "none", or "" if that is not known. */
const char *vectors_cell(struct arena *arena, const struct result_case *of);

#endif
