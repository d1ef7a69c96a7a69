#include "cli/chart_options.h"

#include "base/file.h"
#include "base/pattern.h"
#include "build/paths.h"
#include "formats/outcome.h"
#include "model/filter.h"
#include "report/units.h"

bool chart_options_read(const struct invocation *call, struct strings paths, struct runs *runs)
{
    const struct strings *given = call->arguments.given;
    const struct filter wanted = {given[OPTION_KERNEL], given[OPTION_BUILD], given[OPTION_DATA],
                                  given[OPTION_SET]};
    struct strings files = {0};

    return results_locate_all(call->arena, paths, &files, call->failure) &&
           results_read_runs(call->arena, files, runs, call->failure) &&
           outcomes_select(call->arena, runs->outcomes, runs->outcome_count, given[OPTION_KERNEL],
                           given[OPTION_BUILD], call->failure) &&
           (runs->paths.count == 0 ||
            results_filter(call->arena, runs->items, runs->paths.count, &wanted, call->failure));
}

bool chart_options_present(const struct invocation *call, struct runs *runs,
                           struct chart_context *context)
{
    struct arena *arena = call->arena;
    const struct strings labels = call->arguments.given[OPTION_LABEL];

    if (!results_choose_baselines(arena, runs->items, runs->paths.count,
                                  call->arguments.given[OPTION_BASELINE], call->failure))
        return false;
    for (size_t i = 0; i < labels.count; i++) {
        const char *equals = strchr(labels.items[i], '=');
        if (!equals || equals == labels.items[i] || equals[1] == '\0')
            return bb_fail(
                call->failure,
                "--label cannot be '%s'; it takes KERNEL=TEXT, as in 'lut512=lookup table'",
                labels.items[i]);
        const char *kernel = arena_copy_until(arena, labels.items[i], "=");
        if (!results_rename_kernel(arena, runs->items, runs->paths.count, kernel, equals + 1,
                                   call->failure))
            return false;
        strings_add(arena, &context->styles.labelled, basename(kernel));
        strings_add(arena, &context->styles.labels, equals + 1);
    }
    return true;
}

static bool choose_reference(const struct invocation *call, struct reference_line *line)
{
    static const double seconds[] = {1e-12, 1e-9, 1e-6, 1e-6, 1e-3, 1};
    const struct strings times = STRINGS("ps", "ns", "us", "µs", "ms", "s");
    const char *given = GIVEN(call, REFERENCE);
    char *end = NULL;

    if (!given)
        return true;
    const double number = strtod(given, &end);
    const char *unit = arena_copy_until(call->arena, end, "=");
    const size_t time = strings_index(times, unit);
    if (!results_plausible(number) ||
        (time == times.count && !strings_has(STRINGS("", "x", "×"), unit)))
        return bb_fail(call->failure,
                       "--reference cannot be '%s'; it takes a speedup or a time, and perhaps a "
                       "text, as in 2x=claimed or 50ns",
                       given);
    *line = (struct reference_line){time < times.count ? number * seconds[time] : number,
                                    time < times.count,
                                    strchr(end, '=') ? strchr(end, '=') + 1 : given};
    return true;
}

static bool choose_look(const struct invocation *call, struct chart_context *context)
{
    static const struct bb_setting size = {"--size", "", BB_SIZE, NULL, 200, 10000};
    const char *theme = GIVEN(call, THEME);
    const char *pixels = GIVEN(call, SIZE);
    struct bb_value value = {0};

    if (pixels && !setting_parse(call->arena, &size, pixels, &value, call->failure))
        return false;
    context->dark = theme && strcmp(theme, "dark") == 0;
    context->width = value.number;
    context->height = value.height;
    context->x_title = GIVEN(call, X_LABEL);
    context->y_title = GIVEN(call, Y_LABEL);
    return choose_reference(call, &context->reference);
}

static bool choose_charts(const struct invocation *call, struct chart_choice *choice)
{
    const struct strings patterns = call->arguments.given[OPTION_CHART];

    *choice = (struct chart_choice){.y = GIVEN(call, Y), .every_build = GIVEN(call, BUILD) != NULL};
    return patterns.count == 0 || pattern_choose(call->arena, patterns, charts_kinds(call->arena),
                                                 "chart", &choice->kinds, call->failure);
}

bool chart_options_context(const struct invocation *call, struct chart_context *context)
{
    struct catalog catalog;
    struct bb_failure ignored;

    *context = (struct chart_context){.arena = call->arena,
                                      .command = call->words.items[1],
                                      .replaces = GIVEN(call, FORCE) != NULL};
    strings_add(call->arena, &context->formats, "svg");
    /* Our own kernels take their colours first, so that each has the same one in every run. */
    if (paths_load_catalog(call->arena, &catalog, &ignored))
        context->styles.built_in = catalog_kernel_names(call->arena, &catalog);
    return choose_charts(call, &context->choice) && choose_look(call, context) &&
           paths_find(call->arena, "plots", &context->scripts, call->failure);
}

void chart_options_mention_left_out(const struct chart_context *context)
{
    fflush(stdout);
    if (context->reference.value > 0 && !context->reference.is_drawn)
        fprintf(stderr,
                "boardbench: warning: --reference is not drawn, since none of these charts "
                "has an axis of %s\n",
                context->reference.is_time ? "times; give a speedup, as in 2x" : "speedups");
    if (context->left_out > 0)
        fprintf(stderr,
                "boardbench: %s left out; narrow with --kernel, or name kinds with --chart\n",
                units_count(context->arena, context->left_out, "chart"));
}

bool chart_options_draw_beside(const struct invocation *call, const char *folder,
                               const struct runs *saved, FILE *out)
{
    struct chart_context context;
    struct bb_failure missing;

    if (!chart_options_context(call, &context))
        return false;
    context.folder = arena_format(call->arena, "%s/charts", folder);
    charts_remove(&context);
    if (!saved || GIVEN(call, NO_CHARTS))
        return true;
    if (!gnuplot_check(&missing)) {
        fflush(stdout);
        fprintf(stderr, "boardbench: %s. Then: boardbench plot %s\n", missing.message,
                strings_command(call->arena, STRINGS(folder)));
        return true;
    }
    if (!file_make_folder(context.folder, call->failure) ||
        !charts_draw(&context, saved, call->failure))
        return false;
    if (context.drawn.count > 0)
        fprintf(out, "Charts:  %s/ (%s)\n", context.folder,
                units_count(call->arena, context.drawn.count, "SVG file"));
    return true;
}
