#include "build/variants.h"
#include "cli/cases.h"
#include "report/units.h"
#include "report/unmeasured.h"

/* Whether the list has the target: whole, or on the dataset with that label, which may be NULL. */
static bool lists(const struct result_unmeasured *list, size_t count, const struct target *target,
                  const char *label)
{
    for (const struct result_unmeasured *entry = list; entry < list + count; entry++)
        if (strcmp(entry->family, target->family->name) == 0 &&
            strcmp(entry->kernel, target->name) == 0 &&
            strcmp(entry->build, target->build->name) == 0 &&
            (!entry->dataset || (label && strcmp(entry->dataset, label) == 0)))
            return true;
    return false;
}

/* The number of the target's inputs that were checked, given that none was wrong. */
static size_t inputs_passed(const struct plan *plan, const struct results *results, size_t target)
{
    size_t count = 0;
    size_t edge_cases = 0;

    for (const struct plan_case *planned = plan->cases; planned < plan->cases + plan->case_count;
         planned++) {
        const struct result_dataset *dataset = &results->datasets[planned->dataset];
        if (planned->target == target &&
            !lists(results->skipped, results->skipped_count, &plan->targets[target],
                   results_label(plan->arena, dataset))) {
            count += dataset->inputs;
            edge_cases = dataset->edge_cases;
        }
    }
    return count + edge_cases;
}

/* Adds the kernel's line, and returns how many of its builds passed. */
static size_t add_kernel(struct arena *arena, const struct plan *plan,
                         const struct results *results, const struct kernel *kernel,
                         struct table *table)
{
    size_t builds = 0;
    size_t passed = 0;
    size_t failed = 0;
    size_t inputs = SIZE_MAX;

    for (size_t i = 0; i < plan->target_count; i++) {
        if (plan->targets[i].module->kernel != kernel)
            continue;
        const bool is_failed =
            lists(results->failed, results->failed_count, &plan->targets[i], NULL);
        const size_t count = is_failed ? 0 : inputs_passed(plan, results, i);
        builds++;
        passed += count > 0;
        failed += is_failed;
        inputs = count > 0 && count < inputs ? count : inputs;
    }

    const char *of_all = units_count(arena, builds, "build");
    table_texts(table, STRINGS(variants_label(arena, kernel->full_name, kernel->family)));
    if (failed > 0) {
        table_text(table, NULL, "FAILED")->colour = COLOUR_RED;
        table_text(table, NULL, arena_format(arena, "in %zu of %s", failed, of_all));
    } else if (passed > 0) {
        table_text(table, NULL, "ok")->colour = COLOUR_GREEN;
        table_text(table, NULL,
                   arena_format(arena, "in %zu of %s, on %s", passed, of_all,
                                units_count(arena, inputs, "input")));
    } else {
        table_text(table, NULL, "skipped")->colour = COLOUR_YELLOW;
    }
    return passed;
}

static enum status verify(const struct invocation *call)
{
    struct document *document = document_new(call->arena, NULL);
    struct table *table = document_table(document);
    struct catalog selection;
    struct plan plan;
    struct results results;
    size_t passed = 0;

    if (!cases_select(call, call->arguments.operands, &selection) ||
        !cases_plan(call, request_settings(call, &selection), &selection, NULL, &plan) ||
        !request_experiment(call, &plan, &BACKEND_VERIFY, (struct stop_rule){0}, &results))
        return STATUS_TROUBLE;

    const struct catalog *modules =
        dataset_modules(call->arena, &selection, plan.datasets, plan.dataset_count);
    for (size_t i = 0; i < modules->kernel_count; i++)
        passed += add_kernel(call->arena, &plan, &results, modules->kernels[i], table);
    document_print(&call->page, document);
    for (size_t i = 0; i < results.dataset_count; i++)
        if (results.datasets[i].spot_checked)
            printf("\nOn %s the reference is slow:\nanswers were checked in samples, and against "
                   "each other.\n",
                   results_label(call->arena, &results.datasets[i]));
    for (const struct result_dataset *dataset = results.datasets;
         dataset < results.datasets + results.dataset_count; dataset++)
        for (size_t i = 0; i < dataset->notes.count; i++)
            page_paragraph(&call->page, 0,
                           arena_format(call->arena, "Note on %s %s: %s", dataset->family,
                                        dataset->name, dataset->notes.items[i]));
    unmeasured_print(&call->page, &results);
    if (results.failed_count > 0)
        return STATUS_FINDING;
    if (passed > 0)
        return STATUS_FINE;
    return TROUBLE(call, "every case was skipped, so nothing was verified");
}

const struct subcommand VERIFY_COMMAND = {
    .name = "verify",
    .operands = "[KERNELS]",
    .max_operands = SIZE_MAX,
    .options = EXPERIMENT_OPTIONS,
    .summary = "check the answers, without timing",
    .description =
        "Checks each kernel, in each build, against its family's reference: on edge cases, "
        "and on every\ninput that 'run' would time.",
    .examples = (const char *const[]){"'life/bit*' --set size=1000x37 --seed 7",
                                      "sudoku --build gcc-O2", NULL},
    .run = verify,
};
