#include "plan/plan.h"

#include "base/pattern.h"

/*
 * A neighbour on the same physical core changes our speed from one millisecond to the next, and
 * short slices cancel more of that. A large ranking takes fewer, or a round would last for minutes.
 */
static const struct slicing PAIR_SLICING = {
    .seconds = 0.1e-3, .most = 96, .least = 12, .most_shortening = 0.9};
static const struct slicing SMALL_SLICING = {.seconds = 0.25e-3, .most = 20, .least = 5};
static const struct slicing LARGE_SLICING = {.seconds = 0.25e-3, .most = 5, .least = 3};

enum { MOST_SMALL_CASES = 16 };

const struct build BUILD_OUTSIDE = {"outside", "", "", "", ""};

size_t plan_add_target(struct plan *plan, struct target target)
{
    *ARENA_PUSH(plan->arena, plan->targets, plan->target_count) = target;
    return plan->target_count - 1;
}

size_t plan_add_case(struct plan *plan, size_t target, size_t dataset)
{
    const size_t index = plan->case_count;

    *ARENA_PUSH(plan->arena, plan->cases, plan->case_count) =
        (struct plan_case){target, dataset, .group = index};
    return index;
}

void plan_compare(struct plan *plan, size_t subject, size_t baseline)
{
    const size_t joining = plan->cases[subject].group;
    const size_t joined = plan->cases[baseline].group;

    *ARENA_PUSH(plan->arena, plan->comparisons, plan->comparison_count) =
        (struct comparison){subject, baseline};
    for (size_t i = 0; i < plan->case_count; i++)
        if (plan->cases[i].group == joining)
            plan->cases[i].group = joined;
}

struct plan plan_start(struct arena *arena, struct plan_settings settings,
                       const struct catalog *modules, struct sweep sweep)
{
    struct plan plan = {arena, settings, LARGE_SLICING, .datasets = sweep.datasets,
                        .dataset_count = sweep.count};

    for (size_t i = 0; i < modules->build_count; i++)
        *ARENA_PUSH(arena, plan.builds, plan.build_count) = modules->builds[i];
    for (size_t i = 0; i < modules->module_count; i++) {
        const struct module *module = modules->modules[i];
        const struct kernel *kernel = module->kernel;
        plan_add_target(&plan, (struct target){kernel->family, kernel->name, module->build,
                                               strings_has(settings.own_kernels, kernel->full_name)
                                                   ? settings.revision
                                                   : settings.program_revision,
                                               .module = module});
    }
    return plan;
}

/* The index of the first pattern that chose the kernel. */
static size_t place_of(const struct dataset *dataset, const struct kernel *kernel)
{
    size_t place = 0;

    while (place < dataset->named.count &&
           !pattern_admits(STRINGS(dataset->named.items[place]), kernel->full_name))
        place++;
    return place;
}

const char *plan_baseline(const struct plan *plan, const struct dataset *dataset)
{
    const char *usual = dataset->family->descriptor->baseline;
    const char *chosen = usual && dataset->selection->kernel_count == 0 ? usual : "";
    size_t best = SIZE_MAX;

    for (size_t i = 0; i < dataset->selection->kernel_count; i++) {
        const struct kernel *kernel = dataset->selection->kernels[i];
        if (kernel->family != dataset->family)
            continue;
        if (strings_has(plan->settings.baselines, kernel->full_name))
            return kernel->name;
        const size_t rank =
            usual && strcmp(kernel->name, usual) == 0 ? 0 : 1 + place_of(dataset, kernel);
        if (rank < best) {
            best = rank;
            chosen = kernel->name;
        }
    }
    return chosen;
}

/* Among the cases from `first` on. Where the baseline is not there, the first of its kind is. */
static size_t find_baseline(const struct plan *plan, size_t first, size_t subject,
                            const char *kernel)
{
    const char *build = plan->settings.baseline_build;
    const struct target *ours = &plan->targets[plan->cases[subject].target];
    size_t found = subject;

    for (size_t i = plan->case_count; i-- > first;) {
        const struct target *other = &plan->targets[plan->cases[i].target];
        if (build ? strcmp(other->name, ours->name) != 0
                  : ours->module && other->build != ours->build)
            continue;
        found = i;
        if (build ? strcmp(other->build->name, build) == 0 : strcmp(other->name, kernel) == 0)
            break;
    }
    return found;
}

struct plan plan_ranking(struct arena *arena, struct plan_settings settings,
                         const struct catalog *modules, struct sweep sweep,
                         const struct command *commands, size_t command_count)
{
    struct plan plan = plan_start(arena, settings, modules, sweep);

    for (size_t i = 0; i < command_count; i++)
        plan_add_target(&plan,
                        (struct target){sweep.datasets[0].family, commands[i].name, &BUILD_OUTSIDE,
                                        settings.revision, .command = &commands[i]});
    for (size_t d = 0; d < sweep.count; d++) {
        const char *kernel = plan_baseline(&plan, &sweep.datasets[d]);
        const size_t first = plan.case_count;
        for (size_t t = 0; t < plan.target_count; t++)
            if (!plan.targets[t].module ||
                dataset_is_for(&sweep.datasets[d], plan.targets[t].module))
                plan_add_case(&plan, t, d);
        for (size_t i = first; i < plan.case_count; i++) {
            const size_t baseline = find_baseline(&plan, first, i, kernel);
            if (baseline != i)
                plan_compare(&plan, i, baseline);
        }
    }
    if (plan.case_count <= MOST_SMALL_CASES)
        plan.slicing = SMALL_SLICING;
    return plan;
}

static const struct build *base_build(struct plan *plan, const struct build *build)
{
    const char *name = arena_format(plan->arena, "%s" BASE_BUILD_SUFFIX, build->name);

    for (size_t i = 0; i < plan->build_count; i++)
        if (strcmp(plan->builds[i]->name, name) == 0)
            return plan->builds[i];
    struct build *copy = arena_alloc(plan->arena, 1, sizeof *copy);
    *copy = *build;
    copy->name = name;
    *ARENA_PUSH(plan->arena, plan->builds, plan->build_count) = copy;
    if (!plan->settings.baseline_build)
        plan->settings.baseline_build = name;
    return copy;
}

/* An input is made if it fits the memory budget in either revision, so that outgrowing it shows. */
static const struct dataset *with_bases(struct arena *arena, const struct catalog *modules,
                                        const struct module *const *bases, struct sweep sweep)
{
    struct dataset *datasets = arena_alloc(arena, sweep.count, sizeof *datasets);

    for (size_t d = 0; d < sweep.count; d++) {
        struct catalog *both = arena_alloc(arena, 1, sizeof *both);
        *both = *sweep.datasets[d].selection;
        both->module_count = 0;
        for (size_t i = 0; i < modules->module_count; i++) {
            if (!dataset_is_for(&sweep.datasets[d], modules->modules[i]))
                continue;
            *ARENA_PUSH(arena, both->modules, both->module_count) = modules->modules[i];
            if (bases[i])
                *ARENA_PUSH(arena, both->modules, both->module_count) = bases[i];
        }
        datasets[d] = sweep.datasets[d];
        datasets[d].selection = both;
    }
    return datasets;
}

struct plan plan_revisions(struct arena *arena, struct plan_settings settings,
                           const struct catalog *modules, const struct module *const *bases,
                           const char *revision, struct sweep sweep)
{
    struct plan plan = plan_start(arena, settings, modules, sweep);
    size_t *base_targets = arena_alloc(arena, modules->module_count, sizeof *base_targets);

    plan.datasets = with_bases(arena, modules, bases, sweep);
    plan.in_pairs = true;
    plan.slicing = PAIR_SLICING;
    for (size_t i = 0; i < modules->module_count; i++) {
        const struct target head = plan.targets[i];
        if (bases[i])
            base_targets[i] = plan_add_target(
                &plan, (struct target){head.family, head.name, base_build(&plan, head.build),
                                       revision, .is_base = true, .module = bases[i]});
    }
    for (size_t d = 0; d < sweep.count; d++) {
        for (size_t i = 0; i < modules->module_count; i++) {
            if (!dataset_is_for(&sweep.datasets[d], modules->modules[i]))
                continue;
            const size_t head = plan_add_case(&plan, i, d);
            plan.cases[head].verify_only = !bases[i];
            if (bases[i])
                plan_compare(&plan, head, plan_add_case(&plan, base_targets[i], d));
        }
    }
    return plan;
}

bool plan_keep_shard(struct plan *plan, size_t index, size_t count, struct bb_failure *failure)
{
    size_t *shard_of_group = arena_alloc(plan->arena, plan->case_count, sizeof *shard_of_group);
    size_t groups = 0;

    plan->shard = index;
    plan->shard_count = count;
    for (struct plan_case *subject = plan->cases; subject < plan->cases + plan->case_count;
         subject++) {
        if (shard_of_group[subject->group] == 0)
            shard_of_group[subject->group] = 1 + groups++ % count;
        subject->left_out = shard_of_group[subject->group] != index;
    }
    return index <= groups ||
           bb_fail(failure, "shard %zu of %zu is empty; this run can be split into at most %zu",
                   index, count, groups);
}
