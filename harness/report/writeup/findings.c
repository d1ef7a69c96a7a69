/* What a run found, in sentences. None says more than the intervals allow. */
#include "report/writeup/parts.h"

#include "analysis/outline.h"
#include "analysis/ranking.h"
#include "report/absences.h"
#include "report/prose.h"
#include "report/units.h"

struct finder {
    struct arena *arena;
    const struct results *results;
    struct names sentences;
};

#define SAY(finder, ...) \
    names_add((finder)->arena, &(finder)->sentences, arena_format((finder)->arena, __VA_ARGS__))

/* The cheapest case of a kernel and of a build, where those are not NULL, but for one. */
static const struct result_case *cheapest(struct arena *arena, const struct result_dataset *dataset,
                                          const char *kernel, const char *build,
                                          const struct result_case *but)
{
    const struct result_case *best = NULL;

    for (const struct result_case *of = dataset->cases; of < dataset->cases + dataset->case_count;
         of++)
        if (!of->hidden && !of->unverified && of != but &&
            (!kernel || strcmp(of->kernel, kernel) == 0) &&
            (!build || strcmp(of->build->name, build) == 0) &&
            (!best || cost_per_item(arena, of).median < cost_per_item(arena, best).median))
            best = of;
    return best;
}

/* "is 4.73 times as fast as marker (95% interval 4.56 to 4.80)", or what else the verdict allows.
 */
static const char *compared(const struct finder *finder, const struct result_case *of,
                            const struct result_case *other, const char *other_name)
{
    struct arena *arena = finder->arena;
    const struct estimate speedup = speedup_over(arena, finder->results, of, other);
    const enum verdict verdict = judge_speedup(speedup, finder->results->threshold);
    const bool paired = finder->results->origin == ORIGIN_OURS;
    const char *ratio = units_number(arena, speedup.median);
    const char *interval =
        speedup.has_interval
            ? arena_format(arena, "%s95%% interval %s", paired ? "" : "unpaired, ",
                           prose_interval(arena, speedup))
            : arena_format(arena, "%stoo few %ss for an interval", paired ? "" : "unpaired, ",
                           prose_round(finder->results));

    if (of->fingerprint && other->fingerprint && strcmp(of->fingerprint, other->fingerprint) == 0)
        return arena_format(arena, "is the same machine code as %s", other_name);
    if (of->exact)
        return arena_format(arena, "beats %s by a factor of %s in instructions (exact)", other_name,
                            ratio);
    if (verdict == VERDICT_EQUIVALENT)
        return arena_format(arena, "is within %g%% of %s (%s)", 100 * finder->results->threshold,
                            other_name, interval);
    if (verdict == VERDICT_INCONCLUSIVE && speedup.has_interval)
        return arena_format(arena, "is not clearly faster than %s (%s times as fast; %s)",
                            other_name, ratio, interval);
    return arena_format(arena, "%s %s times as fast as %s (%s)",
                        speedup.has_interval ? "is" : "measured", ratio, other_name, interval);
}

static void find_winner(struct finder *finder, const struct result_dataset *dataset)
{
    struct arena *arena = finder->arena;
    const struct results *results = finder->results;
    const struct result_case *best = cheapest(arena, dataset, NULL, NULL, NULL);
    const char *label = results_label(arena, dataset);

    if (!best)
        return;
    const struct result_case *second = cheapest(arena, dataset, NULL, best->build->name, best);
    const struct result_case *baseline =
        results_find(dataset, dataset->baseline, best->build->name);
    const bool is_ours = results->origin == ORIGIN_OURS;
    const char *sentence = arena_format(
        arena, "%s%s%s%s%s%s %s %s%s per %s.", *label ? "On " : "", label, *label ? ", " : "",
        prose_case(arena, results, best), is_ours ? " in " : "", is_ours ? best->build->name : "",
        !second       ? "takes"
        : best->exact ? "needs the fewest,"
                      : "has the best time,",
        prose_cost(arena, results, case_cost(arena, results, best).median),
        best->exact ? " instructions" : "", prose_item(results, dataset));
    if (second)
        sentence = arena_format(arena, "%s It %s", sentence,
                                compared(finder, best, second, prose_case(arena, results, second)));
    if (is_ours && baseline && baseline != best && baseline != second)
        sentence =
            arena_format(arena, "%s, and %s", sentence,
                         compared(finder, best, baseline,
                                  arena_format(arena, "the baseline, %s", baseline->kernel)));
    SAY(finder, "%s%s", sentence, second ? "." : "");
    for (const struct result_case *of = dataset->cases; of < dataset->cases + dataset->case_count;
         of++)
        if (of->unverified && !of->hidden)
            SAY(finder, "Against the outside program %s, whose answer is unverified, %s %s.",
                of->kernel, best->kernel, compared(finder, best, of, of->kernel));
}

/* The kernel whose best build is furthest ahead of its worst. */
static void find_build_effect(struct finder *finder, const struct result_dataset *dataset)
{
    struct arena *arena = finder->arena;
    const struct result_case *best = NULL;
    const struct result_case *worst = NULL;
    double widest = 1;

    for (const struct result_case *of = dataset->cases; of < dataset->cases + dataset->case_count;
         of++) {
        const struct result_case *top =
            of->hidden ? NULL : cheapest(arena, dataset, of->kernel, NULL, NULL);
        const double gap =
            top ? cost_per_item(arena, of).median / cost_per_item(arena, top).median : 0;
        if (gap > widest) {
            widest = gap;
            best = top;
            worst = of;
        }
    }
    if (best)
        SAY(finder, "The build matters most to %s: %s %s.", best->kernel, best->build->name,
            compared(finder, best, worst, worst->build->name));
}

static void find_leaders(struct finder *finder, const struct course *course)
{
    struct arena *arena = finder->arena;
    const char *build = course_best_build(arena, course);
    const char *rest = results_label_without(arena, course->stops[0].dataset, course->key);
    struct names stretches = {0};
    bool has_rivals = false;

    for (size_t first = 0, end = 0; first < course->count; first = end) {
        const struct result_case *leader =
            cheapest(arena, course->stops[first].dataset, NULL, build, NULL);
        for (end = first + 1; leader && end < course->count; end++) {
            const struct result_case *next =
                cheapest(arena, course->stops[end].dataset, NULL, build, NULL);
            if (!next || strcmp(next->kernel, leader->kernel) != 0)
                break;
        }
        if (!leader)
            continue;
        has_rivals =
            has_rivals || cheapest(arena, course->stops[first].dataset, NULL, build, leader);
        names_add(arena, &stretches,
                  end == first + 1
                      ? arena_format(arena, "%s at %s", leader->kernel, course->stops[first].label)
                      : arena_format(arena, "%s from %s to %s", leader->kernel,
                                     course->stops[first].label, course->stops[end - 1].label));
    }
    if (finder->results->origin == ORIGIN_OURS)
        rest = arena_format(arena, "%s, in %s", rest, build);
    if (has_rivals)
        SAY(finder, "As %s varies%s%s%s, the best median is that of %s.", course->key,
            *rest ? " (" : "", rest, *rest ? ")" : "", names_join(arena, stretches, "; "));
}

static void find_in_family(struct finder *finder, const struct outline *outline, const char *family)
{
    const struct results *results = finder->results;

    for (enum prominence rank = PROMINENCE_MAIN; rank >= PROMINENCE_RANKED; rank--) {
        for (size_t i = 0; i < results->dataset_count; i++) {
            const struct result_dataset *dataset = &results->datasets[i];
            if (outline->prominence[i] != rank || strcmp(dataset->family, family) != 0)
                continue;
            find_winner(finder, dataset);
            if (rank != PROMINENCE_MAIN)
                continue;
            if (prose_limit(finder->arena, results, dataset))
                SAY(finder, "%s", prose_limit(finder->arena, results, dataset));
            find_build_effect(finder, dataset);
        }
    }
    for (size_t i = 0; i < outline->course_count; i++) {
        const struct course *course = &outline->courses[i];
        if (!course->incidental && course->count > 2 &&
            strcmp(course->stops[0].dataset->family, family) == 0)
            find_leaders(finder, course);
    }
}

void add_findings(struct document *document, const struct results *results)
{
    struct arena *arena = document->arena;
    const struct outline outline = outline_results(arena, results);
    struct names cautions = absences_failed(arena, results);
    struct names families = {0};

    if (results->partial)
        names_add(arena, &cautions, "The run was stopped early.");
    if (results->skipped_count > 0)
        names_add(arena, &cautions,
                  arena_format(arena, "No time was taken of %s; the reasons follow the tables.",
                               units_count(arena, results->skipped_count, "skipped case")));
    for (size_t i = 0; i < results->dataset_count; i++)
        if (outline.prominence[i] != PROMINENCE_NONE)
            names_add_once(arena, &families, results->datasets[i].family);
    for (size_t i = 0; i < families.count; i++) {
        struct finder finder = {arena, results};
        find_in_family(&finder, &outline, families.items[i]);
        if (families.count > 1)
            document_add(document, BLOCK_SUBSECTION, families.items[i]);
        document_list(document, finder.sentences);
    }
    if (cautions.count > 0)
        document_add(document, BLOCK_SUBSECTION, "Cautions");
    document_list(document, cautions);
}
