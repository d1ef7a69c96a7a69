#include "plan/programs.h"

static const struct bb_setting NO_SETTINGS[] = {{0}};
static const struct catalog NO_MODULES = {0};
static const struct build OUTSIDE_BASE = {"outside" BASE_BUILD_SUFFIX, "", "", "", ""};

/* Results are by family and dataset, so the programs get one of each. */
static struct plan start(struct arena *arena, struct plan_settings settings,
                         const struct command *first)
{
    struct bb_family *descriptor = arena_alloc(arena, 1, sizeof *descriptor);
    struct family *family = arena_alloc(arena, 1, sizeof *family);
    struct dataset *dataset = arena_alloc(arena, 1, sizeof *dataset);
    const bool is_benchmark = first && first->benchmark;

    *descriptor = (struct bb_family){.item = is_benchmark ? "iteration" : "run",
                                     .settings = NO_SETTINGS,
                                     .baseline = first ? first->name : NULL};
    *family =
        (struct family){.name = is_benchmark ? "benchmarks" : "commands", .descriptor = descriptor};
    *dataset = (struct dataset){.family = family, .name = "as given", .selection = &NO_MODULES};

    struct plan plan = plan_start(arena, settings, &NO_MODULES, (struct sweep){dataset, 1});
    *ARENA_PUSH(arena, plan.builds, plan.build_count) = &BUILD_OUTSIDE;
    return plan;
}

static size_t add_case(struct plan *plan, const struct command *command, const struct build *build,
                       const char *revision)
{
    const struct target target = {.family = plan->datasets[0].family,
                                  .name = command->name,
                                  .build = build,
                                  .revision = revision,
                                  .is_base = build == &OUTSIDE_BASE,
                                  .command = command};

    return plan_add_case(plan, plan_add_target(plan, target), plan->dataset_count - 1);
}

static const char *dataset_name(const struct command *command)
{
    return command->figure && *command->figure ? command->figure : "as given";
}

struct plan plan_commands(struct arena *arena, struct plan_settings settings,
                          struct benchmarks commands, const char *baseline)
{
    struct plan plan = start(arena, settings, &(struct command){baseline});
    struct dataset *datasets = arena_alloc(arena, commands.count, sizeof *datasets);
    struct strings names = {0};

    for (size_t i = 0; i < commands.count; i++) {
        datasets[i] = plan.datasets[0];
        strings_add_once(arena, &names, dataset_name(&commands.items[i]));
    }
    plan.datasets = datasets;
    for (size_t number = 0; number < names.count; number++) {
        const size_t first = plan.case_count;
        size_t base = SIZE_MAX;
        datasets[number].name = names.items[number];
        plan.dataset_count = number + 1;
        for (const struct command *command = commands.items;
             command < commands.items + commands.count; command++) {
            if (strcmp(dataset_name(command), names.items[number]) != 0)
                continue;
            const size_t index = add_case(&plan, command, &BUILD_OUTSIDE, NULL);
            base = strcmp(command->name, baseline) == 0 ? index : base;
        }
        for (size_t i = first; base != SIZE_MAX && i < plan.case_count; i++)
            if (i != base)
                plan_compare(&plan, i, base);
    }
    return plan;
}

struct plan plan_program_pairs(struct arena *arena, struct plan_settings settings,
                               const struct program_pair *pairs, size_t count,
                               const char *base_revision)
{
    struct plan plan = start(arena, settings, count > 0 ? pairs[0].head : NULL);

    plan.in_pairs = true;
    plan.settings.baseline_build = OUTSIDE_BASE.name;
    *ARENA_PUSH(arena, plan.builds, plan.build_count) = &OUTSIDE_BASE;
    for (const struct program_pair *pair = pairs; pair < pairs + count; pair++) {
        const size_t head = add_case(&plan, pair->head, &BUILD_OUTSIDE, settings.revision);
        plan.cases[head].verify_only = !pair->base;
        if (pair->base)
            plan_compare(&plan, head, add_case(&plan, pair->base, &OUTSIDE_BASE, base_revision));
    }
    return plan;
}
