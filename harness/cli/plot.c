#include "cli/home.h"
#include "cli/output.h"
#include "report/charts/charts.h"
#include "results/shards.h"
#include "system/pattern.h"

static bool read_shown(const struct invocation *call, struct runs *runs)
{
    const struct arguments *arguments = &call->arguments;
    struct names files = {0};
    struct bb_failure cause;

    for (size_t i = 0; i < arguments->operands.count; i++)
        if (!results_locate(call->arena, arguments->operands.items[i], &files, call->failure))
            return false;
    if (!results_read_runs(call->arena, files, runs, call->failure))
        return false;
    for (size_t i = 0; i < runs->paths.count; i++)
        if (!results_narrow(call->arena, &runs->items[i], arguments->given[OPTION_KERNEL],
                            arguments->given[OPTION_BUILD], &cause))
            return bb_fail(call->failure, "%s: %s", runs->paths.items[i], cause.message);
    return true;
}

static bool draw_all(const struct invocation *call, struct easel *easel)
{
    const char *format = option_given(&call->arguments, OPTION_FORMAT);
    struct runs runs = {0};
    struct names kinds;

    if (format && strcmp(format, "svg") != 0)
        return bb_fail(call->failure, "unknown format '%s'; choose from svg", format);
    if (!pattern_choose(call->arena, call->arguments.given[OPTION_CHART], charts_kinds(call->arena),
                        "chart", &kinds, call->failure))
        return false;
    if (!read_shown(call, &runs) || !gnuplot_check(call->arena, call->failure) ||
        !home_path(call->arena, "plots", &easel->scripts, call->failure) ||
        !output_claim(call, (const char *[]){"*.svg", "*.gp", "*.tsv", NULL}, &easel->folder))
        return false;
    for (size_t i = 0; i < runs.paths.count; i++)
        if (!charts_draw(easel, &runs.items[i], kinds, call->failure))
            return false;
    return easel->drawn.count > 0 ||
           bb_fail(call->failure, "nothing to draw: these results sweep no setting");
}

static enum status plot(const struct invocation *call)
{
    struct easel easel = {.arena = call->arena};

    if (!draw_all(call, &easel))
        return STATUS_TROUBLE;
    for (size_t i = 0; i < easel.drawn.count; i++)
        printf("%s/%s.svg\n", easel.folder, easel.drawn.items[i]);
    return STATUS_FINE;
}

const struct command PLOT_COMMAND = {
    .name = "plot",
    .operands = "RESULTS...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options =
        TAKES(KERNEL) | TAKES(BUILD) | TAKES(CHART) | TAKES(FORMAT) | TAKES(OUT) | TAKES(FORCE),
    .summary = "draw the charts of saved runs",
    .description =
        "Draws the charts of each results file, or run folder, and prints their paths. The shards "
        "of one\nrun are joined. Each chart comes with its data and a script that gnuplot redraws.",
    .examples = (const char *const[]){"results/reference --out charts",
                                      "results/reference --chart ranking --build gcc-O2", NULL},
    .run = plot,
};
