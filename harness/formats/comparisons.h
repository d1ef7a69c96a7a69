/* Comparisons as JSON: in results.json, and in what --json prints. docs/results.md has the keys. */
#ifndef FORMATS_COMPARISONS_H
#define FORMATS_COMPARISONS_H

#include "base/json.h"
#include "stats/changes.h"

/* These three return a new reference. */
json_t *comparison_json(const struct changes *changes, const struct change *change);
json_t *comparisons_json(const struct changes *changes);

/* Each case of a run against its baseline. */
json_t *comparisons_of_run(struct arena *arena, const struct results *results);

/* Adds the array's to `changes`, which has its metric. `name` is the file's, for messages. */
bool comparisons_parse(struct arena *arena, const json_t *array, const char *name,
                       struct changes *changes, struct bb_failure *failure);

#endif
