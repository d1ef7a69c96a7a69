#include "measure/apply.h"
#include "cli/request.h"
#include "plan/selection.h"

#include <math.h>

static bool select_kernel(const struct invocation *call, struct catalog *selection)
{
    if (!request_selection(call, (struct names){call->arguments.operands.items, 1}, selection))
        return false;
    if (selection->kernel_count > 1)
        return bb_fail(call->failure, "apply runs one kernel; choose from %s",
                       names_join(call->arena, catalog_kernel_names(call->arena, selection), ", "));
    return selection->families[0]->descriptor->print_answer ||
           bb_fail(call->failure, "%s cannot print its answers; 'boardbench verify' checks them",
                   selection->families[0]->name);
}

static enum status apply(const struct invocation *call)
{
    struct catalog selection;
    struct bb_bytes input;
    struct application application;
    size_t format = 0;

    if (!select_kernel(call, &selection) || !request_format(call, selection.families[0], &format) ||
        !request_input(call, &selection, &input))
        return STATUS_TROUBLE;
    const struct module *module = selection_most_optimised(&selection, selection.kernels[0]);
    /* The one count has been checked with the dataset. */
    const char *threads = option_given(&call->arguments, OPTION_THREADS);
    if (!apply_module(call->arena, module, input, threads ? (size_t)strtod(threads, NULL) : 0,
                      request_limits(call, INFINITY), &application, call->failure))
        return STATUS_TROUBLE;
    if (application.fault) {
        fprintf(stderr, "boardbench: %s in %s %s\n", module->kernel->full_name, module->build->name,
                application.fault);
        return STATUS_FINDING;
    }
    selection.families[0]->descriptor->print_answer(call->page.out, application.answer, format);
    return STATUS_FINE;
}

const struct command APPLY_COMMAND = {
    .name = "apply",
    .operands = "KERNEL [DATA]",
    .min_operands = 1,
    .max_operands = 2,
    .options = SOURCE_OPTIONS | TAKES(THREADS) | TAKES(BUILD) | TAKES(DATA) | TAKES(SET) |
               TAKES(SEED) | TAKES(FORMAT) | TAKES(TIMEOUT) | TAKES(MEMORY_BUDGET),
    .summary = "run one kernel once and print its answer",
    .description =
        "Runs one kernel once, in the most optimised of the selected builds, and prints its "
        "answer unchecked.\nDATA is a generator's name, a file, or - for standard input.",
    .examples =
        (const char *const[]){"life/lut512 datasets/samples/gosper-gun.rle --set generations=120",
                              "sudoku/bitmask datasets/samples/leetcode-36.txt", "generals/base9",
                              NULL},
    .run = apply,
};
