#include "gate/lineup.h"

#include "gate/git.h"
#include "gate/pairing.h"
#include "measure/fingerprint.h"
#include "plan/descriptor.h"
#include "plan/selection.h"
#include "system/pattern.h"
#include "workshop/checks.h"

#include <unistd.h>

struct sides {
    struct side base;
    struct side head;
};

/*
 * The sources in the working tree. In a checkout of boardbench, its kernels/ stands in for the
 * program's own kernels. Elsewhere those are the same on both sides, and so are left out.
 */
static bool locate_sources(struct arena *arena, const char *top, struct names given,
                           struct names *sources, struct bb_failure *failure)
{
    const char *kernels = arena_format(arena, "%s/kernels", top);

    if (!workshop_resolve(arena, given, sources, failure))
        return false;
    for (size_t i = 0; i < sources->count; i++) {
        const char *path = sources->items[i];
        if (strncmp(path, top, strlen(top)) != 0 || !strchr("/", path[strlen(top)]))
            return bb_fail(failure,
                           "%s is outside the git working tree %s, so it has no base revision",
                           path, top);
    }
    if (given.count == 0 ||
        access(arena_format(arena, "%s/boardbench_kernel.h", kernels), F_OK) == 0)
        names_add_once(arena, sources, kernels);
    return true;
}

static bool unusable_base(const char *revision, const char *verb, const struct bb_failure *cause,
                          struct bb_failure *failure)
{
    return bb_fail(failure,
                   "the kernels of %s cannot be %s; choose a later base, or select only the "
                   "kernels that can. The cause:\n%s",
                   revision, verb, cause->message);
}

static bool survey(struct workshop *workshop, struct lineup_request request, const char **commit,
                   struct sides *sides, struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    const char *top = NULL;
    struct names sources;
    struct names earlier = {0};
    struct bb_failure cause;

    if (!git_top(arena, &top, failure) || !git_resolve(arena, request.base, commit, failure) ||
        !locate_sources(arena, top, request.sources, &sources, failure) ||
        !workshop_open(workshop, sources, "head", &sides->head, failure) ||
        !workshop_survey(workshop, &sides->head, sources, NULL, failure) ||
        !checks_names(workshop, &sides->head, arena_format(arena, "%s/kernels/", top), failure) ||
        !workshop_open(workshop, sources, "base", &sides->base, failure))
        return false;

    /* The whole tree, since a kernel may include or wrap code from anywhere in its own revision. */
    const char *tree = arena_format(arena, "%s-tree/%s", sides->base.folder, basename(top));
    for (size_t i = 0; i < sources.count; i++)
        names_add(arena, &earlier,
                  arena_format(arena, "%s%s", tree, sources.items[i] + strlen(top)));
    if (!git_export(arena, *commit, tree, arena_format(arena, "%s.index", tree), failure))
        return false;
    if (!workshop_survey(workshop, &sides->base, earlier, &sides->head.catalog, &cause))
        return unusable_base(request.base, "compiled", &cause, failure);
    return sides->head.catalog.kernel_count + sides->base.catalog.kernel_count > 0 ||
           bb_fail(failure, "%s has no kernels (FAMILY/NAME.c); name their folder with --source",
                   names_join(arena, sources, ", "));
}

/* The base's kernels, with those of a family that has gone since. */
static struct names base_kernels(struct arena *arena, const struct side *base)
{
    struct names kernels = catalog_kernel_names(arena, &base->catalog);

    for (size_t i = 0; i < base->strays.count; i++) {
        struct names parts = {0};
        names_split(arena, &parts, base->strays.items[i], '/');
        const char *file = parts.items[parts.count - 1];
        names_add(arena, &kernels,
                  arena_format(arena, "%s/%.*s", parts.items[parts.count - 2],
                               (int)(strlen(file) - strlen(".c")), file));
    }
    return kernels;
}

/* Fills in the known kernels, the selected modules and the removed kernels. */
static bool select_kernels(struct arena *arena, const struct sides *sides,
                           struct lineup_request request, struct lineup *lineup,
                           struct bb_failure *failure)
{
    const struct catalog *head = &sides->head.catalog;
    const struct names present = catalog_kernel_names(arena, head);
    const struct names before = base_kernels(arena, &sides->base);
    struct names wanted;
    struct names kept = {0};

    lineup->known = names_concat(arena, present, (struct names){0});
    for (size_t i = 0; i < before.count; i++)
        names_add_once(arena, &lineup->known, before.items[i]);
    if (!pattern_choose(arena, request.kernels, lineup->known, "kernel", &wanted, failure))
        return false;
    for (size_t i = 0; i < wanted.count; i++) {
        if (names_has(present, wanted.items[i]))
            names_add(arena, &kept, wanted.items[i]);
        else
            changes_add(arena, &lineup->settled, VERDICT_REMOVED, wanted.items[i], NULL, NULL);
    }
    return kept.count == 0 ||
           selection_make(arena, head, kept, request.builds, &lineup->selected, failure);
}

static const struct module *base_of(const struct sides *sides, const struct module *module)
{
    return catalog_find(&sides->base.catalog, module->kernel->full_name, module->build->name);
}

/* Narrows the base's catalog to the partners of the selected modules, and builds both. */
static bool build(struct workshop *workshop, struct sides *sides, const char *revision,
                  struct catalog *selected, struct bb_failure *failure)
{
    const struct module **bases = NULL;
    size_t count = 0;
    struct bb_failure cause;

    for (size_t i = 0; i < selected->module_count; i++)
        if (base_of(sides, selected->modules[i]))
            *ARENA_PUSH(workshop->arena, bases, count) = base_of(sides, selected->modules[i]);
    sides->base.catalog.modules = bases;
    sides->base.catalog.module_count = count;
    if (!workshop_build(workshop, &sides->head, selected->modules, selected->module_count, &cause))
        return bb_fail(failure, "the working tree's kernels do not compile: %s", cause.message);
    return workshop_build(workshop, &sides->base, bases, count, &cause) ||
           unusable_base(revision, "compiled", &cause, failure);
}

static bool differ(const struct module *base, const struct module *head, bool *different,
                   struct bb_failure *failure)
{
    uint64_t before = 0;
    uint64_t after = 0;
    const bool hashed = fingerprint_module(base->path, &before, failure) &&
                        fingerprint_module(head->path, &after, failure);

    *different = before != after;
    return hashed;
}

static bool sort_out(struct arena *arena, const struct sides *sides, const char *revision,
                     struct lineup *lineup, struct bb_failure *failure)
{
    const struct module **changed = NULL;
    size_t count = 0;

    for (size_t i = 0; i < lineup->selected.module_count; i++) {
        const struct module *head = lineup->selected.modules[i];
        const struct module *base = base_of(sides, head);
        bool different = true;
        if (base && !differ(base, head, &different, failure))
            return false;
        if (!base || !different)
            changes_add(arena, &lineup->settled, base ? VERDICT_IDENTICAL : VERDICT_ADDED,
                        head->kernel->full_name, head->build->name, NULL);
        if (base && different) {
            struct loaded_kernel loaded;
            struct bb_failure cause;
            if (!descriptor_load_kernel(arena, base->path, head->kernel->family->descriptor,
                                        &loaded, &cause))
                return unusable_base(revision, "loaded", &cause, failure);
            *ARENA_PUSH(arena, changed, count) = pairing_base(arena, head, base->path);
        }
        if (different)
            *ARENA_PUSH(arena, changed, count) = head;
    }
    lineup->changed = selection_of(arena, &lineup->selected, changed, count);
    return true;
}

bool lineup_make(struct workshop *workshop, struct lineup_request request, struct lineup *lineup,
                 struct bb_failure *failure)
{
    struct sides sides = {0};

    *lineup = (struct lineup){0};
    const bool made = survey(workshop, request, &lineup->commit, &sides, failure) &&
                      select_kernels(workshop->arena, &sides, request, lineup, failure) &&
                      build(workshop, &sides, request.base, &lineup->selected, failure) &&
                      sort_out(workshop->arena, &sides, request.base, lineup, failure);
    workshop_close(&sides.base);
    workshop_close(&sides.head);
    return made;
}
