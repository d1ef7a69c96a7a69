/*
 * A sweep at compile time. A variant is one value for each macro of --define. Each variant has its
 * own copy of every family, and so its own datasets, settings and right answers.
 */
#ifndef BUILD_VARIANTS_H
#define BUILD_VARIANTS_H

#include "build/catalog.h"

/* Each is a list of NAME=VALUE. There are none without --define. */
struct variants {
    struct strings *items;
    size_t count;
};

/* Every combination of the lists NAME=V1,V2. A comma inside <> or () is part of its value. */
bool variants_parse(struct arena *arena, struct strings lists, struct variants *variants,
                    struct bb_failure *failure);

/*
 * Replaces the catalog's families, kernels and unbuilt modules by one for each variant. Given the
 * other side's catalog, which has been through this already, it takes the families from there.
 */
void variants_expand(struct arena *arena, struct variants variants, const struct catalog *other,
                     struct catalog *catalog);

/* The name, followed by the variant of the family if it has one: "gcc-O2 T=int". */
const char *variants_label(struct arena *arena, const char *name, const struct family *family);

/* Whether there are several variants, and each built module has the same code in all of them. */
bool variants_are_alike(const struct catalog *built);

#endif
