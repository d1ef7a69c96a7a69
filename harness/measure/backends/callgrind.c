/* Counting the instructions of one call of each case, in a process under callgrind. */
#include "measure/backends/callgrind.h"

#include "measure/backends/gbench.h"
#include "measure/backends/process_cases.h"
#include "measure/program_profiles.h"

#include <signal.h>
#include <sys/wait.h>

/* Valgrind has only so many addresses to give. */
static const size_t MAX_MEMORY = (size_t)16 << 30;

static const char *resolved(struct arena *arena, const char *path)
{
    const char *real = file_real_path(arena, path);

    return real ? real : path;
}

/* The runner and the family make the call, and are no part of the kernel. */
static bool read_simulation(struct arena *arena, const struct experiment_case *counted,
                            const char *folder, size_t call, struct simulation *simulation,
                            struct bb_failure *failure)
{
    const struct target *target = counted->target->target;
    const char *runner = NULL;

    if (!worker_runner_path(arena, &runner, failure) ||
        !callgrind_read(arena, folder, call, resolved(arena, target->module->path),
                        STRINGS(runner, resolved(arena, target->family->path)), simulation,
                        failure))
        return false;
    simulation_divide(simulation, (double)counted->dataset->repeats);
    return true;
}

bool callgrind_simulate(struct arena *arena, const struct experiment *experiment,
                        const struct experiment_case *counted, size_t calls,
                        struct simulation *simulation, struct bb_failure *failure)
{
    struct experiment_target *target = counted->target;
    struct worker *worker = NULL;
    const char *folder = NULL;
    struct bb_failure cause;

    if (!file_temporary_folder(arena, &folder, failure) ||
        !case_worker(arena, experiment, counted, &worker, failure))
        return false;
    struct job *job = worker->job;
    worker->launcher = callgrind_launcher(arena, folder);
    job->timeout += CALLGRIND_SLOWDOWN * job->time_budget;
    if (job->memory_budget > MAX_MEMORY)
        job->memory_budget = MAX_MEMORY;
    /* What threads do while they wait for each other differs from run to run. */
    job->threads = 1;
    job->slice.calls = calls;
    if (!worker_run(worker, JOB_COUNT, &cause))
        return bb_fail(failure, "under valgrind, %s\n%s", cause.message,
                       callgrind_log(arena, folder));
    if (job->outcome == JOB_DONE)
        return read_simulation(arena, counted, folder, calls - 1, simulation, failure);
    if (job->running_step == JOB_LOADING)
        return bb_fail(failure, "valgrind cannot start %s: %s\n%s", worker->program, worker->ending,
                       callgrind_log(arena, folder));

    /* The module has run on this very input without valgrind, so a crash may be valgrind's. */
    if (job->outcome == JOB_CRASHED)
        target->skipped = arena_format(
            experiment->arena, "valgrind cannot run it (%s%s)", worker->ending,
            WIFSIGNALED(worker->process.status) && WTERMSIG(worker->process.status) == SIGILL
                ? "; it knows no AVX-512 or SVE"
                : "");
    else
        target->fault = fault_describe(experiment, counted, counted->dataset, worker);
    return true;
}

/* A kernel's call, or a run or an iteration of an outside program that has been tried. */
static bool count_case(struct arena *arena, const struct experiment *experiment,
                       struct experiment_case *counted, struct bb_failure *failure)
{
    struct experiment_target *target = counted->target;
    struct simulation simulation = {0};
    const struct costs *total = &simulation.total;
    struct bb_failure cause;

    if (target->target->module) {
        if (!callgrind_simulate(arena, experiment, counted, 1, &simulation, failure))
            return false;
        counted->result.threads = 1;
    } else if (!program_count(arena, target->target->command, experiment->plan->settings.limits,
                              true, &simulation, &cause)) {
        target->skipped = arena_copy_until(experiment->arena, cause.message, "\n");
    }
    counted->next_round = round_of_count(experiment->arena, total->instructions);
    counted->plan = (struct slice_plan){1, 1, 1};
    counted->result.branch_misses = total->branch_misses;
    counted->result.cache_misses = total->cache_misses;
    counted->result.last_level_misses = total->last_level_misses;
    return !process_interrupt() || bb_fail(failure, "interrupted");
}

static bool take_round(struct arena *scratch, struct experiment *experiment,
                       struct experiment_case *const *cases, size_t count,
                       struct bb_failure *failure)
{
    bool ran = true;

    (void)scratch;
    for (size_t i = 0; ran && i < count; i++) {
        struct arena arena = {0};
        experiment->ticker.tick(experiment->ticker.context, (double)i / (double)count);
        ran = !case_is_active(cases[i]) || count_case(&arena, experiment, cases[i], failure);
        arena_free(&arena);
    }
    return ran;
}

const struct backend BACKEND_CALLGRIND = {&METRIC_INSTRUCTIONS, callgrind_check, verify_only,
                                          take_round};
const struct backend BACKEND_GBENCH_COUNTS = {&METRIC_INSTRUCTIONS, callgrind_check,
                                              gbench_cases_try, take_round};
const struct backend BACKEND_COMMAND_COUNTS = {&METRIC_INSTRUCTIONS, callgrind_check,
                                               process_cases_prepare_commands, take_round};
