/* What stands under a dataset's ranking. */
#ifndef REPORT_NOTES_H
#define REPORT_NOTES_H

#include "stats/ranking.h"

/* The least spread over placements that is worth a note. */
#define NOTABLE_SPREAD 1.15

enum { MOST_NAMED = 4 }; /* in one note; the rest are counted */

/* Each adds a sentence, if there is anything to say. `varying` has names with their spreads. */
void notes_add_placement(struct arena *arena, struct strings varying, struct strings *notes);
void notes_add_disturbance(struct arena *arena, const struct result_dataset *datasets, size_t count,
                           struct strings *notes);

/*
 * Adds the reasons to doubt the datasets' figures, and their own notes, unless they are there. A
 * warning that holds for only some of the datasets names those.
 */
void notes_add_cautions(struct arena *arena, const struct results *results,
                        const struct result_dataset *const *datasets, size_t count,
                        struct strings *notes);

/* The share of the limit, the cautions and the dataset's own notes. */
struct strings notes_of_dataset(struct arena *arena, const struct results *results,
                                const struct result_dataset *dataset, struct rankings rankings);

#endif
