/* The colour and marker of each kernel's name, which are the same in all the charts of a command.
 */
#ifndef REPORT_CHARTS_STYLES_H
#define REPORT_CHARTS_STYLES_H

#include "base/name_index.h"

/* As in style.gp. */
enum { STYLE_COLOURS = 22 };

/* Starts as {0}, but for the first three. */
struct styles {
    struct strings built_in; /* FAMILY/KERNEL, in the order of their colours */
    struct strings labelled; /* the kernels that the author renamed */
    struct strings labels;   /* and their new names */
    struct name_index names; /* that have a style by now */
    size_t *given;
    bool taken[STYLE_COLOURS];
    size_t reused_count; /* of names that came when no colour was free */
};

/*
 * The number, from 1, that picks a colour and a marker. A built-in kernel's is its place in its
 * family. Any other's follows from its name, and moves on only if that colour is taken.
 */
size_t style_of_kernel(struct arena *arena, struct styles *styles, const char *family,
                       const char *kernel);

#endif
