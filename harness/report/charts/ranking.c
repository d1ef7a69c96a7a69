#include "report/charts/kinds.h"

#include "analysis/ranking.h"
#include "report/units.h"

static void add_standing(const struct subject *subject, struct chart *chart,
                         const struct standing *standing)
{
    struct arena *arena = subject->easel->arena;
    const char *kernel = standing->of->kernel;
    const char *const cells[] = {
        subject->results->baseline_build ? arena_format(arena, "%s, %s", kernel, standing->name)
                                         : kernel,
        arena_format(arena, "%zu", subject_style(subject, kernel)),
        arena_format(arena, "%.6g", standing->speedup.median),
        arena_format(arena, "%.6g", standing->speedup.low),
        arena_format(arena, "%.6g", standing->speedup.high),
        arena_format(arena, "%s×", units_number(arena, standing->speedup.median)),
        units_cost(arena, subject->results->metric, standing->cost_per_item.median),
        NULL,
    };

    chart_row(chart, names_from(arena, cells));
}

/* An axis has one baseline: the one asked for if any ranking has it, or else the fastest's. */
static const char *keep_one_baseline(struct rankings *rankings)
{
    const char *baseline = rankings->items[rankings->fastest].baseline;
    size_t kept = 0;

    for (size_t i = 0; i < rankings->count; i++)
        if (!rankings->items[i].absent_baseline)
            baseline = rankings->items[i].baseline;
    for (size_t i = 0; i < rankings->count; i++)
        if (strcmp(rankings->items[i].baseline, baseline) == 0)
            rankings->items[kept++] = rankings->items[i];
    *rankings = (struct rankings){rankings->items, kept, 0};
    return baseline;
}

bool draw_ranking(const struct subject *subject, struct bb_failure *failure)
{
    static const char *const columns[] = {"# name", "style",         "speedup",       "low",
                                          "high",   "speedup label", "cost per item", NULL};
    struct arena *arena = subject->easel->arena;
    struct rankings rankings = rank_dataset(arena, subject->results, subject->dataset);
    const char *heading = "what each build buys";
    struct names builds = {0};

    if (!subject->results->baseline_build) {
        rankings = (struct rankings){&rankings.items[rankings.fastest], 1, 0};
        heading = arena_format(arena, "kernels ranked, in %s", rankings.items[0].name);
    }
    const char *baseline = keep_one_baseline(&rankings);
    for (const struct ranking *ranking = rankings.items; ranking < rankings.items + rankings.count;
         ranking++) {
        for (size_t i = 0; i < ranking->count; i++)
            names_add_once(arena, &builds, ranking->standings[i].of->build->name);
    }

    struct chart chart = subject_chart(subject, heading, NULL, builds);
    size_t longest = 0;
    chart_row(&chart, names_from(arena, columns));
    for (size_t i = 0; i < rankings.count; i++)
        for (size_t k = 0; k < rankings.items[i].count; k++)
            add_standing(subject, &chart, &rankings.items[i].standings[k]);
    for (size_t i = 0; i < chart.data.count; i++)
        if (strcspn(chart.data.items[i], "\t") > longest)
            longest = strcspn(chart.data.items[i], "\t");
    chart_number(&chart, "longest_name", (double)longest);
    chart_text(&chart, "baseline", baseline);
    return chart_draw(&chart, subject_file_name(subject, "ranking", NULL),
                      (const char *[]){"style.gp", "ranking.gp", NULL}, failure);
}
