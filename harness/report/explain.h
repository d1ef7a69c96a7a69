/* An explanation: for a terminal, for a script, and in a sentence for a failing gate. */
#ifndef REPORT_EXPLAIN_H
#define REPORT_EXPLAIN_H

#include "report/page.h"
#include "stats/explanation.h"

struct explanation_report {
    const struct explanation *explanation;
    const char *title;
    const char *labels[SIDES]; /* short, for the heads of columns */
    const char *names[SIDES];  /* in full, for scripts: modules or commits */
    const char *kernel;        /* for two revisions, this and the build; otherwise NULL */
    const char *build;
    bool in_full; /* every function and line, and not the first few */
};

void explain_print_text(const struct page *page, const struct explanation_report *report);

/* The arena owns it. */
json_t *explain_json(struct arena *arena, const struct explanation_report *report);

/* The sentence on the cause. */
const char *explain_cause(struct arena *arena, const struct explanation *explanation);

/* The same, after one on the function and the line that grew most if the new side is worse. */
const char *explain_summary(struct arena *arena, const struct explanation *explanation);

#endif
