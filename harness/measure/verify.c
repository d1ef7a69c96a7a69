/* Checking each module, on its edge cases and on every input, with a process for each case. */
#include "measure/state.h"

#include "base/isolate.h"
#include "build/benchmarks.h"

#include <math.h>

/* A guess at the rounds to come, for the time that is left. */
static const double LIKELY_ROUNDS = 14;
static const double LIKELY_STRETCH = 3;

/* A benchmark that is within this of an empty one cannot be told from it. */
static const double EMPTY_RATIO = 1.25;
static const double SHORT_BLOCK_SECONDS = 200e-9;

/* What to do after a module's worker has ended. */
enum next { NEXT_TARGET, SAME_TARGET, FIRST_TARGET };

struct verifier {
    struct experiment *experiment;
    enum job_task task;
    size_t target;
    enum next next;
    struct speed speed; /* of the target, on its edge cases */
    struct bb_failure *failure;
};

static void show_progress(const struct verifier *verifier, double fraction_of_target)
{
    const struct plan *plan = verifier->experiment->plan;
    const double round_seconds = (double)plan->case_count * LIKELY_STRETCH * plan->slicing.seconds *
                                 (double)plan->slicing.most;

    progress_update(plan->settings.progress, "verifying",
                    ((double)verifier->target + fraction_of_target) / (double)plan->target_count,
                    verifier->task == JOB_CALIBRATE ? round_seconds * LIKELY_ROUNDS : 0);
}

struct doubt {
    const struct experiment *experiment;
    const struct experiment_dataset *dataset;
    struct bb_bytes answer;
};

struct decision {
    enum expectation expectation;
    uint64_t expected;
};

/* The first answer to pass the spot check is the expected one. Anything else takes the reference.
 */
static bool decide(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct doubt *doubt = context;
    const struct experiment *experiment = doubt->experiment;
    const struct bb_family *family = doubt->dataset->dataset->family->descriptor;
    const struct bb_bytes input =
        pool_input(experiment->store->mapping.data, doubt->dataset->pool, 0);
    const char *place = dataset_label(experiment->arena, doubt->dataset->dataset);
    struct bb_random random = {experiment->plan->settings.seed};
    struct decision decision = {FROM_SPOT_CHECK, checksum(doubt->answer)};

    (void)failure;
    isolate_step("in its spot check, on %s", place);
    isolate_allow(1e-9 * (double)doubt->dataset->items);
    if (doubt->dataset->expectation == FROM_SPOT_CHECK ||
        !family->spot_check(input, doubt->answer, &random)) {
        progress_update(experiment->plan->settings.progress, "running the whole reference", 0, 0);
        const struct bb_buffer expected = inputs_reference(family, input, place);
        decision = (struct decision){FROM_REFERENCE, checksum(bb_contents(&expected))};
        free(expected.data);
    }
    fwrite(&decision, sizeof decision, 1, out);
    return true;
}

/*
 * An answer differs from a checksum that did not come from the reference. If the reference then
 * overturns that checksum, every module that matched it must be checked again.
 */
static bool settle(struct arena *arena, struct verifier *verifier,
                   struct experiment_dataset *dataset, struct bb_bytes answer)
{
    const struct experiment *experiment = verifier->experiment;
    struct pool_entry *entry = pool_entry(experiment->store->mapping.data, dataset->pool, 0);
    struct bb_bytes kept;

    if (!inputs_isolate(arena, experiment, dataset->dataset, decide,
                        &(struct doubt){experiment, dataset, answer}, &kept, verifier->failure))
        return false;
    const struct decision *decision = kept.data;
    verifier->next =
        dataset->expectation == FROM_SPOT_CHECK && entry->expected != decision->expected
            ? FIRST_TARGET
            : SAME_TARGET;
    entry->expected = decision->expected;
    dataset->expectation = decision->expectation;
    return true;
}

static void take_skip(struct arena *arena, const struct job *job, struct experiment_case *to)
{
    if (job->skipped[0] == '\0')
        return;
    to->skipped = arena_copy(arena, job->skipped);
    to->over_budget = job->is_too_large ? BUDGET_MEMORY : BUDGET_TIME;
}

/* The mean over the first inputs, with its 95% interval. */
static struct result_count summarise_count(const char *name, const double *values, size_t count)
{
    double mean = 0;
    double squares = 0;

    for (size_t i = 0; i < count; i++)
        mean += (values[i] - mean) / (double)(i + 1);
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    /* Within 1% of Student's t from 3 degrees of freedom on, and less with fewer. */
    const double freedom = fmax(1, (double)count - 1);
    const double t = 1.96 + 2.37 / freedom + 2.82 / pow(freedom, 2) + 3.5 / pow(freedom, 3);
    const double margin = t * sqrt(squares / freedom / (double)count);
    return margin > 0 ? (struct result_count){name, mean, fmax(0, mean - margin), mean + margin}
                      : (struct result_count){name, mean};
}

static void take_benchmark(struct arena *arena, const struct job *job, struct experiment_case *to)
{
    const struct verification *found = &job->verification;
    const bool is_expression = to->dataset->dataset->family->benchmark->is_expression;
    const double seconds = job->plan.call_seconds;
    struct result_case *result = &to->result;

    result->unchecked = found->unverified;
    result->counts = NULL;
    result->count_count = 0;
    for (size_t i = 0; i < found->count_count; i++)
        *ARENA_PUSH(arena, result->counts, result->count_count) =
            summarise_count(arena_copy(arena, found->counts[i].name), found->counts[i].values,
                            job->pool.count < COUNTED_INPUTS ? job->pool.count : COUNTED_INPUTS);
    if (seconds > 0 && seconds < EMPTY_RATIO * job->plan.overhead_seconds)
        result->remark =
            is_expression
                ? "it takes no longer than an empty loop, so it is one or two instructions, or its "
                  "work was optimised away"
                : "its block takes no longer than an empty one, so its work was probably optimised "
                  "away; give the result to bb_answer, or to bb_keep within the block";
    else if (seconds > 0 && !is_expression && seconds < SHORT_BLOCK_SECONDS)
        result->remark = "its block takes under 200 ns, of which reading the clock is a large "
                         "part; BB_EXPR times small things truly";
}

static void take_figures(struct experiment *experiment, const struct job *job,
                         struct experiment_case *to)
{
    struct arena *arena = experiment->arena;
    const struct verification *found = &job->verification;
    const struct allocation_tally tally = found->allocations;

    take_skip(arena, job, to);
    to->plan = job->plan;
    to->traffic = found->traffic;
    to->private_bytes = found->private_bytes;
    to->result.input_bytes = (double)found->input_bytes;
    to->result.allocations =
        (struct allocations){tally.counted, tally.calls, tally.bytes, tally.peak_bytes};
    to->result.extra_bytes = fmax((double)found->extra_bytes, tally.peak_bytes);
    to->result.overhead_seconds = job->plan.overhead_seconds / (double)job->repeats;
    if (to->dataset->dataset->family->benchmark)
        take_benchmark(arena, job, to);
    if (found->first_call_ratio > 0)
        to->result.remark =
            arena_format(arena,
                         "it seems to remember answers: a first call on an input takes %.0f times "
                         "as long as a later one, and timing may repeat inputs",
                         found->first_call_ratio);
    if (job->counts_allocations && !tally.counted && !to->skipped)
        strings_add_once(arena, &experiment->notes,
                         arena_format(arena, "The allocations of %s cannot be counted: %s.",
                                      to->target->target->name, UNCOUNTED_REASON));
}

/* `dataset` is NULL for the edge cases. */
static bool take_fault(struct arena *arena, struct verifier *verifier,
                       const struct experiment_case *culprit, struct experiment_dataset *dataset,
                       const struct worker *worker)
{
    struct experiment_target *target = culprit->target;
    const bool is_wrong = worker->job->outcome == JOB_WRONG;

    if (is_wrong && dataset && dataset->expectation != FROM_REFERENCE)
        return settle(arena, verifier, dataset, worker->output);
    /* The right answer may have changed since the base, and that must not hide a slowdown. */
    const bool is_tolerated = is_wrong && target->target->is_base;
    *(is_tolerated ? &target->differs : &target->fault) =
        fault_describe(verifier->experiment, culprit, dataset, worker);
    verifier->next = is_tolerated ? SAME_TARGET : NEXT_TARGET;
    return true;
}

size_t experiment_cases_of(struct arena *arena, const struct experiment *experiment,
                           const struct experiment_target *target, struct experiment_case ***cases)
{
    size_t count = 0;

    *cases = NULL;
    for (size_t i = 0; i < experiment->plan->case_count; i++)
        if (experiment->cases[i].target == target && case_is_active(&experiment->cases[i]))
            *ARENA_PUSH(arena, *cases, count) = &experiment->cases[i];
    return count;
}

/* The edge cases get the most threads that any dataset does. */
static void give_threads(const struct experiment *experiment, struct experiment_case *const *cases,
                         size_t count, struct job *job)
{
    struct experiment_target *target = cases[0]->target;

    target->is_threaded = module_is_threaded(target->target->module, job->description.threaded);
    for (size_t i = 0; i < count; i++) {
        const struct dataset *dataset = cases[i]->dataset->dataset;
        const size_t threads = module_threads(experiment, target->is_threaded, dataset->threads);
        const double budget = experiment_time_budget(experiment, dataset);
        cases[i]->result.threads = (double)threads;
        job->threads = threads > job->threads ? threads : job->threads;
        job->affordable_speed =
            fmax(job->affordable_speed, budget / (double)cases[i]->dataset->items);
    }
}

static bool verify_edge_cases(struct arena *arena, struct verifier *verifier,
                              struct experiment_case *const *cases, size_t count)
{
    const struct experiment *experiment = verifier->experiment;
    struct experiment_target *target = cases[0]->target;
    const bool is_benchmark = target->target->family->benchmark != NULL;
    struct worker *worker = NULL;

    verifier->speed = (struct speed){0};
    if (!case_worker(arena, experiment, cases[0], &worker, verifier->failure) ||
        (!is_benchmark && !worker_ask(worker, JOB_DESCRIBE, verifier->failure)))
        return false;
    struct job *job = worker->job;
    job->pool = cases[0]->dataset->edge_cases;
    job->time_budget = experiment->plan->settings.limits.time_budget;
    give_threads(experiment, cases, count, job);
    target->skipped = kernel_lacks(experiment->arena, &job->description);
    if (is_benchmark || target->skipped)
        return true;
    if (job->outcome == JOB_DONE && !worker_run(worker, JOB_EDGE_CASES, verifier->failure))
        return false;
    if (job->outcome != JOB_DONE)
        return take_fault(arena, verifier, cases[0], NULL, worker);
    for (size_t i = 0; i < count; i++)
        take_skip(experiment->arena, job, cases[i]);
    verifier->speed = job->speed;
    return true;
}

static bool verify_case(struct arena *arena, struct verifier *verifier,
                        struct experiment_case *checked)
{
    struct experiment *experiment = verifier->experiment;
    struct worker *worker = NULL;

    if (!case_worker(arena, experiment, checked, &worker, verifier->failure))
        return false;
    struct job *job = worker->job;
    job->speed = verifier->speed;
    job->seconds = experiment->plan->slicing.seconds;
    job->most_shortening = experiment->plan->slicing.most_shortening;
    job->counts_allocations = experiment->measures;
    job->uses_new = program_uses(arena, worker->program, "_Zn[wa]m*") != NULL;
    if (!worker_run(worker, verifier->task, verifier->failure))
        return false;
    if (job->outcome != JOB_DONE)
        return take_fault(arena, verifier, checked, checked->dataset, worker);
    take_figures(experiment, job, checked);
    return true;
}

static bool verify_target(struct arena *arena, struct verifier *verifier)
{
    const struct experiment *experiment = verifier->experiment;
    const struct experiment_target *target = &experiment->targets[verifier->target];
    struct experiment_case **cases = NULL;
    const size_t count = experiment_cases_of(arena, experiment, target, &cases);

    if (count == 0 || !target->target->module)
        return true;
    bool ran = verify_edge_cases(arena, verifier, cases, count);
    for (size_t i = 0;
         ran && i < count && verifier->next == NEXT_TARGET && case_is_active(cases[i]); i++) {
        struct arena scratch = {0};
        show_progress(verifier, (double)i / (double)count);
        ran = verify_case(&scratch, verifier, cases[i]);
        arena_free(&scratch);
    }
    return ran;
}

static void note_threads(struct experiment *experiment)
{
    const struct plan *plan = experiment->plan;
    bool is_threaded = false;
    size_t most = 0;

    for (size_t i = 0; i < plan->target_count; i++)
        is_threaded = is_threaded || experiment->targets[i].is_threaded;
    for (size_t i = 0; i < plan->dataset_count; i++)
        most = plan->datasets[i].threads > most ? plan->datasets[i].threads : most;
    if (most > 0 && !is_threaded)
        strings_add(experiment->arena, &experiment->notes,
                    "--threads has no effect, since none of these kernels has threads. A benchmark "
                    "gets them with BB_TIME_THREADS.");
    else if (most > experiment->cores)
        strings_add(experiment->arena, &experiment->notes,
                    arena_format(experiment->arena,
                                 "--threads %zu is more than the %zu allowed core%s, so those "
                                 "threads take turns, and do not all run at once.",
                                 most, experiment->cores, experiment->cores == 1 ? "" : "s"));
}

bool verify_modules(struct experiment *experiment, enum job_task task, struct bb_failure *failure)
{
    struct verifier verifier = {experiment, task, .failure = failure};
    bool ran = inputs_make(experiment, failure);

    while (ran && verifier.target < experiment->plan->target_count) {
        struct arena arena = {0};
        verifier.next = NEXT_TARGET;
        ran = verify_target(&arena, &verifier);
        arena_free(&arena);
        if (verifier.next != SAME_TARGET)
            verifier.target = verifier.next == FIRST_TARGET ? 0 : verifier.target + 1;
    }
    note_threads(experiment);
    return ran;
}

bool verify_only(struct experiment *experiment, struct bb_failure *failure)
{
    return verify_modules(experiment, JOB_VERIFY, failure);
}

const struct backend BACKEND_VERIFY = {&METRIC_TIME, .prepare = verify_only};
