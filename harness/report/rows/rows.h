/* Runs as rows for programs. Hidden cases stay out. */
#ifndef REPORT_ROWS_ROWS_H
#define REPORT_ROWS_ROWS_H

#include "report/page.h"
#include "stats/changes.h"
#include "stats/history.h"

/* CSV with a row for each case and round. */
void rows_print_rounds(const struct page *page, struct history history);

/* CSV with a row for each case of the runs, and then of the verdicts. */
void rows_print_cases(const struct page *page, struct history history,
                      const struct change_report *verdicts, size_t verdict_count);

/* Google Benchmark's format with one row for each case: its median in the latest run that has it.
 */
void rows_print_ci_json(const struct page *page, struct history history);

#endif
