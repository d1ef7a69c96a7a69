/* The wording that all forms of a change report share. */
#ifndef REPORT_CHANGES_PHRASES_H
#define REPORT_CHANGES_PHRASES_H

#include "report/changes/changes.h"

/* "life/marker in gcc-O2 on soup size=256", as far as the change has those. */
const char *phrase_subject(struct arena *arena, const struct change *change);

/* "slower", "slower (accepted)", or for a count "more". */
const char *phrase_verdict(struct arena *arena, const struct changes *changes,
                           const struct change *change);

/* For a measured change: the old cost, the new cost, "+3.1%", and "+2.5% to +3.9%" or "exact". */
struct strings phrase_figures(struct arena *arena, const struct changes *changes,
                              const struct change *change);

/* "+5.1% time (+4.8% to +5.5%)". */
const char *phrase_amount(struct arena *arena, const struct changes *changes,
                          const struct change *change);

/* "1a2b3c4 Check the bounds (2024-01-31)". */
const char *phrase_commit(struct arena *arena, const char *hash, const char *subject,
                          const char *date);

/* The kernels that have that verdict and no figures, each named once. */
struct strings phrase_kernels(struct arena *arena, const struct changes *changes,
                              enum verdict verdict);

/* "1 slower, 2 equivalent, 180 identical", or "1 with more instructions". */
const char *phrase_tally(struct arena *arena, const struct changes *changes);

/* The tally, and what fails a gate besides its cases. */
const char *phrase_outcome(struct arena *arena, const struct change_report *report);

#endif
