/*
 * Checks kernels where the harness's libraries are not to be had: under an emulator.
 *
 *     check FAMILY.so KERNEL.so [KEY=VALUE...]
 *
 * The inputs are the family's edge cases, and one from its first generator with those settings.
 */
#include "build/descriptor.h"
#include "plan/setting.h"
#include "runner/workspace.h"

#include <dlfcn.h>

enum { THREADS = 3, MAX_SETTINGS = 16 };

static struct arena arena;
static struct bb_failure failure;
static struct bb_random random_bits = {1};

static bool is_right(const struct bb_family *family, const void *kernel,
                     struct workspace *workspace, struct bb_bytes input)
{
    struct bb_buffer expected = {0};
    struct bb_buffer actual = {0};
    void *staged = NULL;

    workspace_reset(workspace, true);
    workspace->calls.threads = THREADS;
    if (!workspace_stage(workspace, family, kernel, input, &staged))
        return bb_fail(&failure, "out of memory");
    family->run(kernel, staged);
    family->collect(kernel, staged, &actual);
    family->reference(input, &expected);
    const bool right = workspace_intact(workspace) && actual.size == expected.size &&
                       memcmp(actual.data, expected.data, actual.size) == 0;
    free(expected.data);
    free(actual.data);
    return right || bb_fail(&failure, "wrong on an input of %zu bytes", input.size);
}

static bool generate(const struct bb_family *family, char *const *assignments,
                     struct bb_buffer *input)
{
    struct bb_value values[MAX_SETTINGS];
    const struct bb_request request = {family->generators[0], values, &random_bits};

    for (size_t i = 0; family->settings[i].name; i++) {
        const char *key = arena_format(&arena, "%s=", family->settings[i].name);
        const char *text = family->settings[i].standard;
        for (char *const *given = assignments; *given; given++)
            if (strncmp(*given, key, strlen(key)) == 0)
                text = *given + strlen(key);
        if (!setting_parse(&arena, &family->settings[i], text, &values[i], &failure))
            return false;
    }
    return family->generate(&request, input, &failure);
}

static bool check(char *const *arguments)
{
    const struct bb_family *family = NULL;
    void *library = dlopen(arguments[1], RTLD_NOW);
    const struct bb_kernel *kernel = library ? dlsym(library, "boardbench_kernel") : NULL;
    struct workspace *workspace = NULL;
    struct bb_buffer input = {0};
    bool right = true;

    if (!kernel)
        return bb_fail(&failure, "%s", dlerror());
    if (!descriptor_load_family(&arena, arguments[0], &family, &failure) ||
        !workspace_open(&arena, (size_t)1 << 30, &random_bits, &workspace, &failure))
        return false;
    if (kernel->setup)
        kernel->setup();
    for (size_t i = 0; right && family->edge_case && family->edge_case(i, &random_bits, &input);
         i++) {
        right = is_right(family, kernel, workspace, bb_contents(&input));
        input.size = 0;
    }
    right = right && generate(family, arguments + 2, &input) &&
            is_right(family, kernel, workspace, bb_contents(&input));
    free(input.data);
    return right;
}

int main(int count, char **arguments)
{
    if (count >= 3 && check(arguments + 1))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", count >= 3 ? failure.message : "check FAMILY.so KERNEL.so [KEY=VALUE]");
    return EXIT_FAILURE;
}
