/* The outcome of a gate or a comparison: for a terminal, a script, a pull request and a CI server.
 */
#ifndef REPORT_CHANGES_CHANGES_H
#define REPORT_CHANGES_CHANGES_H

#include "report/document/document.h"
#include "workflows/gate.h"

/* Adds a gate's notes: how it measured, what it noticed, and what the reader can do. */
void changes_add_gate_notes(struct arena *arena, const struct gate_outcome *outcome,
                            struct change_report *report);

/*
 * What fails, then what else changed, and then the rest, folded. Each has the worst at its top, and
 * up to `most` cases.
 */
void changes_add_cases(struct document *document, const struct change_report *report, size_t most);

/* A row for every case but the identical ones, in that order. */
void changes_add_rows(struct table *table, const struct change_report *report);

/* A section that says whether it passed, with those cases and the notes. */
struct document *changes_add_summary(struct document *document, const struct change_report *report,
                                     size_t most);

void changes_print_text(const struct page *page, const struct change_report *report);
void changes_print_json(const struct page *page, const struct change_report *report);

/* That section, with as many cases as fit a comment on a pull request. */
void changes_print_markdown(const struct page *page, const struct change_report *report);

void changes_print_junit(const struct page *page, const struct change_report *report);

#endif
