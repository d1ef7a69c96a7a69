/* A history as JSON. results.json, history.json and `history --json` all have the same keys. */
#ifndef FORMATS_HISTORY_H
#define FORMATS_HISTORY_H

#include "base/json.h"
#include "stats/chain.h"

#define HISTORY_FILE "history.json"

enum { HISTORY_FORMAT = 1 };

/* Gives the object the key `commits`. */
void history_write_commits(const struct chain *chain, json_t *object);

/* That, and the keys that say what was measured. */
void history_write(const struct chain *chain, json_t *object);

/* Puts the history, and all of its comparisons, into a results document. */
void history_write_results(const struct chain *chain, json_t *document);

bool history_is_in(const json_t *document);

/* Joins it into the chain. Fails if it is damaged, or measures something else. */
bool history_parse(struct arena *arena, json_t *document, const char *name, struct chain *chain,
                   struct bb_failure *failure);

/* The same for the history in the folder, if it has one. Fails if it has other results. */
bool history_resume(struct arena *arena, const char *folder, struct chain *chain,
                    struct bb_failure *failure);

/* The same for those in its subfolders. */
bool history_join_shards(struct arena *arena, const char *folder, struct chain *chain,
                         struct bb_failure *failure);

#endif
