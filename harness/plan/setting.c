#include "plan/setting.h"

#include <math.h>

struct strings setting_names(struct arena *arena, const struct bb_family *family)
{
    struct strings names = {0};

    for (const struct bb_setting *setting = family->settings; setting->name; setting++)
        strings_add(arena, &names, setting->name);
    return names;
}

/* strtod alone would take "0x10", a size, for sixteen. */
bool setting_number(const char *text, double *number)
{
    char *end = NULL;

    *number = strtod(text, &end) + 0.0; /* the sum turns -0 into 0 */
    return text[strspn(text, "0123456789.eE+-")] == '\0' && end > text && *end == '\0' &&
           isfinite(*number);
}

static bool parse_number(const struct bb_setting *setting, const char *text, double *number)
{
    return setting_number(text, number) && *number >= setting->min && *number <= setting->max &&
           (setting->kind == BB_REAL || *number == floor(*number));
}

static bool parse(struct arena *arena, const struct bb_setting *setting, const char *text,
                  struct bb_value *value)
{
    struct strings sides = {0};

    if (setting->kind == BB_CHOICE) {
        const struct strings choices = strings_from(arena, setting->choices);
        value->number = (double)strings_index(choices, text);
        return strings_has(choices, text);
    }
    if (setting->kind != BB_SIZE)
        return parse_number(setting, text, &value->number);
    strings_split(arena, &sides, text, strchr(text, 'X') ? 'X' : 'x');
    return sides.count <= 2 && parse_number(setting, sides.items[0], &value->number) &&
           parse_number(setting, sides.items[sides.count - 1], &value->height);
}

bool setting_parse(struct arena *arena, const struct bb_setting *setting, const char *text,
                   struct bb_value *value, struct bb_failure *failure)
{
    *value = (struct bb_value){0};
    return parse(arena, setting, text, value) ||
           bb_fail(failure, "%s cannot be '%s'; it takes %s", setting->name, text,
                   setting_range(arena, setting));
}

const char *setting_spell(struct arena *arena, const struct bb_setting *setting,
                          struct bb_value value)
{
    if (setting->kind == BB_CHOICE)
        return setting->choices[(size_t)value.number];
    if (setting->kind == BB_SIZE && value.number != value.height)
        return arena_format(arena, "%.0fx%.0f", value.number, value.height);
    return arena_format(arena, "%.15g", value.number);
}

const char *setting_range(struct arena *arena, const struct bb_setting *setting)
{
    static const char *const forms[] = {
        [BB_INTEGER] = "a whole number", [BB_REAL] = "a number", [BB_SIZE] = "N or WxH, each"};

    if (setting->kind == BB_CHOICE)
        return arena_format(arena, "one of %s",
                            strings_join(arena, strings_from(arena, setting->choices), ", "));
    return arena_format(arena, "%s from %.15g to %.15g", forms[setting->kind], setting->min,
                        setting->max);
}
