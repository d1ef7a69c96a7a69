#include "build/paths.h"
#include "cli/chart_options.h"
#include "cli/output.h"
#include "cli/request.h"
#include "formats/load.h"
#include "report/charts/inputs.h"

#include <sys/stat.h>

#define FORMATS STRINGS("svg", "png", "pdf")

struct plot_inputs {
    struct runs runs;
    struct strings boards;
};

static bool choose_format(const struct invocation *call, struct chart_context *context)
{
    const struct strings formats = options_split(call->arena, call->arguments.given[OPTION_FORMAT]);
    const char *folder = GIVEN(call, OUT);
    const char *ending = folder ? strrchr(folder, '.') : NULL;

    if (formats.count > 0)
        context->formats.count = 0;
    for (size_t i = 0; i < formats.count; i++) {
        if (!strings_has(FORMATS, formats.items[i]))
            return bb_fail(call->failure, "unknown format '%s'; choose from %s", formats.items[i],
                           strings_join(call->arena, FORMATS, ", "));
        strings_add_once(call->arena, &context->formats, formats.items[i]);
    }
    if (ending && strings_has(FORMATS, ending + 1))
        return bb_fail(call->failure,
                       "--out names a folder, since each chart is three files; try --out %.*s "
                       "--format %s",
                       (int)(ending - folder), folder, ending + 1);
    context->subtitle = GIVEN(call, SUBTITLE);
    context->title = GIVEN(call, TITLE);
    return true;
}

/* An operand of --chart board may name a board instead. */
static bool holds_results(struct arena *arena, const char *operand)
{
    struct stat status;
    struct bb_failure ignored;
    json_t *document = NULL;

    if (stat(operand, &status) != 0)
        return false;
    return S_ISDIR(status.st_mode) ||
           (S_ISREG(status.st_mode) && results_load(arena, operand, &document, &ignored) &&
            json_object_get(document, "benchmarks"));
}

static bool gather(const struct invocation *call, struct chart_choice choice,
                   struct plot_inputs *inputs)
{
    const struct strings operands = call->arguments.operands;
    const bool only_boards = strings_same(choice.kinds, STRINGS("board"));
    struct strings paths = {0};

    for (size_t i = 0; i < operands.count; i++) {
        const bool is_board = only_boards && !holds_results(call->arena, operands.items[i]);
        strings_add(call->arena, is_board ? &inputs->boards : &paths, operands.items[i]);
    }
    return chart_options_read(call, paths, &inputs->runs);
}

static bool draw_boards(const struct invocation *call, struct chart_context *context,
                        const struct plot_inputs *inputs)
{
    struct board_source source = {.request = request_sweep(call, false),
                                  .seed = (uint64_t)call->arguments.number[OPTION_SEED]};

    if (!paths_load_catalog(call->arena, &source.catalog, call->failure))
        return false;
    for (size_t i = 0; i < inputs->runs.paths.count; i++)
        if (!charts_draw_run_inputs(context, &source, &inputs->runs.items[i], call->failure))
            return false;
    return inputs->boards.count == 0 ||
           charts_draw_named_inputs(context, &source, inputs->boards, call->failure);
}

static enum status refuse_nothing(const struct invocation *call, struct chart_choice choice)
{
    const struct strings kinds = choice.kinds;
    struct strings needs = {0};

    for (size_t i = 0; i < kinds.count; i++)
        strings_add(
            call->arena, &needs,
            arena_format(call->arena, "%s needs %s", kinds.items[i], charts_need(kinds.items[i])));
    if (choice.y)
        strings_add(call->arena, &needs,
                    arena_format(call->arena, "--y needs cases that have a %s", choice.y));
    return TROUBLE(call, "nothing to draw: %s", strings_join(call->arena, needs, "; "));
}

static enum status plot(const struct invocation *call)
{
    struct plot_inputs inputs = {0};
    struct chart_context context;

    if (!chart_options_context(call, &context) || !choose_format(call, &context) ||
        !gather(call, context.choice, &inputs) ||
        !chart_options_present(call, &inputs.runs, &context) || !gnuplot_check(call->failure) ||
        !output_reserve(call, STRINGS("*.svg", "*.png", "*.pdf", "*.gp", "*.tsv"),
                        &context.folder) ||
        !charts_draw(&context, &inputs.runs, call->failure) ||
        (strings_has(context.choice.kinds, "board") && !draw_boards(call, &context, &inputs)))
        return STATUS_TROUBLE;
    if (context.drawn.count == 0)
        return refuse_nothing(call, context.choice);
    for (size_t i = 0; i < context.drawn.count; i++)
        for (size_t k = 0; k < context.formats.count; k++)
            printf("%s/%s.%s\n", context.folder, context.drawn.items[i].name,
                   context.formats.items[k]);
    chart_options_mention_left_out(&context);
    return STATUS_FINE;
}

const struct subcommand PLOT_COMMAND = {
    .name = "plot",
    .operands = "RESULTS...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = SHOWING_OPTIONS | TAKES(SEED),
    .summary = "draw the charts of saved runs, as svg, png or pdf",
    .description =
        "Draws charts and prints their paths. RESULTS are run folders, results files, Google "
        "Benchmark's or\nhyperfine's JSON, or what gate, compare and history write. Several "
        "runs also get their history.\nEach chart comes with its data and a script that gnuplot "
        "redraws.\n\n"
        "--kernel, --build, --data and --set narrow what is shown, and --y chooses what sweeps and "
        "rankings show.\n"
        "Formats: svg, png, pdf, or several, as in svg,png. Charts: claims, ranking, heatmap, "
        "levels, memory,\nspread, counts, speedup, sweep, scaling, machines, history, changes, and "
        "board, which also takes\na generator's name or a board's file.",
    .examples =
        (const char *const[]){
            "results/reference --out charts",
            "results/reference --chart ranking --format png --theme dark --size 1200x675",
            "--chart board ash --set size=96x54", NULL},
    .run = plot,
};
