#include "workflows/pairing.h"

#include "base/file.h"
#include "base/pattern.h"
#include "build/paths.h"
#include "link/recording.h"

#include <regex.h>

static const char *key_of(struct arena *arena, const char *name, const char *build)
{
    return build ? arena_format(arena, "%s in %s", name, build) : name;
}

void pairing_add(struct pairing *pairing, enum side side, const char *name, const char *build,
                 const void *target)
{
    struct arena *arena = pairing->arena;
    const size_t number = name_index_add(arena, &pairing->keys, key_of(arena, name, build));

    if (number == pairing->pair_count)
        *ARENA_PUSH(arena, pairing->pairs, pairing->pair_count) = (struct pair){name, build};
    pairing->pairs[number].targets[side] = target;
    name_index_add(arena, &pairing->known, name);
}

/* As in Google Benchmark, a filter that begins with a minus leaves out what it matches. */
static int compile_filter(const char *filter, regex_t *compiled)
{
    return regcomp(compiled, filter + (*filter == '-'), REG_EXTENDED | REG_NOSUB);
}

bool pairing_check_filter(const char *filter, struct bb_failure *failure)
{
    char cause[128];
    regex_t compiled;

    if (!filter)
        return true;
    const int error = compile_filter(filter, &compiled);
    if (error == 0) {
        regfree(&compiled);
        return true;
    }
    regerror(error, &compiled, cause, sizeof cause);
    return bb_fail(failure, "--filter '%s' is not a regular expression: %s", filter, cause);
}

bool pairing_admits(struct pairing *pairing, const char *name)
{
    const char *filter = pairing->part->filter;
    regex_t compiled;

    name_index_add(pairing->arena, &pairing->known, name);
    if (!filter || compile_filter(filter, &compiled) != 0)
        return true;
    const bool matches = regexec(&compiled, name, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches != (*filter == '-');
}

const char *pairing_links(const struct pairing *pairing, enum side side)
{
    const char *home = file_real_path(pairing->arena, pairing->trees[side]->home);

    return home && pairing->part->project->placements > 1
               ? arena_format(pairing->arena, "%s/links", home)
               : NULL;
}

static bool build_tree(const struct pairing *pairing, enum side side, struct bb_failure *failure)
{
    const char *links = pairing_links(pairing, side);
    struct make make = pairing->part->project->make;
    const char *wrappers = NULL;

    if (links && !paths_find(pairing->arena, RECORDING_WRAPPERS, &wrappers, failure))
        return false;
    if (links)
        make.environment = recording_environment(pairing->arena, wrappers, links);
    return make_tree(pairing->trees[side], make, failure);
}

/* The new side is first: a mistake in the command line then shows after one build. */
static bool build_trees(struct pairing *pairing, struct bb_failure *failure)
{
    const struct project *project = pairing->part->project;

    for (enum side side = SIDE_COUNT; project && side-- > 0;)
        if (!trees_get(project->trees, pairing->commits[side], &pairing->trees[side], failure) ||
            !build_tree(pairing, side, failure))
            return false;
    return true;
}

bool pairing_list(struct pairing *pairing, struct bb_failure *failure)
{
    if (!build_trees(pairing, failure) || !pairing->part->kind->list(pairing, failure))
        return false;
    for (size_t side = 0; side < SIDE_COUNT && pairing->trees[side]; side++)
        pairing->borrowed =
            strings_concat(pairing->arena, pairing->borrowed, pairing->trees[side]->lent.names);
    return true;
}

static bool is_wanted(const struct pair *pair, const struct pair_choice *choice)
{
    const struct change *only = choice->only;

    return pattern_admits(choice->patterns, pair->name) &&
           (!only || (strcmp(only->kernel, pair->name) == 0 &&
                      (!only->build || !pair->build || strcmp(only->build, pair->build) == 0)));
}

/* A target that several parts have goes to one shard, so that each of its cases is run once. */
void pairing_choose(struct pairing *pairing, struct pair_choice *choice)
{
    struct arena *arena = pairing->arena;
    size_t kept = 0;

    for (const struct pair *pair = pairing->pairs; pair < pairing->pairs + pairing->pair_count;
         pair++) {
        if (!is_wanted(pair, choice))
            continue;
        const size_t number =
            name_index_add(arena, &choice->pairs, key_of(arena, pair->name, pair->build));
        if (choice->shard == 0 || number % choice->shard_count + 1 == choice->shard)
            pairing->pairs[kept++] = *pair;
    }
    pairing->pair_count = kept;
}

const struct pair *pairing_first_pair(const struct pairing *pairing)
{
    for (size_t i = 0; i < pairing->pair_count; i++)
        if (pair_has_both(&pairing->pairs[i]))
            return &pairing->pairs[i];
    return NULL;
}

bool pairing_plan(struct pairing *pairing, struct pair_choice *choice, struct bb_failure *failure)
{
    struct arena *arena = pairing->arena;
    struct plan *plan = &pairing->plan;
    const char *only = choice->only ? choice->only->dataset : NULL;
    size_t repeated = 0;

    if (!pairing->part->kind->plan(pairing, failure))
        return false;
    for (size_t i = 0; i < plan->comparison_count; i++) {
        struct plan_case *head = &plan->cases[plan->comparisons[i].subject];
        const struct target *target = &plan->targets[head->target];
        const char *dataset = dataset_label(arena, &plan->datasets[head->dataset]);
        const char *key = arena_format(arena, "%s/%s/%s/%s", target->family->name, target->name,
                                       target->build->name, dataset);
        const bool is_repeated = name_index_has(&choice->cases, key);
        name_index_add(arena, &choice->cases, key);
        repeated += is_repeated;
        head->left_out = plan->cases[plan->comparisons[i].baseline].left_out =
            is_repeated || (only && strcmp(only, dataset) != 0);
    }
    if (repeated > 0 && pairing->part->place)
        strings_add(arena, &pairing->notes,
                    arena_format(arena,
                                 "%s: an earlier line has %zu of this line's cases, and its "
                                 "options hold for those.",
                                 pairing->part->place, repeated));
    return true;
}

size_t pairing_comparison_count(const struct pairing *pairing)
{
    const struct plan *plan = &pairing->plan;
    size_t count = 0;

    for (size_t i = 0; i < plan->comparison_count; i++)
        count += !plan->cases[plan->comparisons[i].baseline].left_out;
    return count;
}

/* What needs no measuring: identical, added and removed. */
static void add_settled(struct pairing *pairing)
{
    for (const struct pair *pair = pairing->pairs; pair < pairing->pairs + pairing->pair_count;
         pair++) {
        if (pair_has_both(pair) && !pair->is_identical)
            continue;
        const enum verdict verdict = !pair->targets[SIDE_HEAD]                  ? VERDICT_REMOVED
                                     : pair->is_identical && !pair->is_addition ? VERDICT_IDENTICAL
                                                                                : VERDICT_ADDED;
        changes_add(pairing->arena, &pairing->changes, verdict, pair->name, pair->build, NULL);
    }
}

bool pairing_measure(struct pairing *pairing, struct stop_rule rule, struct bb_failure *failure)
{
    const struct progress progress = pairing->part->settings.progress;
    struct changes *changes = &pairing->changes;

    pairing->plan.settings.progress = progress;
    if (!experiment_run(&pairing->plan, pairing->backend, rule, &pairing->results, failure))
        return false;
    changes_paired(pairing->arena, &pairing->results, changes);
    add_settled(pairing);
    pairing->part->kind->conclude(pairing);
    for (size_t i = 0; i < changes->count; i++)
        changes->items[i].metric = changes->metric;
    return true;
}
