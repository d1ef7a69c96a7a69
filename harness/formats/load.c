#include "formats/load.h"

#include "base/text.h"
#include "formats/import.h"
#include "formats/read.h"

#include <glib.h>
#include <strings.h>

static const char BLANKS[] = " \t\r\n";

/* The length of a NaN or an infinity as any C library prints it, or 0. */
static size_t non_number_length(const char *text)
{
    static const char *const spellings[] = {"nan(ind)", "nan(snan)", "nan", "infinity", "inf"};

    for (size_t i = 0; i < sizeof spellings / sizeof *spellings && strchr("nNiI", *text); i++)
        if (strncasecmp(text, spellings[i], strlen(spellings[i])) == 0)
            return strlen(spellings[i]);
    return 0;
}

static bool is_escape(const char *backslash)
{
    if (backslash[1] == 'u')
        return strspn(backslash + 2, "0123456789abcdefABCDEF") >= 4;
    return backslash[1] != '\0' && strchr("\"\\/bfnrt", backslash[1]);
}

/*
 * Google Benchmark writes three things that JSON forbids: bare NaNs, control characters in strings
 * and, in early versions, the backslashes of a Windows path. Every character keeps its place.
 */
static void make_strict(char *text)
{
    bool in_string = false;

    for (char *at = text; *at != '\0'; at++) {
        if (*at == '"' || *at == '\n')
            in_string = !in_string && *at == '"';
        else if (in_string && *at == '\\' && is_escape(at))
            at++;
        else if (in_string && (*at == '\\' || (unsigned char)*at < ' '))
            *at = *at == '\\' ? '/' : ' ';
        else if (!in_string && non_number_length(at) > 0)
            *(char *)memset(at, ' ', non_number_length(at)) = '0';
    }
}

/* Where a tool's document starts, among whatever else a program printed; or NULL. */
static char *find_document(char *text)
{
    const struct strings first_keys =
        STRINGS("\"context\"", "\"benchmarks\"", "\"results\"", "\"schema_version\"");

    for (char *at = strchr(text, '{'); at; at = strchr(at + 1, '{'))
        for (size_t i = 0; i < first_keys.count; i++)
            if (strncmp(at + 1 + strspn(at + 1, BLANKS), first_keys.items[i],
                        strlen(first_keys.items[i])) == 0)
                return at;
    return NULL;
}

/* Parses the document at `start`, and blanks what is before it, so that errors have their place. */
static json_t *parse_from(char *text, char *start, json_error_t *error)
{
    for (char *at = text; at < start; at++)
        *at = *at == '\n' ? '\n' : ' ';
    make_strict(start);
    return json_loads(text, JSON_DISABLE_EOF_CHECK, error);
}

bool results_load(struct arena *arena, const char *path, json_t **document,
                  struct bb_failure *failure)
{
    struct arena brief = {0};
    struct bb_text text;
    json_error_t error;
    const bool is_read = text_read(&brief, path, &text, failure);
    /* Windows writes a host's name or a date in its own code page. */
    g_autofree char *content = g_utf8_make_valid(text.content, -1);

    arena_free(&brief);
    if (!is_read)
        return false;
    char *first = content + strspn(content, BLANKS);
    if (*first == '\0')
        return bb_fail(failure, "%s is empty", text.name);
    *document = json_loads(content, 0, &error);
    char *start = *document ? NULL : find_document(content);
    if (!*document && !start && !strchr("{[", *first))
        return bb_fail(failure,
                       "%s is not JSON, so it holds no results; save them with --benchmark_out or "
                       "--export-json. To draw a board, use 'plot --chart board'",
                       text.name);
    if (!*document)
        *document = parse_from(content, start ? start : first, &error);
    if (!*document)
        return bb_fail(failure, "%s:%d:%d: damaged JSON: %s; %s", text.name, error.line,
                       error.column, error.text,
                       json_error_code(&error) == json_error_premature_end_of_input
                           ? "the program that wrote it may have crashed"
                           : "if a program printed into it, save it with --benchmark_out");
    json_adopt(arena, *document);
    return !start || !find_document(content + error.position) ||
           bb_fail(failure, "%s holds the results of several runs; give each a file of its own",
                   text.name);
}

/* Rows with slices are ours, and must not be read as unpaired because their context was lost. */
static bool is_ours(const json_t *document)
{
    return json_object_get(json_object_get(document, "context"), "boardbench") ||
           json_object_get(json_array_get(json_object_get(document, "benchmarks"), 0),
                           "slice_times");
}

bool results_parse_any(struct arena *arena, json_t *document, const char *name,
                       struct results *results, struct bb_failure *failure)
{
    name = strcmp(name, "-") == 0 ? STANDARD_INPUT : name;

    struct importer reader = {arena, name, results, failure};
    const bool is_google = json_is_array(json_object_get(document, "benchmarks"));

    if (is_ours(document))
        return results_parse(arena, document, name, results, failure);
    if (!is_google && !json_is_array(json_object_get(document, "results")) &&
        !json_object_get(document, "schema_version"))
        return bb_fail(failure,
                       "%s is not Google Benchmark JSON, boardbench's or hyperfine's: it has no "
                       "list of benchmarks or of results",
                       name);
    const bool is_nanobench = nanobench_wrote(document);
    import_start(&reader,
                 is_google      ? &ORIGIN_GOOGLE
                 : is_nanobench ? &ORIGIN_NANOBENCH
                                : &ORIGIN_HYPERFINE,
                 json_object_get(document, "context"));
    if (!(is_google      ? google_parse
          : is_nanobench ? nanobench_parse
                         : hyperfine_parse)(&reader, document))
        return false;
    import_finish(&reader);
    return true;
}
