#include "measure/apply.h"
#include "base/file.h"
#include "build/descriptor.h"
#include "cli/cases.h"
#include "cli/sources.h"
#include "plan/selection.h"

#include <errno.h>
#include <math.h>

static bool find_file(const struct invocation *call, enum option option, const char **path)
{
    const char *given = option_given(&call->arguments, option);

    if (!given)
        return bb_fail(call->failure, "give both --module and --family, or neither");
    *path = file_real_path(call->arena, given);
    return *path || bb_fail(call->failure, "cannot open %s: %s", given, strerror(errno));
}

/* Nothing is looked up or built, so that a timed process does the work alone. */
static bool select_files(const struct invocation *call, struct catalog *selection)
{
    struct arena *arena = call->arena;
    const char *name = call->arguments.operands.items[0];
    struct family *family = arena_alloc(arena, 1, sizeof *family);
    struct kernel *kernel = arena_alloc(arena, 1, sizeof *kernel);
    struct build *build = arena_alloc(arena, 1, sizeof *build);
    struct module *module = arena_alloc(arena, 1, sizeof *module);

    *family = (struct family){arena_copy_until(arena, name, "/")};
    *kernel = (struct kernel){family, basename(name), name, ""};
    *module = (struct module){kernel, build};
    *selection = (struct catalog){0};
    *ARENA_PUSH(arena, selection->families, selection->family_count) = family;
    *ARENA_PUSH(arena, selection->kernels, selection->kernel_count) = kernel;
    *ARENA_PUSH(arena, selection->builds, selection->build_count) = build;
    *ARENA_PUSH(arena, selection->modules, selection->module_count) = module;
    if (!find_file(call, OPTION_MODULE, &module->path) ||
        !find_file(call, OPTION_FAMILY, &family->path) ||
        !descriptor_load_family(arena, family->path, &family->descriptor, call->failure))
        return false;
    *build = (struct build){module->path, "", "", "", ""};
    return (!GIVEN(call, BUILD) && request_source_words(call).count == 0) ||
           bb_fail(
               call->failure,
               "a module is built already; leave out --build, --source, --compiler and --flags");
}

static bool select_kernel(const struct invocation *call, struct catalog *selection)
{
    const bool by_files = GIVEN(call, MODULE) || GIVEN(call, FAMILY);

    if (!(by_files ? select_files : cases_select_kernel)(call, selection))
        return false;
    *selection = selection_of_most_optimised(call->arena, selection);
    if (!by_files && !sources_build(call, selection))
        return false;
    return selection->families[0]->descriptor->print_answer ||
           bb_fail(call->failure, "%s cannot print its answers; 'boardbench verify' checks them",
                   selection->families[0]->name);
}

static enum status apply(const struct invocation *call)
{
    struct catalog selection;
    struct bb_bytes input;
    struct apply_result applied;
    size_t format = 0;

    if (!select_kernel(call, &selection) || !request_format(call, selection.families[0], &format) ||
        !request_input(call, &selection, &input))
        return STATUS_TROUBLE;
    const struct module *module = selection.modules[0];
    /* The one count has been checked with the dataset. */
    const char *threads = GIVEN(call, THREADS);
    if (!apply_module(call->arena, module, input, threads ? (size_t)strtod(threads, NULL) : 0,
                      request_limits(call, INFINITY), &applied, call->failure))
        return STATUS_TROUBLE;
    if (applied.fault) {
        fprintf(stderr, "boardbench: %s in %s %s\n", module->kernel->full_name, module->build->name,
                applied.fault);
        return STATUS_FINDING;
    }
    const struct family *family = selection.families[0];
    return request_print(call, family, family->descriptor->print_answer, applied.answer, format)
               ? STATUS_FINE
               : STATUS_TROUBLE;
}

const struct subcommand APPLY_COMMAND = {
    .name = "apply",
    .operands = "KERNEL [DATA]",
    .min_operands = 1,
    .max_operands = 2,
    .options = SOURCE_OPTIONS | TAKES(THREADS) | TAKES(BUILD) | TAKES(DATA) | TAKES(SET) |
               TAKES(SEED) | TAKES(FORMAT) | TAKES(TIMEOUT) | TAKES(MEMORY_BUDGET) | TAKES(MODULE) |
               TAKES(FAMILY),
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
