#include "cli/home.h"
#include "cli/output.h"
#include "report/charts/charts.h"
#include "results/read.h"
#include "system/pattern.h"

#include <sys/stat.h>

/* A run's folder stands for the results.json in it. */
static bool read_shown(const struct invocation *call, const char *path, struct results *results)
{
    const struct names *given = call->arguments.given;
    struct bb_failure cause;
    struct stat status;

    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        path = arena_format(call->arena, "%s/results.json", path);
    return results_read(call->arena, path, results, call->failure) &&
           (results_narrow(call->arena, results, given[OPTION_KERNEL], given[OPTION_BUILD],
                           &cause) ||
            bb_fail(call->failure, "%s: %s", path, cause.message));
}

static bool draw_all(const struct invocation *call, struct easel *easel)
{
    const struct names files = call->arguments.operands;
    const char *format = option_given(&call->arguments, OPTION_FORMAT);
    struct results *results = arena_alloc(call->arena, files.count, sizeof *results);
    struct names kinds;

    if (format && strcmp(format, "svg") != 0)
        return bb_fail(call->failure, "unknown format '%s'; choose from svg", format);
    if (!pattern_choose(call->arena, call->arguments.given[OPTION_CHART], charts_kinds(call->arena),
                        "chart", &kinds, call->failure))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (!read_shown(call, files.items[i], &results[i]))
            return false;
    if (!gnuplot_check(call->arena, call->failure) ||
        !home_path(call->arena, "plots", &easel->scripts, call->failure) ||
        !output_claim(call, (const char *[]){"*.svg", "*.gp", "*.tsv", NULL}, &easel->folder))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (!charts_draw(easel, &results[i], kinds, call->failure))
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
        "Draws the charts of each results file, or run folder, and prints their paths. Each "
        "chart comes with\nits data and a script that gnuplot redraws.",
    .examples = (const char *const[]){"results/reference --out charts",
                                      "results/reference --chart ranking --build gcc-O2", NULL},
    .run = plot,
};
