#include "report/commits/commits.h"

#include "formats/comparisons.h"
#include "report/changes/phrases.h"
#include "report/prose.h"
#include "report/units.h"

#include <math.h>

static const struct bisection *deepest(const struct bisect_report *report)
{
    const struct bisection *bisection = report->bisection;

    while (bisection->branch)
        bisection = bisection->branch;
    return bisection;
}

static const struct commit *found_commit(const struct bisection *bisection)
{
    return bisection->step ? &bisection->commits.items[bisection->step->last] : NULL;
}

static const char *name_of(struct arena *arena, const struct commit *commit)
{
    return phrase_commit(arena, commit->hash, commit->subject, commit->date);
}

static const char *range_of(struct arena *arena, const struct bisection *bisection, size_t first,
                            size_t last)
{
    return arena_format(arena, "%.7s..%.7s", bisection->commits.items[first].hash,
                        bisection->commits.items[last].hash);
}

static const char *no_change(struct arena *arena, const struct bisect_report *report)
{
    const struct bisection *bisection = report->bisection;
    const struct changes *changes = &bisection->ends.changes;
    const char *range = range_of(arena, bisection, 0, bisection->commits.count - 1);

    if (!changes_any_compared(changes))
        return arena_format(arena, "Nothing could be compared between the ends of %s", range);
    for (const struct change *change = changes->items; change < changes->items + changes->count;
         change++)
        if (!change->measured && change->verdict == VERDICT_SLOWER)
            return arena_format(arena, "%s got worse over %s, but has no ratio to bisect by",
                                phrase_subject(arena, change), range);
    if (changes_count(changes, VERDICT_INCONCLUSIVE) > 0)
        return arena_format(arena, "No change over %s is clear; a longer --max-time may show one",
                            range);
    return arena_format(arena, "No change over %s%s", range,
                        changes_count(changes, VERDICT_SLOWER) > 0 ? " but what is accepted" : "");
}

static const char *answer(struct arena *arena, const struct bisect_report *report)
{
    const struct bisection *bisection = deepest(report);
    const struct stretch *step = bisection->step;

    if (!bisection->followed)
        return report->is_partial ? "Stopped before the ends were compared"
                                  : no_change(arena, report);
    const char *subject = phrase_subject(arena, bisection->followed);
    if (report->is_partial) {
        const struct stretch *greatest = bisect_greatest(bisection);
        return arena_format(arena, "Stopped early. So far, %s changed most in %s", subject,
                            range_of(arena, bisection, greatest->first, greatest->last));
    }
    if (!step)
        return arena_format(arena, "The change in %s came in several steps, none clearly over %g%%",
                            subject, 100 * bisection->followed->threshold);
    const struct metric *metric = bisection->ends.changes.metric;
    const char *commit = name_of(arena, found_commit(bisection));
    const bool grew = step->change.ratio.median > 1;
    if (metric->exact)
        return arena_format(arena, "%s %s the %s of %s", commit, grew ? "increased" : "reduced",
                            metric->quantity, subject);
    return arena_format(arena, "%s made %s %s", commit, subject, grew ? "slower" : "faster");
}

/* The step must leave more than the threshold unexplained, and another stretch must show it. */
static bool is_other_step(const struct bisection *bisection, const struct stretch *stretch)
{
    return stretch != bisection->step && bisect_is_clear(bisection, stretch);
}

static bool has_several_steps(const struct bisect_report *report)
{
    const struct bisection *bisection = report->bisection;

    if (!bisection->step)
        return bisection->followed && !report->is_partial;
    for (size_t i = 0; i < bisection->stretch_count; i++)
        if (is_other_step(bisection, &bisection->stretches[i]) &&
            fabs(log(bisection->followed->ratio.median)) -
                    fabs(log(bisection->step->change.ratio.median)) >
                log1p(bisection->followed->threshold))
            return true;
    return false;
}

static void add_step_notes(struct arena *arena, const struct bisect_report *report,
                           struct strings *notes)
{
    const struct bisection *bisection = report->bisection;
    const struct stretch *step = deepest(report)->step;
    struct strings others = {0};

    if (step && step->last > step->first + 1)
        prose_add(
            arena, notes,
            "The %s before it cannot be built or measured, so the change may be anywhere in %s.",
            units_count(arena, step->last - step->first - 1, "commit"),
            range_of(arena, deepest(report), step->first, step->last));
    if (bisection->branch)
        prose_add(arena, notes, "It came in by the merge %s.",
                  name_of(arena, found_commit(bisection)));
    for (const struct stretch *other = bisection->stretches;
         other < bisection->stretches + bisection->stretch_count; other++)
        if (is_other_step(bisection, other))
            prose_add(arena, &others, "%s in %s",
                      phrase_amount(arena, &bisection->ends.changes, &other->change),
                      range_of(arena, bisection, other->first, other->last));
    if (has_several_steps(report))
        prose_add(arena, notes,
                  "The change came in several steps, and this is the greatest. There is also %s. "
                  "'boardbench history' shows them all.",
                  strings_join(arena, others, "; "));
}

static struct strings notes_of(struct arena *arena, const struct bisect_report *report)
{
    const struct bisection *bisection = report->bisection;
    const struct changes *ends = &bisection->ends.changes;
    struct strings notes = {0};
    struct strings differing = {0};
    struct strings broken = {0};

    for (const struct change *change = ends->items; change < ends->items + ends->count; change++)
        if (commit_pair_shows_change(change))
            prose_add(arena, &differing, "%s %s", phrase_subject(arena, change),
                      phrase_amount(arena, ends, change));
    if (differing.count > 0)
        prose_add(arena, &notes, "Over all %s: %s.%s",
                  units_count(arena, bisection->commits.count - 1, "commit"),
                  strings_join(arena, differing, "; "),
                  differing.count > 1
                      ? " The greatest change was followed; select another case to follow that."
                      : "");
    if (bisection->ends.omissions.count > 0)
        strings_add(arena, &notes,
                    "Some targets were left out, since they do not build at both ends.");
    if (bisection->step)
        add_step_notes(arena, report, &notes);
    for (size_t i = 0; i < bisection->commits.count; i++)
        if (bisection->is_broken[i])
            prose_add(arena, &broken, "%.7s", bisection->commits.items[i].hash);
    if (broken.count > 0)
        prose_add(arena, &notes, "Skipped, since they do not build or run: %s.",
                  strings_join(arena, broken, ", "));
    return strings_concat(arena, notes,
                          deepest(report)->step ? deepest(report)->step->check.notes
                                                : bisection->ends.notes);
}

struct change_report bisect_summary(struct arena *arena, const struct bisect_report *report)
{
    const struct bisection *bisection = deepest(report);
    const struct commit_pair *pair = bisection->step ? &bisection->step->check : &bisection->ends;

    return (struct change_report){&pair->changes,
                                  answer(arena, report),
                                  notes_of(arena, report),
                                  pair->base,
                                  pair->head,
                                  report->threshold,
                                  .is_gate = true,
                                  .machine = pair->machine,
                                  .heading = "Bisection"};
}

void bisect_print_text(const struct page *page, const struct bisect_report *report)
{
    const struct change_report summary = bisect_summary(page->arena, report);
    struct document *document = document_new(page->arena, summary.title);

    if (summary.changes->count > 0)
        document_paragraph(document, "%s against %.7s: %s", summary.new_name, summary.old_name,
                           phrase_tally(page->arena, summary.changes));
    changes_add_cases(document, &summary, SIZE_MAX);
    document_notes(document, summary.notes);
    document_print(page, document);
}

static json_t *describe_pair(const struct commit_pair *pair)
{
    return json_pack("{s:s, s:s, s:s*, s:o}", "old", pair->base, "new", pair->head, "unbuilt",
                     pair->unbuilt ? "one of the two does not build" : NULL, "cases",
                     comparisons_json(&pair->changes));
}

static void add_step(const struct bisect_report *report, const struct change_report *summary,
                     json_t *document)
{
    const struct bisection *bisection = deepest(report);
    const struct stretch *step = bisection->step;
    json_t *candidates = json_array();

    for (size_t i = step->first + 1; i <= step->last; i++)
        json_array_append_new(candidates, json_string(bisection->commits.items[i].hash));
    json_object_update_new(document, comparison_json(summary->changes, &step->change));
    json_object_update_new(
        document,
        json_pack("{s:s, s:o, s:s, s:o, s:s*}", "commit", step->check.head, "subject",
                  json_from_text(found_commit(bisection)->subject), "parent", step->check.base,
                  "candidates", candidates, "merge",
                  report->bisection->branch ? found_commit(report->bisection)->hash : NULL));
}

json_t *bisect_json(struct arena *arena, const struct bisect_report *report)
{
    const struct change_report summary = bisect_summary(arena, report);
    json_t *comparisons = json_array();

    for (const struct bisection *level = report->bisection; level; level = level->branch)
        for (size_t i = 0; i < level->pair_count; i++)
            json_array_append_new(comparisons, describe_pair(&level->pairs[i]));

    json_t *document = json_pack(
        "{s:n, s:o, s:b, s:b, s:f, s:o}", "commit", "summary", json_from_text(summary.title),
        "several_steps", has_several_steps(report), "partial", report->is_partial, "threshold",
        report->threshold, "notes", json_from_texts(summary.notes));
    if (deepest(report)->step)
        add_step(report, &summary, document);
    json_object_set_new(document, "comparisons", comparisons);
    return json_adopt(arena, document);
}
