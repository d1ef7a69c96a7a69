/* Reading results.json. docs/results.md describes the format. */
#ifndef RESULTS_READ_H
#define RESULTS_READ_H

#include "results/results.h"
#include "system/json.h"

/* Fails with the cause on a file that is damaged, not ours, or of a newer format. */
bool results_read(struct arena *arena, const char *path, struct results *results,
                  struct bb_failure *failure);

/* The same for a parsed document, which must outlive the results. `name` is for messages. */
bool results_parse(struct arena *arena, json_t *document, const char *name, struct results *results,
                   struct bb_failure *failure);

#endif
