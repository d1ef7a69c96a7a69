/* Ranges among the values of a sweep: 16..65536 doubles, and 10..50:10 goes in steps. */
#ifndef PLAN_RANGE_H
#define PLAN_RANGE_H

#include "base/strings.h"

enum { RANGE_MOST_POINTS = 1000 };

/*
 * Adds the values of a list with commas, each range as its points. A range stops at its end or
 * before. Fails on one that is malformed, empty or too long, with a message that starts with
 * `place`.
 */
bool range_expand(struct arena *arena, const char *place, const char *list, struct strings *values,
                  struct bb_failure *failure);

#endif
