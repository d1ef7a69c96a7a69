#include "cli/cases.h"
#include "cli/gate.h"
#include "cli/module_pair.h"
#include "cli/sources.h"
#include "plan/selection.h"
#include "report/assembly.h"

static bool read_code(const struct invocation *call, const struct catalog *selection,
                      bool with_lines, struct listing **listings)
{
    *listings = catalog_listings(call->arena, selection);
    if (!listing_read(call->arena, *listings, selection->module_count, with_lines, call->failure))
        return false;
    for (size_t i = 0; i < selection->module_count; i++)
        if ((*listings)[i].routine_count == 0)
            return bb_fail(call->failure, "%s has no symbols; build it without stripping them",
                           selection->modules[i]->path);
    return true;
}

/* Labels are named after source lines only where both sides have the same source. */
static bool show_difference(const struct invocation *call, const char *title,
                            const struct catalog *pair, struct strings labels)
{
    struct listing *listings = NULL;

    if (!read_code(call, pair, pair->modules[0]->kernel == pair->modules[1]->kernel, &listings))
        return false;
    assembly_print_builds(&call->page, title, listings, labels);
    return assembly_print_difference(&call->page, listings, labels, GIVEN(call, DETAIL) != NULL,
                                     call->failure);
}

static bool show_pair(const struct invocation *call)
{
    struct arena *arena = call->arena;
    struct catalog pair;

    return module_pair_request(call, &pair) &&
           show_difference(
               call, strings_join(arena, catalog_kernel_names(arena, &pair), " and "), &pair,
               STRINGS(module_pair_label(arena, &pair, 0), module_pair_label(arena, &pair, 1)));
}

static bool show_revisions(const struct invocation *call)
{
    struct arena *arena = call->arena;
    const struct parts_use use = {.usual_builds = module_pair_builds(call)};
    struct gate_request request;
    struct gate_outcome outcome;
    bool any_identical = false;
    size_t shown = 0;
    bool fine =
        parts_request(call, use, &request) && gate_build(arena, &request, &outcome, call->failure);

    for (size_t i = 0; fine && i < outcome.pairings->pair_count; i++) {
        const struct pair *pair = &outcome.pairings->pairs[i];
        const struct module *modules[] = {pair->targets[SIDE_BASE], pair->targets[SIDE_HEAD]};
        any_identical = any_identical || pair->is_identical;
        if (!pair_has_both(pair) || pair->is_identical)
            continue;
        fputs(shown++ > 0 ? "\n" : "", call->page.out);
        fine = show_difference(
            call,
            arena_format(arena, "%s in %s", modules[1]->kernel->full_name, modules[1]->build->name),
            &(struct catalog){.modules = modules, .module_count = 2}, STRINGS("base", "new"));
    }
    if (!fine || shown > 0)
        return fine;
    if (!any_identical)
        return bb_fail(
            call->failure,
            "none of those kernels is in both revisions, so there is nothing to compare");
    page_text(&call->page,
              arena_format(arena, "The machine code is the same as in %s.", request.base));
    return true;
}

/* KERNEL@BUILD is KERNEL --build BUILD. */
static struct invocation without_at(const struct invocation *call)
{
    const struct strings kernels = call->arguments.operands;
    struct invocation plain = *call;

    plain.arguments.operands = strings_copy(call->arena, kernels);
    const char *at = kernels.count > 0 ? strchr(kernels.items[0], '@') : NULL;
    if (at) {
        plain.arguments.operands.items[0] = arena_copy_until(call->arena, kernels.items[0], "@");
        strings_split(call->arena, &plain.arguments.given[OPTION_BUILD], at + 1, ',');
    }
    return plain;
}

static bool show_kernel(const struct invocation *call, struct catalog selection)
{
    struct listing *listings = NULL;
    struct strings labels = {0};

    if (selection.module_count == 2 && GIVEN(call, BUILD))
        return show_pair(call);
    if (!sources_build(call, &selection) || !read_code(call, &selection, true, &listings))
        return false;
    for (size_t i = 0; i < selection.module_count; i++)
        strings_add(call->arena, &labels, selection.modules[i]->build->name);
    assembly_print_builds(&call->page, selection.kernels[0]->full_name, listings, labels);
    const struct module *best = selection_of_most_optimised(call->arena, &selection).modules[0];
    for (size_t i = 0; i < selection.module_count; i++)
        if (listings[i].module == best)
            assembly_print(&call->page, &listings[i], GIVEN(call, DETAIL) != NULL);
    return true;
}

static bool show_any(const struct invocation *call)
{
    struct catalog selection;

    if (GIVEN(call, BASE))
        return show_revisions(call);
    if (call->arguments.operands.count + call->arguments.files.count == 0)
        return bb_fail(call->failure, "asm needs a kernel, two kernels, or --base REV");
    if (call->arguments.operands.count == 0)
        return cases_select(call, call->arguments.operands, &selection) &&
               (selection.kernel_count == 1 ? show_kernel(call, selection) : show_pair(call));
    if (call->arguments.operands.count > 1)
        return show_pair(call);
    const struct invocation plain = without_at(call);
    return cases_select_kernel(&plain, &selection) && show_kernel(&plain, selection);
}

static enum status show(const struct invocation *call)
{
    return show_any(call) ? STATUS_FINE : STATUS_TROUBLE;
}

const struct subcommand ASM_COMMAND = {
    .name = "asm",
    .operands = "KERNEL | A B | --base REV [KERNELS]",
    .max_operands = SIZE_MAX,
    .options = SOURCE_OPTIONS | TAKES(BASE) | TAKES(BUILD) | TAKES(DETAIL),
    .summary = "show a kernel's machine code beside its source, or how two differ",
    .description =
        "Lists the size and the vector instructions of the timed code in each selected build. Then "
        "prints\nthat code beside its source for the most optimised one. For two builds, two "
        "kernels "
        "(each KERNEL\nor KERNEL@BUILD) or two revisions, it prints their difference. --detail "
        "adds the functions that\nare not timed.",
    .examples =
        (const char *const[]){"life/lut512 --build gcc-O2",
                              "generals/nested_loops --build gcc-O2,gcc-O3",
                              "sudoku/one_pass sudoku/bitmask", "--base main --source bench", NULL},
    .run = show,
};
