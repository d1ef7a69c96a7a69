/* What a gate or a bisection concluded, in results.json or as --json printed it. */
#ifndef FORMATS_OUTCOME_H
#define FORMATS_OUTCOME_H

#include "base/json.h"
#include "stats/changes.h"

/* A new object, as --json prints it. */
json_t *outcome_printed(const struct change_report *report);

/* Puts it, and its comparisons, into a results document. `command` is "gate" or "bisect". */
void outcome_write(const char *command, const struct change_report *report, json_t *document);

bool outcome_is_in(const json_t *document);

/* The document must outlive the report. `name` is for messages. */
bool outcome_parse(struct arena *arena, json_t *document, const char *name,
                   struct change_report *report, struct bb_failure *failure);

/* Makes one report of each gate's shards, which fails if one is missing. A repeat is a failure. */
bool outcomes_join_shards(struct arena *arena, struct change_report *reports, size_t *count,
                          struct bb_failure *failure);

/* Keeps the cases that the patterns admit. Fails if that leaves a report none. */
bool outcomes_select(struct arena *arena, struct change_report *reports, size_t count,
                     struct strings kernels, struct strings builds, struct bb_failure *failure);

#endif
