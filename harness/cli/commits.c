#include "cli/commits.h"

#include "base/process.h"
#include "report/changes/phrases.h"

struct narration {
    struct gate_request request;
    struct commits commits;
    bool *omits_at_last;
};

static const char *outcome_of(struct arena *arena, const struct commit_pair *pair)
{
    const struct changes *changes = &pair->changes;

    if (pair->unbuilt)
        return arena_copy_until(arena, pair->unbuilt, "\n");
    if (changes->count == 1 && changes->items[0].measured)
        return phrase_amount(arena, changes, changes->items);
    return phrase_tally(arena, changes);
}

static bool compare_and_tell(struct arena *arena, const void *context, struct commit_pair *pair,
                             struct bb_failure *failure)
{
    const struct narration *narration = context;
    const struct commits commits = narration->commits;
    size_t place = 0;

    if (!commit_pair_by_gate(arena, &narration->request, pair, failure))
        return false;
    while (place < commits.count && strcmp(commits.items[place].hash, pair->head) != 0)
        place++;
    if (place == commits.count - 1 && pair->omissions.count > 0)
        *narration->omits_at_last = true;
    for (size_t i = 0; i < pair->omissions.count; i++)
        fprintf(stderr, "boardbench: %s\n", pair->omissions.items[i]);
    fprintf(stderr, "%s%.7s..%.7s: %s\n",
            place < commits.count ? arena_format(arena, "[%zu/%zu] ", place, commits.count - 1)
                                  : "",
            pair->base, pair->head, outcome_of(arena, pair));
    return true;
}

bool commits_request(const struct invocation *call, size_t tree_count,
                     struct commits_request *request)
{
    struct narration *narration = arena_alloc(call->arena, 1, sizeof *narration);
    struct invocation *rest = arena_alloc(call->arena, 1, sizeof *rest);

    *rest = *call;
    rest->arguments.operands.items++;
    rest->arguments.operands.count--;
    if (!git_range(call->arena, call->arguments.operands.items[0], &narration->commits,
                   call->failure) ||
        !gate_write_summaries(call, NULL) ||
        !parts_request(rest, (struct parts_use){tree_count}, &narration->request))
        return false;
    *request = (struct commits_request){
        narration->commits, {compare_and_tell, narration}, &narration->request};
    narration->omits_at_last = &request->omits_at_last;
    process_defer_interrupts();
    process_outlive_readers();
    return true;
}

size_t commits_mark_failures(bool strict, const struct changes *changes)
{
    size_t failures = 0;

    for (struct change *change = changes->items; change < changes->items + changes->count;
         change++) {
        change->fails = strict && change->verdict == VERDICT_SLOWER && !change->accepted;
        failures += change->fails;
    }
    return failures;
}

enum status commits_conclude(const struct invocation *call, const struct commits_request *request,
                             struct change_report summary)
{
    const char *last = request->commits.items[request->commits.count - 1].hash;

    if (request->omits_at_last && !commit_builds_all_parts(request->gate, last, call->failure))
        return STATUS_TROUBLE;
    if (!gate_write_summaries(call, &summary))
        return STATUS_TROUBLE;
    return summary.failures > 0 ? STATUS_FINDING : STATUS_FINE;
}
