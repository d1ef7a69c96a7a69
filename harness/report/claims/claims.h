/* The claims and their verdicts, for a terminal, a script or a document. */
#ifndef REPORT_CLAIMS_CLAIMS_H
#define REPORT_CLAIMS_CLAIMS_H

#include "analysis/hearing.h"
#include "report/page.h"

struct findings {
    const struct results *results; /* without builds or rounds if nothing had to be timed */
    struct hearing *hearings;
    size_t count;
};

void claims_print_text(const struct page *page, const struct findings *findings);
void claims_print_json(const struct page *page, const struct findings *findings);

/* One table. */
void claims_print_markdown(const struct page *page, const struct findings *findings);

#endif
