#include "measure/program_profiles.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "binary/sections.h"
#include "measure/commands.h"
#include "measure/gbench.h"
#include "measure/profile.h"
#include "measure/programs.h"

#include <math.h>

/* Of a benchmark's loop under callgrind: enough that its first iteration does not stand out. */
static const double COUNTED_SECONDS = 0.5;
enum { ENOUGH_SAMPLES = 200, LEAST_SAMPLE_RATE = 20 /* a second */ };
/* Samples need to be many only where they have to do without counts. */
static const double SAMPLED_SECONDS = 1.5;
static const double SAMPLED_ALONE_SECONDS = 6;

#define LOOP_START "--dump-after=benchmark::State::StartKeepRunning()"
#define LOOP_END "--dump-before=benchmark::State::FinishKeepRunning()"
#define PAUSE_START "--dump-before=benchmark::State::PauseTiming()"
#define PAUSE_END "--dump-after=benchmark::State::ResumeTiming()"

/* The folder of the user's code: all of a tree and its build, or where a built program is. */
static const char *own_folder(struct arena *arena, const struct command *command)
{
    const char *real =
        file_real_path(arena, command->folder ? command->folder : command->words.items[0]);

    return arena_format(arena, "%s/", real ? path_folder(arena, real) : ".");
}

/* The program has ended well without valgrind. */
static bool check_ending(struct arena *arena, const struct supervised *ran, const char *folder,
                         struct bb_failure *failure)
{
    const char *log = callgrind_log(arena, folder);

    return ran->succeeded ||
           bb_fail(failure, "valgrind cannot run it (%s; it knows no AVX-512 or SVE)\n%s",
                   ran->overdue ? "it takes too long" : ran->ending, *log ? log : ran->err);
}

static bool count_command(struct arena *arena, const struct command *command, struct strings words,
                          double seconds, const char *folder, struct simulation *simulation,
                          struct bb_failure *failure)
{
    struct supervised ran;

    if (!command_run(arena, command, strings_concat(arena, words, command->words), seconds, &ran,
                     failure) ||
        !check_ending(arena, &ran, folder, failure))
        return false;
    const struct strings parts = callgrind_parts(arena, folder).paths;
    for (size_t i = 0; i < parts.count; i++)
        if (!callgrind_add(arena, parts.items[i], own_folder(arena, command), (struct strings){0},
                           simulation, failure))
            return false;
    return true;
}

/*
 * The library runs the loop with ever more iterations, and reports the last. Each thread starts
 * and ends it. A pause can be left out only where no other thread works through it.
 */
static bool add_last_loop(struct arena *arena, struct callgrind_parts parts, size_t threads,
                          const char *own, struct simulation *simulation,
                          struct bb_failure *failure)
{
    bool is_in_loop = false;

    for (size_t i = parts.paths.count, starts = 0; i-- > 0;) {
        const char *split = parts.splits.items[i];
        is_in_loop = is_in_loop || strcmp(split, LOOP_END) == 0;
        if (strcmp(split, LOOP_START) == 0 && ++starts == threads)
            return true;
        if (is_in_loop && (threads > 1 || strcmp(split, PAUSE_END) != 0) &&
            !callgrind_add(arena, parts.paths.items[i], own, (struct strings){0}, simulation,
                           failure))
            return false;
    }
    return bb_fail(failure, "callgrind does not find the benchmark's loop; build it without "
                            "stripping, and without LTO across Google Benchmark");
}

static bool count_benchmark(struct arena *arena, const struct command *benchmark,
                            struct strings words, double seconds, const char *folder,
                            struct simulation *simulation, struct bb_failure *failure)
{
    /* Otherwise the first call of each library function would count its look-up. */
    const struct gbench_run run = {gbench_filter(arena, benchmark), COUNTED_SECONDS,
                                   arena_format(arena, "%s/out.json", folder),
                                   strings_concat(arena, STRINGS("env", "LD_BIND_NOW=1"), words)};
    const struct launch launch = gbench_launch(arena, benchmark, run);
    struct supervised ran;

    if (!supervise_together(arena, &launch, 1, seconds, (struct ticker){0}, &ran, failure) ||
        !check_ending(arena, &ran, folder, failure))
        return false;
    const struct gbench_result result = gbench_read(arena, run.out, benchmark);
    if (!result.times)
        return bb_fail(failure, "under valgrind it gives no time (%s)",
                       result.complaint ? result.complaint : "it wrote no results");
    const struct result_case *times = result.times->datasets->cases;
    if (!add_last_loop(arena, callgrind_parts(arena, folder), (size_t)fmax(1, times->threads),
                       own_folder(arena, benchmark), simulation, failure))
        return false;
    simulation_divide(simulation, fmax(1, times->iterations / (double)times->round_count));
    return true;
}

bool program_count(struct arena *arena, const struct command *command, struct limits limits,
                   bool simulates, struct simulation *simulation, struct bb_failure *failure)
{
    const struct strings splits = STRINGS(LOOP_START, LOOP_END, PAUSE_START, PAUSE_END);
    const char *folder = NULL;

    *simulation = (struct simulation){0};
    if (command->options.pattern && !command->benchmark)
        return bb_fail(failure, "it times itself, and so need not do the same work in each run");
    if (!process_require("valgrind", "valgrind", "counting", failure) ||
        !file_temporary_folder(arena, &folder, failure) || !program_select_own(command, failure))
        return false;
    folder = file_real_path(arena, folder);
    return (command->benchmark ? count_benchmark : count_command)(
               arena, command,
               callgrind_words(arena, folder, simulates,
                               command->benchmark ? splits : (struct strings){0}),
               limits.timeout + CALLGRIND_SLOWDOWN * limits.time_budget, folder, simulation,
               failure) &&
           (simulation->total.instructions > 0 || bb_fail(failure, "callgrind counted nothing"));
}

bool program_sample(struct arena *arena, const struct command *command, struct limits limits,
                    double seconds, struct program_samples *samples, struct bb_failure *failure)
{
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
    const double allowance = 4 * (seconds + limits.time_budget);
    const char *own = own_folder(arena, command);
    bool ran = true;

    *samples = (struct program_samples){0};
    if (command->benchmark) {
        /* It runs for longer than it is asked to, and being stopped does not count for it. */
        const struct gbench_run run = {gbench_filter(arena, command), seconds / 3};
        return program_samples_take(arena, gbench_launch(arena, command, run), own, allowance,
                                    samples, failure);
    }
    /* A busy machine gives samples slowly. A command that mostly waits gives next to none. */
    for (bool more = true; ran && more;) {
        ran = command_prepare(arena, command, failure) &&
              command_restore(program_samples_take(arena,
                                                   command_launch(arena, command, command->words),
                                                   own, allowance, samples, failure),
                              command, failure);
        const double spent = clock_since(CLOCK_MONOTONIC, start);
        more = (spent < seconds || samples->count < ENOUGH_SAMPLES) &&
               (spent < seconds / 10 || (double)samples->count > LEAST_SAMPLE_RATE * spent);
    }
    return ran;
}

static uint64_t address_of(const struct elf *elf, uint64_t offset)
{
    for (const Elf64_Shdr *section = elf->sections; section < elf->sections + elf->section_count;
         section++)
        if ((section->sh_flags & SHF_EXECINSTR) && offset - section->sh_offset < section->sh_size)
            return offset - section->sh_offset + section->sh_addr;
    return 0;
}

/* A placed file has its symbols, even where the project strips its own. */
static bool add_samples(struct profiler *profiler, const struct command *command,
                        struct limits limits, double seconds, struct bb_failure *failure)
{
    struct arena *arena = profiler->arena;
    const char *own = own_folder(arena, command);
    struct program_samples samples;
    struct bb_failure ignored;

    if (!program_select(command, 0, failure) ||
        !program_sample(arena, command, limits, seconds, &samples, failure))
        return false;
    const struct strings files = samples.files.names;
    struct elf *elves = arena_alloc(arena, files.count, sizeof *elves);
    bool *is_own = arena_alloc(arena, files.count, sizeof *is_own);
    struct address_costs *costs = arena_alloc(arena, samples.count, sizeof *costs);
    for (size_t i = 0; i < files.count; i++)
        is_own[i] = strncmp(files.items[i], own, strlen(own)) == 0 &&
                    elf_open(arena, files.items[i], &elves[i], &ignored);
    for (size_t i = 0; i < samples.count; i++) {
        const struct file_offset place = samples.items[i];
        costs[i].costs.samples = 1;
        if (is_own[place.file]) {
            costs[i].object = files.items[place.file];
            costs[i].address = address_of(&elves[place.file], place.offset);
        }
    }
    return profile_add_samples(profiler, costs, samples.count, failure);
}

bool program_profile(struct arena *arena, const struct command *command, struct limits limits,
                     double call_seconds, struct profile *profile, struct bb_failure *failure)
{
    struct profiler profiler = {
        arena, profile, {arena_format(arena, "%s/.", command->folder ? command->folder : ".")}};
    struct simulation simulation = {0};
    struct bb_failure cause;

    *profile = (struct profile){0};
    if (call_seconds > CALLGRIND_LONGEST_SECONDS && !command->figure)
        profile->uncounted = "a run or an iteration is too long for callgrind";
    else if (!program_count(arena, command, limits, true, &simulation, &cause))
        profile->uncounted = arena_copy_until(arena, cause.message, "\n");
    const bool is_sampled =
        call_seconds == 0 ||
        add_samples(&profiler, command, limits,
                    profile->uncounted ? SAMPLED_ALONE_SECONDS : SAMPLED_SECONDS, failure);
    return program_select_own(command, failure) && is_sampled &&
           (!process_interrupt() || bb_fail(failure, "interrupted")) &&
           (profile->uncounted || profile_add_simulation(&profiler, &simulation, failure));
}
