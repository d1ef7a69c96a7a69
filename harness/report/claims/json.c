#include "report/claims/claims.h"

#include <math.h>

static json_t *rounded(double number, bool exists)
{
    return exists && isfinite(number) ? json_real(round(number * 1e4) / 1e4) : json_null();
}

static json_t *describe_comparison(const struct claim_result *claim_result, size_t index)
{
    const struct claim_comparison *comparison = &claim_result->comparisons[index];
    const struct result_dataset *dataset = comparison->measured->dataset;
    const struct estimate speedup = comparison->speedup;
    const enum claim_verdict claim_verdict =
        claim_verdict_of(claim_result->observations[index].possible);

    return json_pack(
        "{s:s, s:s, s:s, s:s, s:O, s:o, s:o, s:o, s:s}", "kernel", comparison->measured->kernel,
        "rival", comparison->rival->kernel, "build", comparison->measured->build->name, "dataset",
        dataset->name, "settings", dataset->settings, "speedup", rounded(speedup.median, true),
        "low", rounded(speedup.low, speedup.has_interval), "high",
        rounded(speedup.high, speedup.has_interval), "verdict",
        claims_verdict_word(claim_verdict, claim_result->claim->text->question != NULL));
}

static json_t *describe_facts(const struct claim_result *claim_result)
{
    json_t *facts = json_array();

    for (size_t i = 0; i < claim_result->fact_count; i++) {
        const struct fact *fact = &claim_result->facts[i];
        json_array_append_new(facts,
                              json_pack("{s:o, s:s, s:s, s:b}", "subject",
                                        json_from_text(fact->subject), "claimed", fact->claimed,
                                        "found", fact->found, "agrees", fact->agrees));
    }
    return facts;
}

static json_t *describe_claim_result(const struct claim_result *claim_result)
{
    const struct bb_claim *text = claim_result->claim->text;
    json_t *comparisons = json_array();
    json_t *claim =
        json_pack("{s:o, s:s, s:o, s:o, s:s, s:o}", "name", json_from_text(text->name), "family",
                  claim_result->claim->family, "whose", json_from_text(text->whose), "statement",
                  json_from_text(text->statement), "verdict",
                  claim_verdict_name(claim_result->verdict.claim_verdict), "depends_on",
                  json_from_texts(claim_result->verdict.causes));

    if (text->question)
        json_object_set_new(claim, "question",
                            json_pack("{s:o, s:s, s:s, s:o}", "text",
                                      json_from_text(text->question), "whose", "ours", "answer",
                                      claims_verdict_word(claim_result->timing.claim_verdict, true),
                                      "depends_on", json_from_texts(claim_result->timing.causes)));
    for (size_t i = 0; i < claim_result->comparison_count; i++)
        json_array_append_new(comparisons, describe_comparison(claim_result, i));
    json_object_update_new(
        claim, json_pack("{s:o, s:o, s:o, s:o}", "least_speedup",
                         rounded(text->least_speedup, text->least_speedup > 0), "most_speedup",
                         rounded(text->most_speedup, text->most_speedup > 0), "facts",
                         describe_facts(claim_result), "comparisons", comparisons));
    return claim;
}

json_t *claims_json(struct arena *arena, const struct claim_report *report)
{
    const struct results *results = report->results;
    json_t *claims = json_array();

    for (size_t i = 0; i < report->count; i++)
        json_array_append_new(claims, describe_claim_result(&report->claim_results[i]));
    return json_adopt(arena, json_pack("{s:o, s:I, s:f, s:o}", "cpu", json_from_text(results->cpu),
                                       "rounds", (json_int_t)results->rounds, "threshold",
                                       100 * results->threshold, "claims", claims));
}
