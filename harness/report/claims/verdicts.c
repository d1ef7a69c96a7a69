#include "report/claims/claims.h"

#include "report/prose.h"
#include "report/units.h"

#include <math.h>

static const char *const MARKS[] = {"+", "^", "x", "?"};
static const enum colour COLOURS[] = {COLOUR_GREEN, COLOUR_GREEN, COLOUR_RED, COLOUR_PLAIN,
                                      COLOUR_YELLOW};

const char *claims_verdict_word(enum claim_verdict verdict, bool as_answer)
{
    if (as_answer && verdict == CLAIM_VERDICT_HOLDS)
        return "yes";
    return as_answer && verdict == CLAIM_VERDICT_REFUTED ? "no" : claim_verdict_name(verdict);
}

/* "holds", or "depends on density and level". */
static const char *summary_text(struct arena *arena, struct claim_summary summary, bool as_answer)
{
    return summary.causes.count == 0
               ? claims_verdict_word(summary.claim_verdict, as_answer)
               : arena_format(arena, "depends on %s", prose_list(arena, summary.causes));
}

static const char *speedup_text(struct arena *arena, struct estimate speedup)
{
    if (!speedup.has_interval)
        return arena_format(arena, "%.2f", speedup.median);
    return arena_format(arena, "%.2f (%.2f-%.2f)", speedup.median, speedup.low, speedup.high);
}

static const char *range_text(struct arena *arena, const struct claim_result *result)
{
    if (result->comparison_count == 0)
        return "-";
    const double least = claim_result_extreme(result, false)->speedup.median;
    if (result->comparison_count == 1)
        return arena_format(arena, "%.2fx", least);
    return arena_format(arena, "%.2fx to %.2fx", least,
                        claim_result_extreme(result, true)->speedup.median);
}

/* "holds in 3, refuted in 9 of 12". */
static const char *tally_text(struct arena *arena, const struct claim_result *result)
{
    struct strings parts = {0};

    for (enum claim_verdict verdict = 0; verdict <= CLAIM_VERDICT_INCONCLUSIVE; verdict++)
        if (result->timing.counts[verdict] > 0)
            prose_add(arena, &parts, "%s in %zu",
                      claims_verdict_word(verdict, result->claim->text->question != NULL),
                      result->timing.counts[verdict]);
    return arena_format(arena, "%s of %zu", strings_join(arena, parts, ", "),
                        result->comparison_count);
}

static void add_method(struct document *document, const struct results *results)
{
    struct arena *arena = document->arena;

    if (results->rounds > 0)
        document_paragraph(document,
                           "%s; %s; %s. Speedups are paired, and their 95%% intervals are "
                           "corrected for their number.",
                           prose_machine(arena, results, results_builds(arena, results)),
                           units_count(arena, results->build_count, "build"),
                           units_count(arena, results->rounds, "round"));
}

/* The tables have a row per build, so what is left to sum up is their columns. */
static size_t telling_factor(struct arena *arena, const struct claim_result *result)
{
    const struct strings candidates = strings_concat(arena, result->timing.causes, result->factors);

    for (size_t i = 0; i < candidates.count && result->comparison_count > 0; i++) {
        const size_t factor = strings_index(result->factors, candidates.items[i]);
        if (factor != FACTOR_COMPILER && factor != FACTOR_LEVEL &&
            claim_result_values(arena, result, factor).count > 1)
            return factor;
    }
    return FACTOR_KERNEL;
}

/* A row for each value of that factor: its tally, and its least and its greatest speedup. */
static void add_breakdown(struct table *table, const struct claim_result *result, bool names_builds)
{
    struct arena *arena = table->arena;
    const size_t factor = telling_factor(arena, result);
    const struct strings values = claim_result_values(arena, result, factor);

    for (size_t i = 0; i < values.count; i++) {
        const struct claim_result part = claim_result_where(arena, result, factor, values.items[i]);
        const char *value =
            factor >= FIRST_SETTING_FACTOR
                ? arena_format(arena, "%s=%s", result->factors.items[factor], values.items[i])
                : arena_format(arena, "%s%s", factor == FACTOR_RIVAL ? "over " : "",
                               values.items[i]);
        table_texts(table, STRINGS(value, names_builds ? "" : range_text(arena, &part),
                                   tally_text(arena, &part)));
        for (size_t end = 0; end < 2 && names_builds; end++) {
            const struct claim_comparison *extreme = claim_result_extreme(&part, end == 1);
            table_text(table, end == 0 ? "Least speedup" : "Greatest speedup",
                       arena_format(arena, "%s, %s", speedup_text(arena, extreme->speedup),
                                    extreme->measured->build->name));
        }
    }
}

static void add_facts(struct table *table, const struct claim_result *result)
{
    for (const struct fact *fact = result->facts; fact < result->facts + result->fact_count;
         fact++) {
        const enum claim_verdict verdict =
            fact->agrees ? CLAIM_VERDICT_HOLDS : CLAIM_VERDICT_REFUTED;
        table_texts(table, STRINGS(fact->subject));
        table_figure(table, "claimed", fact->claimed, NAN);
        table_figure(table, "found", fact->found, NAN);
        table_text(table, NULL, MARKS[verdict])->colour = COLOURS[verdict];
    }
}

static const char *column_title(struct arena *arena, const struct claim_comparison *comparison)
{
    return arena_format(arena, "%s\n%s\n%s", comparison->measured->kernel,
                        comparison->rival->kernel, comparison->condition);
}

/* A row for each build, and a column for each pair of kernels and condition. */
static void add_comparisons(struct table *table, const struct results *results,
                            const struct claim_result *result)
{
    struct arena *arena = table->arena;
    struct strings titles = {0};

    for (size_t i = 0; i < result->comparison_count; i++)
        strings_add_once(arena, &titles, column_title(arena, &result->comparisons[i]));
    for (size_t build = 0; build < results->build_count && titles.count > 0; build++) {
        table_row(table);
        table_text(table,
                   *result->comparisons->condition ? "speedup of\nover\non" : "speedup of\nover",
                   results->builds[build].name);
        for (size_t i = 0; i < titles.count; i++)
            table_figure(table, titles.items[i], "-", NAN);
    }
    for (size_t i = 0; i < result->comparison_count; i++) {
        const struct claim_comparison *comparison = &result->comparisons[i];
        const enum claim_verdict verdict = claim_verdict_of(result->observations[i].possible);
        struct cell *cell = &table->rows[comparison->measured->build - results->builds]
                                 .cells[1 + strings_index(titles, column_title(arena, comparison))];
        cell->text =
            arena_format(arena, "%s %s", speedup_text(arena, comparison->speedup), MARKS[verdict]);
        cell->colour = COLOURS[verdict];
    }
}

/* Only a question about one pair, along one setting, has a point from which on the answer is yes.
 */
static void add_onsets(struct document *document, const struct results *results,
                       const struct claim_result *result)
{
    struct arena *arena = document->arena;
    const char *first = result->comparisons[0].condition;
    struct strings conditions = {0};

    if (result->claim->kernels.count * result->claim->rivals.count > 1 || *first == '\0' ||
        strchr(first, ' '))
        return;
    for (size_t i = 0; i < result->comparison_count; i++)
        strings_add_once(arena, &conditions, result->comparisons[i].condition);
    for (size_t i = 0; i < conditions.count; i++) {
        struct strings builds = {0};
        for (size_t build = 0; build < results->build_count; build++) {
            const char *onset = claim_result_onset(result, &results->builds[build]);
            if (onset && strcmp(onset, conditions.items[i]) == 0)
                strings_add(arena, &builds, results->builds[build].name);
        }
        if (builds.count > 0)
            document_note(document, "Yes from %s on in %s.", conditions.items[i],
                          strings_join(arena, builds, ", "));
    }
}

static const char *claimed_speedup(struct arena *arena, const struct bb_claim *text)
{
    if (text->question || text->most_speedup == 0)
        return "";
    if (text->least_speedup == 0)
        return arena_format(arena, " Taken as a speedup below %g.", text->most_speedup);
    if (isinf(text->most_speedup))
        return arena_format(arena, " Taken as a speedup above %g.", text->least_speedup);
    return arena_format(arena, " Taken as a speedup of %g to %g.", text->least_speedup,
                        text->most_speedup);
}

static void add_conclusion(struct document *document, struct claim_summary summary, bool as_answer)
{
    document_paragraph(document, "%s: %s.", as_answer ? "Answer" : "Verdict",
                       summary_text(document->arena, summary, as_answer))
        ->colour = COLOURS[summary.claim_verdict];
}

static void add_claim(struct document *document, const struct results *results,
                      const struct claim_result *result)
{
    struct arena *arena = document->arena;
    const struct bb_claim *text = result->claim->text;
    const bool has_question = text->question && result->comparison_count > 0;
    struct document *section = document_section(
        document, arena_format(arena, "%s (%s; %s claim)", text->name, result->claim->family,
                               strcmp(text->whose, "ours") == 0 ? "our" : text->whose));

    document_paragraph(section, "%s%s", text->statement, claimed_speedup(arena, text));
    add_facts(document_table(section), result);
    if (has_question) {
        add_conclusion(section, result->verdict, false);
        document_paragraph(section, "Our question: %s", text->question);
    }
    add_comparisons(document_table(section), results, result);
    add_conclusion(section, has_question ? result->timing : result->verdict, has_question);
    add_breakdown(document_table(section), result, false);
    if (has_question)
        add_onsets(section, results, result);
}

static void add_verdict(struct table *table, const struct claim_result *result, bool of_question,
                        bool in_brief)
{
    struct arena *arena = table->arena;
    const struct bb_claim *text = result->claim->text;
    const struct claim_summary summary = of_question ? result->timing : result->verdict;

    table_row(table);
    table_text(table, "Claim", of_question ? "  its question" : text->name)->colour =
        of_question ? COLOUR_PLAIN : COLOUR_BOLD;
    table_text(table, "Whose", !in_brief ? "" : of_question ? "ours" : text->whose);
    if (in_brief)
        table_text(table, "Speedups",
                   text->question && !of_question ? "-" : range_text(arena, result));
    table_text(table, "Verdict", summary_text(arena, summary, of_question))->colour =
        in_brief ? COLOURS[summary.claim_verdict] : COLOUR_PLAIN;
}

static void add_verdicts(struct table *table, const struct claim_report *report, bool in_brief)
{
    for (const struct claim_result *result = report->claim_results;
         result < report->claim_results + report->count; result++) {
        add_verdict(table, result, false, in_brief);
        if (result->claim->text->question)
            add_verdict(table, result, true, in_brief);
        if (!in_brief)
            add_breakdown(table, result, true);
    }
}

void claims_add_verdicts(struct document *document, const struct claim_report *report)
{
    const struct results *results = report->results;
    const size_t needed = samples_needed(results->confidence, 0);

    add_method(document, results);
    if (results->rounds > 0)
        document_paragraph(
            document,
            "Marks: + holds (yes), ^ understated, x refuted (no), ? the interval spans a bound.");
    for (size_t i = 0; i < report->count; i++)
        add_claim(document, results, &report->claim_results[i]);
    add_verdicts(document_table(document_section(document, "Verdicts")), report, true);
    if (results->rounds > 0 && results->rounds < needed)
        document_paragraph(document,
                           "Too few rounds to judge a speedup: %zu are needed (--rounds %zu).",
                           needed, needed);
}

void claims_print_markdown(const struct page *page, const struct claim_report *report)
{
    struct document *document = document_new(page->arena, NULL);

    add_verdicts(document_table(document), report, false);
    add_method(document, report->results);
    document_print_markdown(page, document);
}
