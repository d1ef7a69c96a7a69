#include "build/recipe.h"

#include "base/plain_text.h"
#include "base/text.h"

#include <fnmatch.h>
#include <glib.h>
#include <glob.h>
#include <unistd.h>

/* One line of a build.conf. */
struct conf_line {
    struct arena *arena;
    const char *folder;
    const char *place;
    struct conf *conf;
    struct bb_failure *failure;
};

bool path_is_cxx(const char *path)
{
    return fnmatch("*.@(cc|cpp|cxx)", path, FNM_EXTMATCH) == 0;
}

bool path_is_source(const char *path)
{
    return g_str_has_suffix(path, ".c") || path_is_cxx(path);
}

bool path_is_linkable(const char *path)
{
    return path_is_named(path, "*.@(a|o|so)");
}

struct strings path_glob(struct arena *arena, const char *folder, const char *pattern)
{
    char *escaped = arena_alloc(arena, 2 * strlen(folder) + 1, 1);
    struct strings paths = {0};
    glob_t found = {0};

    for (char *to = escaped; *folder != '\0'; *to++ = *folder++)
        if (strchr("\\*?[", *folder))
            *to++ = '\\';
    glob(arena_format(arena, "%s/%s", escaped, pattern), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!g_file_test(found.gl_pathv[i], G_FILE_TEST_IS_DIR))
            strings_add(arena, &paths, arena_copy(arena, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

static bool add_sources(const struct conf_line *line, const char *value)
{
    const struct strings found = path_glob(line->arena, line->folder, value);
    size_t count = 0;

    if (*value == '/')
        return bb_fail(line->failure,
                       "%s: give %s relative to this file, so that each revision has its own",
                       line->place, value);
    for (size_t i = 0; i < found.count; i++) {
        if (path_is_source(found.items[i]) || path_is_named(found.items[i], "*.S")) {
            strings_add_once(line->arena, &line->conf->sources, found.items[i]);
            count++;
        }
    }
    return count > 0 ||
           bb_fail(line->failure,
                   "%s: no .c, .cpp or .S file matches %s. Paths start at this file's folder",
                   line->place, value);
}

static bool add_include(const struct conf_line *line, const char *value)
{
    const char *path =
        *value == '/' ? value : arena_format(line->arena, "%s/%s", line->folder, value);

    strings_add_once(line->arena, &line->conf->includes, path);
    return g_file_test(path, G_FILE_TEST_IS_DIR) ||
           bb_fail(line->failure, "%s: there is no folder %s. Paths start at this file's folder",
                   line->place, value);
}

bool conf_check_definition(const char *place, const char *definition, struct bb_failure *failure)
{
    return fnmatch("[A-Za-z_]*([A-Za-z0-9_])?(=*)", definition, FNM_EXTMATCH) == 0 ||
           bb_fail(failure, "%s: '%s' is not NAME or NAME=VALUE", place, definition);
}

static bool add_definition(const struct conf_line *line, const char *value)
{
    strings_add_once(line->arena, &line->conf->definitions, value);
    return conf_check_definition(line->place, value, line->failure);
}

bool conf_check_library(const char *place, const char *name, struct bb_failure *failure)
{
    return fnmatch("[A-Za-z0-9_]*([A-Za-z0-9_.+-])", name, FNM_EXTMATCH) == 0 ||
           bb_fail(failure,
                   "%s: '%s' is not the name of a system library, such as z for libz. List your "
                   "own code under sources, or among the operands",
                   place, name);
}

static bool add_library(const struct conf_line *line, const char *value)
{
    strings_add_once(line->arena, &line->conf->libraries, value);
    return conf_check_library(line->place, value, line->failure);
}

/* A level would make every build the same one under different names. */
static bool add_flag(const struct conf_line *line, const char *value)
{
    strings_add(line->arena, &line->conf->flags, value);
    return !g_str_has_prefix(value, "-O") ||
           bb_fail(line->failure,
                   "%s: %s would override the level of every build; choose one with --build, or "
                   "add one with --flags",
                   line->place, value);
}

static bool read_line(const struct conf_line *line, const char *text)
{
    static bool (*const add[])(const struct conf_line *, const char *) = {
        add_sources, add_include, add_definition, add_library, add_flag};
    const struct strings keys = STRINGS("sources", "includes", "definitions", "libraries", "flags");
    const char *equals = strchr(text, '=');
    char *key = g_strstrip(arena_copy_until(line->arena, text, "="));
    const size_t index = strings_index(keys, key);
    g_auto(GStrv) values = NULL;
    g_autoptr(GError) error = NULL;

    if (*key == '#' || (*key == '\0' && !equals))
        return true;
    if (!equals || index == keys.count ||
        (!g_shell_parse_argv(equals + 1, NULL, &values, &error) &&
         error->code != G_SHELL_ERROR_EMPTY_STRING))
        return bb_fail(line->failure,
                       "%s: expected KEY = VALUES, with spaces between the values and quotes in "
                       "pairs. The keys are %s",
                       line->place, strings_join(line->arena, keys, ", "));
    for (char **value = values; value && *value; value++)
        if (!add[index](line, arena_copy(line->arena, *value)))
            return false;
    return true;
}

/* Outside quotes, tabs and the spaces and quotes of web pages become plain ones. */
static const char *as_shell_words(struct arena *arena, const char *line)
{
    static const char quoted[] = "(\\\\.|\"(?:\\\\.|[^\"\\\\])*\"|'[^']*')";
    g_auto(GStrv) parts = g_regex_split_simple(quoted, line, G_REGEX_RAW, 0);

    for (size_t i = 0; parts[i]; i++)
        if (i % 2 == 0)
            plain_text_clean(g_strdelimit(parts[i], "\t", ' '));
    return arena_adopt(arena, g_strjoinv("", parts));
}

bool conf_read(struct arena *arena, const char *folder, struct conf *conf,
               struct bb_failure *failure)
{
    const char *path = arena_format(arena, "%s/" CONF_NAME, folder);
    struct strings lines = {0};
    struct bb_text text;

    if (access(path, F_OK) != 0)
        return true;
    if (!text_read_lines(arena, path, &text, failure))
        return false;
    strings_split(arena, &lines, text.content, '\n');
    for (size_t i = 0; i < lines.count; i++)
        if (!read_line(&(struct conf_line){arena, folder,
                                           arena_format(arena, "%s:%zu", path, i + 1), conf,
                                           failure},
                       as_shell_words(arena, lines.items[i])))
            return false;
    return true;
}
