/* A report on some runs, as a document for people. Hidden cases stay out. */
#ifndef REPORT_WRITEUP_H
#define REPORT_WRITEUP_H

#include "report/document/document.h"
#include "stats/history.h"

/* Sets the titles, and adds the answers, a section for each claim, and then the detail, folded. */
void writeup_compose(struct document *document, struct history history, struct pictures pictures);

/* The rankings as one table: in the lead build or in all, or for several machines side by side. */
struct table writeup_table(struct arena *arena, struct history history, bool every_build);

#endif
