#include "report/charts/charts.h"

#include "report/charts/kinds.h"
#include "stats/history.h"

static const struct {
    const char *name;
    const char *needs;
    /* For the kinds that show one dataset, or all of another tool's file: */
    bool (*draw)(const struct chart_scope *scope, struct bb_failure *failure);
    enum dataset_role role; /* from which on it is drawn unasked */
} KINDS[] = {
    {"ranking", "a run with times", draw_ranking, ROLE_RANKED},
    {"heatmap", "a boardbench run", draw_heatmap, ROLE_MAIN},
    {"levels", "a boardbench run", draw_levels, ROLE_MAIN},
    {"memory", "results that give the memory used", draw_memory, ROLE_MAIN},
    {"spread", "times from 2 rounds or more", draw_spread, ROLE_MAIN},
    {"counts", "a benchmark that calls bb_count", draw_counts, ROLE_RANKED},
    {"sweep", "a setting with several values, and these results sweep no setting"},
    {"speedup", "a boardbench run of several kernels, and a setting with several values"},
    {"scaling", "a run with several values of --threads"},
    {"claims", "the results of `claims`, or of a run that has the kernels of a claim"},
    {"machines", "runs on several machines that share a dataset and its baseline"},
    {"history", "several runs that share a case"},
    {"changes", "what gate or bisect saved, or compare --json prints"},
    {"board", "a family that prints cells, and an input that can be made again"},
};

enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS };

/* Unless charts are asked for by name, a run gets no more than these. */
enum { MOST_IN_FULL = 6, MOST_RANKINGS = 10, MOST_SWEEPS = 6, MOST_PAGES = 2 };

/* Parallel sweeps share a chart up to this many panels. */
enum { MOST_PANELS = 6 };

struct strings charts_kinds(struct arena *arena)
{
    struct strings names = {0};

    for (size_t i = 0; i < KIND_COUNT; i++)
        strings_add(arena, &names, KINDS[i].name);
    return names;
}

const char *charts_need(const char *kind)
{
    size_t index = 0;

    while (index + 1 < KIND_COUNT && strcmp(KINDS[index].name, kind) != 0)
        index++;
    return KINDS[index].needs;
}

static bool is_wanted(const struct chart_context *context, const char *kind)
{
    if (context->choice.kinds.count > 0)
        return strings_has(context->choice.kinds, kind);
    return !context->choice.y || strings_has(STRINGS("sweep", "ranking"), kind);
}

static bool draw_kinds(const struct chart_scope *scope, enum dataset_role role,
                       struct bb_failure *failure)
{
    for (size_t i = 0; i < KIND_COUNT && role != ROLE_HIDDEN; i++) {
        const bool wanted =
            is_wanted(scope->context, KINDS[i].name) && (scope->asked || role >= KINDS[i].role);
        /* The other kinds have ratios or logarithmic axes, on which a count of 0 has no place. */
        const bool suits = !scope->results->metric->may_be_zero || KINDS[i].draw == draw_ranking;
        if (wanted && suits && KINDS[i].draw && !KINDS[i].draw(scope, failure))
            return false;
    }
    return true;
}

/* Main datasets come first. Past the limits, they get only a ranking, and then nothing. */
static void limit_roles(struct chart_context *context, enum dataset_role *roles, size_t count)
{
    enum dataset_role *limited = arena_alloc(context->arena, count, sizeof *limited);
    size_t taken = 0;

    for (enum dataset_role role = ROLE_MAIN; role >= ROLE_RANKED; role--) {
        for (size_t i = 0; i < count; i++) {
            if (roles[i] != role)
                continue;
            limited[i] = taken < MOST_IN_FULL    ? role
                         : taken < MOST_RANKINGS ? ROLE_RANKED
                                                 : ROLE_HIDDEN;
            context->left_out += taken++ >= MOST_RANKINGS;
        }
    }
    for (size_t i = 0; i < count; i++)
        roles[i] = limited[i];
}

static bool share_axis(const struct result_sweep *one, const struct result_sweep *other)
{
    const struct result_dataset *ours = one->points[0].dataset;
    const struct result_dataset *theirs = other->points[0].dataset;

    if (one->count != other->count || strcmp(ours->name, theirs->name) != 0 ||
        !strings_same(ours->keys, theirs->keys) || !strings_same(one->builds, other->builds))
        return false;
    for (size_t i = 0; i < one->count; i++)
        if (strcmp(one->points[i].label, other->points[i].label) != 0)
            return false;
    return true;
}

/* One set of charts. */
struct sweep_set {
    struct sweep_list sweeps;
    bool is_only; /* of its group */
};

static int longest_first(const void *left, const void *right)
{
    const struct result_sweep *a = ((const struct sweep_set *)left)->sweeps.items[0];
    const struct result_sweep *b = ((const struct sweep_set *)right)->sweeps.items[0];

    if (a->incidental != b->incidental)
        return a->incidental ? 1 : -1;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count) : (a > b) - (a < b);
}

/* Unasked, incidental sweeps give only one chart: the bars of words at the last of the numbers. */
static size_t plan_sweeps(const struct chart_scope *scope, const struct result_sweeps *sweeps,
                          struct sweep_set **sets)
{
    struct arena *arena = scope->context->arena;
    struct sweep_list *groups = arena_alloc(arena, sweeps->sweep_count, sizeof *groups);
    size_t count = 0;

    for (const struct result_sweep *sweep = sweeps->sweeps;
         sweep < sweeps->sweeps + sweeps->sweep_count; sweep++)
        *ARENA_PUSH(arena, groups[sweep->group].items, groups[sweep->group].count) = sweep;
    for (const struct sweep_list *group = groups; group < groups + sweeps->sweep_count; group++) {
        if (group->count == 0)
            continue;
        const struct result_sweep *first = group->items[0];
        bool is_joined = group->count == 1 ||
                         group->count * sweep_panel_builds(scope, first).count <= MOST_PANELS;
        for (size_t i = 1; i < group->count; i++)
            is_joined = is_joined && share_axis(first, group->items[i]);
        if (first->incidental && !scope->asked) {
            if (!first->numeric)
                *ARENA_PUSH(arena, *sets, count) =
                    (struct sweep_set){{&group->items[group->count - 1], 1}};
            continue;
        }
        for (size_t i = 0; i < (is_joined ? 1 : group->count); i++)
            *ARENA_PUSH(arena, *sets, count) = (struct sweep_set){
                {&group->items[i], is_joined ? group->count : 1}, is_joined && !first->incidental};
    }
    if (count > 0)
        qsort(*sets, count, sizeof **sets, longest_first);
    return count;
}

/* Our own runs are shown as throughput. Another tool's benchmarks have no known items. */
static bool draw_sweep_set(struct chart_scope scope, struct sweep_set set,
                           struct bb_failure *failure)
{
    const struct results *results = scope.results;
    const struct result_sweep *first = set.sweeps.items[0];
    const struct strings counts = quantity_counts(scope.context->arena, first->points[0].dataset);
    const bool has_rates = results->origin->has_families && !results->metric->may_be_zero;
    const char *chosen = scope.context->choice.y;
    const char *usual = has_rates ? "throughput" : "time-per-item";

    scope.dataset = first->points[0].dataset;
    scope.is_only = set.is_only;
    if ((is_wanted(scope.context, "scaling") && first->is_threads &&
         !draw_sweeps(&scope, set.sweeps, "scaling", "scaling", failure)) ||
        (is_wanted(scope.context, "speedup") && results->origin->paired &&
         !draw_sweeps(&scope, set.sweeps, "speedup", "speedup", failure)) ||
        (is_wanted(scope.context, "sweep") &&
         !draw_sweeps(&scope, set.sweeps, "sweep", chosen ? chosen : usual, failure)))
        return false;
    for (size_t i = 0; i < counts.count && is_wanted(scope.context, "counts"); i++)
        if (!draw_sweeps(&scope, set.sweeps, counts.items[i], counts.items[i], failure))
            return false;
    return true;
}

static bool draw_all_sweeps(struct chart_scope scope, const struct result_sweeps *sweeps,
                            struct bb_failure *failure)
{
    struct sweep_set *sets = NULL;
    const size_t count = plan_sweeps(&scope, sweeps, &sets);

    for (size_t i = 0; i < count; i++) {
        if (!scope.asked && i >= MOST_SWEEPS)
            scope.context->left_out++;
        else if (!draw_sweep_set(scope, sets[i], failure))
            return false;
    }
    return true;
}

static bool draw_run(struct chart_scope scope, struct bb_failure *failure)
{
    const struct results *results = scope.results;
    const struct result_sweeps sweeps = sweeps_find(scope.context->arena, results);

    if (is_wanted(scope.context, "claims") && !draw_claims(&scope, failure))
        return false;
    if (!scope.asked && results->origin->has_families)
        limit_roles(scope.context, sweeps.roles, results->dataset_count);
    for (size_t i = 0; i < results->dataset_count; i++) {
        scope.dataset = &results->datasets[i];
        if (results->origin->has_families && !draw_kinds(&scope, sweeps.roles[i], failure))
            return false;
    }
    scope.dataset = NULL;
    return (results->origin->has_families || draw_kinds(&scope, ROLE_MAIN, failure)) &&
           draw_all_sweeps(scope, &sweeps, failure);
}

static bool draw_side_by_side(struct chart_scope scope, const struct machines *machines,
                              struct bb_failure *failure)
{
    const bool wanted = is_wanted(scope.context, "machines") && (scope.asked || machines->differ);

    for (size_t i = 0; wanted && i < machines->count && (scope.asked || i < MOST_RANKINGS); i++) {
        scope.results = machines->runs[machines->names.count - 1];
        scope.dataset = machines->rankings[i].dataset;
        if (!draw_machines(&scope, machines, &machines->rankings[i], failure))
            return false;
    }
    return true;
}

static bool draw_runs(struct chart_context *context, struct history history,
                      struct bb_failure *failure)
{
    const struct chart_choice choice = context->choice;
    const size_t count = history.count;
    struct chart_scope scope = {context, .asked = choice.kinds.count > 0};

    if (choice.y && count > 0) {
        const struct strings names = quantity_names(context->arena, history);
        if (!strings_has(names, choice.y))
            return bb_fail(failure, "--y cannot be '%s'; choose from %s", choice.y,
                           strings_join(context->arena, names, ", "));
    }
    context->most_pages = scope.asked ? 0 : MOST_PAGES;
    /* Hidden kernels take their colours too, so that hiding one changes no other's. */
    for (size_t run = 0; run < count; run++)
        for (size_t i = 0; i < history.runs[run]->dataset_count; i++)
            for (size_t k = 0; k < history.runs[run]->datasets[i].case_count; k++)
                case_style(context, &history.runs[run]->datasets[i].cases[k]);
    const struct machines machines = machines_find(context->arena, history);
    /* A line from one machine's time to another's would look like a change in the code. */
    const bool has_history = count > 1 && (scope.asked || !machines.differ ||
                                           machines.names.count < count || machines.count == 0);
    if (!draw_side_by_side(scope, &machines, failure) ||
        (has_history && is_wanted(context, "history") && !draw_history(&scope, history, failure)))
        return false;
    for (size_t i = 0; i < count; i++) {
        scope.results = history.runs[i];
        if ((scope.asked || !history_repeats(history, i)) && !draw_run(scope, failure))
            return false;
    }
    return true;
}

bool charts_draw(struct chart_context *context, const struct runs *saved,
                 struct bb_failure *failure)
{
    const struct chain path = chain_longest_path(context->arena, &saved->history);

    if (!draw_runs(context, results_ranked(context->arena, saved), failure))
        return false;
    context->verdict = saved->outcome_count + 1;
    if (path.count > 0 && is_wanted(context, "history") && !draw_steps(context, &path, failure))
        return false;
    for (size_t i = 0; i < saved->outcome_count && is_wanted(context, "changes"); i++) {
        context->verdict = i + 1;
        if (!draw_changes(context, &saved->outcomes[i], failure))
            return false;
    }
    return true;
}
