/* Opening a file of measurements, whichever tool wrote it. */
#ifndef FORMATS_LOAD_H
#define FORMATS_LOAD_H

#include "base/json.h"
#include "model/results.h"

/*
 * Like json_read, but for files as Google Benchmark writes them: a bare NaN or Infinity counts as
 * 0, and what a program printed before or after the JSON is passed over.
 */
bool results_load(struct arena *arena, const char *path, json_t **document,
                  struct bb_failure *failure);

/* Like results_parse, for our own format, Google Benchmark's or hyperfine's. */
bool results_parse_any(struct arena *arena, json_t *document, const char *name,
                       struct results *results, struct bb_failure *failure);

#endif
