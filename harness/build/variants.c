#include "build/variants.h"

#include "base/name_index.h"
#include "binary/fingerprint.h"
#include "build/benchmarks.h"

enum { MOST_VARIANTS = 1000 };

/* "<<" is a shift. */
static bool has_open_bracket(const char *text)
{
    int depth = 0;

    for (; *text != '\0'; text++) {
        if (text[0] == '<' && text[1] == '<')
            text++;
        else
            depth += (*text == '<' || *text == '(') - (*text == '>' || *text == ')');
    }
    return depth > 0;
}

/* Adds NAME=VALUE for each value of the list. */
static bool add_values(struct arena *arena, const char *list, struct strings *definitions,
                       struct bb_failure *failure)
{
    const int prefix = (int)strcspn(list, "=") + 1;
    struct strings pieces = {0};
    const char *value = NULL;

    strings_split(arena, &pieces, list + prefix, ',');
    for (size_t i = 0; i < pieces.count; i++) {
        value = value ? arena_format(arena, "%s,%s", value, pieces.items[i]) : pieces.items[i];
        if (has_open_bracket(value) && i + 1 < pieces.count)
            continue;
        if (*value == '\0')
            return bb_fail(failure, "--define %s has an empty value", list);
        strings_add_once(arena, definitions, arena_format(arena, "%.*s%s", prefix, list, value));
        value = NULL;
    }
    return true;
}

bool variants_parse(struct arena *arena, struct strings lists, struct variants *variants,
                    struct bb_failure *failure)
{
    struct strings *values = arena_alloc(arena, lists.count, sizeof *values);
    struct name_index macros = {0};

    for (size_t i = 0; i < lists.count; i++) {
        const char *list = lists.items[i];
        const char *name = arena_copy_until(arena, list, "=");
        if (!strchr(list, '='))
            return bb_fail(failure, "--define %s needs values, as in %s=1,2; -D defines it once",
                           list, list);
        if (!conf_check_definition("--define", list, failure) ||
            !add_values(arena, list, &values[name_index_add(arena, &macros, name)], failure))
            return false;
    }
    variants->count = lists.count > 0;
    for (size_t i = 0; i < macros.names.count; i++) {
        variants->count *= values[i].count;
        if (variants->count > MOST_VARIANTS)
            return bb_fail(failure, "--define has more than the limit of %d combinations",
                           MOST_VARIANTS);
    }
    variants->items = arena_alloc(arena, variants->count, sizeof *variants->items);
    for (size_t i = 0; i < variants->count; i++) {
        size_t period = variants->count;
        for (size_t k = 0; k < macros.names.count; k++) {
            period /= values[k].count;
            strings_add(arena, &variants->items[i], values[k].items[i / period % values[k].count]);
        }
    }
    return true;
}

static const struct family *copy_family(struct arena *arena, const struct family *family,
                                        struct strings variant)
{
    struct family *copy = arena_alloc(arena, 1, sizeof *copy);

    *copy = *family;
    copy->variant = variant;
    if (family->benchmark) {
        copy->benchmark = arena_alloc(arena, 1, sizeof *copy->benchmark);
        *copy->benchmark = *family->benchmark;
        copy->descriptor = &copy->benchmark->descriptor;
    }
    return copy;
}

void variants_expand(struct arena *arena, struct variants variants, const struct catalog *other,
                     struct catalog *catalog)
{
    struct catalog all = {.builds = catalog->builds, .build_count = catalog->build_count};
    const size_t family_count =
        other ? other->family_count : catalog->family_count * variants.count;

    if (variants.count == 0 || family_count == 0)
        return;
    for (size_t i = 0; i < family_count; i++)
        *ARENA_PUSH(arena, all.families, all.family_count) =
            other ? other->families[i]
                  : copy_family(arena, catalog->families[i / variants.count],
                                variants.items[i % variants.count]);

    const struct strings names = catalog_family_names(arena, &all);
    for (size_t v = 0; v < variants.count; v++) {
        for (size_t i = 0; i < catalog->kernel_count; i++) {
            const struct kernel *kernel = catalog->kernels[i];
            const size_t family = strings_index(names, kernel->family->name) * variants.count + v;
            struct recipe *recipe = arena_alloc(arena, 1, sizeof *recipe);
            *recipe = *kernel->recipe;
            recipe->variant = variants.items[v];
            catalog_add_kernel(arena, &all, all.families[family], kernel->name, recipe);
        }
    }
    *catalog = all;
}

const char *variants_label(struct arena *arena, const char *name, const struct family *family)
{
    return strings_join(arena, strings_concat(arena, STRINGS(name), family->variant), " ");
}

bool variants_are_alike(const struct catalog *built)
{
    struct arena arena = {0};
    struct name_index names = {0};
    uint64_t *fingerprints = arena_alloc(&arena, built->module_count, sizeof *fingerprints);
    struct bb_failure unreadable;
    bool are_alike = built->family_count > catalog_family_names(&arena, built).count;

    for (size_t i = 0; are_alike && i < built->module_count; i++) {
        const struct module *module = built->modules[i];
        const size_t known = names.names.count;
        const size_t number = name_index_add(
            &arena, &names,
            arena_format(&arena, "%s %s", module->kernel->full_name, module->build->name));
        uint64_t fingerprint = 0;
        are_alike = fingerprint_module(module->path, &fingerprint, &unreadable) &&
                    (number == known || fingerprint == fingerprints[number]);
        fingerprints[number] = fingerprint;
    }
    arena_free(&arena);
    return are_alike;
}
