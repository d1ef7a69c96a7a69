#include "base/json.h"

#include <glib.h>

static void release(void *value)
{
    json_decref(value);
}

json_t *json_adopt(struct arena *arena, json_t *value)
{
    arena_defer(arena, release, bb_must(value));
    return value;
}

json_t *json_from_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

    return json_string(valid);
}

json_t *json_from_optional_text(const char *text)
{
    return text ? json_from_text(text) : NULL;
}

json_t *json_from_texts(struct strings texts)
{
    json_t *array = json_array();

    for (size_t i = 0; i < texts.count; i++)
        json_array_append_new(array, json_from_text(texts.items[i]));
    return array;
}
