/* What nanobench writes with its `json` template. An epoch is a round. */
#include "formats/context.h"
#include "formats/import.h"

bool nanobench_wrote(const json_t *document)
{
    const json_t *first = json_array_get(json_object_get(document, "results"), 0);

    return json_object_get(first, "median(elapsed)") != NULL;
}

/* Its times are for one iteration, which does `batch` operations. */
static bool read_result(struct importer *reader, const json_t *result)
{
    struct arena *arena = reader->arena;
    const json_t *epochs = json_object_get(result, "measurements");
    const double batch = amount_at(result, "batch") > 0 ? amount_at(result, "batch") : 1;
    const char *name = text_at(result, "name");

    if (!name)
        return bb_fail(reader->failure, "%s is damaged: result %zu has no name", reader->name,
                       reader->count + 1);
    struct imported entry = {{.name = name, .kernel = name}, .detail = text_at(result, "title")};
    if (amount_at(result, "complexityN") > 0) {
        import_setting(arena, &entry, "size",
                       setting_text(arena, json_object_get(result, "complexityN")));
        entry.measured.name = arena_format(arena, "%s/%s", name, entry.values.items[0]);
    }
    for (size_t i = 0; i < json_array_size(epochs); i++) {
        const double seconds = amount_at(json_array_get(epochs, i), "elapsed") / batch;
        if (results_plausible(seconds))
            import_round(reader, &entry.measured, seconds, seconds);
        entry.measured.iterations += batch * amount_at(json_array_get(epochs, i), "iterations");
    }
    *ARENA_PUSH(arena, reader->entries, reader->count) = entry;
    return true;
}

bool nanobench_parse(struct importer *reader, const json_t *document)
{
    const json_t *results = json_object_get(document, "results");

    for (size_t i = 0; i < json_array_size(results); i++)
        if (!read_result(reader, json_array_get(results, i)))
            return false;
    return true;
}
