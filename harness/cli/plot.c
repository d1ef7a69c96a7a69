#include "cli/boards.h"
#include "cli/output.h"

#define FORMATS NAMES("svg", "png", "pdf")

struct material {
    struct chart_choice choice;
    struct runs runs;
    struct change_report *comparisons; /* one for each of the runs' `changes` */
    struct names boards;
};

static bool choose_format(const struct invocation *call, struct easel *easel)
{
    const char *format = option_given(&call->arguments, OPTION_FORMAT);
    const char *folder = option_given(&call->arguments, OPTION_OUT);
    const char *ending = folder ? strrchr(folder, '.') : NULL;

    if (format && !names_has(FORMATS, format))
        return bb_fail(call->failure, "unknown format '%s'; choose from %s", format,
                       names_join(call->arena, FORMATS, ", "));
    if (ending && names_has(FORMATS, ending + 1))
        return bb_fail(call->failure,
                       "--out names a folder, since each chart is three files; try --out %.*s "
                       "--format %s",
                       (int)(ending - folder), folder, ending + 1);
    easel->format = format ? format : easel->format;
    easel->title = option_given(&call->arguments, OPTION_TITLE);
    return true;
}

static bool gather(const struct invocation *call, struct material *material)
{
    const struct names operands = call->arguments.operands;
    struct runs *runs = &material->runs;
    struct names paths = {0};

    if (!easel_choice(call, &material->choice))
        return false;
    const bool only_boards = names_same(material->choice.kinds, NAMES("board"));
    for (size_t i = 0; i < operands.count; i++) {
        const bool is_board = only_boards && !boards_is_results(call->arena, operands.items[i]);
        names_add(call->arena, is_board ? &material->boards : &paths, operands.items[i]);
    }
    if (!easel_read(call, paths, runs))
        return false;
    material->comparisons =
        arena_alloc(call->arena, runs->change_paths.count, sizeof *material->comparisons);
    for (size_t i = 0; i < runs->change_paths.count; i++)
        if (!changes_parse(call->arena, runs->changes[i], runs->change_paths.items[i],
                           call->arguments.given[OPTION_KERNEL],
                           call->arguments.given[OPTION_BUILD], &material->comparisons[i],
                           call->failure))
            return false;
    return true;
}

static bool draw(const struct invocation *call, struct easel *easel,
                 const struct material *material)
{
    const struct runs *runs = &material->runs;

    if (!charts_draw(easel, runs->items, runs->paths.count, material->choice, call->failure))
        return false;
    for (size_t i = 0; i < runs->change_paths.count; i++)
        if (charts_wanted(material->choice, "changes") &&
            !charts_draw_changes(easel, &material->comparisons[i], call->failure))
            return false;
    for (size_t i = 0; i < runs->paths.count; i++)
        if (names_has(material->choice.kinds, "board") &&
            !boards_draw_run(call, easel, &runs->items[i]))
            return false;
    return material->boards.count == 0 || boards_draw_named(call, easel, material->boards);
}

static void refuse_nothing(const struct invocation *call, struct names kinds)
{
    struct names needs = {0};

    for (size_t i = 0; i < kinds.count; i++)
        names_add(
            call->arena, &needs,
            arena_format(call->arena, "%s needs %s", kinds.items[i], charts_need(kinds.items[i])));
    bb_fail(call->failure, "nothing to draw: %s", names_join(call->arena, needs, "; "));
}

static enum status plot(const struct invocation *call)
{
    struct material material = {0};
    struct easel easel;

    if (!easel_open(call, &easel) || !choose_format(call, &easel) || !gather(call, &material) ||
        !gnuplot_check(call->arena, call->failure) ||
        !output_claim(call, (const char *[]){"*.svg", "*.png", "*.pdf", "*.gp", "*.tsv", NULL},
                      &easel.folder) ||
        !draw(call, &easel, &material))
        return STATUS_TROUBLE;
    if (easel.drawn_count == 0) {
        refuse_nothing(call, material.choice.kinds);
        return STATUS_TROUBLE;
    }
    for (size_t i = 0; i < easel.drawn_count; i++)
        printf("%s/%s.%s\n", easel.folder, easel.drawn[i].stem, easel.format);
    return STATUS_FINE;
}

const struct command PLOT_COMMAND = {
    .name = "plot",
    .operands = "RESULTS...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = SHOWING_OPTIONS | TAKES(SEED),
    .summary = "draw the charts of saved runs, as svg, png or pdf",
    .description =
        "Draws charts and prints their paths. RESULTS are run folders, results files, Google "
        "Benchmark's or\nhyperfine's JSON, or what gate --json and compare --json print. Several "
        "runs "
        "also get their history.\nEach chart comes with its data and a script that gnuplot "
        "redraws.\n\n"
        "--kernel, --build, --data and --set narrow what is shown.\n"
        "Formats: svg, png, pdf. Charts: ranking, heatmap, levels, memory, spread, sweep, history, "
        "changes,\nand board, which also takes a generator's name or a board's file.",
    .examples =
        (const char *const[]){
            "results/reference --out charts",
            "results/reference --chart ranking --format png --theme dark --size 1200x675",
            "--chart board ash --set size=96x54", NULL},
    .run = plot,
};
