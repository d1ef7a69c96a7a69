#include "cli/home.h"
#include "cli/request.h"

static bool select_family(const struct invocation *call, struct catalog *selection)
{
    const char *wanted = call->arguments.operands.items[0];
    struct catalog catalog;

    if (!home_catalog(call->arena, &catalog, call->failure))
        return false;
    const struct names families = catalog_family_names(call->arena, &catalog);
    const size_t index = names_index(families, wanted);
    if (index == families.count)
        return bb_fail(call->failure, "unknown family '%s'; choose from %s", wanted,
                       names_join(call->arena, families, ", "));
    *selection = (struct catalog){.families = &catalog.families[index], .family_count = 1};
    return catalog.families[index]->descriptor->print_input ||
           bb_fail(call->failure, "%s has no input to print; 'boardbench apply' prints answers",
                   wanted);
}

static enum status dataset(const struct invocation *call)
{
    struct catalog selection = {0};
    struct bb_bytes input;
    size_t format = 0;

    if (!select_family(call, &selection) || !request_format(call, selection.families[0], &format) ||
        !request_input(call, &selection, &input))
        return STATUS_TROUBLE;
    selection.families[0]->descriptor->print_input(call->page.out, input, format);
    return STATUS_FINE;
}

const struct command DATASET_COMMAND = {
    .name = "dataset",
    .operands = "FAMILY [DATA]",
    .min_operands = 1,
    .max_operands = 2,
    .options = TAKES(DATA) | TAKES(SET) | TAKES(SEED) | TAKES(FORMAT),
    .summary = "print a dataset, generated or read",
    .description =
        "Prints an input as the kernels get it. DATA is a generator's name, a file, or - "
        "for standard input.",
    .examples =
        (const char *const[]){"life ash --set size=80x24 --format cells",
                              "sudoku --set boards=5 --set invalid=1 --set conflict=box", NULL},
    .run = dataset,
};
