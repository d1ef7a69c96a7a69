/* Instructions without addresses, so that they read well and two builds' can be compared. */
#ifndef BINARY_SPELLING_H
#define BINARY_SPELLING_H

#include "binary/listing.h"

struct spelled {
    const char *label; /* such as "L30", after its source line; NULL unless a jump lands here */
    const char *text;
    bool jumps_back;
};

/* One for each of the routine's instructions. */
const struct spelled *spell_routine(struct arena *arena, const struct routine *routine);

/* Its instructions as one text, without the names of data, which change as other code does. */
const char *spell_without_data(struct arena *arena, const struct routine *routine);

#endif
