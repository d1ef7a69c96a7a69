/* The inputs of an experiment. A family's code may be a user's, so it runs in child processes. */
#include "measure/state.h"

#include "base/clock.h"
#include "base/isolate.h"
#include "build/benchmarks.h"

enum {
    DEFAULT_POOL_ITEMS = 1 << 21,
    MAX_POOL_INPUTS = 1 << 15,
    SMALL_BYTES = 4096,
    MIN_SMALL_INPUTS = 8
};

/* A generous guess at a plain reference. */
static const double SECONDS_PER_ITEM = 1e-7;
/* A generator that takes longer is not run twice to see whether it repeats itself. */
static const double QUICK_SECONDS = 0.2;

/* What a child says of the pool that it has added to the store. */
struct made_pool {
    struct pool pool;
    uint64_t items;
    uint64_t checksum;
    enum expectation expectation;
    bool has_answer; /* some answer is not empty */
    bool is_replayed;
    bool is_unsteady;
    bool is_varied;
    size_t wanted; /* inputs, of which the budgets may allow fewer */
    char skipped[sizeof(struct bb_failure)];
    struct bb_failure note; /* from the reader */
};

struct pool_request {
    const struct experiment *experiment;
    const struct dataset *dataset;
};

bool inputs_isolate(struct arena *arena, const struct experiment *experiment,
                    const struct dataset *dataset,
                    bool (*work)(const void *context, FILE *out, struct bb_failure *failure),
                    const void *context, struct bb_bytes *kept, struct bb_failure *failure)
{
    const struct limits *limits = &experiment->plan->settings.limits;
    const double budget = experiment_time_budget(experiment, dataset);

    return isolate(arena,
                   (struct isolated){arena_format(arena, "the family %s", dataset->family->name),
                                     limits->timeout + budget, work, context},
                   kept, failure);
}

struct bb_buffer inputs_reference(const struct bb_family *family, struct bb_bytes input,
                                  const char *place)
{
    struct bb_buffer answer = {0};

    isolate_step("in its reference, on %s", place);
    isolate_allow(SECONDS_PER_ITEM * (double)family->items(input));
    family->reference(input, &answer);
    return answer;
}

/* Stores an input, with the checksum of the reference's answer unless that is too slow. */
static bool add_input(const struct pool_request *request, struct bb_bytes input, const char *place,
                      struct made_pool *made, struct bb_failure *failure)
{
    const struct bb_family *family = request->dataset->family->descriptor;
    const struct bb_buffer answer = made->expectation == FROM_REFERENCE
                                        ? inputs_reference(family, input, place)
                                        : (struct bb_buffer){0};
    const bool added = store_add(request->experiment->store, input, family->items(input),
                                 bb_contents(&answer), answers_may_differ(family), failure);

    made->has_answer = made->has_answer || answer.size > 0 || made->expectation != FROM_REFERENCE;
    free(answer.data);
    return added;
}

static bool end_pool(const struct pool_request *request, struct made_pool *made, FILE *out,
                     struct bb_failure *failure)
{
    if (!store_end_pool(request->experiment->store, &made->pool, failure))
        return false;
    fwrite(made, sizeof *made, 1, out);
    return true;
}

static bool make_edge_cases(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct pool_request *request = context;
    const struct bb_family *family = request->dataset->family->descriptor;
    struct bb_random random =
        bb_random_stream(request->experiment->plan->settings.seed, UINT64_MAX);
    struct bb_buffer input = {0};
    struct made_pool made = {0};
    bool added = true;

    for (size_t i = 0; added && family->edge_case; i++) {
        char place[40];
        snprintf(place, sizeof place, "edge case %zu", i + 1);
        isolate_step("while making %s", place);
        input.size = 0;
        if (!family->edge_case(i, &random, &input))
            break;
        added = add_input(request, bb_contents(&input), place, &made, failure);
    }
    free(input.data);
    return added && end_pool(request, &made, out, failure);
}

/* How many inputs the branch predictor calls for. */
static size_t pool_size(const struct dataset *dataset, size_t bytes, struct made_pool *made)
{
    const struct bb_family *family = dataset->family->descriptor;
    const uint64_t enough = family->pool_items ? family->pool_items : DEFAULT_POOL_ITEMS;
    const uint64_t for_items = (enough + made->items - 1) / made->items;
    /* A small input can have many items, such as generations of one board, and still be learnt. */
    const bool is_small =
        !dataset->file.content && bytes < SMALL_BYTES && made->items < 16 * enough;
    const uint64_t wanted = is_small && for_items < MIN_SMALL_INPUTS ? MIN_SMALL_INPUTS : for_items;

    if (family->rescan || wanted == 1 || made->expectation != FROM_REFERENCE)
        return 1;
    made->is_replayed = dataset->file.content && !family->vary;
    return made->is_replayed ? 1 : wanted < MAX_POOL_INPUTS ? wanted : MAX_POOL_INPUTS;
}

/* Adds the `index`th input, which is `first` or is made in `input`. */
static bool add_next(const struct pool_request *request, const char *label, struct bb_bytes first,
                     size_t index, struct bb_buffer *input, struct made_pool *made,
                     struct bb_failure *failure)
{
    const struct dataset *dataset = request->dataset;
    const struct bb_family *family = dataset->family->descriptor;
    const uint64_t seed = request->experiment->plan->settings.seed;
    struct bb_random random = bb_random_stream(seed, index);
    char place[300];

    snprintf(place, sizeof place, "input %zu of %s", index + 1, label);
    if (index == 0)
        return add_input(request, first, place, made, failure);
    input->size = 0;
    isolate_step("while making %s", place);
    if (dataset->file.content)
        family->vary(first, &random, input);
    else if (!dataset_input(dataset, seed, index, input, failure))
        return false;
    if (family->items(bb_contents(input)) != made->items)
        return bb_fail(failure, "the inputs of %s %s differ in their number of items",
                       dataset->family->name, dataset->name);
    made->is_varied = made->is_varied || checksum(bb_contents(input)) != made->checksum;
    return add_input(request, bb_contents(input), place, made, failure);
}

/* Whether a pool of `count` inputs, which was begun at `start`, may have one more. */
static bool is_within_budgets(const struct limits *limits, size_t count, size_t input_bytes,
                              int64_t start)
{
    return count == 0 ||
           ((count + 1) * input_bytes <= limits->memory_budget &&
            clock_since(CLOCK_MONOTONIC, start) < limits->timeout + limits->time_budget);
}

static bool fill_pool(const struct pool_request *request, struct bb_bytes first, bool is_quick,
                      struct made_pool *made, struct bb_failure *failure)
{
    const struct dataset *dataset = request->dataset;
    const struct bb_family *family = dataset->family->descriptor;
    const struct plan_settings *settings = &request->experiment->plan->settings;
    const char *label = dataset_label(request->experiment->arena, dataset);
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
    struct bb_buffer input = {0};
    bool added = true;

    made->items = family->items(first);
    made->checksum = checksum(first);
    if (made->items == 0)
        return bb_fail(failure, "%s has no items to time", dataset->name);
    if (first.size > settings->limits.memory_budget) {
        snprintf(made->skipped, sizeof made->skipped,
                 "the input takes %zu MiB, over the budget of %zu MiB; raise --memory-budget",
                 first.size >> 20, settings->limits.memory_budget >> 20);
        return true;
    }
    if (is_quick && !dataset->file.content) {
        added = dataset_input(dataset, settings->seed, 0, &input, failure);
        made->is_unsteady = checksum(bb_contents(&input)) != made->checksum;
    }
    if (!answers_may_differ(family) && family->spot_check && family->reference_is_slow &&
        family->reference_is_slow(first))
        made->expectation = NOT_YET_KNOWN;
    made->wanted = pool_size(dataset, first.size, made);
    for (size_t i = 0;
         added && i < made->wanted && is_within_budgets(&settings->limits, i, first.size, start);
         i++)
        added = add_next(request, label, first, i, &input, made, failure);
    free(input.data);
    return added;
}

static bool make_pool(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct pool_request *request = context;
    const int64_t start = clock_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    struct bb_buffer first = {0};
    struct made_pool made = {0};
    bool filled = dataset_try_input(request->dataset, request->experiment->plan->settings.seed, 0,
                                    &first, &made.items, failure);

    if (filled) {
        made.note = *failure;
        filled =
            fill_pool(request, bb_contents(&first),
                      clock_since(CLOCK_PROCESS_CPUTIME_ID, start) < QUICK_SECONDS, &made, failure);
    } else if (made.items > 0) {
        memcpy(made.skipped, failure->message, sizeof made.skipped);
        filled = true;
    }
    free(first.data);
    return filled && end_pool(request, &made, out, failure);
}

static bool ask_child(const struct experiment *experiment, const struct dataset *dataset,
                      bool (*work)(const void *, FILE *, struct bb_failure *),
                      struct made_pool *made, struct bb_failure *failure)
{
    struct arena arena = {0};
    struct bb_bytes kept;
    const bool asked = inputs_isolate(&arena, experiment, dataset, work,
                                      &(struct pool_request){experiment, dataset}, &kept, failure);

    if (asked)
        memcpy(made, kept.data, sizeof *made);
    arena_free(&arena);
    return asked;
}

static void add_notes(struct arena *arena, const struct made_pool *made,
                      struct experiment_dataset *entry)
{
    if (made->note.message[0] != '\0')
        strings_add(arena, &entry->notes, arena_format(arena, "%s.", made->note.message));
    if (made->is_replayed)
        strings_add(arena, &entry->notes,
                    "One small input is replayed, so the branch predictor may learn it and flatter "
                    "branchy kernels.");
    if (made->is_varied && entry->dataset->file.content)
        strings_add(arena, &entry->notes,
                    arena_format(arena,
                                 "The file is enlarged to %zu times its size by equivalent "
                                 "variations, against the branch predictor.",
                                 made->pool.count));
    if (!made->is_varied && made->pool.count > 1)
        strings_add(
            arena, &entry->notes,
            arena_format(arena,
                         "All %zu inputs are equal, so the branch predictor may learn them. "
                         "A generator should draw on the request's random numbers.",
                         made->pool.count));
    if (made->pool.count < made->wanted)
        strings_add(arena, &entry->notes,
                    arena_format(arena,
                                 "Only %zu of %zu inputs could be made and answered within "
                                 "--time-budget and --memory-budget, so the branch predictor may "
                                 "learn them.",
                                 made->pool.count, made->wanted));
    if (made->is_unsteady)
        strings_add(
            arena, &entry->notes,
            "The generator is not deterministic: one seed gave two different inputs, so this "
            "run cannot be repeated. It should draw only on the request's random numbers.");
}

static bool add_dataset(const struct experiment *experiment, struct experiment_dataset *entry,
                        const struct made_pool *edge_cases, bool *has_answer,
                        struct bb_failure *failure)
{
    struct arena *arena = experiment->arena;
    struct made_pool made;

    if (entry->dataset->family->benchmark)
        return benchmark_inputs_make(experiment, entry, failure);
    if (!ask_child(experiment, entry->dataset, make_pool, &made, failure))
        return false;
    *entry = (struct experiment_dataset){entry->dataset,
                                         made.pool,
                                         edge_cases->pool,
                                         made.items,
                                         made.checksum,
                                         .repeats = 1,
                                         .expectation = made.expectation};
    if (made.skipped[0] != '\0')
        entry->skipped = arena_copy(arena, made.skipped);
    add_notes(arena, &made, entry);
    *has_answer = *has_answer || made.has_answer || entry->skipped;
    return true;
}

static bool give_pools(const struct experiment *experiment, struct bb_failure *failure)
{
    for (size_t i = 0; i < experiment->plan->case_count; i++) {
        struct experiment_case *entry = &experiment->cases[i];
        const struct benchmark_family *family = entry->dataset->dataset->family->benchmark;
        entry->skipped = entry->dataset->skipped;
        entry->over_budget = entry->skipped ? BUDGET_MEMORY : BUDGET_NONE;
        entry->pool = entry->dataset->pool;
        entry->reference = entry->dataset->reference;
        if (family && family->answers_differ && entry->target->target->module &&
            !benchmark_inputs_make_own(experiment, entry, failure))
            return false;
    }
    return true;
}

bool inputs_make(struct experiment *experiment, struct bb_failure *failure)
{
    const struct plan *plan = experiment->plan;
    struct made_pool edge_cases = {0};
    bool has_answer = false; /* to any input of the family so far */

    if (!store_open(experiment->arena, &experiment->store, failure))
        return false;
    for (size_t i = 0; i < plan->dataset_count; i++) {
        const struct dataset *dataset = &plan->datasets[i];
        progress_update(plan->settings.progress, "making datasets",
                        (double)i / (double)plan->dataset_count, 0);
        if (i == 0 || dataset->family != dataset[-1].family) {
            if (!ask_child(experiment, dataset, make_edge_cases, &edge_cases, failure))
                return false;
            has_answer = edge_cases.has_answer || dataset->family->benchmark;
        }
        if (!add_dataset(experiment, &experiment->datasets[i], &edge_cases, &has_answer, failure))
            return false;
        if (!has_answer && (i + 1 == plan->dataset_count || dataset->family != dataset[1].family))
            return bb_fail(
                failure,
                "the reference of the family %s gives an empty answer to every input of "
                "%s, so any kernel would pass; have `reference` and `collect` append the "
                "result",
                dataset->family->name, dataset_label(experiment->arena, dataset));
    }
    return give_pools(experiment, failure) &&
           store_map(experiment->arena, experiment->store, failure);
}
