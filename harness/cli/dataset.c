#include "cli/request.h"
#include "cli/sources.h"

static enum status dataset(const struct invocation *call)
{
    const char *wanted = call->arguments.operands.items[0];
    struct catalog catalog;
    struct bb_bytes input;
    size_t format = 0;

    if (!sources_scan(call, call->arguments.given[OPTION_SOURCE], &catalog))
        return STATUS_TROUBLE;
    const struct strings families = catalog_family_names(call->arena, &catalog);
    const size_t index = strings_index(families, wanted);
    if (index == families.count)
        return TROUBLE(call, "unknown family '%s'; choose from %s", wanted,
                       strings_join(call->arena, families, ", "));
    const struct family *family = catalog.families[index];
    if (!family->descriptor->print_input)
        return TROUBLE(call, "%s has no input to print; 'boardbench apply' prints answers", wanted);
    if (!request_format(call, family, &format) ||
        !request_input(call, &(struct catalog){.families = &family, .family_count = 1}, &input))
        return STATUS_TROUBLE;
    return request_print(call, family, family->descriptor->print_input, input, format)
               ? STATUS_FINE
               : STATUS_TROUBLE;
}

const struct subcommand DATASET_COMMAND = {
    .name = "dataset",
    .operands = "FAMILY [DATA]",
    .min_operands = 1,
    .max_operands = 2,
    .options = TAKES(SOURCE) | TAKES(DATA) | TAKES(SET) | TAKES(SEED) | TAKES(FORMAT) |
               TAKES(MEMORY_BUDGET),
    .summary = "print a dataset, generated or read",
    .description =
        "Prints an input as the kernels get it. DATA is a generator's name, a file, or - "
        "for standard input.",
    .examples =
        (const char *const[]){"life ash --set size=80x24 --format cells",
                              "sudoku --set boards=5 --set invalid=1 --set conflict=box", NULL},
    .run = dataset,
};
