/* Results that lie in several files. */
#ifndef FORMATS_SHARDS_H
#define FORMATS_SHARDS_H

#include "base/json.h"
#include "stats/chain.h"
#include "stats/history.h"

/*
 * Adds the files that a path stands for: itself; a folder's results.json; failing that, those
 * in its subfolders; or else its JSON files.
 */
bool results_locate(struct arena *arena, const char *path, struct strings *files,
                    struct bb_failure *failure);

/* The same for each path. */
bool results_locate_all(struct arena *arena, struct strings paths, struct strings *files,
                        struct bb_failure *failure);

/* Adds to a results document another that shares no comparison with it: a shard, or a part. */
void results_join(struct arena *arena, json_t *run, const json_t *more);

struct runs {
    struct results *items;
    struct strings paths; /* of each one's first file */

    /* What gates, bisections and `compare --json` concluded. A gate's shards are joined, and fail
     * if one is missing. Its samples, if it saved any, are among the items, as `is_judged`. */
    struct change_report *outcomes;
    size_t outcome_count;
    struct chain history; /* of all the files that have one; it has no links if none does */
};

/* Reads any tool's files. The shards of one run of one commit are joined, and the rest stay apart.
 */
bool results_read_runs(struct arena *arena, struct strings files, struct runs *runs,
                       struct bb_failure *failure);

/* The runs to rank. The samples behind a verdict are left out: the verdict is what they show. */
struct history results_ranked(struct arena *arena, const struct runs *runs);

#endif
