#include "workflows/same_functions.h"

#include "binary/sections.h"
#include "binary/spelling.h"
#include "measure/program_profiles.h"

#include <math.h>

static const double SAMPLED_SECONDS = 1;
/* A function with this share of the new side's samples must have some of the base's. */
static const double NOTABLE_SHARE = 0.02;
/* A benchmark's count varies a little with its number of iterations. */
static const double COUNT_TOLERANCE = 0.002;

enum { LEAST_SAMPLES = 100 };

struct sampled_function {
    const char *file;
    struct routine routine; /* without a size for all that has no symbol in its file */
    size_t samples;
};

struct side_code {
    struct name_index sampled; /* the code of each function that has samples */
    struct name_index placed;  /* the same, each with its address */
    struct strings notable;    /* of those with a notable share, ... */
    struct strings notable_placed;
};

/* What cannot be read is told by its file, and so is the same only in a library of the system. */
static const char *code_of(struct arena *arena, struct sampled_function *function)
{
    struct bb_failure ignored;

    return function->routine.size > 0 &&
                   listing_read_routine(arena, function->file, &function->routine, &ignored)
               ? spell_without_data(arena, &function->routine)
               : function->file;
}

static size_t find_functions(struct arena *arena, const struct program_samples *samples,
                             struct sampled_function **functions)
{
    const struct strings files = samples->files.names;
    struct elf *elves = arena_alloc(arena, files.count, sizeof *elves);
    struct name_index keys = {0};
    struct bb_failure ignored;
    size_t count = 0;

    for (size_t i = 0; i < files.count; i++)
        if (!elf_open(arena, files.items[i], &elves[i], &ignored))
            elves[i] = (struct elf){0};
    for (const struct file_offset *place = samples->items; place < samples->items + samples->count;
         place++) {
        const struct elf *elf = &elves[place->file];
        const char *name = "";
        const Elf64_Sym *symbol = elf->sections ? elf_function_at(elf, place->offset, &name) : NULL;
        const size_t number = name_index_add(
            arena, &keys, arena_format(arena, "%zu %p", place->file, (const void *)symbol));
        if (number >= count)
            *ARENA_PUSH(arena, *functions, count) = (struct sampled_function){
                files.items[place->file],
                {name, symbol ? symbol->st_value : 0, symbol ? symbol->st_size : 0}};
        (*functions)[number].samples++;
    }
    return count;
}

/* Nothing is notable if there are too few samples to tell. */
static struct side_code sample_side(struct arena *arena, const struct command *command,
                                    struct limits limits)
{
    struct sampled_function *functions = NULL;
    struct program_samples samples;
    struct side_code code = {0};
    struct bb_failure ignored;

    if (!program_sample(arena, command, limits, SAMPLED_SECONDS, &samples, &ignored) ||
        samples.count < LEAST_SAMPLES)
        return code;
    const size_t count = find_functions(arena, &samples, &functions);
    for (size_t i = 0; i < count; i++) {
        const double share = (double)functions[i].samples / (double)samples.count;
        if (share < NOTABLE_SHARE / 10)
            continue;
        const char *text = code_of(arena, &functions[i]);
        const char *placed =
            arena_format(arena, "%zx %s", (size_t)functions[i].routine.address, text);
        name_index_add(arena, &code.sampled, text);
        name_index_add(arena, &code.placed, placed);
        if (share >= NOTABLE_SHARE) {
            strings_add(arena, &code.notable, text);
            strings_add(arena, &code.notable_placed, placed);
        }
    }
    return code;
}

static bool only_moved(struct arena *arena, const struct pair *pair, struct limits limits)
{
    struct side_code sides[SIDE_COUNT];
    struct simulation counts[SIDE_COUNT];
    struct bb_failure ignored;
    bool any_moved = false;

    for (size_t side = 0; side < SIDE_COUNT; side++) {
        sides[side] = sample_side(arena, pair->targets[side], limits);
        if (sides[side].notable.count == 0)
            return false;
    }
    const struct side_code *base = &sides[SIDE_BASE];
    const struct side_code *head = &sides[SIDE_HEAD];
    for (size_t i = 0; i < head->notable.count; i++) {
        if (!name_index_has(&base->sampled, head->notable.items[i]))
            return false;
        any_moved = any_moved || !name_index_has(&base->placed, head->notable_placed.items[i]);
    }
    return any_moved &&
           program_count(arena, pair->targets[0], limits, false, &counts[0], &ignored) &&
           program_count(arena, pair->targets[1], limits, false, &counts[1], &ignored) &&
           fabs(log(counts[0].total.instructions / counts[1].total.instructions)) < COUNT_TOLERANCE;
}

/* Time that was spent waiting, or that a benchmark only reports, did not go into any function. */
static bool used_more_cpu(const struct change *change)
{
    double sums[2] = {0};

    for (size_t i = 0; i < change->new_case->round_count && i < change->old_case->round_count;
         i++) {
        sums[0] += change->old_case->rounds[i].cpu_cost;
        sums[1] += change->new_case->rounds[i].cpu_cost;
    }
    return sums[1] / sums[0] > sqrt(change->ratio.median) && !change->printed_unit;
}

void same_functions_excuse(struct pairing *pairing)
{
    const struct plan_settings *settings = &pairing->part->settings;

    for (size_t i = 0; i < pairing->pair_count && !process_interrupt(); i++) {
        struct change *change = pairing->changes.items;
        const struct change *end = change + pairing->changes.count;
        while (change < end && (change->verdict != VERDICT_SLOWER || !change->new_case ||
                                strcmp(change->kernel, pairing->pairs[i].name) != 0))
            change++;
        if (change == end || !used_more_cpu(change))
            continue;
        struct arena arena = {0};
        progress_update(settings->progress, "checking what only moved",
                        (double)i / (double)pairing->pair_count, 0);
        if (only_moved(&arena, &pairing->pairs[i], settings->limits)) {
            change->verdict = VERDICT_INCONCLUSIVE;
            change->reason = "its time went into functions that only moved, and both sides run the "
                             "same number of instructions; with one placement, that may be luck";
        }
        arena_free(&arena);
    }
}
