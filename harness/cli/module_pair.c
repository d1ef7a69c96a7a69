#include "cli/module_pair.h"

#include "base/pattern.h"
#include "build/paths.h"
#include "cli/cases.h"
#include "cli/sources.h"
#include "plan/selection.h"
#include "report/prose.h"

/* What one operand asks for. */
struct operand {
    const char *text;
    struct strings kernels;
    struct strings builds;
};

struct strings module_pair_builds(const struct invocation *call)
{
    struct strings builds = call->arguments.given[OPTION_BUILD];
    struct catalog here = {0};
    struct bb_failure reported_later;

    if (builds.count == 0 && paths_find_builds(call->arena, &here, &reported_later))
        for (size_t i = 0; i < here.build_count && builds.count == 0; i++)
            if (strcmp(here.builds[i]->level, "O2") == 0)
                strings_add(call->arena, &builds, here.builds[i]->name);
    return builds;
}

static struct operand parse_operand(const struct invocation *call, const char *operand,
                                    struct strings usual_builds)
{
    const char *at = strchr(operand, '@');
    struct operand side = {operand};

    strings_split(call->arena, &side.kernels, arena_copy_until(call->arena, operand, "@"), ',');
    if (at)
        strings_split(call->arena, &side.builds, at + 1, ',');
    else
        side.builds = usual_builds;
    return side;
}

/* One selection for all the sides, so that they share their family. */
static bool select_all(const struct invocation *call, const struct operand *sides, size_t count,
                       struct catalog *selection)
{
    struct invocation widened = *call;
    struct strings operands = {0};
    struct strings builds = {0};

    for (size_t i = 0; i < count; i++) {
        operands = strings_concat(call->arena, operands, sides[i].kernels);
        builds = strings_concat(call->arena, builds, sides[i].builds);
    }
    widened.arguments.operands = operands;
    widened.arguments.given[OPTION_BUILD] = builds;
    return cases_select(&widened, operands, selection);
}

static bool refuse_side(const struct invocation *call, struct operand side,
                        const struct catalog *matched, size_t wanted)
{
    enum { MOST_NAMED = 6 };
    struct strings names = {0};

    for (size_t i = 0; i < matched->module_count; i++)
        prose_add(call->arena, &names, "%s@%s", matched->modules[i]->kernel->full_name,
                  matched->modules[i]->build->name);
    return bb_fail(call->failure,
                   "'%s' selects %s, and must select %s; name two kernels, each as KERNEL or "
                   "KERNEL@BUILD, or give --base REV",
                   side.text, prose_first_few(call->arena, names, MOST_NAMED),
                   wanted == 1 ? "one" : "two");
}

/* A selection is in the catalog's order, but a pair runs from the first named, or else from the
 * baseline. */
static bool is_reversed(struct operand side, const struct module *const *modules)
{
    const struct kernel *second = modules[1]->kernel;
    const char *baseline = second->family->descriptor->baseline;

    if (modules[0]->kernel == second)
        return side.builds.count > 1 &&
               !pattern_admits(STRINGS(side.builds.items[0]), modules[0]->build->name);
    if (side.kernels.count > 1)
        return !pattern_admits(STRINGS(side.kernels.items[0]), modules[0]->kernel->full_name);
    return baseline && strcmp(baseline, second->name) == 0;
}

bool module_pair_request(const struct invocation *call, struct catalog *pair)
{
    const struct strings operands = call->arguments.operands;
    const struct strings files = call->arguments.files;
    const struct strings usual_builds = module_pair_builds(call);
    const size_t count = operands.count == 2 ? 2 : 1;
    const struct module **modules = arena_alloc(call->arena, 2, sizeof(void *));
    struct operand sides[2] = {{strings_join(call->arena, files, " "), .builds = usual_builds}};
    struct catalog all;

    if (operands.count > 2 || operands.count + files.count == 0)
        return bb_fail(call->failure,
                       "%s compares two kernels, each KERNEL or KERNEL@BUILD, or two revisions "
                       "with --base REV",
                       call->words.items[1]);
    for (size_t i = 0; i < operands.count; i++)
        sides[i] = parse_operand(call, operands.items[i], usual_builds);
    if (!select_all(call, sides, count, &all))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct catalog matched;
        if (!selection_make(call->arena, &all, sides[i].kernels, sides[i].builds, &matched,
                            call->failure))
            return false;
        if (matched.module_count != 2 / count)
            return refuse_side(call, sides[i], &matched, 2 / count);
        const size_t first = count == 1 ? is_reversed(sides[i], matched.modules) : i;
        for (size_t k = 0; k < matched.module_count; k++)
            modules[(first + k) % 2] = matched.modules[k];
    }
    if (modules[0] == modules[1])
        return bb_fail(call->failure,
                       "both are %s in %s; name two kernels, or two builds as KERNEL@BUILD",
                       modules[0]->kernel->full_name, modules[0]->build->name);
    *pair = selection_of(call->arena, &all, modules, 2);
    return sources_build(call, pair);
}

const char *module_pair_label(struct arena *arena, const struct catalog *pair, size_t index)
{
    const struct module *module = pair->modules[index];
    const char *kernel = pair->family_count > 1 ? module->kernel->full_name : module->kernel->name;

    if (pair->kernel_count == 1)
        return module->build->name;
    return pair->build_count == 1 ? kernel
                                  : arena_format(arena, "%s@%s", kernel, module->build->name);
}
