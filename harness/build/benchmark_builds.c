/* The builds in which benchmark files are compiled. */
#include "build/benchmarks.h"

#include "base/pattern.h"

/* The first compiler's O2, and whatever --compiler and --flags have added. */
static struct strings usual_builds(const struct builder *builder, const struct catalog *catalog)
{
    struct arena *arena = builder->arena;
    const char *first = catalog->builds[0]->compiler;
    struct strings compilers = strings_from(arena, (const char *[]){first, NULL});
    struct strings levels = strings_from(arena, (const char *[]){"O2", NULL});
    struct strings names = {0};

    for (size_t i = 0; i < builder->compilers.count; i++)
        strings_add(arena, &compilers, basename(builder->compilers.items[i]));
    for (size_t i = 0; i < builder->flag_sets.count; i++) {
        const char *set = builder->flag_sets.items[i];
        strings_add(arena, &levels, arena_copy_until(arena, set, "="));
    }
    for (size_t i = 0; i < catalog->build_count; i++)
        if (strings_has(compilers, catalog->builds[i]->compiler) &&
            strings_has(levels, catalog->builds[i]->level))
            strings_add(arena, &names, catalog->builds[i]->name);
    if (names.count == 0)
        strings_add(arena, &names, catalog->builds[0]->name);
    return names;
}

bool benchmarks_builds(const struct builder *builder, const struct catalog *catalog,
                       struct strings *patterns, const struct build **first,
                       struct bb_failure *failure)
{
    const struct strings names = catalog_build_names(builder->arena, catalog);

    if (!pattern_choose(builder->arena,
                        patterns->count > 0 ? *patterns : usual_builds(builder, catalog), names,
                        "build", patterns, failure))
        return false;
    *first = catalog->builds[strings_index(names, patterns->items[0])];
    return true;
}
