/* The outcome of a bisection or a history: for a terminal, a script and a later run. */
#ifndef REPORT_COMMITS_COMMITS_H
#define REPORT_COMMITS_COMMITS_H

#include "report/changes/changes.h"
#include "stats/chain.h"
#include "workflows/bisect.h"

struct bisect_report {
    const struct bisection *bisection;
    double threshold; /* percent */
    bool is_partial;
};

/* The answer as its title, the comparison that it rests on as its changes, and the notes. */
struct change_report bisect_summary(struct arena *arena, const struct bisect_report *report);

void bisect_print_text(const struct page *page, const struct bisect_report *report);

/* The arena owns it. */
json_t *bisect_json(struct arena *arena, const struct bisect_report *report);

/* The steps of a path as its changes, and the notes. */
struct change_report history_summary(struct arena *arena, const struct chain *path);

/* A section with each case's change over the whole path, once every commit is measured. */
struct document *history_add_totals(struct document *document, const struct chain *path);

void history_print_text(const struct page *page, const struct chain *path);

/* What `history --json` prints, and history.json holds. The arena owns it. */
json_t *history_json(struct arena *arena, const struct chain *path);

#endif
