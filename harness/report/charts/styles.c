#include "report/charts/styles.h"

#include "base/checksum.h"

/* These are the easiest to tell apart, so they are given out first. */
enum { FIRST_COLOURS = 4 };

/* It leaves the colours of its family's built-in kernels to them. */
static size_t free_style(struct styles *styles, const char *name, size_t built_in)
{
    const size_t own = (size_t)(checksum((struct bb_bytes){name, strlen(name)}) % FIRST_COLOURS);

    for (size_t i = 0; i < STYLE_COLOURS; i++) {
        const size_t colour = i < FIRST_COLOURS ? (own + i) % FIRST_COLOURS : i;
        if (colour >= built_in && !styles->taken[colour])
            return colour + 1;
    }
    return (built_in > STYLE_COLOURS ? built_in : STYLE_COLOURS) + ++styles->reused_count;
}

size_t style_of_kernel(struct arena *arena, struct styles *styles, const char *family,
                       const char *kernel)
{
    const size_t label = strings_index(styles->labels, kernel);
    const char *name = label < styles->labels.count ? styles->labelled.items[label] : kernel;
    size_t count = styles->names.names.count;
    const size_t number = name_index_add(arena, &styles->names, name);
    size_t built_in = 0;
    size_t style = 0;

    if (number < count)
        return styles->given[number];
    const char *full_name = arena_format(arena, "%s/%s", family, name);
    for (size_t i = 0; i < styles->built_in.count && style == 0; i++) {
        built_in += strncmp(styles->built_in.items[i], full_name, strlen(family) + 1) == 0;
        style = strcmp(styles->built_in.items[i], full_name) == 0 ? built_in : 0;
    }
    if (style == 0)
        style = free_style(styles, name, built_in);
    styles->taken[(style - 1) % STYLE_COLOURS] = true;
    return *ARENA_PUSH(arena, styles->given, count) = style;
}
