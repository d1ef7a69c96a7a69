#include "cli/commits.h"
#include "cli/output.h"
#include "formats/context.h"
#include "formats/history.h"
#include "formats/outcome.h"
#include "formats/write.h"

/* Bisecting goes back and forth among the ends and the middle of a stretch. */
enum { TREE_COUNT = 4 };

static bool save(const struct invocation *call, const struct bisection *bisection,
                 const struct change_report *summary, const json_t *printed, const char *folder)
{
    struct arena *arena = call->arena;
    json_t *document = results_empty_document(arena, strings_command(arena, call->words));
    const struct chain commits = bisect_commits(arena, bisection);

    outcome_write("bisect", summary, document);
    history_write_commits(&commits, context_ours(document));
    return gate_save(call, folder, document, "bisect.json", printed);
}

static enum status bisect(const struct invocation *call)
{
    struct arena *arena = call->arena;
    const char *folder = NULL;
    struct commits_request asked;
    struct bisection bisection;

    if (!commits_request(call, TREE_COUNT, &asked) ||
        !output_reserve_if_asked(call, STRINGS("results.json", "bisect.json"), &folder))
        return STATUS_TROUBLE;

    const struct bisect_request request = {asked.commits, asked.comparer};
    const bool finished = bisect_run(arena, request, &bisection, call->failure);
    if (!finished && !bisection.followed)
        return STATUS_TROUBLE;
    const bool followed =
        finished && bisect_merged_branches(arena, request, &bisection, call->failure);

    const struct bisect_report report = {&bisection, asked.gate->threshold, !finished};
    struct change_report summary = bisect_summary(arena, &report);
    summary.failures = commits_mark_failures(asked.gate->strict, summary.changes);
    json_t *document = bisect_json(arena, &report);
    const bool saved = !folder || save(call, &bisection, &summary, document, folder);
    if (GIVEN(call, JSON))
        page_json(&call->page, document);
    else
        bisect_print_text(&call->page, &report);
    if (!followed || !saved)
        return STATUS_TROUBLE;
    if (!changes_any_compared(&bisection.ends.changes))
        return TROUBLE(call, "no case can be measured at both ends; choose ends at which it runs");
    return commits_conclude(call, &asked, summary);
}

const struct subcommand BISECT_COMMAND = {
    .name = "bisect",
    .operands = "GOOD..BAD [KERNELS]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = COMMITS_OPTIONS,
    .summary = "find the commit that changed the speed",
    .description =
        "Confirms that the two ends differ, halves the commits between them with paired "
        "comparisons,\nand confirms the commit against its parent. It builds and measures "
        "as the gate does, outside\nthe checkout. With --strict, exits with 1 if the "
        "commit made something slower.",
    .examples =
        (const char *const[]){"v1.8.1..HEAD bench.c lib/lz4.c",
                              "v2.0..main --make make --gbench benchmarks --filter crc32", NULL},
    .run = bisect,
};
