#include "stats/unpaired.h"

#include "base/name_index.h"

#include <glib.h>
#include <math.h>

/* A case has lost its core if its CPU time is less of its time than this... */
static const double UNDISTURBED_SHARE = 0.9;
/* ... but one that is below this in both runs spends its time waiting. */
static const double WAITING_SHARE = 0.5;

/* What one side has under one name. */
struct side {
    struct result_case measured; /* with the rounds of all its runs */
    const struct result_unmeasured *failed;
    const struct result_unmeasured *skipped;
    const char *module; /* FAMILY/KERNEL/BUILD for one of our cases, or else NULL */
    bool is_module;     /* the name is no case's, but that of a module that failed or was skipped */
    bool is_mixed;      /* its runs differ in their code or their input */
};

struct match {
    struct side before;
    struct side after;
};

struct matches {
    struct arena *arena;
    struct name_index index;
    struct match *items;
    size_t count;
    struct name_index shared; /* the names that several programs of one side use */
    struct name_index given;  /* the name of every case in any run */
};

static double *costs(struct arena *arena, const struct result_case *measured, bool of_cpu)
{
    double *values = arena_alloc(arena, measured->round_count, sizeof *values);

    for (size_t i = 0; i < measured->round_count; i++)
        values[i] = of_cpu ? measured->rounds[i].cpu_cost : measured->rounds[i].cost;
    return values;
}

static struct change measure(const struct result_case *before, const struct result_case *after,
                             bool of_cpu, double threshold)
{
    struct arena brief = {0};
    double *old_costs = costs(&brief, before, of_cpu);
    double *new_costs = costs(&brief, after, of_cpu);
    struct estimate speedup =
        estimate_ratio(old_costs, before->round_count, new_costs, after->round_count);
    struct change change = {0};

    speedup.has_interval = speedup.has_interval || after->exact;
    change_set_figures(&change, median(old_costs, before->round_count),
                       median(new_costs, after->round_count), speedup, threshold);
    arena_free(&brief);
    return change;
}

struct estimate unpaired_speedup(const struct result_case *measured,
                                 const struct result_case *baseline)
{
    return reciprocal(measure(baseline, measured, false, 0).ratio);
}

static bool same_text(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static bool texts_differ(const char *a, const char *b)
{
    return a && b && strcmp(a, b) != 0;
}

static void find_shared_names(struct matches *all, struct run_set runs)
{
    struct name_index names = {0};
    struct strings programs = {0};

    for (const struct results *run = runs.items; run < runs.items + runs.count; run++) {
        for (size_t i = 0; i < run->dataset_count; i++) {
            for (size_t k = 0; k < run->datasets[i].case_count; k++) {
                const char *name = run->datasets[i].cases[k].name;
                name_index_add(all->arena, &all->given, name);
                if (!run->program)
                    continue;
                const size_t number = name_index_add(all->arena, &names, name);
                if (number >= programs.count)
                    strings_add(all->arena, &programs, run->program);
                else if (strcmp(programs.items[number], run->program) != 0)
                    name_index_add(all->arena, &all->shared, name);
            }
        }
    }
}

static struct side *side_named(struct matches *all, const struct results *run, const char *name,
                               bool is_after)
{
    if (run->program && name_index_has(&all->shared, name))
        name = arena_format(all->arena, "%s: %s", run->program, name);
    const size_t number = name_index_add(all->arena, &all->index, name);
    struct match *match =
        number < all->count ? &all->items[number] : ARENA_PUSH(all->arena, all->items, all->count);

    return is_after ? &match->after : &match->before;
}

static void add_case(struct matches *all, const struct results *run,
                     const struct result_case *measured, bool is_after)
{
    /* A benchmark is still itself once another has taken the same name. */
    const bool by_label = measured->labelled && name_index_has(&all->given, measured->labelled);
    struct side *side =
        side_named(all, run, by_label ? measured->labelled : measured->name, is_after);

    if (side->measured.round_count == 0) {
        side->measured = *measured;
        side->measured.round_count = 0;
        if (run->origin->has_families)
            side->module = results_module_name(all->arena, measured);
    }
    side->is_mixed = side->is_mixed ||
                     texts_differ(side->measured.fingerprint, measured->fingerprint) ||
                     texts_differ(side->measured.dataset->checksum, measured->dataset->checksum);
    side->measured.remark = measured->remark ? measured->remark : side->measured.remark;
    for (size_t i = 0; i < measured->round_count; i++)
        *ARENA_PUSH(all->arena, side->measured.rounds, side->measured.round_count) =
            measured->rounds[i];
}

static struct side *unmeasured_side(struct matches *all, const struct results *run,
                                    const struct result_unmeasured *entry, const char *dataset,
                                    bool is_after)
{
    const char *name = results_unmeasured_name(all->arena, run, entry);

    if (run->origin->has_families && dataset)
        name = arena_format(all->arena, "%s on %s", name, dataset);
    struct side *side = side_named(all, run, name, is_after);
    side->is_module = run->origin->has_families;
    return side;
}

static void add_side(struct matches *all, struct run_set runs, bool is_after)
{
    for (const struct results *run = runs.items; run < runs.items + runs.count; run++) {
        for (size_t i = 0; i < run->dataset_count; i++)
            for (size_t k = 0; k < run->datasets[i].case_count; k++)
                add_case(all, run, &run->datasets[i].cases[k], is_after);
        for (size_t i = 0; i < run->failed_count; i++)
            unmeasured_side(all, run, &run->failed[i], NULL, is_after)->failed = &run->failed[i];
        for (size_t i = 0; i < run->skipped_count; i++)
            unmeasured_side(all, run, &run->skipped[i], run->skipped[i].dataset, is_after)
                ->skipped = &run->skipped[i];
    }
}

/* Gives a case the failures and skips that stand under its module's name. */
static void inherit(const struct matches *all, struct match *match)
{
    const struct side *known = match->after.module ? &match->after : &match->before;

    if (!known->module)
        return;
    const char *const names[] = {known->module,
                                 arena_format(all->arena, "%s on %s", known->module,
                                              results_label(all->arena, known->measured.dataset))};
    for (size_t i = 0; i < 2; i++) {
        const size_t number = name_index_find(&all->index, names[i]);
        if (number == all->count)
            continue;
        const struct match *whole = &all->items[number];
        match->before.failed = match->before.failed ? match->before.failed : whole->before.failed;
        match->after.failed = match->after.failed ? match->after.failed : whole->after.failed;
        match->before.skipped =
            whole->before.skipped ? whole->before.skipped : match->before.skipped;
        match->after.skipped = whole->after.skipped ? whole->after.skipped : match->after.skipped;
    }
}

/* Its CPU time over its time, or 0 where the one cannot stand for the other. */
static double cpu_share(const struct result_case *measured)
{
    double cpu = 0;
    double real = 0;

    for (size_t i = 0; i < measured->round_count; i++) {
        if (!measured->cpu_time_counts || measured->rounds[i].cpu_cost == 0)
            return 0;
        cpu += measured->rounds[i].cpu_cost;
        real += measured->rounds[i].cost;
    }
    return cpu / real;
}

/* Code that has begun to wait looks just like a busy machine, so CPU time never clears it. */
static struct change by_better_clock(struct arena *arena, const struct result_case *before,
                                     const struct result_case *after, double threshold)
{
    const struct change real = measure(before, after, false, threshold);
    const double least = fmin(cpu_share(before), cpu_share(after));

    if (least == 0 || least >= UNDISTURBED_SHARE ||
        fmax(cpu_share(before), cpu_share(after)) < WAITING_SHARE)
        return real;
    struct change cpu = measure(before, after, true, threshold);
    if (real.verdict == VERDICT_SLOWER && cpu.verdict != VERDICT_SLOWER)
        cpu.verdict = VERDICT_INCONCLUSIVE;
    cpu.reason = arena_format(arena,
                              "these are CPU times, since the %s run was disturbed or waited for "
                              "%.0f%% of its time; real time changed by %+.1f%%",
                              cpu_share(after) == least ? "new" : "old", 100 * (1 - least),
                              100 * (real.ratio.median - 1));
    return cpu;
}

static struct change judge_measured(struct arena *arena, const struct match *match,
                                    double threshold)
{
    const struct result_case *before = &match->before.measured;
    const struct result_case *after = &match->after.measured;
    struct change change = by_better_clock(arena, before, after, threshold);

    if (match->before.is_mixed || match->after.is_mixed)
        change.reason = arena_format(arena, "the %s runs differ among themselves in code or input",
                                     match->after.is_mixed ? "new" : "old");
    else if (same_text(before->fingerprint, after->fingerprint) &&
             same_text(before->dataset->checksum, after->dataset->checksum))
        change.verdict = VERDICT_IDENTICAL;
    if (!change.reason && change.verdict != VERDICT_IDENTICAL &&
        g_strcmp0(before->conf_flags, after->conf_flags) != 0)
        change.reason = arena_format(arena, "the flags of its build.conf differ: %s, and then %s",
                                     before->conf_flags ? before->conf_flags : "none recorded",
                                     after->conf_flags ? after->conf_flags : "none recorded");
    if (!change.reason && (after->remark || before->remark))
        change.reason = arena_format(arena, "in the %s run: %s", after->remark ? "new" : "old",
                                     after->remark ? after->remark : before->remark);
    return change;
}

static struct change without_figures(struct arena *arena, enum verdict verdict, const char *words,
                                     const struct result_unmeasured *entry)
{
    return (struct change){verdict, .reason = arena_format(arena, "%s: %s", words, entry->reason)};
}

static struct change judge(struct arena *arena, const struct unpaired_request *request,
                           const struct match *match)
{
    const bool had_times = match->before.measured.round_count > 0;
    struct change change = {VERDICT_REMOVED};

    if (match->after.failed) {
        change = without_figures(arena, VERDICT_FAILED, "in the new run", match->after.failed);
        change.evidence = match->after.failed->detail;
    } else if (match->after.measured.round_count == 0) {
        if (match->after.skipped)
            change =
                without_figures(arena, VERDICT_SKIPPED, "in the new run", match->after.skipped);
        change.is_lost = request->strict && had_times;
    } else if (match->before.failed) {
        change = without_figures(arena, VERDICT_INCONCLUSIVE, "it failed in the old run",
                                 match->before.failed);
    } else if (had_times) {
        change = judge_measured(arena, match, request->threshold);
    } else if (match->before.skipped) {
        change = without_figures(arena, VERDICT_SKIPPED, "in the old run", match->before.skipped);
    } else {
        change.verdict = VERDICT_ADDED;
    }
    return change;
}

/* A failed module is named once, and not for each case. A skip is named by the cases that it hits.
 */
static bool is_repeated(const struct match *match)
{
    if (match->before.module || match->after.module)
        return match->after.failed != NULL;
    return (match->before.is_module || match->after.is_module) && !match->after.failed;
}

void changes_unpaired(struct arena *arena, const struct unpaired_request *request,
                      struct changes *changes, struct strings *warnings)
{
    struct matches all = {arena};
    size_t other_inputs = 0;

    changes->metric = request->after.items[0].metric;
    changes->alpha = STANDARD_ALPHA;
    find_shared_names(&all, request->before);
    find_shared_names(&all, request->after);
    add_side(&all, request->after, true);
    add_side(&all, request->before, false);
    for (size_t i = 0; i < all.count; i++) {
        struct match match = all.items[i];
        inherit(&all, &match);
        if (is_repeated(&match))
            continue;
        struct change *change = ARENA_PUSH(arena, changes->items, changes->count);
        *change = judge(arena, request, &match);
        change->kernel = all.index.names.items[i];
        other_inputs += change->measured && texts_differ(match.before.measured.dataset->checksum,
                                                         match.after.measured.dataset->checksum);
    }
    if (other_inputs > 0)
        strings_add(arena, warnings,
                    arena_format(
                        arena, "the datasets differ in %zu case%s: another seed, or a changed file",
                        other_inputs, other_inputs == 1 ? "" : "s"));
}
