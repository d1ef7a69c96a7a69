#include "report/run.h"
#include "base/pattern.h"
#include "cli/answers.h"
#include "cli/cases.h"
#include "cli/chart_options.h"
#include "cli/like.h"
#include "cli/output.h"
#include "cli/processes.h"
#include "cli/report.h"
#include "job/counters.h"
#include "report/claims/answers.h"
#include "report/unmeasured.h"
#include "workflows/claims/claim_record.h"

static bool choose_baselines(const struct invocation *call, const struct catalog *selection,
                             struct plan_settings *settings)
{
    struct arena *arena = call->arena;
    const struct strings wanted = call->arguments.given[OPTION_BASELINE];
    const struct strings kernels = catalog_kernel_names(arena, selection);
    const struct strings builds = catalog_build_names(arena, selection);
    struct strings families = {0};

    settings->baseline_build = GIVEN(call, BASELINE_BUILD);
    if (settings->baseline_build && wanted.count > 0)
        return bb_fail(call->failure, "give --baseline or --baseline-build, not both");
    if (settings->baseline_build && !strings_has(builds, settings->baseline_build))
        return bb_fail(call->failure, "the baseline %s is not among the selected builds: %s",
                       settings->baseline_build, strings_join(arena, builds, ", "));
    if (wanted.count > 0 && !pattern_choose(arena, wanted, kernels, "selected kernel",
                                            &settings->baselines, call->failure))
        return false;
    for (size_t i = 0; i < settings->baselines.count; i++) {
        const char *family =
            selection->kernels[strings_index(kernels, settings->baselines.items[i])]->family->name;
        if (strings_has(families, family))
            return bb_fail(call->failure, "%s can have one baseline; choose from %s", family,
                           strings_join(arena, settings->baselines, ", "));
        strings_add(arena, &families, family);
    }
    return true;
}

static bool make_plan(const struct invocation *call, struct plan *plan)
{
    struct catalog *selection = arena_alloc(call->arena, 1, sizeof *selection);
    const struct shard shard = call->arguments.shard;
    const struct command *commands = NULL;

    if (!cases_select(call, call->arguments.operands, selection))
        return false;
    struct plan_settings settings = request_settings(call, selection);
    return choose_baselines(call, selection, &settings) &&
           processes_request(call, selection, &commands) &&
           cases_plan(call, settings, selection, commands, plan) &&
           (!GIVEN(call, SHARD) || plan_keep_shard(plan, shard.index, shard.count, call->failure));
}

static void mention_missing_counters(struct arena *arena)
{
    const struct page errors = page_open(arena, stderr);
    struct counters counters;
    struct bb_failure absent;

    if (!counters_open(arena, &counters, &absent))
        page_paragraph(
            &errors, 0,
            arena_format(arena, "boardbench: %s, so only times are recorded", absent.message));
}

static void print(const struct invocation *call, const struct results *results, bool answers)
{
    const bool detail = GIVEN(call, DETAIL) != NULL;
    struct document *document = document_new(call->arena, NULL);

    if (!answers || detail) {
        if (results->rounds > 0 && metric_times_calls(results->metric))
            mention_missing_counters(call->arena);
        run_add_rankings(document, results, detail);
    }
    unmeasured_add(document, results);
    if (answers)
        answers_add_screen(document, results);
    document_print(&call->page, document);
}

/* Prints even if it cannot save. */
static enum status conclude(const struct invocation *call, struct results *results,
                            const char *folder)
{
    const struct runs run = {results, STRINGS(folder)};
    const bool saved = request_save(call, results, folder);
    const bool answers = answers_wanted(call) && results->claim_count > 0;
    const char *report = arena_format(call->arena, "%s/report.html", folder);

    print(call, results, answers);
    if (!saved)
        return STATUS_TROUBLE;
    printf("\nResults: %s/results.json\n", folder);
    fflush(stdout);
    if (!chart_options_draw_beside(
            call, folder, results->partial || results->rounds == 0 ? NULL : &run, stdout) ||
        results->partial || (answers && !report_save_page(call, &run, report)))
        return STATUS_TROUBLE;
    if (answers)
        printf("Report:  %s (has every table)\n", report);
    if (results->failed_count > 0)
        return STATUS_FINDING;
    if (results->rounds > 0)
        return STATUS_FINE;
    return TROUBLE(call, "every case was skipped, so nothing was timed");
}

/* `saved` is the run that this one repeats, or NULL. */
static enum status measure(const struct invocation *call, const struct results *saved)
{
    const bool has_kernels = !processes_are_alone(call);
    const bool answers = answers_wanted(call);
    const struct strings ours = answers ? STRINGS("results.json", "charts", "report.html")
                                        : STRINGS("results.json", "charts");
    const char *folder = NULL;
    struct plan plan;
    struct results results;

    if (!output_reserve(call, ours, &folder) || (answers && !answers_first_look(call)) ||
        !(has_kernels ? make_plan : processes_plan)(call, &plan) ||
        (!request_experiment(call, &plan,
                             has_kernels ? backend_for(request_metric(call)) : &BACKEND_COMMANDS,
                             request_stop_rule(call, STOP_WHEN_NARROW), &results) &&
         results.rounds == 0))
        return STATUS_TROUBLE;
    /* A run of the user's own kernels is about those, and not about the tutorials. */
    if (metric_times_calls(results.metric) && !results.baseline_build &&
        plan.settings.own_kernels.count == 0)
        claims_record_measured(&plan, &results);
    if (answers)
        answers_count(call, &plan, &results);
    if (saved)
        like_mention_differences(call->arena, saved, &results);
    return conclude(call, &results, folder);
}

static enum status run(const struct invocation *call)
{
    struct invocation repeat;
    struct results saved;

    if (!GIVEN(call, LIKE))
        return measure(call, NULL);
    return like_arguments(call, &saved, &repeat) ? measure(&repeat, &saved) : STATUS_TROUBLE;
}

const struct subcommand RUN_COMMAND = {
    .name = "run",
    .operands = "[KERNELS]",
    .max_operands = SIZE_MAX,
    .options = EXPERIMENT_OPTIONS | TAKES(BASELINE) | TAKES(BASELINE_BUILD) | MEASURING_OPTIONS |
               TAKES(METRIC) | TAKES(COMMAND) | COMMAND_OPTIONS | TAKES(SHARD) | TAKES(LIKE) |
               TAKES(DETAIL) | TAKES(OUT) | TAKES(FORCE) | TAKES(NO_CHARTS),
    .summary = "verify, time, print the ranking, and write results.json and charts",
    .description =
        "Verifies the kernels, times them in paired slices, and prints a ranking for each "
        "dataset.\nWrites results.json and charts/. A kernel that is wrong, crashes or "
        "hangs gets no time.\n\n"
        "With no KERNELS, or with 'tutorials' for the classic ones, it ends on whether each of "
        "the\ntutorials' tricks pays, and writes report.html. --detail adds the rankings.",
    .examples =
        (const char *const[]){
            "life --build gcc-O2 --set size=64,256,1024", "tutorials --build gcc-O2",
            "--like results/reference", "sudoku --data datasets/samples/leetcode-36.txt",
            "life/lut512 --build 'gcc-*' --baseline-build gcc-O0",
            "life --build gcc-O2 --metric process --command golly='bgolly -q -q -m 1 {}'",
            "--command gzip='gzip -1 -c f' --command xz='xz -0 -c f'", NULL},
    .run = run,
};
