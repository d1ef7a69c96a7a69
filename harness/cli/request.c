#include "cli/request.h"

#include "base/file.h"
#include "base/isolate.h"
#include "base/machine.h"
#include "base/process.h"
#include "build/paths.h"
#include "cli/progress.h"
#include "formats/write.h"
#include "git/git.h"

#include <math.h>

struct limits request_limits(const struct invocation *call, double default_timeout)
{
    const double *number = call->arguments.number;
    const size_t mebibytes = (size_t)number[OPTION_MEMORY_BUDGET];

    return (struct limits){
        .timeout = number[OPTION_TIMEOUT] > 0 ? number[OPTION_TIMEOUT] : default_timeout,
        .time_budget = number[OPTION_TIME_BUDGET],
        .memory_budget = mebibytes ? mebibytes << 20 : machine_available_bytes(call->arena) / 2,
    };
}

struct sweep_request request_sweep(const struct invocation *call, bool bare_sweeps)
{
    return (struct sweep_request){
        call->arguments.given[OPTION_DATA], call->arguments.given[OPTION_SET], bare_sweeps,
        request_limits(call, 0).memory_budget, call->arguments.given[OPTION_THREADS]};
}

struct strings request_source_words(const struct invocation *call)
{
    struct strings words =
        strings_concat(call->arena, call->arguments.files, call->arguments.linked);

    for (enum option option = 0; option < OPTION_COUNT; option++) {
        const struct strings given = call->arguments.given[option];
        for (size_t i = 0; (SOURCE_OPTIONS >> option & 1) && i < given.count; i++) {
            strings_add(call->arena, &words,
                        arena_format(call->arena, "--%s", OPTIONS[option].setting.name));
            strings_add(call->arena, &words, given.items[i]);
        }
    }
    return words;
}

/* The words as a shell command, with the module path that they need. */
static const char *command_line(struct arena *arena, struct strings words)
{
    const char *path = getenv(MODULE_PATH_VARIABLE);

    if (!path || *path == '\0')
        return strings_command(arena, words);
    return arena_format(arena, "%s=%s %s", MODULE_PATH_VARIABLE,
                        strings_command(arena, (struct strings){&path, 1}),
                        strings_command(arena, words));
}

static struct strings without_output(struct arena *arena, struct strings words)
{
    struct strings kept = {0};

    for (size_t i = 0; i < words.count; i++) {
        if (strcmp(words.items[i], "--out") == 0)
            i++;
        else if (strcmp(words.items[i], "--force") != 0 &&
                 strncmp(words.items[i], "--out=", strlen("--out=")) != 0)
            strings_add(arena, &kept, words.items[i]);
    }
    return kept;
}

const struct metric *request_metric(const struct invocation *call)
{
    return metric_find(METRIC_NAMES[(size_t)call->arguments.number[OPTION_METRIC]]);
}

/* The revision is that of the first kernel that is the user's. */
static void find_revisions(struct arena *arena, const struct catalog *selection,
                           struct plan_settings *settings)
{
    struct bb_failure ignored;
    struct strings sources = {0};
    const char *sdk = "";

    if (paths_find(arena, "sdk", &sdk, &ignored))
        sdk = file_real_path(arena, sdk);
    settings->revision = settings->program_revision = paths_revision(arena);
    for (size_t i = 0; i < selection->kernel_count; i++) {
        const char *source = file_real_path(arena, selection->kernels[i]->source);
        if (!source || (sdk && strncmp(source, sdk, strlen(sdk)) == 0))
            continue;
        strings_add_once(arena, &sources, source);
        strings_add(arena, &settings->own_kernels, selection->kernels[i]->full_name);
    }
    if (sources.count > 0)
        settings->revision = git_revision_of(arena, sources);
}

struct plan_settings request_settings(const struct invocation *call,
                                      const struct catalog *selection)
{
    struct arena *arena = call->arena;
    struct plan_settings settings = {
        .seed = (uint64_t)call->arguments.number[OPTION_SEED],
        .threshold = call->arguments.number[OPTION_THRESHOLD] / 100,
        .limits = request_limits(call, EXPERIMENT_TIMEOUT),
        .executable = call->words.items[0],
        .program = command_line(arena, (struct strings){call->words.items, 1}),
        .sources = request_source_words(call),
        .command = command_line(arena, call->words),
        .replay = command_line(arena, without_output(arena, call->words)),
    };

    find_revisions(arena, selection, &settings);
    return settings;
}

struct stop_rule request_stop_rule(const struct invocation *call, struct stop_rule rule)
{
    rule.rounds = (size_t)call->arguments.number[OPTION_ROUNDS];
    rule.seconds = call->arguments.number[OPTION_MAX_TIME];
    rule.is_hard = GIVEN(call, MAX_TIME) != NULL;
    if (rule.is_hard)
        rule.most_seconds = 0;
    return rule;
}

bool request_experiment(const struct invocation *call, const struct plan *plan,
                        const struct backend *backend, struct stop_rule rule,
                        struct results *results)
{
    struct plan shown = *plan;

    process_defer_interrupts();
    process_outlive_readers();
    shown.settings.progress = progress_start(call->arena);
    const bool ran = experiment_run(&shown, backend, rule, results, call->failure);
    progress_clear(shown.settings.progress);
    return ran;
}

bool request_save(const struct invocation *call, const struct results *results, const char *folder)
{
    return results_write(call->arena, results_document(call->arena, results), folder,
                         call->failure);
}

/* These commands have no timeout unless they are given one. */
static bool isolate_family(const struct invocation *call, const struct family *family,
                           struct isolated isolated, struct bb_bytes *kept)
{
    isolated.subject = arena_format(call->arena, "the family %s", family->name);
    isolated.seconds = request_limits(call, INFINITY).timeout;
    return isolate(call->arena, isolated, kept, call->failure);
}

struct printing {
    void (*print)(FILE *out, struct bb_bytes bytes, size_t format);
    struct bb_bytes bytes;
    size_t format;
};

static bool print_bytes(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct printing *printing = context;

    (void)failure;
    isolate_step("while printing");
    printing->print(out, printing->bytes, printing->format);
    return true;
}

bool request_print(const struct invocation *call, const struct family *family,
                   void (*print)(FILE *out, struct bb_bytes bytes, size_t format),
                   struct bb_bytes bytes, size_t format)
{
    return isolate_family(call, family,
                          (struct isolated){.work = print_bytes,
                                            .context = &(struct printing){print, bytes, format},
                                            .out = call->page.out},
                          NULL);
}

struct generation {
    const struct dataset *dataset;
    uint64_t seed;
};

static bool generate(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct generation *generation = context;
    struct bb_buffer input = {0};
    const bool made = dataset_input(generation->dataset, generation->seed, 0, &input, failure);

    if (made && failure->message[0] != '\0')
        fprintf(stderr, "boardbench: note: %s\n", failure->message);
    if (made && input.size > 0)
        fwrite(input.data, 1, input.size, out);
    free(input.data);
    return made;
}

bool request_input(const struct invocation *call, const struct catalog *selection,
                   struct bb_bytes *input)
{
    const struct arguments *arguments = &call->arguments;
    struct sweep_request request = request_sweep(call, false);
    struct sweep sweep;

    if (arguments->operands.count > 1)
        strings_add(call->arena, &request.sources, arguments->operands.items[1]);
    if (!sweep_expand(call->arena, selection, request, &sweep, call->failure))
        return false;
    if (sweep.count > 1)
        return bb_fail(
            call->failure,
            "%s works on one dataset, not %zu: give one source, and one value per setting",
            call->words.items[1], sweep.count);
    const struct generation generation = {sweep.datasets, (uint64_t)arguments->number[OPTION_SEED]};
    return isolate_family(call, sweep.datasets[0].family,
                          (struct isolated){.work = generate, .context = &generation}, input);
}

bool request_format(const struct invocation *call, const struct family *family, size_t *format)
{
    const struct strings formats = strings_from(call->arena, family->descriptor->formats);
    const char *wanted = GIVEN(call, FORMAT);

    *format = wanted ? strings_index(formats, wanted) : 0;
    if (!wanted || *format < formats.count)
        return true;
    if (formats.count == 0)
        return bb_fail(call->failure, "%s has only one format; leave out --format", family->name);
    return bb_fail(call->failure, "unknown format '%s'; choose from %s", wanted,
                   strings_join(call->arena, formats, ", "));
}
