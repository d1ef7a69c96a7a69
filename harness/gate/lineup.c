#include "gate/lineup.h"

#include "gate/git.h"
#include "gate/pairing.h"
#include "measure/fingerprint.h"
#include "plan/descriptor.h"
#include "plan/selection.h"
#include "system/pattern.h"

#include <errno.h>

struct sides {
    struct side base;
    struct side head;
};

/* The folder's path from the top of the working tree, with a leading slash unless it is the top. */
static bool locate_source(struct arena *arena, const char *top, const char *source,
                          const char **within, struct bb_failure *failure)
{
    *within = "/kernels";
    if (!source)
        return true;

    char *resolved = realpath(source, NULL);
    if (!resolved)
        return bb_fail(failure, "cannot use the folder %s: %s", source, strerror(errno));
    arena_adopt(arena, resolved);
    if (strncmp(resolved, top, strlen(top)) != 0 || !strchr("/", resolved[strlen(top)]))
        return bb_fail(failure, "%s is outside the git working tree %s, so it has no base revision",
                       source, top);
    *within = resolved + strlen(top);
    return true;
}

static bool survey(struct workshop *workshop, struct lineup_request request, const char **commit,
                   struct sides *sides, struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    const char *top = NULL;
    const char *within = NULL;

    if (!git_top(arena, &top, failure) || !git_resolve(arena, request.base, commit, failure) ||
        !locate_source(arena, top, request.source, &within, failure))
        return false;
    const char *kernels = arena_format(arena, "%s%s", top, within);
    if (!workshop_open(workshop, kernels, failure))
        return false;

    /* The whole tree, since a kernel may include code from anywhere in its own revision. */
    const char *tree = arena_format(arena, "%s/base-tree", workshop->cache);
    if (!git_export(arena, *commit, tree, arena_format(arena, "%s.index", tree), failure) ||
        !workshop_survey(workshop, "base", arena_format(arena, "%s%s", tree, within), &sides->base,
                         failure) ||
        !workshop_survey(workshop, "head", kernels, &sides->head, failure))
        return false;
    if (sides->head.strays.count > 0)
        return bb_fail(failure, "%s/%s.c belongs to no family; the families are %s", kernels,
                       sides->head.strays.items[0],
                       names_join(arena, catalog_family_names(arena, workshop->home), ", "));
    return sides->head.catalog.kernel_count + sides->base.catalog.kernel_count > 0 ||
           bb_fail(failure, "%s has no kernels (FAMILY/NAME.c); name their folder with --source",
                   kernels);
}

/* Fills in the known kernels, the selected modules and the removed kernels. */
static bool select_kernels(struct arena *arena, const struct sides *sides,
                           struct lineup_request request, struct lineup *lineup,
                           struct bb_failure *failure)
{
    const struct catalog *head = &sides->head.catalog;
    const struct names present = catalog_kernel_names(arena, head);
    const struct names before =
        names_concat(arena, catalog_kernel_names(arena, &sides->base.catalog), sides->base.strays);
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

static bool unusable_base(const char *revision, const char *verb, const struct bb_failure *cause,
                          struct bb_failure *failure)
{
    return bb_fail(failure,
                   "the kernels of %s cannot be %s; choose a later base, or select only the "
                   "kernels that can. The cause:\n%s",
                   revision, verb, cause->message);
}

static bool build(const struct workshop *workshop, const struct sides *sides, const char *revision,
                  const struct catalog *selected, struct bb_failure *failure)
{
    const struct module **bases = NULL;
    size_t count = 0;
    struct bb_failure cause;

    for (size_t i = 0; i < selected->module_count; i++)
        if (base_of(sides, selected->modules[i]))
            *ARENA_PUSH(workshop->arena, bases, count) = base_of(sides, selected->modules[i]);
    if (!workshop_build(workshop, &sides->head, selected->modules, selected->module_count, &cause))
        return bb_fail(failure, "the working tree's kernels do not compile:\n%s", cause.message);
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
    struct sides sides;

    *lineup = (struct lineup){0};
    return survey(workshop, request, &lineup->commit, &sides, failure) &&
           select_kernels(workshop->arena, &sides, request, lineup, failure) &&
           build(workshop, &sides, request.base, &lineup->selected, failure) &&
           sort_out(workshop->arena, &sides, request.base, lineup, failure);
}
