#include "stats/changes.h"

#include "base/pattern.h"
#include "stats/ranking.h"
#include "stats/stopping.h"

struct change *changes_add(struct arena *arena, struct changes *changes, enum verdict verdict,
                           const char *kernel, const char *build, const char *dataset)
{
    struct change *change = ARENA_PUSH(arena, changes->items, changes->count);

    *change = (struct change){verdict, kernel, build, dataset};
    return change;
}

void change_set_figures(struct change *change, double old_cost, double new_cost,
                        struct estimate speedup, double threshold)
{
    change->measured = true;
    change->threshold = threshold;
    change->old_cost = old_cost;
    change->new_cost = new_cost;
    change->ratio = reciprocal(speedup);
    change->verdict = judge_speedup(speedup, threshold);
}

/* The length of a build's name without the ending that marks a base revision. */
static size_t plain_length(const char *build)
{
    const char *suffix = strstr(build, BASE_BUILD_SUFFIX);

    return suffix ? (size_t)(suffix - build) : strlen(build);
}

/* Whether it leaves a case without its partner: one that could have been measured. */
static bool breaks_a_pair(const struct results *results, const struct result_unmeasured *entry)
{
    for (const struct result_comparison *pair = results->comparisons;
         pair < results->comparisons + results->comparison_count; pair++)
        if ((pair->subject_missing == entry && !pair->baseline_missing) ||
            (pair->baseline_missing == entry && !pair->subject_missing))
            return true;
    return false;
}

/*
 * A change that takes a case over a budget is a slowdown, and must not pass as a skip. Mending a
 * kernel must be able to pass, though nothing can be said of its speed.
 */
static void add_unmeasured(struct arena *arena, const struct results *results,
                           const struct result_unmeasured *entry, bool failed,
                           struct changes *changes)
{
    const size_t length = plain_length(entry->build);
    const bool is_base = entry->build[length] != '\0';
    const bool breaks = breaks_a_pair(results, entry);

    if (is_base && !breaks)
        return;
    struct change *change = changes_add(
        arena, changes, VERDICT_SKIPPED, arena_format(arena, "%s/%s", entry->family, entry->kernel),
        arena_format(arena, "%.*s", (int)length, entry->build), entry->dataset);
    change->reason = entry->reason;
    change->lacks_base = is_base;
    if (is_base) {
        change->verdict = failed ? VERDICT_INCONCLUSIVE : VERDICT_SKIPPED;
        change->reason =
            arena_format(arena, "%s%s", failed ? "the base " : "in the base, ", entry->reason);
    } else if (failed) {
        change->verdict = VERDICT_FAILED;
        change->evidence = entry->detail;
    } else if (breaks && entry->dataset) {
        change->verdict = VERDICT_SLOWER;
    } else if (breaks) {
        change->is_lost = true;
        change->reason = arena_format(arena, "%s, though the base runs", entry->reason);
    } else {
        change->over_budget = entry->over_budget;
    }
}

/* A benchmark's own figures are exact. One that has grown by the threshold is a slowdown. */
static void add_counts(struct arena *arena, const struct results *results, struct change timed,
                       struct changes *changes)
{
    for (size_t i = 0; i < timed.old_case->count_count; i++) {
        const struct result_count before = timed.old_case->counts[i];
        const struct result_count *after = results_find_count(timed.new_case, before.name);
        const bool grew = !after || after->value > before.value * (1 + results->threshold);
        if (after && after->value == before.value)
            continue;
        const bool fell = !grew && before.value > after->value * (1 + results->threshold);
        struct change *change = changes_add(arena, changes,
                                            grew   ? VERDICT_SLOWER
                                            : fell ? VERDICT_FASTER
                                                   : VERDICT_EQUIVALENT,
                                            timed.kernel, timed.build, timed.dataset);
        change->is_own_count = true;
        change->reason =
            after ? arena_format(arena, "its count '%s' went from %.15g to %.15g", before.name,
                                 before.value, after->value)
                  : arena_format(arena, "it no longer gives its count '%s'", before.name);
    }
}

static void add_changed_answer(struct arena *arena, struct change timed, const char *evidence,
                               struct changes *changes)
{
    struct change *change =
        changes_add(arena, changes, VERDICT_FAILED, timed.kernel, timed.build, timed.dataset);

    change->reason =
        timed.new_case->fingerprint
            ? "its answer has changed; below, the new answer is called 'expected', and the "
              "base's 'actual'"
            : "its output has changed; give --answers-differ if that is meant";
    change->evidence = evidence;
    change->answer_changed = true;
}

struct change *changes_add_measured(struct arena *arena, const struct results *results,
                                    const struct result_comparison *pair, struct changes *changes)
{
    const struct result_dataset *dataset = pair->subject->dataset;
    const double old_cost = cost_per_item(arena, pair->baseline).median * dataset->items;
    const struct estimate speedup =
        paired_speedup(arena, pair->subject, pair->baseline, results->confidence);
    struct change *change =
        changes_add(arena, changes, VERDICT_INCONCLUSIVE,
                    arena_format(arena, "%s/%s", dataset->family, pair->subject->kernel),
                    pair->subject->build->name, results_label(arena, dataset));

    /* The new side's own median could contradict the paired ratio, which is the better figure. */
    change_set_figures(change, old_cost,
                       results->metric->exact ? pair->subject->rounds[0].cost
                                              : old_cost / speedup.median,
                       speedup, results->threshold);
    change->printed_unit = pair->subject->printed_unit;
    change->is_rate = pair->subject->is_rate;
    change->old_case = pair->baseline;
    change->new_case = pair->subject;
    return change;
}

static void add_pair(struct arena *arena, const struct results *results,
                     const struct result_comparison *pair, struct changes *changes)
{
    struct change *change = changes_add_measured(arena, results, pair, changes);

    if (pair->baseline_differs && !pair->answers_must_agree) {
        change->reason =
            arena_format(arena, "by today's reference, the base %s; it was measured all the same",
                         pair->baseline_differs);
        change->evidence = pair->baseline_answer;
    } else {
        change->reason = pair->subject->remark;
    }
    const struct change timed = *change; /* adding to the list may move it */
    add_counts(arena, results, timed, changes);
    if (pair->baseline_differs && pair->answers_must_agree)
        add_changed_answer(arena, timed, pair->baseline_answer, changes);
}

void changes_paired(struct arena *arena, const struct results *results, struct changes *changes)
{
    changes->metric = results->metric;
    changes->alpha = results->confidence.alpha;
    for (size_t i = 0; i < results->comparison_count; i++)
        if (results->comparisons[i].subject && results->comparisons[i].baseline)
            add_pair(arena, results, &results->comparisons[i], changes);
    for (size_t i = 0; i < results->failed_count; i++)
        add_unmeasured(arena, results, &results->failed[i], true, changes);
    for (size_t i = 0; i < results->skipped_count; i++)
        add_unmeasured(arena, results, &results->skipped[i], false, changes);
}

bool change_has_ratio(const struct change *change)
{
    return change->measured || change->verdict == VERDICT_IDENTICAL;
}

bool changes_any_compared(const struct changes *changes)
{
    for (size_t i = 0; i < changes->count; i++)
        if (change_has_ratio(&changes->items[i]))
            return true;
    return false;
}

static void add_reason(struct arena *arena, struct change *change, const char *reason)
{
    change->reason =
        change->reason ? arena_format(arena, "%s; %s", reason, change->reason) : reason;
}

/* Why nothing shows that the case is not much slower, or NULL. */
static const char *unresolved(struct arena *arena, const struct change *change,
                              struct judging judging)
{
    if (change->over_budget != BUDGET_NONE && !judging.allows_over[change->over_budget])
        return arena_format(arena, "it is over --%s-budget on both sides, and so was not compared",
                            change->over_budget == BUDGET_TIME ? "time" : "memory");
    if (change->verdict != VERDICT_INCONCLUSIVE || !change->measured ||
        stopping_rules_out(change->ratio, judging.limit))
        return NULL;
    return arena_format(arena, "%s rule out a slowdown of %g%% (--inconclusive-limit)",
                        change->ratio.has_interval ? "its interval does not"
                                                   : "it has too few rounds to",
                        100 * judging.limit);
}

size_t changes_judge(struct arena *arena, const struct changes *changes, struct judging judging)
{
    size_t failures = 0;

    for (struct change *change = changes->items; change < changes->items + changes->count;
         change++) {
        const char *doubt = unresolved(arena, change, judging);
        const bool suspect = change->verdict == VERDICT_SLOWER || change->is_lost ||
                             change->answer_changed || doubt ||
                             (judging.strict && change->verdict == VERDICT_INCONCLUSIVE);
        const bool is_absent =
            change->verdict == VERDICT_REMOVED || change->verdict == VERDICT_SKIPPED;
        change->accepted = change->accepted && (suspect || is_absent);
        change->fails = (change->verdict == VERDICT_FAILED || suspect) && !change->accepted;
        if (doubt)
            add_reason(arena, change, doubt);
        failures += change->fails;
    }
    return failures;
}

/* A base that could not be measured excuses its case, so that the fix can pass. */
size_t changes_require_comparison(struct arena *arena, const struct changes *changes, bool strict)
{
    size_t failures = 0;

    for (size_t i = 0; i < changes->count; i++)
        if (change_has_ratio(&changes->items[i]) || (changes->items[i].lacks_base && !strict))
            return 0;
    for (struct change *change = changes->items; change < changes->items + changes->count;
         change++) {
        change->fails = strict || (change->verdict != VERDICT_ADDED && !change->accepted);
        if (change->fails)
            add_reason(arena, change,
                       strict ? "nothing was compared, which --strict does not allow"
                              : "none of the base's cases was compared");
        failures += change->fails;
    }
    return failures > 0 ? failures : strict;
}

size_t changes_count(const struct changes *changes, enum verdict verdict)
{
    size_t count = 0;

    for (size_t i = 0; i < changes->count; i++)
        count += changes->items[i].verdict == verdict;
    return count;
}

/* A comparison of saved runs has the build only as a part of the case's name. */
static bool admits_build(struct arena *arena, struct strings builds, const struct change *change)
{
    struct strings parts = {0};

    strings_split(arena, &parts, change->build ? change->build : change->kernel, '/');
    for (size_t i = 0; i < parts.count; i++)
        if (pattern_admits(builds, parts.items[i]))
            return true;
    return false;
}

static bool admits_kernel(struct strings kernels, const struct change *change)
{
    const char *slash = strchr(change->kernel, '/');

    return pattern_admits(kernels, change->kernel) || (slash && pattern_admits(kernels, slash + 1));
}

struct changes changes_select(struct arena *arena, const struct changes *changes,
                              struct strings kernels, struct strings builds)
{
    struct changes kept = {.metric = changes->metric, .alpha = changes->alpha};

    for (const struct change *change = changes->items; change < changes->items + changes->count;
         change++)
        if (admits_kernel(kernels, change) && admits_build(arena, builds, change))
            *ARENA_PUSH(arena, kept.items, kept.count) = *change;
    return kept;
}
