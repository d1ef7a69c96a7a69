#include "report/claims/claims.h"
#include "base/file.h"
#include "base/machine.h"
#include "cli/answers.h"
#include "cli/cases.h"
#include "cli/output.h"
#include "cli/sources.h"
#include "report/claims/answers.h"
#include "report/unmeasured.h"
#include "workflows/claims/claim_record.h"

static bool measure(const struct invocation *call, struct claim_plan *claims,
                    struct results *results)
{
    struct catalog *selection = arena_alloc(call->arena, 1, sizeof *selection);
    struct stop_rule rule = request_stop_rule(call, STOP_WHEN_NARROW);

    if (!cases_select(call, claims->kernels, selection) || !sources_build(call, selection))
        return false;
    const struct plan plan = claim_plan_experiment(
        call->arena, claims, request_settings(call, selection), selection, &rule);
    if (!request_experiment(call, &plan, &BACKEND_TIME, rule, results))
        return false;
    claims_record(&plan, claims, results);
    /* The counts are for the report that saved results can be made into. */
    if (GIVEN(call, OUT))
        answers_count(call, &plan, results);
    return true;
}

static bool save(const struct invocation *call, const char *folder, bool is_measured,
                 const struct claim_report *report)
{
    struct arena *arena = call->arena;
    struct draft draft;

    /* An earlier run's results are not behind these verdicts. */
    if (!is_measured)
        remove(arena_format(arena, "%s/results.json", folder));
    if ((is_measured && !request_save(call, report->results, folder)) ||
        !output_json(call, folder, "claims.json", claims_json(arena, report)) ||
        !draft_open(arena, arena_format(arena, "%s/claims.md", folder), &draft, call->failure))
        return false;
    claims_print_markdown(&(struct page){arena, draft.out}, report);
    return draft_commit(&draft, call->failure);
}

static void print(const struct invocation *call, const struct claim_report *report)
{
    struct document *document = document_new(call->arena, NULL);

    if (GIVEN(call, JSON)) {
        const struct page errors = page_open(call->arena, stderr);
        page_json(&call->page, claims_json(call->arena, report));
        unmeasured_print(&errors, report->results);
        return;
    }
    claims_add_verdicts(document, report);
    unmeasured_add(document, report->results);
    answers_add_screen(document, report->results);
    document_print(&call->page, document);
}

static enum status claims(const struct invocation *call)
{
    struct arena *arena = call->arena;
    struct results results = {.origin = &ORIGIN_OURS,
                              .metric = &METRIC_TIME,
                              .confidence = STANDARD_CONFIDENCE,
                              .cpu = machine_cpu_name(arena),
                              .threshold = call->arguments.number[OPTION_THRESHOLD] / 100};
    struct claim_report report = {&results};
    struct catalog catalog;
    struct claim_plan claim_plan;
    const char *folder = NULL;

    if (!sources_scan(call, call->arguments.given[OPTION_SOURCE], &catalog) ||
        !claim_plan_make(arena, &catalog, options_split(call->arena, call->arguments.operands),
                         request_sweep(call, false), &claim_plan, call->failure) ||
        !output_reserve_if_asked(call, STRINGS("results.json", "claims.json", "claims.md"),
                                 &folder))
        return STATUS_TROUBLE;
    const bool is_measured = claim_plan.sweep.count > 0;
    if (is_measured && !measure(call, &claim_plan, &results))
        return STATUS_TROUBLE;
    for (size_t i = 0; i < claim_plan.claim_count; i++)
        *ARENA_PUSH(arena, report.claim_results, report.count) =
            claim_result_make(arena, &claim_plan.claims[i], &results);

    const bool saved = !folder || save(call, folder, is_measured, &report);
    print(call, &report);
    if (!saved)
        return STATUS_TROUBLE;
    if (folder && !GIVEN(call, JSON))
        printf("\nSaved in %s/\n", folder);
    if (results.failed_count > 0)
        return STATUS_FINDING;
    if (!is_measured || results.rounds > 0)
        return STATUS_FINE;
    return TROUBLE(call, "every case was skipped, so nothing was timed");
}

const struct subcommand CLAIMS_COMMAND = {
    .name = "claims",
    .operands = "[CLAIMS]",
    .max_operands = SIZE_MAX,
    .options = SOURCE_OPTIONS | TAKES(BUILD) | TAKES(SET) | TAKES(SEED) | MEASURING_OPTIONS |
               TAKES(TIMEOUT) | TAKES(TIME_BUDGET) | TAKES(MEMORY_BUDGET) | TAKES(OUT) |
               TAKES(FORCE) | TAKES(JSON),
    .summary = "measure and judge what tutorials claim about the kernels",
    .description =
        "Measures each claim in every selected build, and rules that it holds, is understated, is "
        "refuted,\nor depends, saying on what. CLAIMS are names of claims or families, or globs. "
        "Nothing is saved\nunless --out names a folder, for results.json, claims.json and "
        "claims.md.",
    .examples =
        (const char *const[]){"life --build 'gcc-*'", "table-twice-as-fast --set size=1024 --json",
                              "--out results/claims", NULL},
    .run = claims,
};
