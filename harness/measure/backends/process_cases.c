#include "measure/backends/process_cases.h"

#include "base/isolate.h"
#include "measure/apply.h"
#include "measure/programs.h"

#include <inttypes.h>
#include <sys/stat.h>

/* A process that takes longer, or has placements, runs once a round, and any other twice. */
static const double LONG_SECONDS = 0.5;

struct preparation {
    struct experiment *experiment;
    const char *program;
    const char *folder;
    struct experiment_dataset *entry; /* the dataset at hand, ... */
    const char *path;                 /* ... its file, if it can have one, ... */
    bool reads_file;                  /* ... whether `apply` gets the input from that, ... */
    uint64_t expected; /* ... and the checksum of its answer as printed, or 0 so far */
    struct bb_bytes answer;
    struct bb_failure *failure;
};

static struct bb_bytes first_input(const struct preparation *preparation)
{
    return pool_input(preparation->experiment->store->mapping.data, preparation->entry->pool, 0);
}

static bool ask_family(struct arena *arena, const struct preparation *preparation,
                       bool (*work)(const void *, FILE *, struct bb_failure *),
                       struct bb_bytes *kept, struct bb_failure *failure)
{
    return inputs_isolate(arena, preparation->experiment, preparation->entry->dataset, work,
                          preparation, kept, failure);
}

static bool write_file(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct preparation *preparation = context;
    const struct dataset *dataset = preparation->entry->dataset;
    struct draft draft;

    (void)out;
    isolate_step("while printing an input of %s", dataset->name);
    isolate_allow(1e-6 * (double)first_input(preparation).size);
    if (!draft_open(preparation->experiment->arena, preparation->path, &draft, failure))
        return false;
    if (dataset->file.content)
        fwrite(dataset->file.content, 1, dataset->file.size, draft.out);
    else
        dataset->family->descriptor->print_input(draft.out, first_input(preparation), 0);
    return draft_commit(&draft, failure);
}

/* A family may print its inputs in a form that it does not read, such as hex. */
static bool read_back(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct preparation *preparation = context;
    const struct experiment *experiment = preparation->experiment;
    struct dataset printed = *preparation->entry->dataset;
    struct bb_buffer input = {0};

    (void)out;
    const bool same =
        dataset_read_file(experiment->arena, &printed, preparation->path, 0, failure) &&
        dataset_input(&printed, experiment->plan->settings.seed, 0, &input, failure) &&
        checksum(bb_contents(&input)) == preparation->entry->checksum;
    free(input.data);
    return same;
}

/* A user's own file is read as it is, unless it cannot be read twice. */
static bool make_file(struct arena *scratch, struct preparation *preparation)
{
    struct arena *arena = preparation->experiment->arena;
    const struct dataset *dataset = preparation->entry->dataset;
    const struct bb_family *family = dataset->family->descriptor;
    const bool has_format = family->formats && family->formats[0] && !dataset->file.content;
    struct bb_failure ignored;
    struct stat about;

    preparation->path = NULL;
    preparation->reads_file = dataset->file.content != NULL;
    if (dataset->file.content && strcmp(dataset->source, "-") != 0 &&
        stat(dataset->source, &about) == 0 && S_ISREG(about.st_mode))
        preparation->path = file_real_path(arena, dataset->source);
    if (preparation->path || (!dataset->file.content && !family->print_input))
        return true;
    preparation->path = arena_format(arena, "%s/input-%td.%s", preparation->folder,
                                     preparation->entry - preparation->experiment->datasets,
                                     has_format ? family->formats[0] : "txt");
    if (!ask_family(scratch, preparation, write_file, NULL, preparation->failure))
        return false;
    preparation->reads_file =
        preparation->reads_file ||
        (family->read && ask_family(scratch, preparation, read_back, NULL, &ignored));
    return true;
}

static struct strings apply_words(const struct preparation *preparation,
                                  const struct experiment_case *measured)
{
    struct arena *arena = preparation->experiment->arena;
    const struct plan_settings *options = &preparation->experiment->plan->settings;
    const struct module *module = measured->target->target->module;
    const struct dataset *dataset = preparation->entry->dataset;
    const struct bb_setting *settings = dataset->family->descriptor->settings;
    struct strings words = strings_concat(
        arena,
        STRINGS(preparation->program, "apply", module->kernel->full_name,
                preparation->reads_file ? preparation->path : dataset->source, "--module",
                module->path, "--family", dataset->family->path),
        STRINGS(arena_format(arena, "--seed=%" PRIu64, options->seed),
                arena_format(arena, "--memory-budget=%zu", options->limits.memory_budget >> 20)));

    for (size_t i = 0; settings[i].name; i++)
        if (dataset->spelled[i] && (settings[i].for_files || !preparation->reads_file))
            strings_add(arena, &words,
                        arena_format(arena, "--set=%s=%s", settings[i].name, dataset->spelled[i]));
    if (measured->result.threads > 1 || dataset->threads > 0)
        strings_add(arena, &words, arena_format(arena, "--threads=%.0f", measured->result.threads));
    return words;
}

static bool print_answer(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct preparation *preparation = context;

    (void)failure;
    isolate_step("while printing an answer to %s", preparation->entry->dataset->name);
    isolate_allow(1e-6 * (double)preparation->answer.size);
    preparation->entry->dataset->family->descriptor->print_answer(out, preparation->answer, 0);
    return true;
}

/* The module has been verified on this very input, and so can stand in for a slow reference. */
static bool find_expected(struct arena *arena, struct preparation *preparation,
                          const struct experiment_case *measured)
{
    const struct experiment *experiment = preparation->experiment;
    struct limits limits = experiment->plan->settings.limits;
    struct apply_result applied;
    struct bb_bytes text;

    limits.timeout += 2 * limits.time_budget;
    if (!apply_module(arena, measured->target->target->module, first_input(preparation),
                      (size_t)measured->result.threads, limits, &applied, preparation->failure))
        return false;
    if (applied.fault ||
        checksum(applied.answer) !=
            pool_entry(experiment->store->mapping.data, preparation->entry->pool, 0)->expected)
        return true;
    preparation->answer = applied.answer;
    if (!ask_family(arena, preparation, print_answer, &text, preparation->failure))
        return false;
    preparation->expected = checksum(text);
    return true;
}

static bool has_kernels(const struct experiment *experiment)
{
    return experiment->plan->targets[0].module != NULL;
}

bool process_case_drop(const struct experiment *experiment, const struct experiment_case *measured,
                       const char *reason, const char *detail, struct bb_failure *failure)
{
    struct arena *arena = experiment->arena;
    const struct target *target = measured->target->target;

    if (has_kernels(experiment)) {
        const char *label = dataset_label(arena, measured->dataset->dataset);
        if (target->command)
            return bb_fail(failure, "--command %s, on %s, %s%s%s", target->name, label, reason,
                           *detail ? ":\n" : "", detail);
        reason = arena_format(arena, "%s as a whole process, on %s", reason, label);
    }
    program_drop(experiment, measured, reason, detail);
    return true;
}

/* Gives the case what the first runs of its command showed. */
static bool adopt_command(const struct experiment *experiment, struct experiment_case *measured,
                          const struct command *command, struct bb_failure *failure)
{
    const struct command_state *state = command->state;
    const bool runs_twice =
        state->seconds <= LONG_SECONDS && command->placements <= 1 && !command->figure;

    measured->state =
        memcpy(arena_alloc(experiment->arena, 1, sizeof *command), command, sizeof *command);
    measured->plan = (struct slice_plan){runs_twice ? 2 : 1, 1, 1, .slice_seconds = state->seconds};
    measured->result.peak_bytes = (double)state->peak_bytes;
    measured->result.placements = command->placements;
    if (command->figure) {
        measured->result.printed_unit =
            state->figures.items[name_index_find(&state->figures.names, command->figure)].unit;
        measured->result.is_rate = command->options.is_rate;
    }
    if (state->skipped) {
        measured->skipped = state->skipped;
        measured->over_budget = BUDGET_TIME;
        return !measured->target->target->command || !has_kernels(experiment) ||
               process_case_drop(experiment, measured, "ran too long", measured->skipped, failure);
    }
    if (state->fault)
        return process_case_drop(experiment, measured, state->fault, state->detail, failure);
    return command_examine(command, experiment->plan->settings.limits, failure);
}

static bool try_process(struct arena *arena, struct preparation *preparation,
                        struct experiment_case *measured)
{
    const struct experiment *experiment = preparation->experiment;
    const struct target *target = measured->target->target;
    struct command *command = arena_alloc(experiment->arena, 1, sizeof *command);
    struct limits limits = experiment->plan->settings.limits;
    struct bb_failure *failure = preparation->failure;

    limits.time_budget = experiment_time_budget(experiment, preparation->entry->dataset);
    *command = target->command ? *target->command
                               : (struct command){target->name, .options.fixed_work = true};
    command->words = target->command ? command_words(experiment->arena, command, preparation->path)
                                     : apply_words(preparation, measured);
    if (!command_try(experiment->arena, command, limits, failure) ||
        !adopt_command(experiment, measured, command, failure))
        return false;
    if (target->command || !case_is_active(measured))
        return true;
    if (preparation->expected == 0 && !find_expected(arena, preparation, measured))
        return false;
    return command->state->output.out == preparation->expected ||
           process_case_drop(experiment, measured, "printed a wrong answer", "", failure);
}

static bool prepare_dataset(struct preparation *preparation, struct experiment_case *const *cases,
                            size_t count)
{
    struct experiment *experiment = preparation->experiment;
    struct experiment_dataset *entry = preparation->entry = cases[0]->dataset;
    struct arena arena = {0};
    bool ran = make_file(&arena, preparation);

    preparation->expected = 0;
    /* From the end, where the outside programs are, since a mistake in one ends the run. */
    for (size_t i = count; ran && i-- > 0;) {
        progress_update(experiment->plan->settings.progress, "trying each process",
                        (double)(cases[count - 1 - i] - experiment->cases) /
                            (double)experiment->plan->case_count,
                        0);
        ran = !case_is_active(cases[i]) || try_process(&arena, preparation, cases[i]);
        arena_free(&arena);
    }
    arena_free(&arena);
    entry->pool.count = 1; /* the others served only to verify */
    entry->notes = (struct strings){0};
    if (!preparation->reads_file && first_input(preparation).size > 0)
        strings_add(
            experiment->arena, &entry->notes,
            "No file holds this input for `apply`, so each of its processes generates it. An "
            "outside program gets what `dataset` prints.");
    return ran;
}

bool process_cases_prepare(struct experiment *experiment, struct bb_failure *failure)
{
    struct arena *arena = experiment->arena;
    struct preparation preparation = {experiment, .failure = failure};
    struct experiment_case **cases = NULL;

    if (!verify_only(experiment, failure) ||
        !process_own_path(arena, &preparation.program, failure) ||
        !file_temporary_folder(arena, &preparation.folder, failure))
        return false;
    const size_t count = experiment_cases_to_measure(arena, experiment, &cases);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && cases[end]->dataset == cases[first]->dataset)
            end++;
        if (!prepare_dataset(&preparation, cases + first, end - first))
            return false;
    }
    return true;
}

bool process_cases_prepare_commands(struct experiment *experiment, struct bb_failure *failure)
{
    const struct plan *plan = experiment->plan;

    for (struct experiment_case *measured = experiment->cases;
         measured < experiment->cases + plan->case_count; measured++)
        if (case_is_active(measured) &&
            !adopt_command(experiment, measured, measured->target->target->command, failure))
            return false;
    for (size_t i = 0; plan->in_pairs && i < plan->comparison_count; i++) {
        struct experiment_target *base = experiment->cases[plan->comparisons[i].baseline].target;
        const struct target *head = experiment->cases[plan->comparisons[i].subject].target->target;
        const char *difference =
            command_answers_differ(experiment->arena, base->target->command, head->command);
        if (difference)
            base->differs = (struct fault){"prints another answer", difference};
    }
    return true;
}
