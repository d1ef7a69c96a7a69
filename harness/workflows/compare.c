#include "workflows/compare.h"

#include "base/name_index.h"
#include "formats/context.h"
#include "formats/import.h"
#include "formats/shards.h"
#include "stats/stopping.h"
#include "stats/unpaired.h"

#include <unistd.h>

static bool check_side(const struct runs *runs, struct bb_failure *failure)
{
    const struct results *incomplete = NULL;

    if (runs->paths.count == 0)
        return bb_fail(failure,
                       "these files hold verdicts, and no run; report and plot show those");
    for (const struct results *run = runs->items; run < runs->items + runs->paths.count; run++) {
        if (run->metric != runs->items->metric)
            return bb_fail(failure,
                           "%s measures %s and the files before it measure %s; they do not mix",
                           run->path, run->metric->name, runs->items->metric->name);
        if (run->missing_shards > 0 && incomplete)
            return bb_fail(failure,
                           "%s and %s are shards of different runs: their commits, code or options "
                           "differ; give the shards of one run",
                           incomplete->path, run->path);
        incomplete = run->missing_shards > 0 ? run : incomplete;
    }
    return true;
}

/* An operand is a file or a folder, or several with commas between. */
static bool read_side(struct arena *arena, const char *operand, struct runs *runs,
                      struct bb_failure *failure)
{
    struct strings paths = {0};
    struct strings files = {0};

    strings_split(arena, &paths, operand, access(operand, F_OK) == 0 ? '\0' : ',');
    return results_locate_all(arena, paths, &files, failure) &&
           results_read_runs(arena, files, runs, failure) && check_side(runs, failure);
}

/* What should be the same on both sides. */
struct conditions {
    struct strings cpus;
    struct strings compilers; /* these three as "KEY: VALUE" */
    struct strings flags;
    struct strings libraries;
    struct name_index datasets;
};

static struct conditions conditions_of(struct arena *arena, struct run_set runs)
{
    struct conditions found = {0};

    for (const struct results *run = runs.items; run < runs.items + runs.count; run++) {
        const char *library = text_at(run->machine.context, "library_build_type");
        strings_add_once(arena, &found.cpus, run->cpu);
        if (library && !run->origin->has_families)
            strings_add_once(arena, &found.libraries,
                             arena_format(arena, "Google Benchmark: a %s build", library));
        for (size_t i = 0; i < run->build_count && run->origin->has_families; i++) {
            const struct result_build *build = &run->builds[i];
            strings_add_once(arena, &found.compilers,
                             arena_format(arena, "%s: %s", build->compiler, build->version));
            strings_add_once(arena, &found.flags,
                             arena_format(arena, "%s: %s", build->name, build->flags));
        }
        for (size_t i = 0; i < run->dataset_count && run->origin->has_families; i++)
            name_index_add(arena, &found.datasets,
                           arena_format(arena, "%s %s", run->datasets[i].family,
                                        results_label(arena, &run->datasets[i])));
    }
    return found;
}

/* The facts are "KEY: VALUE". A key that only one side has is no difference. */
static void warn_of_facts(struct arena *arena, const char *what, struct strings before,
                          struct strings after, struct strings *warnings)
{
    for (size_t i = 0; i < before.count; i++) {
        const size_t key = strcspn(before.items[i], ":") + 1;
        for (size_t k = 0; k < after.count; k++) {
            if (strncmp(before.items[i], after.items[k], key) == 0 &&
                strcmp(before.items[i], after.items[k]) != 0) {
                strings_add(arena, warnings,
                            arena_format(arena, "the %s differ: %s, and then%s", what,
                                         before.items[i], after.items[k] + key));
                return;
            }
        }
    }
}

static void warn(struct arena *arena, const struct conditions *before,
                 const struct conditions *after, struct strings *warnings)
{
    size_t shared = 0;

    if (!strings_same(before->cpus, after->cpus))
        strings_add(arena, warnings,
                    arena_format(arena, "the CPUs differ: %s, and then %s",
                                 strings_join(arena, before->cpus, ", "),
                                 strings_join(arena, after->cpus, ", ")));
    warn_of_facts(arena, "compilers", before->compilers, after->compilers, warnings);
    warn_of_facts(arena, "compiler flags", before->flags, after->flags, warnings);
    warn_of_facts(arena, "libraries", before->libraries, after->libraries, warnings);
    for (size_t i = 0; i < before->datasets.names.count; i++)
        shared += name_index_has(&after->datasets, before->datasets.names.items[i]);
    if (shared < before->datasets.names.count || shared < after->datasets.names.count)
        strings_add(
            arena, warnings,
            "the datasets or their settings differ; only the cases of both runs are compared");
}

static void add_notes_of(struct arena *arena, struct run_set runs, struct strings *notes)
{
    for (const struct results *run = runs.items; run < runs.items + runs.count; run++) {
        if (run->partial)
            strings_add(arena, notes,
                        arena_format(arena, "%s: The run was stopped early.", run->path));
        for (size_t i = 0; i < run->notes.count; i++)
            strings_add(arena, notes,
                        arena_format(arena, "%s: %s", run->path, run->notes.items[i]));
    }
}

static void explain(struct arena *arena, const struct changes *changes, struct strings *notes)
{
    size_t without_interval = 0;

    if (changes->metric->exact) {
        strings_add(arena, notes,
                    "The runs are unpaired, but these counts are exact and do not drift.");
        return;
    }
    for (size_t i = 0; i < changes->count; i++)
        without_interval += changes->items[i].measured && !changes->items[i].ratio.has_interval;
    strings_add(
        arena, notes,
        "The runs are unpaired: the machine may have drifted between them, and the intervals "
        "(95%, Mann-Whitney) cannot tell drift from a change in the code. 'boardbench gate' can.");
    if (changes_count(changes, VERDICT_IDENTICAL) > 0)
        strings_add(
            arena, notes,
            "Identical cases ran the same code on the same input, so their change is drift.");
    if (without_interval > 0)
        strings_add(arena, notes,
                    arena_format(arena,
                                 "No interval for %zu case%s: that needs 4 rounds (--rounds) or "
                                 "repetitions in each run; "
                                 "an aggregate counts as one.",
                                 without_interval, without_interval == 1 ? "" : "s"));
}

static void annotate(struct arena *arena, const struct unpaired_request *request,
                     struct strings warnings, struct change_report *report)
{
    const struct conditions before = conditions_of(arena, request->before);
    const struct conditions after = conditions_of(arena, request->after);
    const struct changes *changes = report->changes;

    report->machine = strings_join(arena, strings_concat(arena, after.cpus, after.compilers), ", ");
    explain(arena, changes, &report->notes);
    add_notes_of(arena, request->before, &report->notes);
    add_notes_of(arena, request->after, &report->notes);
    warn(arena, &before, &after, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        strings_add(arena, &report->notes, arena_format(arena, "Warning: %s.", warnings.items[i]));
    if (report->failures >
        changes_count(changes, VERDICT_SLOWER) + changes_count(changes, VERDICT_FAILED))
        strings_add(
            arena, &report->notes,
            "Under --strict, a case fails if it is inconclusive or was not measured again.");
    else if (changes_count(changes, VERDICT_INCONCLUSIVE) > 0)
        strings_add(arena, &report->notes, "Inconclusive cases pass, unless --strict is given.");
}

static const struct change *first_with(const struct changes *changes, enum verdict verdict)
{
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].verdict == verdict)
            return &changes->items[i];
    return NULL;
}

/* Unless something fails or was mended, there must be a case with times on both sides. */
static bool check_compared(const struct changes *changes, bool fails, const char *const *operands,
                           struct bb_failure *failure)
{
    const struct change *skipped = first_with(changes, VERDICT_SKIPPED);
    const struct change *removed = first_with(changes, VERDICT_REMOVED);
    const struct change *added = first_with(changes, VERDICT_ADDED);

    if (changes_any_compared(changes) || first_with(changes, VERDICT_INCONCLUSIVE) ||
        (fails && !(added && removed)))
        return true;
    if (skipped && !(added && removed))
        return bb_fail(failure, "no case has times in both runs; %s was skipped %s",
                       skipped->kernel, skipped->reason);
    if (!removed || !added)
        return bb_fail(failure, "%s holds no measurements", operands[removed != NULL]);
    return bb_fail(failure,
                   "the runs have no case in common; their kernels, builds or datasets differ, as "
                   "in\n  %s\n  %s",
                   removed->kernel, added->kernel);
}

bool compare_saved_runs(struct arena *arena, struct compare_request asked,
                        struct change_report *report, struct bb_failure *failure)
{
    const char *const *operands = asked.sides;
    struct changes *changes = arena_alloc(arena, 1, sizeof *changes);
    struct strings warnings = {0};
    struct runs before;
    struct runs after;

    *report = (struct change_report){
        changes, arena_format(arena, "%s against %s", operands[1], operands[0]),
        .old_name = operands[0], .new_name = operands[1], .threshold = asked.threshold};
    if (!read_side(arena, operands[0], &before, failure) ||
        !read_side(arena, operands[1], &after, failure))
        return false;
    if (before.items->metric != after.items->metric)
        return bb_fail(failure, "%s measures %s and %s measures %s; run both with one --metric",
                       operands[0], before.items->metric->name, operands[1],
                       after.items->metric->name);

    const struct unpaired_request request = {{before.items, before.paths.count},
                                             {after.items, after.paths.count},
                                             asked.threshold / 100,
                                             asked.strict};
    google_align_threads(arena, before.items, before.paths.count, after.items, after.paths.count);
    google_name_programs(before.items, before.paths.count, after.items, after.paths.count);
    changes_unpaired(arena, &request, changes, &warnings);
    report->failures = changes_judge(arena, changes, (struct judging){asked.strict, NO_LIMIT});
    if (!check_compared(changes, report->failures > 0, operands, failure))
        return false;
    annotate(arena, &request, warnings, report);
    return true;
}
