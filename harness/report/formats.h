/* What was saved, written up in one of the formats of `report`. */
#ifndef REPORT_FORMATS_H
#define REPORT_FORMATS_H

#include "formats/shards.h"
#include "report/charts/charts.h"

/* From REPORT_CSV on, they are for programs. */
enum report_format {
    REPORT_HTML,
    REPORT_MARKDOWN,
    REPORT_MARKDOWN_TABLE,
    REPORT_LATEX,
    REPORT_CSV,
    REPORT_CSV_CASES,
    REPORT_CI_JSON
};

#define REPORT_FORMAT_NAMES STRINGS("html", "md", "md-table", "tex", "csv", "csv-cases", "ci-json")

struct report_request {
    struct runs saved;
    struct change_report *verdicts; /* from report_verdicts */
    size_t verdict_count;
    enum report_format format;
    const char *title; /* these two replace the usual ones, unless they are NULL */
    const char *subtitle;
    bool has_charts;
    struct chart_context context; /* afterwards, that of the charts that were drawn */
};

/* Gives the request the verdicts of what was saved: each outcome, and then the history's steps. */
void report_verdicts(struct arena *arena, struct report_request *request);

/* Fails if a chart cannot be drawn, or if the files have nothing for that format. */
bool report_print(const struct page *page, struct report_request *request,
                  struct bb_failure *failure);

#endif
