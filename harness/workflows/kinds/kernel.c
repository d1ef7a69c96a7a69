#include "workflows/kinds/kernel.h"

#include "base/pattern.h"
#include "binary/fingerprint.h"
#include "build/benchmarks.h"
#include "build/checks.h"
#include "build/toolchain.h"
#include "job/worker.h"
#include "plan/selection.h"

/* A pair's targets are modules. */
struct kernels {
    const struct kernel_targets *targets;
    struct builder builder;
    struct revision_sources sources;
    struct catalog selected; /* of the new side; a module that is not run may be unbuilt */
};

static bool select_kernels(struct pairing *pairing, struct bb_failure *failure)
{
    struct arena *arena = pairing->arena;
    struct kernels *kernels = pairing->state;
    const struct catalog *head = &kernels->sources.head.found.catalog;
    const struct found_sources *base = &kernels->sources.base.found;
    const struct strings present = catalog_kernel_names(arena, head);
    const struct strings all = strings_concat(
        arena, present,
        strings_concat(arena, catalog_kernel_names(arena, &base->catalog), base->orphans));
    struct strings wanted;
    struct strings kept = {0};

    for (size_t i = 0; i < all.count; i++)
        name_index_add(arena, &pairing->known, all.items[i]);
    if (!pattern_choose(arena, kernels->targets->request.kernels, pairing->known.names, "kernel",
                        &wanted, failure))
        return false;
    for (size_t i = 0; i < wanted.count; i++) {
        if (!pairing_admits(pairing, wanted.items[i]))
            continue;
        if (name_index_find(&pairing->known, wanted.items[i]) < present.count)
            strings_add(arena, &kept, wanted.items[i]);
        else
            pairing_add(pairing, SIDE_BASE, wanted.items[i], NULL, base);
    }
    return kept.count == 0 ||
           (selection_make(arena, head, kept, kernels->sources.builds, &kernels->selected,
                           failure) &&
            benchmarks_describe(&kernels->builder, head, &kernels->selected, failure));
}

static void add_borrowed(struct pairing *pairing, const struct revision *revision)
{
    for (size_t i = 0; i < revision->borrowed.count; i++) {
        const char *path = revision->borrowed.items[i];
        strings_add(pairing->arena, &pairing->borrowed,
                    path_is_in(path, revision->tree) ? path + strlen(revision->tree) + 1 : path);
    }
}

static bool list(struct pairing *pairing, struct bb_failure *failure)
{
    const struct kernel_targets *targets = pairing->part->targets;
    struct kernels *kernels = arena_alloc(pairing->arena, 1, sizeof *kernels);
    const struct catalog *selected = &kernels->selected;
    struct revision_pairs_request request = targets->request;

    *kernels = (struct kernels){targets, targets->builder};
    kernels->builder.arena = pairing->arena;
    pairing->state = kernels;
    request.base = pairing->revisions[SIDE_BASE];
    memcpy(request.commits, pairing->commits, sizeof request.commits);
    request.todays_benchmarks = pairing->todays_benchmarks;
    memcpy(request.trees, pairing->trees, sizeof request.trees);
    if (!revision_sources_find(&kernels->builder, request, &kernels->sources, failure) ||
        !select_kernels(pairing, failure)) {
        targets->show_build(&kernels->builder);
        return false;
    }
    pairing->notes = kernels->sources.notes;
    add_borrowed(pairing, &kernels->sources.base);
    for (size_t i = 0; i < selected->module_count; i++) {
        const struct module *head = selected->modules[i];
        const char *name = head->kernel->full_name;
        const char *build = variants_label(pairing->arena, head->build->name, head->kernel->family);
        pairing_add(pairing, SIDE_HEAD, name, build, head);
        pairing_add(
            pairing, SIDE_BASE, name, build,
            catalog_find(&kernels->sources.base.found.catalog, head->kernel, head->build->name));
    }
    for (size_t i = 0; i < selected->build_count; i++) {
        toolchain_probe(pairing->arena, selected->builds[i]->tools);
        strings_add_once(pairing->arena, &pairing->tools,
                         arena_format(pairing->arena, "%s %s", selected->builds[i]->compiler,
                                      selected->builds[i]->version));
    }
    return true;
}

/* Today's benchmark is worth building in the base only if it has some of the base's code. */
static bool compare_inputs(const struct pairing *pairing, struct bb_failure *failure)
{
    struct kernels *kernels = pairing->state;
    const struct revision *revision = &kernels->sources.base;
    struct artifact_cache cache;

    if (!builder_cache(&kernels->builder, &cache, failure) ||
        !builder_read_ahead(&cache, &kernels->selected, &revision->found.catalog, failure))
        return false;
    for (struct pair *pair = pairing->pairs; pair < pairing->pairs + pairing->pair_count; pair++) {
        const struct module *base = pair->targets[SIDE_BASE];
        if (!pair_has_both(pair))
            continue;
        pair->is_borrowed = !pairing->todays_benchmarks && revision_borrowed(revision, base);
        pair->is_addition = pair->is_borrowed && revision_added(revision, base);
        if (pair->is_borrowed && !revision_is_used(&cache, revision, base))
            *pair = (struct pair){pair->name, pair->build, {NULL, pair->targets[SIDE_HEAD]}};
        else
            pair->is_identical = builder_same_inputs(&cache, base, pair->targets[SIDE_HEAD]);
    }
    return true;
}

static bool is_timed(const struct pair *pair)
{
    return pair_has_both(pair) && !pair->is_identical;
}

/* Builds one side of the pairs that need it; of the bases, those that are not borrowed. */
static bool build_side(const struct pairing *pairing, enum side side, struct bb_failure *failure)
{
    struct kernels *kernels = pairing->state;
    const struct module **modules =
        arena_alloc(pairing->arena, pairing->pair_count, sizeof(struct module *));
    struct pair **built = NULL;
    size_t count = 0;

    for (struct pair *pair = pairing->pairs; pair < pairing->pairs + pairing->pair_count; pair++) {
        if (side == SIDE_HEAD ? !pair_is_run(pair) : !is_timed(pair) || pair->is_borrowed)
            continue;
        modules[count] = pair->targets[side];
        *ARENA_PUSH(pairing->arena, built, count) = pair;
    }
    if (!checks_build(&kernels->builder, modules, count, failure))
        return false;
    for (size_t i = 0; i < count; i++)
        built[i]->targets[side] = modules[i];
    return true;
}

/* Today's benchmark may call what the base does not have yet. It is then new. */
static void build_borrowed(struct pairing *pairing, struct pair *pair)
{
    struct kernels *kernels = pairing->state;
    const struct module *base = pair->targets[SIDE_BASE];
    const size_t said = kernels->builder.said.count;
    struct bb_failure cause;
    const bool is_built = checks_build(&kernels->builder, &base, 1, &cause);

    pair->targets[SIDE_BASE] = is_built ? base : NULL;
    if (!is_built && pair->is_addition)
        kernels->builder.said.count = said;
    else if (!is_built)
        strings_add_once(pairing->arena, &pairing->notes,
                         revision_lacks_note(pairing->arena, &cause));
}

static bool build(struct pairing *pairing, struct bb_failure *failure)
{
    const char *head = pairing->revisions[SIDE_HEAD];
    struct bb_failure cause;

    if (!build_side(pairing, SIDE_HEAD, &cause))
        return bb_fail(failure, "%s's kernels do not compile: %s", head ? head : "the working tree",
                       cause.message);
    if (!build_side(pairing, SIDE_BASE, &cause))
        return revision_unusable(pairing->revisions[SIDE_BASE], "compiled", &cause, failure);
    for (struct pair *pair = pairing->pairs; pair < pairing->pairs + pairing->pair_count; pair++)
        if (is_timed(pair) && pair->is_borrowed)
            build_borrowed(pairing, pair);
    return true;
}

static bool compare_code(const struct pairing *pairing, struct pair *pair,
                         struct bb_failure *failure)
{
    const struct module *base = pair->targets[SIDE_BASE];
    const struct module *head = pair->targets[SIDE_HEAD];
    uint64_t before = 0;
    uint64_t after = 0;
    struct kernel_description description;
    struct bb_failure cause;

    if (!fingerprint_module(base->path, &before, failure) ||
        !fingerprint_module(head->path, &after, failure))
        return false;
    pair->is_identical = before == after;
    if (pair->is_identical || worker_describe(base, &description, &cause))
        return true;
    pair->targets[SIDE_BASE] = NULL;
    return pair->is_addition ||
           revision_unusable(pairing->revisions[SIDE_BASE], "loaded", &cause, failure);
}

/* Only what is to be timed is worth placing. */
static bool place(const struct pairing *pairing, struct bb_failure *failure)
{
    struct kernels *kernels = pairing->state;
    const struct pair *end = pairing->pairs + pairing->pair_count;
    const struct module **timed = NULL;
    size_t count = 0;

    for (const struct pair *pair = pairing->pairs; pair < end; pair++)
        for (size_t side = 0; side < SIDE_COUNT && is_timed(pair); side++)
            *ARENA_PUSH(pairing->arena, timed, count) = pair->targets[side];
    if (!builder_place_pairs(&kernels->builder, timed, count, failure))
        return false;
    count = 0;
    for (struct pair *pair = pairing->pairs; pair < end; pair++)
        for (size_t side = 0; side < SIDE_COUNT && is_timed(pair); side++)
            pair->targets[side] = timed[count++];
    return true;
}

static bool compare(struct pairing *pairing, struct bb_failure *failure)
{
    const struct kernels *kernels = pairing->state;
    bool is_done = compare_inputs(pairing, failure) && build(pairing, failure);

    for (size_t i = 0; is_done && i < pairing->pair_count; i++)
        is_done =
            !is_timed(&pairing->pairs[i]) || compare_code(pairing, &pairing->pairs[i], failure);
    is_done = is_done && place(pairing, failure);
    kernels->targets->show_build(&kernels->builder);
    return is_done;
}

static bool plan(struct pairing *pairing, struct bb_failure *failure)
{
    struct arena *arena = pairing->arena;
    const struct kernels *kernels = pairing->state;
    const struct module **bases = arena_alloc(arena, pairing->pair_count, sizeof(struct module *));
    const struct module **heads = NULL;
    struct catalog *changed = arena_alloc(arena, 1, sizeof *changed);
    struct plan_settings settings;
    struct sweep sweep = {0};
    size_t count = 0;

    for (const struct pair *pair = pairing->pairs; pair < pairing->pairs + pairing->pair_count;
         pair++) {
        if (!pair_is_run(pair))
            continue;
        bases[count] = is_timed(pair) ? pair->targets[SIDE_BASE] : NULL;
        *ARENA_PUSH(arena, heads, count) = pair->targets[SIDE_HEAD];
    }
    *changed = selection_of(arena, &kernels->selected, heads, count);
    if (!kernels->targets->choose(arena, kernels->targets->context, &kernels->selected, changed,
                                  &settings, &sweep, failure))
        return false;
    pairing->plan =
        plan_revisions(arena, settings, changed, bases,
                       arena_format(arena, "%.12s", pairing->commits[SIDE_BASE]), sweep);
    pairing->backend = backend_for(pairing->part->metric);
    return true;
}

/* Whether it shows that the base's code does other work than today's, or cannot show otherwise. */
static bool doubts_the_base(const struct change *change)
{
    if (change->measured)
        return change->evidence || change->new_case->unchecked;
    return change->answer_changed || change->verdict == VERDICT_INCONCLUSIVE;
}

/* A new kernel is judged only if the base's code gives its answers. It may use a new feature. */
static void judge_addition(struct pairing *pairing, const char *kernel)
{
    struct arena *arena = pairing->arena;
    struct changes *changes = &pairing->changes;
    bool is_doubted = false;
    bool is_measured = false;
    size_t kept = 0;

    for (size_t i = 0; i < changes->count; i++) {
        if (strcmp(changes->items[i].kernel, kernel) == 0) {
            is_doubted = is_doubted || doubts_the_base(&changes->items[i]);
            is_measured = is_measured || changes->items[i].measured;
        }
    }
    if (is_measured && !is_doubted)
        strings_add_once(
            arena, &pairing->notes,
            arena_format(arena, "%s is new, and was built with the base's code too.", kernel));
    if (!is_doubted)
        return;
    for (size_t i = 0; i < changes->count; i++) {
        const struct change change = changes->items[i];
        if (strcmp(change.kernel, kernel) != 0 ||
            (change.verdict == VERDICT_FAILED && !change.answer_changed))
            changes->items[kept++] = change;
    }
    changes->count = kept;
    changes_add(arena, changes, VERDICT_ADDED, kernel, NULL, NULL);
}

static void conclude(struct pairing *pairing)
{
    for (size_t i = 0; i < pairing->pair_count; i++)
        if (pairing->pairs[i].is_addition)
            judge_addition(pairing, pairing->pairs[i].name);
}

const struct kind KIND_KERNEL = {
    "kernel", list, compare, plan, conclude, profiles_of_kernels, .has_benchmark_files = true};
