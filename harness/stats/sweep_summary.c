#include "stats/sweep_summary.h"

#include "stats/ranking.h"
#include "stats/unpaired.h"

#include <math.h>

enum { LEAST_GROWTH_POINTS = 3, LEAST_GROWTH_SPAN = 4 };

/* A law fits if its exponent is this near, and no cost is further from it than this factor. */
static const double EXPONENT_TOLERANCE = 0.1;
static const double COST_TOLERANCE = 1.25;

static const struct law {
    const char *name;
    double power;
    double log_power;
} LAWS[] = {{"n", 1, 0}, {"n log n", 1, 1}, {"n squared", 2, 0}, {"n cubed", 3, 0}};

struct judgement {
    enum verdict verdict;
    struct estimate speedup;
};

static struct judgement judge(const struct results *results, const struct sweep_cell *cell,
                              const struct sweep_cell *rival)
{
    struct arena brief = {0};
    const struct estimate speedup = speedup_over(&brief, results, cell->measured, rival->measured);

    arena_free(&brief);
    return (struct judgement){results_same_code(cell->measured, rival->measured)
                                  ? VERDICT_IDENTICAL
                                  : judge_speedup(speedup, results->threshold),
                              speedup};
}

struct fit {
    double slope;
    double worst; /* the greatest distance of a value from their mean */
};

/* Of log(cost of a call / law) against log(setting). */
static struct fit fit_law(const struct result_sweep *sweep, const struct sweep_row *row,
                          struct growth over, struct law law)
{
    struct arena brief = {0};
    double count = 0;
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;
    double least = INFINITY;
    double most = -INFINITY;

    for (size_t i = over.first; i <= over.last; i++) {
        const struct result_case *measured = row->cells[i].measured;
        if (!measured)
            continue;
        const double x = log(sweep->points[i].value);
        const double y = log(cost_per_item(&brief, measured).median * measured->dataset->items) -
                         law.power * x - law.log_power * log(x);
        count++;
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_xy += x * y;
        least = fmin(least, y);
        most = fmax(most, y);
    }
    arena_free(&brief);
    return (struct fit){(count * sum_xy - sum_x * sum_y) / (count * sum_xx - sum_x * sum_x),
                        fmax(most - sum_y / count, sum_y / count - least)};
}

static struct growth find_growth(const struct result_sweep *sweep, const struct sweep_row *row)
{
    struct growth growth = {0};
    double nearest = EXPONENT_TOLERANCE;
    size_t sizes = 0;
    size_t taken = 0;

    for (size_t i = 0; i < sweep->count; i++)
        if (row->cells[i].measured && sweep->points[i].value > 1) {
            growth.last = i;
            sizes++;
        }
    for (size_t i = growth.last + 1; i-- > 0 && taken < sizes && !growth.is_known;) {
        if (!row->cells[i].measured)
            continue;
        growth.first = i;
        growth.is_known =
            ++taken >= LEAST_GROWTH_POINTS && 2 * taken >= sizes &&
            sweep->points[growth.last].value >= LEAST_GROWTH_SPAN * sweep->points[i].value;
    }
    if (!growth.is_known)
        return (struct growth){0};
    growth.exponent = fit_law(sweep, row, growth, (struct law){0}).slope;
    for (size_t i = 0; i < sizeof LAWS / sizeof *LAWS; i++) {
        const struct fit rest = fit_law(sweep, row, growth, LAWS[i]);
        if (fabs(rest.slope) > nearest)
            continue;
        nearest = fabs(rest.slope);
        growth.law = rest.worst <= log(COST_TOLERANCE) ? LAWS[i].name : NULL;
    }
    return growth;
}

struct estimate sweep_scaling(struct arena *arena, const struct result_case *measured,
                              const struct result_case *first)
{
    const struct estimate calls = unpaired_speedup(measured, first);
    const double items = measured->dataset->items / first->dataset->items;
    const double ratio = cost_per_item(arena, first).median / cost_per_item(arena, measured).median;

    if (measured == first || !calls.has_interval)
        return (struct estimate){ratio, ratio, ratio, false};
    return (struct estimate){ratio, calls.low * items, calls.high * items, true};
}

struct placed_row {
    struct sweep_row row;
    size_t last; /* its last point with figures */
};

static int best_first(const void *left, const void *right)
{
    const struct placed_row *a = left;
    const struct placed_row *b = right;
    const double ours = a->row.cells[a->last].cost.median;
    const double theirs = b->row.cells[b->last].cost.median;

    if (a->last != b->last)
        return a->last > b->last ? -1 : 1;
    return ours != theirs ? (ours > theirs) - (ours < theirs) : strcmp(a->row.name, b->row.name);
}

static void add_rows(struct arena *arena, const struct results *results,
                     struct sweep_summary *summary)
{
    const struct result_sweep *sweep = summary->sweep;
    struct sweep_series *series = NULL;
    const size_t count =
        sweep_series(arena, sweep, results->baseline_build != NULL, summary->shared, &series);
    struct placed_row *placed = arena_alloc(arena, count, sizeof *placed);

    for (size_t k = 0; k < count; k++) {
        struct sweep_row *row = &placed[k].row;
        row->name = series[k].name;
        row->cells = arena_alloc(arena, sweep->count, sizeof *row->cells);
        for (size_t i = 0; i < sweep->count; i++) {
            const struct result_case *measured = series[k].cases[i];
            if (!measured)
                continue;
            row->cells[i] = (struct sweep_cell){measured, case_cost(arena, results, measured)};
            placed[k].last = i;
        }
        if (sweep->is_threads && row->cells[0].measured && placed[k].last + 1 == sweep->count)
            row->scaling =
                sweep_scaling(arena, row->cells[placed[k].last].measured, row->cells[0].measured)
                    .median;
        if (sweep->numeric && !sweep->is_threads && !results->metric->may_be_zero)
            row->growth = find_growth(sweep, row);
    }
    qsort(placed, count, sizeof *placed, best_first);
    for (size_t k = 0; k < count; k++)
        *ARENA_PUSH(arena, summary->rows, summary->row_count) = placed[k].row;
}

/* Marks the best at that point, and those that it does not beat. */
static struct sweep_lead find_lead(struct arena *arena, const struct results *results,
                                   struct sweep_summary *summary, size_t point)
{
    struct sweep_lead lead = {.first = point, .last = point};
    const struct sweep_cell *best = NULL;

    for (size_t k = 0; k < summary->row_count; k++) {
        const struct sweep_cell *cell = &summary->rows[k].cells[point];
        if (cell->measured && (!best || judge(results, cell, best).speedup.median > 1))
            best = cell;
    }
    for (size_t k = 0; best && k < summary->row_count; k++) {
        struct sweep_cell *cell = &summary->rows[k].cells[point];
        if (!cell->measured)
            continue;
        const struct judgement gap = judge(results, best, cell);
        summary->is_judged = summary->is_judged || (cell != best && gap.speedup.has_interval);
        cell->is_best = gap.verdict != VERDICT_FASTER;
        if (cell->is_best)
            strings_add(arena, &lead.names, summary->rows[k].name);
        else if (lead.least_margin == 0 || gap.speedup.median < lead.least_margin)
            lead.least_margin = lead.most_margin = gap.speedup.median;
    }
    if (lead.names.count > 1)
        lead.least_margin = lead.most_margin = 0;
    for (size_t k = 0; k < summary->row_count; k++) {
        struct sweep_cell *cell = &summary->rows[k].cells[point];
        cell->is_tied = cell->is_best && lead.names.count > 1;
    }
    return lead;
}

static void add_lead(struct arena *arena, struct sweep_summary *summary, struct sweep_lead lead)
{
    struct sweep_lead *last = summary->lead_count ? &summary->leads[summary->lead_count - 1] : NULL;

    if (last && last->last + 1 == lead.first && strings_same(last->names, lead.names)) {
        last->last = lead.last;
        last->least_margin = fmin(last->least_margin, lead.least_margin);
        last->most_margin = fmax(last->most_margin, lead.most_margin);
    } else if (lead.names.count > 0) {
        *ARENA_PUSH(arena, summary->leads, summary->lead_count) = lead;
    }
}

static void add_crossings(struct arena *arena, const struct results *results,
                          struct sweep_summary *summary, const struct sweep_row *one,
                          const struct sweep_row *other)
{
    const struct sweep_row *ahead = NULL;
    size_t decided = 0; /* the last point at which it was */

    for (size_t i = 0; i < summary->sweep->count; i++) {
        if (!one->cells[i].measured || !other->cells[i].measured)
            continue;
        const enum verdict verdict = judge(results, &one->cells[i], &other->cells[i]).verdict;
        if (verdict != VERDICT_FASTER && verdict != VERDICT_SLOWER)
            continue;
        const struct sweep_row *faster = verdict == VERDICT_FASTER ? one : other;
        if (ahead && ahead != faster)
            *ARENA_PUSH(arena, summary->crossings, summary->crossing_count) =
                (struct sweep_crossing){ahead->name, faster->name, decided, i,
                                        ahead->cells[decided].is_best && faster->cells[i].is_best};
        ahead = faster;
        decided = i;
    }
}

static int leftmost_first(const void *left, const void *right)
{
    const struct sweep_crossing *a = left;
    const struct sweep_crossing *b = right;

    if (a->after != b->after)
        return a->after < b->after ? -1 : 1;
    const int order = strcmp(a->ahead_after, b->ahead_after);
    return order != 0 ? order : strcmp(a->ahead_before, b->ahead_before);
}

static bool ever_leads(const struct sweep_summary *summary, const struct sweep_row *row)
{
    for (size_t i = 0; i < summary->sweep->count; i++)
        if (row->cells[i].is_best)
            return true;
    return false;
}

/* Those that lead anywhere count as the best. */
static void find_crossings(struct arena *arena, const struct results *results,
                           struct sweep_summary *summary)
{
    const struct sweep_row *rivals[SWEEP_MOST_RIVALS];
    size_t count = 0;

    for (size_t i = 0; i < summary->row_count && count < SWEEP_MOST_RIVALS; i++)
        if (ever_leads(summary, &summary->rows[i]))
            rivals[count++] = &summary->rows[i];
    for (size_t i = 0; i < summary->row_count && count < SWEEP_MOST_RIVALS; i++)
        if (!ever_leads(summary, &summary->rows[i]))
            rivals[count++] = &summary->rows[i];
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < i; k++)
            add_crossings(arena, results, summary, rivals[i], rivals[k]);
    if (summary->crossing_count > 0)
        qsort(summary->crossings, summary->crossing_count, sizeof *summary->crossings,
              leftmost_first);
}

static const char *lead_name(struct arena *arena, const struct results *results,
                             const struct result_sweep *sweep)
{
    const char *build = lead_build(results, sweep->builds);
    const char *wanted = sweep->points[0].dataset->baseline;
    struct sweep_series *kernels = NULL;

    if (!results->baseline_build)
        return build;
    const size_t count = sweep_series(arena, sweep, false, build, &kernels);
    for (size_t i = 0; i < count; i++)
        if (strcmp(kernels[i].name, wanted) == 0)
            return wanted;
    return kernels[0].name;
}

struct sweep_summary sweep_summarise(struct arena *arena, const struct results *results,
                                     const struct result_sweep *sweep, const char *shared)
{
    struct sweep_summary summary = {sweep, shared ? shared : lead_name(arena, results, sweep)};

    add_rows(arena, results, &summary);
    for (size_t i = 0; i < sweep->count; i++)
        add_lead(arena, &summary, find_lead(arena, results, &summary, i));
    if (!summary.is_judged)
        summary.lead_count = 0;
    if (sweep->numeric)
        find_crossings(arena, results, &summary);
    return summary;
}
