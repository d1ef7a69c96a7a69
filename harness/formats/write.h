/* Writing results.json. docs/results.md describes the format. */
#ifndef FORMATS_WRITE_H
#define FORMATS_WRITE_H

#include "base/json.h"
#include "model/results.h"

/* The whole file for an experiment's results, owned by the arena. */
json_t *results_document(struct arena *arena, const struct results *results);

/* The same for a command that keeps its comparisons, and no samples. */
json_t *results_empty_document(struct arena *arena, const char *command);

/* Writes it as the folder's results.json, whole or not at all, a line per row. */
bool results_write(struct arena *arena, const json_t *document, const char *folder,
                   struct bb_failure *failure);

#endif
