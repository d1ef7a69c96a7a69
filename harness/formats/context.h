/* What Google Benchmark's `context` says of the machine, in our files and in any other. */
#ifndef FORMATS_CONTEXT_H
#define FORMATS_CONTEXT_H

#include "base/json.h"
#include "model/results.h"

/* Whatever is absent or of another type stays NULL or 0. */
struct result_machine context_machine(struct arena *arena, const json_t *context);

/* A results file's context.boardbench, or NULL. */
json_t *context_ours(const json_t *document);

/* Whether each key has one value in both objects, or is in neither. */
bool same_values(const json_t *one, const json_t *other, struct strings keys);

/* Whether two datasets, or rows, are of the same family, dataset and settings. */
bool context_same_dataset(const json_t *one, const json_t *other);

/* The strings of the array under that key. */
struct strings texts_at(struct arena *arena, const json_t *object, const char *key);

/* The string under that key, or NULL. */
const char *text_at(const json_t *object, const char *key);

/* A string as it is, and anything else as a number. */
const char *setting_text(struct arena *arena, const json_t *value);

/* The number under that key if it is plausible, or else 0. */
double amount_at(const json_t *object, const char *key);

#endif
