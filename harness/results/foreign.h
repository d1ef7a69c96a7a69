/*
 * Other tools' files as results. A benchmark's name without its arguments is the kernel, the
 * arguments are a dataset's settings, and each repetition is a round of one slice.
 */
#ifndef RESULTS_FOREIGN_H
#define RESULTS_FOREIGN_H

#include "results/results.h"
#include "system/json.h"

struct foreign {
    struct arena *arena;
    const char *name; /* of the file, for messages */
    struct results *results;
    struct bb_failure *failure;
};

/* Each fills results that foreign_start began. The document must outlive them. */
bool google_parse(const struct foreign *reader, const json_t *document);
bool hyperfine_parse(const struct foreign *reader, const json_t *document);

void foreign_start(const struct foreign *reader, enum origin origin, const json_t *context);

/* Adds a case, which must have a round, to the dataset that has these settings. */
void foreign_add(const struct foreign *reader, struct result_case of, struct names keys,
                 struct names values);

void foreign_round(const struct foreign *reader, struct result_case *of, double seconds,
                   double cpu_seconds);

/* Notes a benchmark that has no time. */
void foreign_absence(const struct foreign *reader, const char *name, const char *reason,
                     bool failed);

/* Call it last: until then, datasets move. */
void foreign_finish(const struct foreign *reader);

#endif
