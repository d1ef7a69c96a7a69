#include "report/explain.h"
#include "cli/cases.h"
#include "cli/gate.h"
#include "cli/module_pair.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "formats/write.h"
#include "report/unmeasured.h"
#include "workflows/explain.h"

static enum status show(const struct invocation *call, struct explanation_report *report,
                        const char *folder)
{
    const json_t *json = explain_json(call->arena, report);

    report->in_full = GIVEN(call, DETAIL) != NULL;
    if (GIVEN(call, JSON))
        page_json(&call->page, json);
    else
        explain_print_text(&call->page, report);
    return !folder || output_json(call, folder, "explain.json", json) ? STATUS_FINE
                                                                      : STATUS_TROUBLE;
}

/* Where what went wrong is told. It is a finding, and so a result, if anything is at fault. */
static struct page page_for_refusal(const struct invocation *call, bool has_fault)
{
    return has_fault && !GIVEN(call, JSON) ? call->page : page_open(call->arena, stderr);
}

static enum status refuse(const struct invocation *call, bool has_fault)
{
    bb_fail(call->failure, "no case was measured on both sides, so there is nothing to explain");
    return has_fault ? STATUS_FINDING : STATUS_TROUBLE;
}

static void note_choice(struct arena *arena, size_t comparisons, struct explanation *explanation)
{
    if (comparisons > 1)
        strings_add(arena, &explanation->notes,
                    arena_format(arena,
                                 "This is the greatest difference among %zu comparisons. Select "
                                 "fewer cases to see another.",
                                 comparisons));
}

static bool plan_modules(const struct invocation *call, struct catalog *pair, struct plan *plan)
{
    const struct catalog *modules = pair;
    struct sweep sweep;

    if (request_metric(call)->per_process)
        return bb_fail(call->failure, "two kernels are explained by their time, instructions or "
                                      "allocations, and not as whole processes");
    if (!module_pair_request(call, pair))
        return false;
    if (pair->family_count > 1)
        return bb_fail(call->failure,
                       "%s and %s solve different problems; choose two kernels of one family",
                       pair->kernels[OLD]->full_name, pair->kernels[NEW]->full_name);
    if (!cases_datasets(call, pair, &modules, &sweep))
        return false;
    *plan = explain_plan(call->arena, request_settings(call, pair), pair, sweep);
    return true;
}

static enum status explain_modules(const struct invocation *call, const char *folder)
{
    struct arena *arena = call->arena;
    struct catalog pair = {0};
    struct plan plan;
    struct results results;
    struct changes changes = {0};
    struct explanation explanation;
    struct explanation_report report = {&explanation};

    if (!plan_modules(call, &pair, &plan) ||
        !request_experiment(call, &plan, backend_for(request_metric(call)),
                            request_stop_rule(call, STOP_WHEN_NARROW), &results) ||
        (folder && !request_save(call, &results, folder)))
        return STATUS_TROUBLE;
    changes_paired(arena, &results, &changes);
    const struct change *chosen = explain_choose(&changes);
    if (!chosen || results.failed_count > 0) {
        const struct page page = page_for_refusal(call, results.failed_count > 0);
        unmeasured_print(&page, &results);
        return refuse(call, results.failed_count > 0);
    }
    plan.settings.progress = progress_start(arena);
    const bool explained =
        explain_change(&plan, &results, profiles_of_kernels, chosen, &explanation, call->failure);
    progress_clear(plan.settings.progress);
    if (!explained)
        return STATUS_TROUBLE;
    note_choice(arena, results.comparison_count, &explanation);
    for (size_t side = 0; side < SIDES; side++) {
        const struct module *module = plan.targets[side].module;
        report.labels[side] = explanation.figures[side].name =
            module_pair_label(arena, &pair, side);
        report.names[side] =
            arena_format(arena, "%s@%s", module->kernel->full_name, module->build->name);
    }
    report.title = arena_format(arena, "%s against %s", report.names[NEW], report.names[OLD]);
    return show(call, &report, folder);
}

static size_t count_comparisons(const struct gate_outcome *outcome)
{
    size_t count = 0;

    for (size_t i = 0; i < outcome->pairing_count; i++)
        count += outcome->pairings[i].results.comparison_count;
    return count;
}

/* --markdown and --junit are the gate's, with the explanation as the chosen case's reason. */
static enum status explain_revisions(const struct invocation *call, const char *folder)
{
    struct arena *arena = call->arena;
    const struct parts_use use = {.usual_builds = module_pair_builds(call)};
    struct gate_request request;
    struct gate_outcome outcome;

    if (!parts_request(call, use, &request) ||
        !gate_compare(arena, &request, &outcome, call->failure) ||
        (folder && !results_write(arena, gate_samples(arena, &outcome), folder, call->failure)))
        return STATUS_TROUBLE;

    struct change *chosen = explain_choose(&outcome.changes);
    const char *remark = chosen ? chosen->reason : NULL; /* before judging adds why it fails */
    const struct change_report summary = gate_report(call, &request, &outcome);
    const bool has_fault = changes_count(&outcome.changes, VERDICT_FAILED) > 0;
    struct explanation explanation = {request.parts->metric, .verdict = VERDICT_IDENTICAL};
    struct explanation_report report = {
        &explanation, summary.title, {"base", "new"}, {summary.old_name, summary.new_name}};
    if (has_fault ||
        (!chosen && (count_comparisons(&outcome) > 0 || !changes_any_compared(&outcome.changes)))) {
        const struct page page = page_for_refusal(call, has_fault);
        changes_print_text(&page, &summary);
        return refuse(call, has_fault);
    }
    if (chosen) {
        const bool explained = explain_gate_change(&outcome, chosen, &explanation, call->failure);
        progress_clear(request.progress);
        if (!explained)
            return STATUS_TROUBLE;
        if (remark)
            strings_add(arena, &explanation.notes,
                        arena_format(arena, "Of %s: %s.", chosen->kernel, remark));
        note_choice(arena, count_comparisons(&outcome), &explanation);
        gate_add_reason(arena, chosen, explain_summary(arena, &explanation));
        report.kernel = chosen->kernel;
        report.build = chosen->build;
        if (report.build)
            report.title =
                arena_format(arena, "%s: %s in %s", report.title, report.kernel, report.build);
    }
    return gate_write_summaries(call, &summary) ? show(call, &report, folder) : STATUS_TROUBLE;
}

static bool check_options(const struct invocation *call)
{
    const uint64_t for_revisions =
        GATE_OPTIONS & ~(EXPERIMENT_OPTIONS | MEASURING_OPTIONS | TAKES(METRIC) | TAKES(JSON) |
                         TAKES(OUT) | TAKES(FORCE));
    const char *misplaced = options_first_given(&call->arguments, for_revisions);

    if (GIVEN(call, BASE))
        return gate_write_summaries(call, NULL);
    return !misplaced ||
           bb_fail(call->failure, "--%s is for two revisions; give --base REV, or leave it out",
                   misplaced);
}

static enum status explain(const struct invocation *call)
{
    const char *folder = NULL;

    if (!check_options(call) ||
        !output_reserve_if_asked(call, STRINGS("results.json", "explain.json"), &folder))
        return STATUS_TROUBLE;
    return GIVEN(call, BASE) ? explain_revisions(call, folder) : explain_modules(call, folder);
}

const struct subcommand EXPLAIN_COMMAND = {
    .name = "explain",
    .operands = "A B | --base REV [KERNELS]",
    .max_operands = SIZE_MAX,
    .options = GATE_OPTIONS | TAKES(DETAIL),
    .summary = "say why two kernels, two builds or two revisions differ",
    .description =
        "Times both sides, counts what they do, and names the functions and lines where they "
        "differ,\nand the likeliest cause. A and B are each KERNEL or KERNEL@BUILD; the default "
        "build is the first\ncompiler's O2. --detail lists every function and line.",
    .examples = (const char *const[]){"life/marker life/lut512",
                                      "layout/sorted@gcc-O2 layout/sorted@gcc-O3",
                                      "--base main --source bench",
                                      "--base main --make make --gbench bench", NULL},
    .run = explain,
};
