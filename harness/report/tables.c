#include "report/tables.h"

#include "analysis/ranking.h"
#include "report/units.h"

#include <inttypes.h>
#include <math.h>

enum { FEW_BUILDS = 3 };

static const char *cost_cell(struct arena *arena, const struct standing *standing)
{
    return arena_format(arena, "%s%s", standing->overhead_matters ? "*" : "",
                        units_cost(arena, standing->of->exact ? METRIC_INSTRUCTIONS : METRIC_TIME,
                                   standing->cost_per_item.median));
}

static const char *interval_cell(struct arena *arena, const struct standing *standing)
{
    if (standing->verdict == VERDICT_BASELINE || !standing->speedup.has_interval)
        return "-";
    return arena_format(arena, "%s to %s", units_number(arena, standing->speedup.low),
                        units_number(arena, standing->speedup.high));
}

static struct names figure_titles(struct arena *arena, const struct result_case *of)
{
    const char *item = of->dataset->item;

    if (of->exact)
        return names_concat(arena, NAMES("instructions"),
                            NAMES("speedup", "branch misses", "L1 misses"));
    return names_concat(arena, NAMES(arena_format(arena, "per %s", item)),
                        NAMES("throughput", "speedup", "95% interval"));
}

static struct names figures(struct arena *arena, const struct standing *standing)
{
    const struct result_case *of = standing->of;
    const char *speedup = arena_format(arena, "%sx", units_number(arena, standing->speedup.median));
    const struct names cost = NAMES(cost_cell(arena, standing));

    if (of->exact)
        return names_concat(arena, cost,
                            NAMES(speedup,
                                  units_number(arena, of->branch_misses / of->dataset->items),
                                  units_number(arena, of->cache_misses / of->dataset->items)));
    return names_concat(arena, cost,
                        NAMES(units_rate(arena, 1 / standing->cost_per_item.median), speedup,
                              interval_cell(arena, standing)));
}

static void add_ranking(const struct page *page, struct table *table, const struct ranking *ranking)
{
    struct arena *arena = page->arena;
    const struct names titles = names_concat(arena, figure_titles(arena, ranking->standings[0].of),
                                             NAMES("verdict", "extra memory"));

    table_row(page, table, (const char *[]){NULL});
    struct names *row =
        table_row(page, table, (const char *[]){page_ink(page, INK_BOLD, ranking->name), NULL});
    for (size_t i = 0; i < titles.count; i++)
        names_add(arena, row, page_ink(page, INK_DIM, titles.items[i]));
    for (const struct standing *standing = ranking->standings;
         standing < ranking->standings + ranking->count; standing++) {
        row = table_row(page, table,
                        (const char *[]){arena_format(arena, " %s", standing->name), NULL});
        *row = names_concat(arena, *row, figures(arena, standing));
        names_add(arena, row,
                  page_verdict(page, standing->verdict, verdict_name(standing->verdict)));
        names_add(arena, row, units_bytes(arena, standing->of->extra_bytes));
    }
}

/* The speedup, with the wider side of its interval as a share of it. */
static const char *speedup_cell(const struct page *page, const struct standing *standing)
{
    const struct estimate speedup = standing->speedup;
    const double side = fmax(speedup.high - speedup.median, speedup.median - speedup.low);
    const char *ratio = arena_format(page->arena, "%sx", units_number(page->arena, speedup.median));

    if (standing->verdict == VERDICT_BASELINE)
        return "baseline";
    ratio = page_verdict(page, standing->verdict, ratio);
    if (!speedup.has_interval || standing->of->exact)
        return ratio;
    const double percent = ceil(100 * side / speedup.median);
    if (percent >= 50) /* too lopsided for one figure */
        return arena_format(page->arena, "%s (%s-%s)", ratio,
                            units_number(page->arena, speedup.low),
                            units_number(page->arena, speedup.high));
    return arena_format(page->arena, "%s %s±%.0f%%", ratio, percent < 10 ? " " : "", percent);
}

static const struct standing *find_standing(const struct ranking *ranking, const char *name)
{
    for (size_t i = 0; i < ranking->count; i++)
        if (strcmp(ranking->standings[i].name, name) == 0)
            return &ranking->standings[i];
    return NULL;
}

/* A heading and a cell per build. Times go in the baseline's column, and speedups in the others. */
static struct names overview_column(const struct page *page, struct rankings rankings,
                                    const char *kernel)
{
    const bool is_baseline = strcmp(kernel, rankings.items[rankings.fastest].baseline) == 0;
    struct names cells = {0};

    names_add(page->arena, &cells, page_ink(page, INK_DIM, kernel));
    for (size_t i = 0; i < rankings.count; i++) {
        const struct standing *standing = find_standing(&rankings.items[i], kernel);
        if (!standing)
            names_add(page->arena, &cells, "-");
        else
            names_add(page->arena, &cells,
                      is_baseline ? cost_cell(page->arena, standing)
                                  : speedup_cell(page, standing));
    }
    return cells;
}

static size_t widest(struct names cells)
{
    size_t width = 0;

    for (size_t i = 0; i < cells.count; i++)
        if (page_width(cells.items[i]) > width)
            width = page_width(cells.items[i]);
    return width;
}

/* A line per build and a column per kernel, in as many blocks as the page's width calls for. */
static void print_overview(const struct page *page, struct rankings rankings)
{
    const struct ranking *best = &rankings.items[rankings.fastest];
    struct names kernels = {0};
    struct names builds = {0};

    names_add(page->arena, &kernels, best->baseline);
    names_add(page->arena, &builds, page_ink(page, INK_BOLD, "every build"));
    for (size_t i = 0; i < rankings.count; i++) {
        const struct ranking *ranking = &rankings.items[(rankings.fastest + i) % rankings.count];
        for (size_t k = 0; k < ranking->count; k++)
            names_add_once(page->arena, &kernels, ranking->standings[k].name);
        names_add(page->arena, &builds, arena_format(page->arena, " %s", rankings.items[i].name));
    }
    for (size_t next = 0; next < kernels.count;) {
        struct table table = {.alignment = "lr"};
        size_t width = PAGE_GAP + widest(builds);
        for (size_t i = 0; i < builds.count; i++)
            table_row(page, &table, (const char *[]){builds.items[i], NULL});
        for (const size_t first = next; next < kernels.count; next++) {
            const struct names cells = overview_column(page, rankings, kernels.items[next]);
            width += PAGE_GAP + 1 + widest(cells);
            if (width > PAGE_WIDTH && next > first)
                break;
            for (size_t i = 0; i < cells.count; i++)
                names_add(page->arena, &table.rows[i],
                          arena_format(page->arena, " %s", cells.items[i]));
        }
        fputc('\n', page->out);
        page_table(page, &table);
    }
}

/* A line per kernel that has builds with one fingerprint, such as "gcc-O2 = gcc-O3". */
static void add_identical(const struct page *page, const struct results *results,
                          const struct result_dataset *dataset, const char *kernel,
                          struct table *table)
{
    struct names seen = {0};
    struct names groups = {0};

    for (size_t i = 0; i < results->build_count; i++) {
        const struct result_case *first = results_find(dataset, kernel, results->builds[i].name);
        struct names builds = {0};
        if (!first || names_has(seen, first->fingerprint))
            continue;
        names_add(page->arena, &seen, first->fingerprint);
        for (size_t k = i; k < results->build_count; k++) {
            const struct result_case *other =
                results_find(dataset, kernel, results->builds[k].name);
            if (other && strcmp(other->fingerprint, first->fingerprint) == 0)
                names_add(page->arena, &builds, other->build->name);
        }
        if (builds.count > 1)
            names_add(page->arena, &groups, names_join(page->arena, builds, " = "));
    }
    if (groups.count > 0)
        table_row(page, table,
                  (const char *[]){table->row_count ? "" : "Identical code:", kernel,
                                   names_join(page->arena, groups, ", "), NULL});
}

static void add_cautions(struct arena *arena, const struct ranking *ranking, struct names *notes)
{
    for (size_t i = 0; i < ranking->count; i++) {
        if (ranking->standings[i].overhead_matters)
            names_add_once(arena, notes,
                           "* Over 2% of this time is the harness's own, going by an empty kernel. "
                           "It is not subtracted.");
        if (ranking->standings[i].was_preempted)
            names_add_once(arena, notes,
                           "Some times are well above their CPU time: other work took the core, or "
                           "a kernel sleeps.");
    }
    if (ranking->absent_baseline)
        names_add(arena, notes,
                  arena_format(arena, "%s has no figures for %s, so ratios there are to %s.",
                               ranking->absent_baseline, ranking->name, ranking->baseline));
}

static void print_notes(const struct page *page, const struct results *results,
                        const struct result_dataset *dataset, struct rankings rankings)
{
    const struct names kernels = results_kernels(page->arena, results, dataset->family);
    struct table identical = {.alignment = "l"};
    struct names notes = {0};

    for (size_t i = 0; i < rankings.count; i++)
        add_cautions(page->arena, &rankings.items[i], &notes);
    for (size_t i = 0; i < dataset->notes.count; i++)
        names_add(page->arena, &notes, dataset->notes.items[i]);
    for (size_t i = 0; i < kernels.count; i++)
        add_identical(page, results, dataset, kernels.items[i], &identical);

    if (notes.count + identical.row_count > 0)
        fputc('\n', page->out);
    page_table(page, &identical);
    for (size_t i = 0; i < notes.count; i++)
        page_paragraph(page, PAGE_GAP, notes.items[i]);
}

/* The overview measures every build against one kernel, which must therefore be in all of them. */
static bool share_a_baseline(struct rankings rankings)
{
    for (size_t i = 1; i < rankings.count; i++)
        if (strcmp(rankings.items[i].baseline, rankings.items[0].baseline) != 0)
            return false;
    return true;
}

/* Tells whether it left some builds' full tables out. */
static bool print_dataset(const struct page *page, const struct results *results,
                          const struct result_dataset *dataset, bool detail)
{
    const struct rankings rankings = rank_dataset(page->arena, results, dataset);
    const bool in_full = detail || results->baseline_build || rankings.count <= FEW_BUILDS ||
                         !share_a_baseline(rankings);
    struct table table = {.alignment = "lrrrrlr"};

    if (rankings.count == 0)
        return false;
    fputc('\n', page->out);
    page_paragraph(page, 0,
                   arena_format(page->arena, "%s: %s (%.0f %s%s per call)",
                                page_ink(page, INK_BOLD, dataset->family),
                                results_label(page->arena, dataset), dataset->items, dataset->item,
                                dataset->items == 1 ? "" : "s"));
    for (size_t i = 0; i < rankings.count; i++)
        if (in_full || i == rankings.fastest)
            add_ranking(page, &table, &rankings.items[i]);
    page_table(page, &table);
    if (!in_full)
        print_overview(page, rankings);
    print_notes(page, results, dataset, rankings);
    return !in_full;
}

static void print_footer(const struct page *page, const struct results *results, bool abridged)
{
    const bool timed = results->metric == METRIC_TIME;
    const size_t needed = samples_needed(STANDARD_ALPHA, 0);

    if (abridged) {
        fputc('\n', page->out);
        page_paragraph(page, 0,
                       arena_format(page->arena,
                                    "Each \"every build\" table gives the baseline's %s. --detail "
                                    "prints every build in full.",
                                    timed
                                        ? "time and the others' speedups; ± covers the 95% interval"
                                        : "count and the others' speedups"));
    }
    if (!timed)
        fputs("\nFigures are per item. Counts and their ratios are exact; misses are simulated.\n",
              page->out);
    else if (results->rounds < needed)
        fprintf(
            page->out,
            "\nToo few rounds for a 95%% interval or a verdict: %zu are needed (--rounds %zu).\n",
            needed, needed);
}

void report_tables(const struct page *page, const struct results *results, bool detail)
{
    const char *method = results->metric == METRIC_TIME
                             ? units_count(page->arena, results->rounds, "round")
                             : "instructions counted by callgrind";
    bool abridged = false;

    if (results->rounds == 0)
        return;
    page_paragraph(page, 0,
                   arena_format(page->arena, "%s, %s%s, seed %" PRIu64 ", verdicts beyond %g%%",
                                results->cpu, method, results->partial ? " (stopped early)" : "",
                                results->seed, 100 * results->threshold));
    for (size_t i = 0; i < results->dataset_count; i++)
        if (print_dataset(page, results, &results->datasets[i], detail))
            abridged = true;
    print_footer(page, results, abridged);
}
