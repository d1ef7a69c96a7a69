#include "cli/gate.h"

#include "cli/output.h"
#include "cli/progress.h"
#include "formats/outcome.h"
#include "formats/shards.h"
#include "formats/write.h"
#include "report/explain.h"
#include "workflows/explain.h"

/* A profile takes a few seconds, so a gate makes them for only so many targets. */
enum { MOST_PROFILED_FAILURES = 3 };

/* Without a report, this only finds out whether the file can be written. */
static bool write_file(const struct invocation *call, const char *path,
                       void (*print)(const struct page *page, const struct change_report *report),
                       const struct change_report *report)
{
    struct draft draft;

    if (!path)
        return true;
    if (!output_open(call, path, &draft))
        return false;
    if (!report) {
        draft_discard(&draft);
        return true;
    }
    print(&(struct page){call->arena, draft.out, false}, report);
    return output_commit_signed(call, &draft);
}

bool gate_write_summaries(const struct invocation *call, const struct change_report *report)
{
    return write_file(call, GIVEN(call, MARKDOWN), changes_print_markdown, report) &&
           write_file(call, GIVEN(call, JUNIT), changes_print_junit, report);
}

static const char *revision_title(struct arena *arena, const char *given, const char *commit)
{
    return strncmp(given, commit, strlen(given)) == 0
               ? arena_format(arena, "%.12s", commit)
               : arena_format(arena, "%s (%.12s)", given, commit);
}

static void name_sides(const struct invocation *call, const struct gate_request *request,
                       const struct gate_outcome *outcome, struct change_report *report)
{
    struct arena *arena = call->arena;

    if (!outcome->commit) {
        report->old_name = call->arguments.operands.items[SIDE_BASE];
        report->new_name = call->arguments.operands.items[SIDE_HEAD];
        report->title = arena_format(arena, "%s against %s", report->new_name, report->old_name);
        return;
    }
    report->old_name = outcome->commit;
    report->new_name = outcome->head ? outcome->head : "working tree";
    report->title = arena_format(arena, "%s against %s",
                                 outcome->head ? revision_title(arena, request->head, outcome->head)
                                               : "The working tree",
                                 revision_title(arena, request->base, outcome->commit));
}

struct change_report gate_report(const struct invocation *call, const struct gate_request *request,
                                 struct gate_outcome *outcome)
{
    struct change_report report = {&outcome->changes,
                                   .notes = outcome->notes,
                                   .threshold = request->threshold,
                                   .is_gate = true,
                                   .failures = gate_judge(call->arena, request, outcome),
                                   .machine = outcome->machine,
                                   .shard = request->choice.shard,
                                   .shard_count = request->choice.shard_count,
                                   .checksum = outcome->checksum};

    name_sides(call, request, outcome, &report);
    changes_add_gate_notes(call->arena, outcome, &report);
    return report;
}

json_t *gate_samples(struct arena *arena, const struct gate_outcome *outcome)
{
    json_t *document = NULL;

    for (size_t i = 0; i < outcome->pairing_count && outcome->pairings[i].results.metric; i++) {
        json_t *part = results_document(arena, &outcome->pairings[i].results);
        if (document)
            results_join(arena, document, part);
        else
            document = part;
    }
    return document;
}

void gate_add_reason(struct arena *arena, struct change *change, const char *reason)
{
    change->reason =
        change->reason ? arena_format(arena, "%s. %s", change->reason, reason) : reason;
}

/* A slowdown that cannot be profiled gets why not, and fails all the same. */
static void explain_failures(const struct invocation *call, struct gate_outcome *outcome)
{
    struct strings explained = {0};

    for (struct change *change = explain_worst_failure(&outcome->changes, explained);
         change && explained.count < MOST_PROFILED_FAILURES;
         change = explain_worst_failure(&outcome->changes, explained)) {
        struct explanation explanation;
        struct bb_failure cause;
        gate_add_reason(call->arena, change,
                        explain_gate_change(outcome, change, &explanation, &cause)
                            ? explain_summary(call->arena, &explanation)
                            : arena_format(call->arena, "Its function and line are not known: %s.",
                                           cause.message));
        progress_clear(gate_pairing_of(outcome, change)->plan.settings.progress);
        strings_add(call->arena, &explained, change->kernel);
    }
}

static enum status compare_and_print(const struct invocation *call,
                                     const struct gate_request *request)
{
    struct arena *arena = call->arena;

    const char *folder = NULL;
    struct gate_outcome outcome;

    if (!gate_write_summaries(call, NULL) ||
        !output_reserve_if_asked(call, STRINGS("results.json", "gate.json"), &folder))
        return STATUS_TROUBLE;
    const bool finished = gate_compare(arena, request, &outcome, call->failure);
    json_t *samples = folder ? gate_samples(arena, &outcome) : NULL;
    if (!finished) {
        if (json_array_size(json_object_get(samples, "benchmarks")) > 0)
            results_write(arena, samples, folder, &(struct bb_failure){""});
        return STATUS_TROUBLE;
    }

    struct change_report report = gate_report(call, request, &outcome);
    explain_failures(call, &outcome);
    if (folder)
        outcome_write("gate", &report, samples);
    const bool written = (!folder || gate_save(call, folder, samples, "gate.json",
                                               json_adopt(arena, outcome_printed(&report)))) &&
                         gate_write_summaries(call, &report);
    if (report.shard > 0)
        strings_add(arena, &report.notes,
                    arena_format(arena,
                                 "This is shard %zu of %zu. Save each with --out; 'boardbench "
                                 "report' on all of them gives the gate's verdict.",
                                 report.shard, report.shard_count));
    (GIVEN(call, JSON) ? changes_print_json : changes_print_text)(&call->page, &report);
    if (!written)
        return STATUS_TROUBLE;
    return report.failures > 0 ? STATUS_FINDING : STATUS_FINE;
}

enum status gate_built_programs(const struct invocation *call)
{
    struct gate_request request;

    return parts_request_built(call, &request) ? compare_and_print(call, &request) : STATUS_TROUBLE;
}

bool gate_save(const struct invocation *call, const char *folder, const json_t *results,
               const char *name, const json_t *printed)
{
    return results_write(call->arena, results, folder, call->failure) &&
           output_json(call, folder, name, printed);
}

static enum status gate(const struct invocation *call)
{
    struct gate_request request;

    if (!GIVEN(call, BASE))
        return TROUBLE(call, "the gate needs a revision to compare with, as in --base origin/main");
    if (!parts_request(call, (struct parts_use){0}, &request))
        return STATUS_TROUBLE;
    request.choice.shard = GIVEN(call, SHARD) ? call->arguments.shard.index : 0;
    request.choice.shard_count = call->arguments.shard.count;
    request.reads_trailers = true;
    return compare_and_print(call, &request);
}

const struct subcommand GATE_COMMAND = {
    .name = "gate",
    .operands = "--base REV [KERNELS]",
    .max_operands = SIZE_MAX,
    .options = GATE_OPTIONS | TAKES(SHARD),
    .summary = "fail if the working tree is wrong, or slower than a git revision",
    .description =
        "Builds REV and the working tree alike, outside the checkout. What differs is verified, "
        "and timed\nin pairs. Exits with 1 on a fault, a clear slowdown, or a case that is left "
        "unresolved.\n\nIt takes any mix of kernels, benchmark files, --gbench and --command. With "
        "--make, each side is\nfirst built by the project's own build. --suite names a file of "
        "these, with options for each line.",
    .examples =
        (const char *const[]){
            "--base HEAD", "--base origin/main life --build gcc-O2 --markdown gate.md",
            "--base main --suite bench.suite",
            "--base HEAD~1 --metric instructions --accept life/copy",
            "--base main --make 'cmake -B b && cmake --build b' --gbench b/benchmarks",
            "--base v1 --head v2 --make make --command pack='./lz4 -1 -c corpus'", NULL},
    .run = gate,
};
