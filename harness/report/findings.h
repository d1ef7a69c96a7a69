/* What a run found, in sentences. None says more than the intervals allow. */
#ifndef REPORT_FINDINGS_H
#define REPORT_FINDINGS_H

#include "report/document/document.h"
#include "stats/ranking.h"

/* "lut512 is the fastest with gcc-O2 on soup size=16: 3.15 ns per cell update. It is ..." */
const char *findings_winner(struct arena *arena, const struct results *results,
                            struct rankings rankings);

/* A few notes: who wins where on each sweep, and who on each other dataset. */
void findings_add_headlines(struct document *document, const struct results *results);

/* Notes on what failed or was skipped. */
void findings_add_cautions(struct document *document, const struct results *results);

#endif
