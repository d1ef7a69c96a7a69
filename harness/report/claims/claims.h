/* The claims and their verdicts, for a terminal, a script or a document. */
#ifndef REPORT_CLAIMS_CLAIMS_H
#define REPORT_CLAIMS_CLAIMS_H

#include "report/document/document.h"
#include "workflows/claims/claim_result.h"

struct claim_report {
    const struct results *results; /* without builds or rounds if nothing had to be timed */
    struct claim_result *claim_results;
    size_t count;
};

/* "holds" for a claim is "yes" for a question. */
const char *claims_verdict_word(enum claim_verdict verdict, bool as_answer);

/* A section for each claim, with its figures, and then a table of the verdicts. */
void claims_add_verdicts(struct document *document, const struct claim_report *report);

/* The arena owns it. */
json_t *claims_json(struct arena *arena, const struct claim_report *report);

/* One table. */
void claims_print_markdown(const struct page *page, const struct claim_report *report);

#endif
