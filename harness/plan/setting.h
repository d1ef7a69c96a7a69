/* A setting's values, to and from text. Numeric options are parsed as settings too. */
#ifndef PLAN_SETTING_H
#define PLAN_SETTING_H

#include "base/strings.h"
#include "boardbench_family.h"

/* The names of a family's settings, in its order. */
struct strings setting_names(struct arena *arena, const struct bb_family *family);

/* Whether the whole text is a plain decimal number, which it then gives. */
bool setting_number(const char *text, double *number);

/* Fails with the valid values. `given` is left false. */
bool setting_parse(struct arena *arena, const struct bb_setting *setting, const char *text,
                   struct bb_value *value, struct bb_failure *failure);

/* One spelling per value: 0.50 becomes 0.5, and 64x64 becomes 64. */
const char *setting_spell(struct arena *arena, const struct bb_setting *setting,
                          struct bb_value value);

/* The valid values in words, such as "a number from 0 to 1". */
const char *setting_range(struct arena *arena, const struct bb_setting *setting);

#endif
