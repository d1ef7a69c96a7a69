#include "formats/claims.h"

#include "formats/context.h"

#include <math.h>

static json_t *describe_counts(struct costs counts)
{
    return json_pack("{s:f, s:f, s:f, s:f}", "instructions", counts.instructions,
                     "simulated_branch_misses", counts.branch_misses, "simulated_l1_misses",
                     counts.cache_misses, "simulated_last_level_misses", counts.last_level_misses);
}

static json_t *describe_claim(const struct claim *claim)
{
    const struct bb_claim *text = claim->text;

    json_t *sizes = json_array();

    for (const struct bb_type_size *size = text->sizes; size && size->name; size++)
        json_array_append_new(
            sizes, json_pack("{s:o, s:I, s:I}", "name", json_from_text(size->name), "claimed",
                             (json_int_t)size->claimed, "actual", (json_int_t)size->actual));
    json_t *entry = json_pack(
        "{s:s, s:o, s:o, s:o, s:o*, s:o*, s:o*, s:o*, s:f, s:o?, s:b, s:I, s:o, s:o, s:o*}",
        "family", claim->family, "name", json_from_text(text->name), "whose",
        json_from_text(text->whose), "statement", json_from_text(text->statement), "title",
        json_from_optional_text(claim->title), "question", json_from_optional_text(text->question),
        "kernels", json_from_optional_text(text->kernels), "rivals",
        json_from_optional_text(text->rivals), "least_speedup", text->least_speedup, "most_speedup",
        isinf(text->most_speedup) ? NULL : json_real(text->most_speedup), "saves_memory",
        text->saves_memory, "extra_bytes", (json_int_t)text->extra_bytes, "sizes", sizes,
        "datasets", json_from_texts(claim->datasets), "lead_dataset",
        json_from_optional_text(claim->lead_dataset));
    if (claim->counted_build)
        json_object_set_new(entry, "counts",
                            json_pack("{s:s, s:o, s:o}", "build", claim->counted_build, "kernel",
                                      describe_counts(claim->kernel_counts), "rival",
                                      describe_counts(claim->rival_counts)));
    return entry;
}

void claims_write(const struct results *results, json_t *ours)
{
    if (results->claim_count > 0)
        json_object_set_new(ours, "claims", json_array());
    for (size_t i = 0; i < results->claim_count; i++)
        json_array_append_new(json_object_get(ours, "claims"), describe_claim(&results->claims[i]));
}

static struct costs read_counts(const json_t *counts)
{
    return (struct costs){
        0, amount_at(counts, "instructions"), amount_at(counts, "simulated_branch_misses"),
        amount_at(counts, "simulated_l1_misses"), amount_at(counts, "simulated_last_level_misses")};
}

static size_t bytes_at(const json_t *object, const char *key)
{
    return (size_t)fmin(amount_at(object, key), 1e15);
}

static const struct bb_claim *read_text(struct arena *arena, const json_t *entry)
{
    const json_t *listed = json_object_get(entry, "sizes");
    struct bb_type_size *sizes = arena_alloc(arena, json_array_size(listed) + 1, sizeof *sizes);
    struct bb_claim *text = arena_alloc(arena, 1, sizeof *text);

    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *size = json_array_get(listed, i);
        sizes[i] = (struct bb_type_size){text_at(size, "name"), bytes_at(size, "claimed"),
                                         bytes_at(size, "actual")};
    }
    *text = (struct bb_claim){text_at(entry, "name"),
                              text_at(entry, "whose"),
                              text_at(entry, "statement"),
                              text_at(entry, "kernels"),
                              text_at(entry, "rivals"),
                              .least_speedup = amount_at(entry, "least_speedup"),
                              .most_speedup = json_is_null(json_object_get(entry, "most_speedup"))
                                                  ? INFINITY
                                                  : amount_at(entry, "most_speedup"),
                              .question = text_at(entry, "question"),
                              .saves_memory = json_is_true(json_object_get(entry, "saves_memory")),
                              .extra_bytes = bytes_at(entry, "extra_bytes"),
                              .sizes = sizes};
    return text;
}

bool claims_read(struct arena *arena, const json_t *ours, struct results *results,
                 struct bb_failure *failure)
{
    const json_t *claims = json_object_get(ours, "claims");

    for (size_t i = 0; i < json_array_size(claims); i++) {
        const json_t *entry = json_array_get(claims, i);

        const json_t *counts = json_object_get(entry, "counts");
        struct claim claim = claim_of(arena, text_at(entry, "family"), read_text(arena, entry));
        if (!claim.family || !claim.text->name || !claim.text->whose || !claim.text->statement)
            return bb_fail(failure,
                           "%s is damaged: claim %zu lacks its family, name, whose or statement",
                           results->path, i + 1);
        claim.datasets = texts_at(arena, entry, "datasets");
        claim.title = text_at(entry, "title");
        claim.lead_dataset = text_at(entry, "lead_dataset");
        claim.counted_build = text_at(counts, "build");
        claim.kernel_counts = read_counts(json_object_get(counts, "kernel"));
        claim.rival_counts = read_counts(json_object_get(counts, "rival"));
        *ARENA_PUSH(arena, results->claims, results->claim_count) = claim;
    }
    return true;
}
