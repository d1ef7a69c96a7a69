/* Turning a worker's bad outcome into a report that a person can act on. */
#include "measure/state.h"

#include "base/isolate.h"
#include "base/numbers.h"

enum { MAX_LINES = 8, MAX_COLUMNS = 90, MAX_PRINTED_BYTES = 1 << 20 };

typedef void printer(FILE *out, struct bb_bytes bytes, size_t format);

/* The first few lines, by the family's printer or else in hex. */
static void print_excerpt(FILE *out, const char *title, printer *print, struct bb_bytes bytes)
{
    char *text = NULL;
    size_t size = 0;

    if (bytes.size > MAX_PRINTED_BYTES) {
        fprintf(out, "%s: %zu bytes\n", title, bytes.size);
        return;
    }
    FILE *whole = bb_must(open_memstream(&text, &size));
    (print ? print : bb_print_hex)(whole, bytes, 0);
    fclose(whole);

    const char *line = text;
    fprintf(out, "%s:%s\n", title, size ? "" : " none");
    for (size_t count = 0; *line != '\0' && count < MAX_LINES; count++) {
        const size_t length = strcspn(line, "\n");
        fprintf(out, "  %.*s%s\n", (int)(length < MAX_COLUMNS ? length : MAX_COLUMNS), line,
                length > MAX_COLUMNS ? "..." : "");
        line += length + (line[length] == '\n');
    }
    if (*line != '\0')
        fputs("  ...\n", out);
    free(text);
}

struct evidence {
    const struct bb_family *family;
    struct bb_bytes input;
    const struct bb_bytes *wrong_answer; /* or NULL */
    const char *place;
    struct bb_bytes expected; /* if it was kept */
};

static bool print_evidence(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct evidence *evidence = context;
    const struct bb_family *family = evidence->family;
    struct bb_buffer made = {0};

    (void)failure;
    if (evidence->wrong_answer && !evidence->expected.data)
        made = inputs_reference(family, evidence->input, evidence->place);
    const struct bb_bytes expected =
        evidence->expected.data ? evidence->expected : bb_contents(&made);
    isolate_step("while printing %s", evidence->place);
    if (evidence->wrong_answer && family->explain) {
        family->explain(out, evidence->input, expected, *evidence->wrong_answer);
    } else if (evidence->wrong_answer && family->answer_type != BB_BYTES) {
        numbers_print_difference(out,
                                 (struct numbers){expected, family->answer_type, family->tolerance},
                                 (struct numbers){*evidence->wrong_answer, family->answer_type});
    } else {
        print_excerpt(out, "input", family->print_input, evidence->input);
        if (evidence->wrong_answer) {
            print_excerpt(out, "expected", family->print_answer, expected);
            print_excerpt(out, "actual", family->print_answer, *evidence->wrong_answer);
        }
    }
    free(made.data);
    return true;
}

static const char *detail(const struct experiment *experiment, const struct dataset *dataset,
                          const struct worker *worker, const char *place)
{
    const struct job *job = worker->job;
    const struct pool pool = job->pool;
    const bool is_wrong = job->outcome == JOB_WRONG;
    struct arena arena = {0};
    struct bb_failure failure;
    struct bb_bytes text;

    /* A crash in a round could be on any input of a batch. */
    if (job->running_input >= pool.count ||
        (!is_wrong &&
         (job->task == JOB_SLICE || job->task == JOB_LONG_PASS || dataset->family->benchmark)))
        return "";
    const struct evidence evidence = {
        dataset->family->descriptor,
        pool_input(experiment->store->mapping.data, pool, job->running_input),
        is_wrong ? &worker->output : NULL, place,
        pool_answer(experiment->store->mapping.data, pool, job->running_input)};
    const char *printed =
        inputs_isolate(&arena, experiment, dataset, print_evidence, &evidence, &text, &failure)
            ? arena_adopt(experiment->arena, strndup(text.data, text.size))
            : arena_format(experiment->arena, "(%s)\n", failure.message);
    arena_free(&arena);
    return printed;
}

static const char *verify_command(const struct plan *plan, const struct module *module,
                                  const struct experiment_dataset *dataset, size_t threads)
{
    struct arena *arena = plan->arena;
    struct strings words = strings_concat(
        arena,
        STRINGS("verify", module->kernel->full_name, "--build", module->build->name, "--seed",
                arena_format(arena, "%ju", (uintmax_t)plan->settings.seed)),
        plan->settings.sources);

    if (dataset) {
        const struct strings assignments = dataset_assignments(arena, dataset->dataset);
        words = strings_concat(arena, words, STRINGS("--data", dataset->dataset->source));
        for (size_t i = dataset->dataset->family->variant.count;
             i < assignments.count - (dataset->dataset->threads > 0); i++)
            words = strings_concat(arena, words, STRINGS("--set", assignments.items[i]));
    }
    if (threads > 1)
        words =
            strings_concat(arena, words, STRINGS("--threads", arena_format(arena, "%zu", threads)));
    return arena_format(arena, "%s %s", plan->settings.program, strings_command(arena, words));
}

/* What else than its code may have made a benchmark's answer differ; or "". */
static const char *cause(struct arena *arena, const struct experiment_case *culprit,
                         const struct worker *worker)
{
    const struct module *module = culprit->target->target->module;

    if (worker->job->outcome != JOB_WRONG || !culprit->reference ||
        strcmp(culprit->reference->path, module->path) != 0)
        return "";
    const char *random = program_uses(arena, module->path, RANDOM_FUNCTIONS);
    return random ? arena_format(arena,
                                 ": it calls %s(), so its inputs differ from run to run; take them "
                                 "from bb_u64() or bb_noise()",
                                 random)
                  : ": not the one that it gave before, so it depends on more than its inputs";
}

struct fault fault_describe(const struct experiment *experiment,
                            const struct experiment_case *culprit,
                            const struct experiment_dataset *dataset, const struct worker *worker)
{
    struct arena *arena = experiment->arena;
    const struct plan *plan = experiment->plan;
    const struct job *job = worker->job;
    const bool in_round = job->task == JOB_SLICE;
    const char *place = dataset ? dataset_label(arena, dataset->dataset)
                                : arena_format(arena, "edge case %zu", job->running_input + 1);
    const char *when = in_round ? arena_format(arena, ", in round %zu", experiment->round + 1) : "";
    /* Only the same command brings back a fault in a round, or builds another revision. */
    const char *replay =
        in_round || job->task == JOB_LONG_PASS || plan->in_pairs
            ? plan->settings.replay
            : verify_command(plan, culprit->target->target->module, dataset, job->threads);

    if (dataset && strcmp(dataset->dataset->source, "-") == 0)
        replay = arena_format(arena, "%s # with the same standard input", replay);
    return (struct fault){arena_format(arena, "%s on %s%s%s", worker_fault(arena, worker), place,
                                       when, cause(arena, culprit, worker)),
                          detail(experiment, culprit->dataset->dataset, worker, place), replay};
}
