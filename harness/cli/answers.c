#include "cli/answers.h"

#include "base/pattern.h"
#include "base/process.h"
#include "cli/cases.h"
#include "cli/sources.h"
#include "report/claims/answers.h"
#include "stats/ranking.h"
#include "workflows/claims/claim_record.h"

/* For each pair of the first look. */
static const double FIRST_LOOK_SECONDS = 0.5;

bool answers_wanted(const struct invocation *call)
{
    const uint64_t particular = TAKES(SOURCE) | TAKES(DATA) | TAKES(SET) | TAKES(SUITE) |
                                TAKES(THREADS) | TAKES(BASELINE) | TAKES(BASELINE_BUILD) |
                                TAKES(COMMAND) | TAKES(SHARD);
    const struct strings operands = call->arguments.operands;

    return !(options_given(&call->arguments) & particular) &&
           request_metric(call) == &METRIC_TIME && call->arguments.files.count == 0 &&
           (operands.count == 0 || strings_same(operands, STRINGS(PATTERN_TUTORIALS)));
}

static struct strings first_pairs(struct arena *arena, const struct catalog *catalog)
{
    struct strings kernels = {0};

    for (size_t i = 0; i < catalog->family_count; i++) {
        struct claim *claims = NULL;
        const size_t count = claims_declared(arena, catalog->families[i], &claims);
        size_t k = 0;
        while (k < count && (claims[k].kernels.count == 0 || claims[k].rivals.count == 0))
            k++;
        if (k == count)
            continue;
        strings_add(arena, &kernels,
                    arena_format(arena, "%s/%s", claims[k].family, claims[k].kernels.items[0]));
        strings_add(arena, &kernels,
                    arena_format(arena, "%s/%s", claims[k].family, claims[k].rivals.items[0]));
    }
    return kernels;
}

/* It selects only what it times, so that it need not wait for the other modules to be built. */
static bool take_first_look(struct invocation *look, struct results *results)
{
    struct arena *arena = look->arena;
    struct catalog *selection = arena_alloc(arena, 1, sizeof *selection);
    struct stop_rule rule = request_stop_rule(look, STOP_WHEN_SURE);
    const struct build *lead = NULL;
    struct strings builds;
    struct catalog all;
    struct sweep sweep;

    if (!sources_scan(look, (struct strings){0}, &all) ||
        !pattern_choose(arena, look->arguments.given[OPTION_BUILD],
                        catalog_build_names(arena, &all), "build", &builds, look->failure))
        return false;
    for (size_t i = 0; i < all.build_count; i++)
        if (strings_has(builds, all.builds[i]->name) &&
            (!lead || lead_rank(all.builds[i]->level) < lead_rank(lead->level)))
            lead = all.builds[i];
    if (!lead)
        return false;
    look->arguments.given[OPTION_BUILD] = strings_from(arena, (const char *[]){lead->name, NULL});
    if (!cases_select(look, first_pairs(arena, &all), selection) ||
        !sources_build(look, selection) ||
        !sweep_expand(arena, selection, request_sweep(look, false), &sweep, look->failure))
        return false;
    const struct plan plan =
        plan_ranking(arena, request_settings(look, selection), selection, sweep, NULL, 0);
    rule.corrected = false;
    rule.seconds = FIRST_LOOK_SECONDS;
    if (!request_experiment(look, &plan, &BACKEND_TIME, rule, results))
        return false;
    claims_record_measured(&plan, results);
    return true;
}

bool answers_first_look(const struct invocation *call)
{
    struct invocation look = *call;
    struct bb_failure met = {""}; /* the whole run will meet it again, and report it */
    struct results results;

    look.failure = &met;
    if (!take_first_look(&look, &results)) {
        if (process_interrupt())
            *call->failure = met;
        return !process_interrupt();
    }
    const struct answers answers = answers_find(call->arena, &results);
    if (answers.count == 0)
        return true;
    struct document *document =
        document_new(call->arena, arena_format(call->arena, "A first look, on %s:",
                                               answers_conditions(call->arena, &results, answers)));
    answers_add_table(document, answers, true);
    document_paragraph(document, "Now every kernel is verified and timed.");
    document_print(&call->page, document);
    fputc('\n', call->page.out);
    fflush(call->page.out);
    return true;
}

void answers_count(const struct invocation *call, const struct plan *plan, struct results *results)
{
    const struct plan pairs = claims_count_plan(plan, results);
    struct invocation counting = *call;
    struct bb_failure met;
    struct results counted;

    counting.failure = &met;
    if (pairs.case_count == 0 || results->partial)
        return;
    if (request_experiment(&counting, &pairs, &BACKEND_CALLGRIND, STOP_WHEN_SURE, &counted)) {
        claims_record_counts(call->arena, &counted, results);
        return;
    }
    const struct page errors = page_open(call->arena, stderr);
    page_paragraph(&errors, 0,
                   arena_format(call->arena, "boardbench: the answers have no simulated counts: %s",
                                met.message));
}
