#include "measure/processes/entrants.h"

#include "measure/apply.h"
#include "system/file.h"
#include "system/watch.h"

#include <inttypes.h>
#include <sys/stat.h>

/* A process that takes longer runs once a round, and any other twice. */
static const double LONG_SECONDS = 0.5;

struct steward {
    struct trial *trial;
    const char *program;
    const char *folder;
    struct trial_dataset *entry; /* the dataset at hand, ... */
    const char *path;            /* ... its file, if it can have one, ... */
    bool reads_file;             /* ... whether `apply` gets the input from that, ... */
    uint64_t expected;           /* ... and the checksum of its answer as printed, or 0 so far */
    struct bb_failure *failure;
};

static struct bb_bytes first_input(const struct steward *steward)
{
    return pool_input(steward->trial->store->mapping, steward->entry->pool, 0);
}

/* A user's own file is read as it is, unless it cannot be read twice. */
static bool make_file(struct steward *steward)
{
    struct arena *arena = steward->trial->arena;
    const struct dataset *dataset = steward->entry->dataset;
    const struct bb_family *family = dataset->family->descriptor;
    struct stat about;
    struct draft draft;

    steward->path = NULL;
    if (dataset->file.content && strcmp(dataset->source, "-") != 0 &&
        stat(dataset->source, &about) == 0 && S_ISREG(about.st_mode))
        steward->path = file_real_path(arena, dataset->source);
    if (steward->path || (!dataset->file.content && !family->print_input))
        return true;
    steward->path = arena_format(
        arena, "%s/input-%td.%s", steward->folder, steward->entry - steward->trial->datasets,
        family->formats && family->formats[0] && !dataset->file.content ? family->formats[0]
                                                                        : "txt");
    if (!draft_open(arena, steward->path, &draft, steward->failure))
        return false;
    if (dataset->file.content)
        fwrite(dataset->file.content, 1, dataset->file.size, draft.out);
    else
        family->print_input(draft.out, first_input(steward), 0);
    return draft_commit(&draft, steward->failure);
}

/* A family may print its inputs in a form that it does not read, such as hex. */
static bool reads_back(const struct steward *steward)
{
    struct dataset printed = *steward->entry->dataset;
    struct arena arena = {0};
    struct bb_buffer input = {0};
    struct bb_failure ignored;

    if (printed.file.content)
        return true;
    const bool same = steward->path && printed.family->descriptor->read &&
                      dataset_read_file(&arena, &printed, steward->path, 0, &ignored) &&
                      dataset_input(&printed, steward->trial->options.seed, 0, &input, &ignored) &&
                      checksum(bb_contents(&input)) == steward->entry->checksum;
    free(input.data);
    arena_free(&arena);
    return same;
}

static struct names apply_words(const struct steward *steward, const struct trial_case *trial_case)
{
    struct arena *arena = steward->trial->arena;
    const struct trial_options *options = &steward->trial->options;
    const struct module *module = trial_case->module->module;
    const struct dataset *dataset = steward->entry->dataset;
    const struct bb_setting *settings = dataset->family->descriptor->settings;
    struct names words = names_concat(
        arena,
        NAMES(steward->program, "apply", module->kernel->full_name,
              steward->reads_file ? steward->path : dataset->source, "--module", module->path,
              "--family", dataset->family->path),
        NAMES(arena_format(arena, "--seed=%" PRIu64, options->seed),
              arena_format(arena, "--memory-budget=%zu", options->limits.memory_budget >> 20)));

    for (size_t i = 0; settings[i].name; i++)
        if (dataset->spelled[i] && (settings[i].for_files || !steward->reads_file))
            names_add(arena, &words,
                      arena_format(arena, "--set=%s=%s", settings[i].name, dataset->spelled[i]));
    if (trial_case->threads > 1 || (dataset->threads > 0 && trial_case->threads > 0))
        names_add(arena, &words, arena_format(arena, "--threads=%zu", trial_case->threads));
    return words;
}

/* The module has been verified on this very input, and so can stand in for a slow reference. */
static bool find_expected(struct arena *arena, struct steward *steward,
                          const struct trial_case *trial_case)
{
    const struct module *module = trial_case->module->module;
    struct limits limits = steward->trial->options.limits;
    struct application application;
    char *text = NULL;
    size_t size = 0;

    limits.timeout += 2 * limits.time_budget;
    if (!apply_module(arena, module, first_input(steward), trial_case->threads, limits,
                      &application, steward->failure))
        return false;
    const struct pool_entry *verified =
        pool_entry(steward->trial->store->mapping, steward->entry->pool, 0);
    if (application.fault || checksum(application.answer) != verified->expected)
        return true;
    FILE *out = bb_must(open_memstream(&text, &size));
    module->kernel->family->descriptor->print_answer(out, application.answer, 0);
    fclose(out);
    steward->expected = checksum((struct bb_bytes){text, size});
    free(text);
    return true;
}

bool entrants_drop(struct trial *trial, const struct entrant *entrant, const char *reason,
                   const char *detail, struct bb_failure *failure)
{
    struct arena *arena = trial->arena;
    const struct trial_case *trial_case = entrant->trial_case;
    const char *label = dataset_label(arena, trial_case->dataset->dataset);

    if (trial_case->outsider)
        return bb_fail(failure, "--command %s, on %s, %s%s%s", trial_case->outsider->name, label,
                       reason, *detail ? ":\n" : "", detail);
    trial_case->module->fault =
        (struct fault){arena_format(arena, "%s as a whole process, on %s", reason, label),
                       arena_format(arena, "%s", detail), trial->options.replay};
    return true;
}

static bool try_out(struct arena *arena, struct steward *steward, const struct entrant *entrant)
{
    struct trial *trial = steward->trial;
    struct trial_case *trial_case = entrant->trial_case;
    const double own_budget = steward->entry->dataset->time_budget;
    const double budget = own_budget > 0 ? own_budget : trial->options.limits.time_budget;
    struct bb_failure *failure = steward->failure;
    struct watched watched;

    if (!watch_run(arena, entrant->words, budget, !trial_case->outsider, &watched, failure))
        return false;
    if (watched.overdue) {
        trial_case->skipped = arena_format(
            trial->arena, "one process takes over the budget of %g s; raise --time-budget", budget);
        return !trial_case->outsider ||
               entrants_drop(trial, entrant, "ran too long", trial_case->skipped, failure);
    }
    if (!watched.succeeded)
        return entrants_drop(trial, entrant, arena_format(arena, "failed (%s)", watched.ending),
                             watched.err, failure);
    if (trial_case->module && steward->expected == 0 && !find_expected(arena, steward, trial_case))
        return false;
    if (trial_case->module && checksum(watched.out) != steward->expected)
        return entrants_drop(trial, entrant, "printed a wrong answer", "", failure);

    trial_case->pace = (struct pace){.slices = watched.seconds > LONG_SECONDS ? 1 : 2,
                                     .batches = 1,
                                     .calls = 1,
                                     .slice_seconds = watched.seconds};
    trial_case->rounds =
        arena_alloc(trial->arena, trial->options.rounds, sizeof(struct round_times));
    return watch_memory(arena, entrant->words, budget + trial->options.limits.timeout,
                        &trial_case->peak_bytes, failure);
}

static bool enter(struct steward *steward, struct heat *heat, struct entrant entrant)
{
    struct arena arena = {0};
    const bool tried = try_out(&arena, steward, &entrant);

    arena_free(&arena);
    *ARENA_PUSH(steward->trial->arena, heat->entrants, heat->count) = entrant;
    return tried;
}

static bool enter_outsiders(struct steward *steward, struct heat *heat)
{
    struct trial *trial = steward->trial;

    for (size_t i = 0; i < trial->options.outsider_count; i++) {
        const struct outsider *outsider = &trial->options.outsiders[i];
        struct trial_case *trial_case = &trial->outside_cases[trial->outside_count++];
        *trial_case =
            (struct trial_case){.dataset = steward->entry, .outsider = outsider, .threads = 1};
        if (!enter(steward, heat,
                   (struct entrant){trial_case,
                                    outsider_words(trial->arena, outsider, steward->path)}))
            return false;
    }
    return true;
}

/* Outside programs go first, since a mistake in one ends the run. */
static bool open_heat(struct steward *steward, struct heat *heat)
{
    if (!make_file(steward))
        return false;
    steward->reads_file = reads_back(steward);
    return enter_outsiders(steward, heat);
}

static bool fill_heat(struct steward *steward, struct heat *heat)
{
    struct trial *trial = steward->trial;
    const struct progress progress = trial->options.progress;

    steward->expected = 0;
    for (size_t i = 0; i < trial->case_count; i++) {
        struct trial_case *trial_case = &trial->cases[i];
        if (trial_case->dataset != steward->entry || !trial_case_stands(trial_case))
            continue;
        progress.update(progress.context, "trying each process",
                        (double)i / (double)trial->case_count, 0);
        if ((heat->count == 0 && !open_heat(steward, heat)) ||
            !enter(steward, heat, (struct entrant){trial_case, apply_words(steward, trial_case)}))
            return false;
    }
    if (heat->count == 0)
        return true;
    steward->entry->pool.count = 1; /* the others served only to verify */
    steward->entry->note = steward->reads_file || first_input(steward).size == 0
                               ? NULL
                               : "No file holds this input for `apply`, so each of its processes "
                                 "generates it. An outside program gets what `dataset` prints.";
    return true;
}

bool entrants_prepare(struct trial *trial, struct heat **heats, struct bb_failure *failure)
{
    struct arena *arena = trial->arena;
    struct steward steward = {trial, .failure = failure};

    *heats = arena_alloc(arena, trial->dataset_count, sizeof **heats);
    trial->outside_cases = arena_alloc(arena, trial->dataset_count * trial->options.outsider_count,
                                       sizeof *trial->outside_cases);
    if (!process_own_path(arena, &steward.program, failure) ||
        !file_temporary_folder(arena, &steward.folder, failure))
        return false;
    for (size_t i = 0; i < trial->dataset_count; i++) {
        steward.entry = &trial->datasets[i];
        if (!fill_heat(&steward, &(*heats)[i]))
            return false;
    }
    return true;
}
