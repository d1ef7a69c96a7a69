#include "formats/context.h"

json_t *context_ours(const json_t *document)
{
    return json_object_get(json_object_get(document, "context"), "boardbench");
}

bool same_values(const json_t *one, const json_t *other, struct strings keys)
{
    for (size_t i = 0; i < keys.count; i++) {
        const json_t *ours = json_object_get(one, keys.items[i]);
        const json_t *theirs = json_object_get(other, keys.items[i]);
        if ((ours || theirs) && !json_equal(ours, theirs))
            return false;
    }
    return true;
}

bool context_same_dataset(const json_t *one, const json_t *other)
{
    return json_object_get(one, "settings") &&
           same_values(one, other, STRINGS("family", "dataset", "settings"));
}

struct strings texts_at(struct arena *arena, const json_t *object, const char *key)
{
    const json_t *array = json_object_get(object, key);
    struct strings texts = {0};

    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            strings_add(arena, &texts, json_string_value(json_array_get(array, i)));
    return texts;
}

const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

const char *setting_text(struct arena *arena, const json_t *value)
{
    return json_is_string(value) ? json_string_value(value)
                                 : arena_format(arena, "%.15g", json_number_value(value));
}

double amount_at(const json_t *object, const char *key)
{
    const double number = json_number_value(json_object_get(object, key));

    return results_plausible(number) ? number : 0;
}

struct result_machine context_machine(struct arena *arena, const json_t *context)
{
    const json_t *caches = json_object_get(context, "caches");
    const json_t *limits = json_object_get(json_object_get(context, "boardbench"), "limits");
    struct result_machine machine = {
        .context = context,
        .date = text_at(context, "date"),
        .host = text_at(context, "host_name"),
        .cpus = amount_at(context, "num_cpus"),
        .megahertz = amount_at(context, "mhz_per_cpu"),
        .gates_per_second = amount_at(limits, "gates_per_second"),
        .gate_inputs = amount_at(limits, "gate_inputs"),
        .bytes_per_second = amount_at(limits, "bytes_per_second"),
    };

    for (size_t i = 0; i < json_array_size(caches); i++) {
        const json_t *cache = json_array_get(caches, i);
        const char *type = text_at(cache, "type");
        if (type && strcmp(type, "Instruction") != 0 && amount_at(cache, "size") > 0)
            *ARENA_PUSH(arena, machine.caches, machine.cache_count) = (struct result_cache){
                arena_format(arena, "L%.0f", amount_at(cache, "level")), amount_at(cache, "size")};
    }
    return machine;
}
