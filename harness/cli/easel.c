#include "cli/easel.h"

#include "cli/home.h"
#include "report/units.h"
#include "results/narrow.h"
#include "system/file.h"
#include "system/pattern.h"

bool easel_read(const struct invocation *call, struct names paths, struct runs *runs)
{
    const struct names *given = call->arguments.given;
    const struct narrowing wanted = {given[OPTION_KERNEL], given[OPTION_BUILD], given[OPTION_DATA],
                                     given[OPTION_SET]};
    struct names files = {0};

    for (size_t i = 0; i < paths.count; i++)
        if (!results_locate(call->arena, paths.items[i], &files, call->failure))
            return false;
    return results_read_runs(call->arena, files, runs, call->failure) &&
           (runs->paths.count == 0 ||
            results_narrow(call->arena, runs->items, runs->paths.count, &wanted, call->failure));
}

static bool choose_look(const struct invocation *call, struct easel *easel)
{
    static const struct bb_setting size = {"--size", "", BB_SIZE, NULL, 200, 10000};
    const char *theme = option_given(&call->arguments, OPTION_THEME);
    const char *pixels = option_given(&call->arguments, OPTION_SIZE);
    struct bb_value value = {0};

    if (theme && !names_has(NAMES("light", "dark"), theme))
        return bb_fail(call->failure, "unknown theme '%s'; choose from light, dark", theme);
    if (pixels && !setting_parse(call->arena, &size, pixels, &value, call->failure))
        return false;
    easel->dark = theme && strcmp(theme, "dark") == 0;
    easel->width = value.number;
    easel->height = value.height;
    return true;
}

bool easel_open(const struct invocation *call, struct easel *easel)
{
    struct catalog catalog;
    struct bb_failure ignored;

    *easel = (struct easel){.arena = call->arena, .format = "svg"};
    /* Our own kernels take their colours first, so that each has the same one in every run. */
    if (home_catalog(call->arena, &catalog, &ignored))
        easel->roster = catalog_kernel_names(call->arena, &catalog);
    return choose_look(call, easel) &&
           home_path(call->arena, "plots", &easel->scripts, call->failure);
}

bool easel_choice(const struct invocation *call, struct chart_choice *choice)
{
    const struct names patterns = call->arguments.given[OPTION_CHART];

    *choice = (struct chart_choice){.every_build = call->arguments.given[OPTION_BUILD].count > 0};
    return patterns.count == 0 || pattern_choose(call->arena, patterns, charts_kinds(call->arena),
                                                 "chart", &choice->kinds, call->failure);
}

bool easel_draw_run(const struct invocation *call, const struct results *results,
                    const char *folder)
{
    const char *charts = arena_format(call->arena, "%s/charts", folder);
    struct chart_choice choice;
    struct bb_failure missing;
    struct easel easel;

    charts_remove(call->arena, charts);
    if (option_given(&call->arguments, OPTION_NO_CHARTS) || results->partial ||
        results->rounds == 0)
        return true;
    if (!gnuplot_check(call->arena, &missing)) {
        fflush(stdout);
        fprintf(stderr, "boardbench: %s. Then: boardbench plot %s\n", missing.message,
                names_command(call->arena, (struct names){&folder, 1}));
        return true;
    }
    if (!easel_open(call, &easel) || !easel_choice(call, &choice) ||
        !file_make_folder(call->arena, charts, call->failure))
        return false;
    easel.folder = charts;
    if (!charts_draw(&easel, results, 1, choice, call->failure))
        return false;
    printf("Charts:  %s/ (%s)\n", charts, units_count(call->arena, easel.drawn_count, "SVG file"));
    return true;
}
