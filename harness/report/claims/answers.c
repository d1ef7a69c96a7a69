#include "report/claims/answers.h"

#include "report/cause.h"
#include "report/prose.h"
#include "report/units.h"
#include "stats/ranking.h"

#include <math.h>

/* A sure speedup below the first is "barely". One that cannot reach the second is "no". */
static const double WORTHWHILE = 1.2;
static const double NEGLIGIBLE = 1.1;

static const char *times(struct arena *arena, double ratio)
{
    const char *rounded =
        arena_format(arena, ratio > 0.995 && ratio < 1.5 ? "%.2e" : "%.1e", ratio);
    const double number = strtod(rounded, NULL);

    return arena_format(arena, "%.*fx",
                        number >= 10    ? 0
                        : ratio >= 1.5  ? 1
                        : number < 0.01 ? 4
                                        : 2,
                        number);
}

enum payoff { PAYS, PAYS_BARELY, PAYS_NOT, PAYS_UNCLEARLY, PAYS_IN_SOME_BUILDS };

static enum payoff payoff_of(struct estimate speedup, double threshold)
{
    if (judge_speedup(speedup, threshold) == VERDICT_FASTER)
        return speedup.median >= WORTHWHILE ? PAYS : PAYS_BARELY;
    return speedup.has_interval && speedup.high < NEGLIGIBLE ? PAYS_NOT : PAYS_UNCLEARLY;
}

static const char *claimed_speed(struct arena *arena, const struct bb_claim *text)
{
    if (text->question)
        return NULL;
    if (text->least_speedup == 0)
        return text->most_speedup == 1 ? "slower"
                                       : arena_format(arena, "under %gx", text->most_speedup);
    if (isinf(text->most_speedup))
        return text->least_speedup == 1 ? "faster"
                                        : arena_format(arena, "over %gx", text->least_speedup);
    return arena_format(arena, "%gx", (text->least_speedup + text->most_speedup) / 2);
}

static struct claim_result lead_by_build(struct arena *arena, const struct claim_result *result)
{
    struct claim_result kept = {result->claim};

    for (const struct claim_comparison *other = result->comparisons;
         other < result->comparisons + result->comparison_count; other++)
        if (claim_is_lead_pair(result->claim, other) &&
            other->measured->dataset == result->lead->measured->dataset)
            *ARENA_PUSH(arena, kept.comparisons, kept.comparison_count) = *other;
    return kept;
}

/* What tells the builds in which the trick surely pays from those in which it surely does not. */
static const char *find_dependence(const struct claim_result *result, double threshold)
{
    const struct claim_comparison *const end = result->comparisons + result->comparison_count;
    bool disagree = false;
    bool within_compiler = false;
    bool within_level = false;

    for (const struct claim_comparison *gain = result->comparisons; gain < end; gain++) {
        for (const struct claim_comparison *loss = result->comparisons; loss < end; loss++) {
            if (payoff_of(gain->speedup, threshold) > PAYS_BARELY ||
                payoff_of(loss->speedup, threshold) != PAYS_NOT ||
                gain->speedup.low <= loss->speedup.high)
                continue;
            disagree = true;
            within_compiler = within_compiler || strcmp(gain->measured->build->compiler,
                                                        loss->measured->build->compiler) == 0;
            within_level = within_level ||
                           strcmp(gain->measured->build->level, loss->measured->build->level) == 0;
        }
    }
    if (!disagree)
        return NULL;
    return within_compiler == within_level ? "the build"
           : within_level                  ? "the compiler"
                                           : "the level";
}

static bool differs_only_in_kernels(const struct claim_result *result,
                                    const struct claim_comparison *other)
{
    return other != result->lead && other->measured->dataset == result->lead->measured->dataset &&
           other->measured->build == result->lead->measured->build;
}

/* Another rival, to which the kernel surely loses although it beats the first; or NULL. */
static const struct claim_comparison *find_better_rival(const struct claim_result *result)
{
    for (const struct claim_comparison *other = result->comparisons;
         other < result->comparisons + result->comparison_count; other++)
        if (differs_only_in_kernels(result, other) && other->measured == result->lead->measured &&
            result->lead->speedup.median > 1 && other->speedup.has_interval &&
            other->speedup.high < 1)
            return other;
    return NULL;
}

/* A trick whose point is memory pays if it saves some, whatever its speed. */
static void set_word_and_figure(struct arena *arena, const struct results *results,
                                struct answer *answer)
{
    static const char *const words[] = {"yes", "barely", "no", "unclear", "it depends"};
    const struct bb_claim *text = answer->result.claim->text;
    const struct claim_comparison *lead = answer->result.lead;
    const struct claim_comparison *better = find_better_rival(&answer->result);
    const char *dependence = find_dependence(&answer->by_build, results->threshold);
    const double items = lead->measured->dataset->items;
    enum payoff payoff = payoff_of(lead->speedup, results->threshold);
    const char *ratio = times(arena, lead->speedup.median);

    if (strcmp(lead->measured->build->name, lead_build(results, results_builds(arena, results))) !=
        0)
        ratio = arena_format(arena, "%s with %s", ratio, lead->measured->build->name);
    answer->figure = ratio;
    if (text->saves_memory && text->question &&
        lead->measured->input_bytes < lead->rival->input_bytes) {
        payoff = PAYS;
        answer->figure =
            arena_format(arena, "%.3g bytes, not %.3g; %s", lead->measured->input_bytes / items,
                         lead->rival->input_bytes / items, ratio);
    } else if (dependence) {
        payoff = PAYS_IN_SOME_BUILDS;
        answer->depends_on = dependence;
        answer->figure = arena_format(
            arena, "on %s: %s-%s", dependence,
            times(arena, claim_result_extreme(&answer->by_build, false)->speedup.median),
            times(arena, claim_result_extreme(&answer->by_build, true)->speedup.median));
    } else if (better) {
        answer->figure = arena_format(arena, "%s (%s against %s)", ratio,
                                      times(arena, better->speedup.median), better->rival->kernel);
    } else if (answer->claimed && (text->least_speedup != 1 || !isinf(text->most_speedup))) {
        answer->figure = arena_format(arena, "%s (claimed: %s)", ratio, answer->claimed);
    }
    answer->word = words[payoff];
    answer->colour = payoff == PAYS       ? COLOUR_GREEN
                     : payoff == PAYS_NOT ? COLOUR_RED
                                          : COLOUR_YELLOW;
}

static void set_cause(struct arena *arena, const struct results *results, struct answer *answer)
{
    const struct claim *claim = answer->result.claim;
    const struct claim_comparison *lead = answer->result.lead;
    const bool is_counted =
        claim->counted_build && claim->lead_dataset &&
        strcmp(claim->counted_build, lead->measured->build->name) == 0 &&
        strcmp(claim->lead_dataset, results_label(arena, lead->measured->dataset)) == 0;
    const struct profile profiles[] = {
        {.total = claim->kernel_counts,
         .vector_bits = (size_t)fmin(lead->measured->vector_bits, 1e6)},
        {.total = claim->rival_counts, .vector_bits = (size_t)fmin(lead->rival->vector_bits, 1e6)}};
    const struct figures ours = figures_of(
        arena, lead->measured, is_counted ? &(struct result_case){.profile = &profiles[0]} : NULL);
    const struct figures theirs = figures_of(
        arena, lead->rival, is_counted ? &(struct result_case){.profile = &profiles[1]} : NULL);

    if (ours.source == COUNT_ABSENT || theirs.source == COUNT_ABSENT)
        return;
    const enum verdict verdict = judge_speedup(lead->speedup, results->threshold);
    const enum cause kind = cause_kinds(&theirs, &ours, verdict).first;
    const bool is_cache = kind == CAUSE_CACHE;
    answer->is_simulated = (is_cache ? ours.cache_source : ours.source) == COUNT_SIMULATED;
    answer->counts = arena_format(
        arena, "%s vs %s instructions, %s vs %s %s per %s",
        cause_per_item(arena, &ours, ours.instructions),
        cause_per_item(arena, &theirs, theirs.instructions),
        cause_per_item(arena, &ours, is_cache ? ours.cache_misses : ours.branch_misses),
        cause_per_item(arena, &theirs, is_cache ? theirs.cache_misses : theirs.branch_misses),
        is_cache ? "cache misses" : "missed branches", ours.item);
    answer->cause = arena_format(
        arena, "%s%s %s", cause_sentence(arena, &theirs, &ours, verdict),
        kind == CAUSE_UNKNOWN
            ? arena_format(arena, " %s against %s: %s.", ours.name, theirs.name, answer->counts)
            : "",
        answer->is_simulated ? "Misses are simulated." : "The counts are from hardware counters.");
}

static size_t count_in_family(const struct results *results, const char *family)
{
    size_t count = 0;

    for (size_t i = 0; i < results->claim_count; i++)
        count +=
            results->claims[i].kernels.count > 0 && strcmp(results->claims[i].family, family) == 0;
    return count;
}

struct answers answers_find(struct arena *arena, const struct results *results)
{
    struct answers answers = {.question = "Does each trick pay?"};

    for (size_t size = results->claim_count; size > 0 && metric_times_calls(results->metric);
         size--) {
        for (const struct claim *claim = results->claims;
             claim < results->claims + results->claim_count; claim++) {
            if (count_in_family(results, claim->family) != size)
                continue;
            struct answer answer = {claim_result_make(arena, claim, results), .title = claim->title,
                                    .claimed = claimed_speed(arena, claim->text)};
            if (!answer.result.lead)
                continue;
            if (!answer.title)
                answer.title = arena_format(arena, "%s vs %s", claim->kernels.items[0],
                                            claim->rivals.items[0]);
            if (strcmp(claim->text->whose, "the tutorials'") == 0)
                answers.question = "Do the tutorials' tricks pay?";
            answer.by_build = lead_by_build(arena, &answer.result);
            set_word_and_figure(arena, results, &answer);
            set_cause(arena, results, &answer);
            *ARENA_PUSH(arena, answers.items, answers.count) = answer;
        }
    }
    return answers;
}

const char *answer_in_full(struct arena *arena, const struct results *results,
                           const struct answer *answer)
{
    const struct claim_result *result = &answer->result;
    const struct claim_comparison *lead = result->lead;
    const struct claim_comparison *least = claim_result_extreme(&answer->by_build, false);
    const struct claim_comparison *most = claim_result_extreme(&answer->by_build, true);
    struct strings others = {0};
    const char *text = arena_format(
        arena, "%c%s%s%s. With %s, %s %s.", answer->word[0] - 'a' + 'A', answer->word + 1,
        answer->depends_on ? " on " : "", answer->depends_on ? answer->depends_on : "",
        lead->measured->build->name, lead->measured->kernel,
        prose_comparison(arena, results, lead->measured, lead->rival, lead->rival->kernel));

    for (const struct claim_comparison *other = result->comparisons;
         other < result->comparisons + result->comparison_count; other++) {
        if (differs_only_in_kernels(result, other))
            prose_add(arena, &others, "%s over %s is %s", other->measured->kernel,
                      other->rival->kernel, times(arena, other->speedup.median));
    }
    if (least != most)
        text = arena_format(arena,
                            "%s Over all builds, its speedup goes from %s with %s to %s with %s.",
                            text, times(arena, least->speedup.median), least->measured->build->name,
                            times(arena, most->speedup.median), most->measured->build->name);
    return others.count == 0
               ? text
               : arena_format(arena, "%s With %s, the speedup of %s.", text,
                              lead->measured->build->name, strings_join(arena, others, "; of "));
}

const char *answers_conditions(struct arena *arena, const struct results *results,
                               struct answers answers)
{
    struct strings builds = {0};

    for (size_t i = 0; i < answers.count; i++) {
        const struct result_build *build = answers.items[i].result.lead->measured->build;
        strings_add_once(arena, &builds,
                         arena_format(arena, "%s (%s)", build->name, build->version));
    }
    return arena_format(arena, "%s, %s", results->cpu, strings_join(arena, builds, ", "));
}

void answers_add_fastest(struct document *document, const struct results *results,
                         struct answers answers)
{
    enum { FAMILIES_ON_A_LINE = 2 };
    struct arena *arena = document->arena;
    const struct strings builds = results_builds(arena, results);
    const size_t lead = answers.count > 0 ? strings_index(builds, lead_build(results, builds)) : 0;

    for (size_t b = 0; b < builds.count && answers.count > 0; b++) {
        const struct result_build *build = &results->builds[b];
        struct strings families = {0};
        struct strings parts = {0};
        if (b != lead && (strcmp(build->level, "native") != 0 ||
                          strcmp(build->compiler, results->builds[lead].compiler) != 0))
            continue;
        for (size_t i = 0; i < answers.count && parts.count < FAMILIES_ON_A_LINE; i++) {
            const struct result_dataset *dataset = answers.items[i].result.lead->measured->dataset;
            if (strings_has(families, dataset->family))
                continue;
            const struct ranking *ranking =
                ranking_of(rank_dataset(arena, results, dataset), build->name);
            if (ranking && !ranking->absent_baseline && ranking->rows->verdict == VERDICT_FASTER)
                prose_add(arena, &parts, "%s %s (%s)", dataset->family,
                          times(arena, ranking->rows->speedup.median), ranking->rows->name);
            strings_add(arena, &families, dataset->family);
        }
        if (parts.count > 0)
            document_note(document, "Fastest with %s: %s", build->name,
                          strings_join(arena, parts, ", "));
    }
}

void answers_add_table(struct document *document, struct answers answers, bool with_counts)
{
    struct table *table = document_table(document);

    for (size_t i = 0; i < answers.count; i++) {
        const struct answer *answer = &answers.items[i];
        const char *family = answer->result.claim->family;
        const bool is_first = i == 0 || strcmp(answer[-1].result.claim->family, family) != 0;
        table_row(table);
        table_text(table, "trick", arena_format(table->arena, "%s: %s", family, answer->title));
        table_text(table, "pays?", answer->word)->colour =
            with_counts ? answer->colour : COLOUR_PLAIN;
        table_text(table, "speedup", answer->figure);
        table_text(table, "counts", with_counts && is_first ? answer->counts : NULL)->layout =
            LAYOUT_BELOW;
    }
}

void answers_add_screen(struct document *document, const struct results *results)
{
    const struct answers answers = answers_find(document->arena, results);
    bool is_simulated = false;

    if (answers.count == 0)
        return;
    for (size_t i = 0; i < answers.count; i++)
        is_simulated = is_simulated || answers.items[i].is_simulated;
    struct document *section = document_section(document, answers.question);
    document_paragraph(section, "%s; %s%s%s", answers_conditions(document->arena, results, answers),
                       results->failed_count > 0 ? "some kernels FAILED, see above"
                                                 : "all verified",
                       results->partial ? "; stopped early" : "",
                       is_simulated ? "; missed branches and cache misses are simulated" : "");
    answers_add_table(section, answers, true);
    answers_add_fastest(section, results, answers);
}
