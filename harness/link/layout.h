/*
 * One layout for the links that are compared. A section that all of them have lies at the same
 * address in each, in a slot of the largest size, and the other sections go after those.
 */
#ifndef LINK_LAYOUT_H
#define LINK_LAYOUT_H

#include "link/link_map.h"

/* What a compiler needs to give each function and variable a section. */
#define LAYOUT_COMPILER_FLAGS "-ffunction-sections", "-fdata-sections"

enum {
    /* So many placements give every function each offset in its cache line. */
    LAYOUT_PLACEMENTS = 4,
    /* Changes whenever the scripts do, for the keys of cached links. */
    LAYOUT_VERSION = 3,
};

struct layout_side {
    const struct link_map *map;
    const char *script; /* the file to write, for linker_with_script */
    /* Moves all of this side by so many bytes more, as an edit would without a common layout. */
    size_t shift;
};

/*
 * Writes each side's script for the placement of that number. A function's offset in its cache line
 * depends only on its name and the number, so it is the same in links that are laid out apart.
 */
bool layout_write(struct arena *arena, const struct layout_side *sides, size_t count,
                  size_t placement, struct bb_failure *failure);

#endif
