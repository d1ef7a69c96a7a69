#include "sandbox.h"

#include "base/process.h"
#include "base/text.h"
#include "plan/sweep.h"
#include "report/page.h"

#include <sys/wait.h>
#include <unistd.h>

struct arena scratch;
struct bb_failure failure;
static char folder[] = "/tmp/boardbench-test-XXXXXX";

void sandbox_enter(void)
{
    const char *path = getenv("PATH");

    cr_assert_not_null(mkdtemp(folder));
    cr_assert_eq(chdir(folder), 0);
    setenv("PATH", arena_format(&scratch, "%s:%s", BUILD_FOLDER, path ? path : "/usr/bin:/bin"), 1);
    setenv("SOURCE", SOURCE_FOLDER, 1);
    setenv("SAMPLES", SOURCE_FOLDER "/datasets/samples", 1);
    setenv("TEST_MODULES", BUILD_FOLDER "/tests/modules", 1);
    setenv("XDG_CACHE_HOME", BUILD_FOLDER "/tests/cache", 1);
    unsetenv("BOARDBENCH_MODULE_PATH");
}

void sandbox_use_empty_cache(void)
{
    setenv("XDG_CACHE_HOME", arena_format(&scratch, "%s/.cache", folder), 1);
}

void sandbox_leave(void)
{
    process_run(&scratch, (struct strings){(const char *[]){"rm", "-rf", folder}, 3}, "/",
                &failure);
    arena_free(&scratch);
}

struct outcome shell(const char *format, ...)
{
    char *command = NULL;
    va_list arguments;

    va_start(arguments, format);
    cr_assert_geq(vasprintf(&command, format, arguments), 0);
    va_end(arguments);
    arena_adopt(&scratch, command);

    const int status = system(arena_format(&scratch, "(%s\n) </dev/null >.out 2>.err", command));
    return (struct outcome){command, WEXITSTATUS(status), read_file(".out"), read_file(".err")};
}

struct outcome expect_exit(int status, struct outcome outcome)
{
    cr_assert_eq(outcome.status, status, "%s\nexited with %d, not %d:\n%.2000s\n%.2000s",
                 outcome.command, outcome.status, status, outcome.out, outcome.err);
    return outcome;
}

const char *refusal(struct outcome outcome)
{
    cr_assert_str_empty(expect_exit(2, outcome).out, "%s printed: %s", outcome.command,
                        outcome.out);
    return outcome.err;
}

void expect_in(const char *text, const char *part)
{
    cr_expect_not_null(strstr(text, part), "no \"%s\" in:\n%.3000s", part, text);
}

void expect_in_order(const char *text, struct strings parts)
{
    const char *rest = text;

    for (size_t i = 0; i < parts.count; i++) {
        rest = strstr(rest, parts.items[i]);
        cr_assert_not_null(rest, "'%s' is missing or early in\n%s", parts.items[i], text);
    }
}

void expect_not_in(const char *text, const char *part)
{
    cr_expect_null(strstr(text, part), "\"%s\" in:\n%.3000s", part, text);
}

void expect_80_columns(const char *text)
{
    const struct strings lines = lines_of(text);

    for (size_t i = 0; i < lines.count; i++)
        cr_expect_leq(page_width(lines.items[i]), 80, "%s", lines.items[i]);
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;

    for (; *text != '\0'; text++)
        count += *text == *part && strncmp(text, part, strlen(part)) == 0;
    return count;
}

struct strings lines_of(const char *text)
{
    struct strings lines = {0};

    strings_split(&scratch, &lines, text, '\n');
    lines.count -= lines.items[lines.count - 1][0] == '\0';
    return lines;
}

void write_file(const char *path, const char *content)
{
    FILE *file = bb_must(fopen(path, "w"));

    fputs(content, file);
    cr_assert_eq(fclose(file), 0);
}

const char *read_file(const char *path)
{
    struct bb_text text = {"", ""};

    cr_assert(text_read(&scratch, path, &text, &failure), "%s", failure.message);
    return text.content;
}

json_t *read_json(const char *path)
{
    json_error_t error;
    json_t *value = json_load_file(path, 0, &error);

    cr_assert_not_null(value, "%s: %s", path, error.text);
    return json_adopt(&scratch, value);
}

json_t *at(json_t *value, const char *path)
{
    struct strings steps = {0};

    strings_split(&scratch, &steps, path, '.');
    for (size_t i = 0; i < steps.count; i++)
        value = json_is_array(value) ? json_array_get(value, strtoul(steps.items[i], NULL, 10))
                                     : json_object_get(value, steps.items[i]);
    return value;
}

void skip_unless(const char *command, const char *package)
{
    if (shell("%s", command).status != 0)
        cr_skip_test("needs the package %s", package);
}

void skip_without_virtual_clock(void)
{
    if (SANITIZED)
        cr_skip_test("the sanitizer's runtime reads the real clock");
}

void skip_without_identical_code(void)
{
    if (SANITIZED)
        cr_skip_test("sanitizers put file names and line numbers into the code");
}

void skip_without_valgrind(void)
{
    if (SANITIZED)
        cr_skip_test("valgrind cannot run a sanitised program");
    skip_unless("command -v valgrind", "valgrind");
}

struct made_input make_input(const char *family, const char *source, const char *settings,
                             uint64_t seed)
{
    const char *modules = BUILD_FOLDER "/sdk";
    struct sweep_request request = {.sources = {&source, 1}};
    struct catalog catalog;
    struct sweep sweep;
    struct bb_buffer input = {0};

    if (*settings != '\0')
        strings_split(&scratch, &request.assignments, settings, ' ');
    cr_assert(catalog_load(&scratch, (struct strings){&modules, 1}, &catalog, &failure), "%s",
              failure.message);
    const struct catalog selection = {
        catalog.families + strings_index(catalog_family_names(&scratch, &catalog), family), 1};
    if (!sweep_expand(&scratch, &selection, request, &sweep, &failure) ||
        !dataset_input(sweep.datasets, seed, 0, &input, &failure)) {
        cr_assert_fail("%s", failure.message);
        abort();
    }
    arena_defer(&scratch, free, input.data);
    return (struct made_input){selection.families[0]->descriptor, bb_contents(&input)};
}

const char *reference_answer(struct made_input input, size_t format)
{
    struct bb_buffer answer = {0};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);

    input.family->reference(input.bytes, &answer);
    input.family->print_answer(out, bb_contents(&answer), format);
    fclose(out);
    free(answer.data);
    return arena_adopt(&scratch, text);
}
