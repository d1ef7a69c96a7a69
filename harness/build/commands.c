#include "build/commands.h"

#include "base/machine.h"
#include "build/toolchain.h"

#include <glib.h>

/* C++20, by the name that older compilers know too. */
#define CXX_STANDARD "-std=gnu++2a"

size_t commands_object_count(const struct recipe *recipe)
{
    return 1 + recipe->conf.sources.count;
}

bool commands_use_lto(struct strings command)
{
    for (size_t i = 0; i < command.count; i++)
        if (g_str_has_prefix(command.items[i], "-flto"))
            return true;
    return false;
}

static struct strings prefixed(struct arena *arena, const char *prefix, struct strings values)
{
    struct strings words = {0};

    for (size_t i = 0; i < values.count; i++)
        strings_add(arena, &words, arena_format(arena, "%s%s", prefix, values.items[i]));
    return words;
}

/* What a kernel does not call is then left out of its module, and so out of its fingerprint. */
static bool drops_unused(const struct recipe *recipe)
{
    return recipe->conf.sources.count > 0 || recipe->entry;
}

/* Whether a flag is not one that names the standard of the other language. */
static bool suits_language(const char *flag, bool is_cxx)
{
    return !g_str_has_prefix(flag, "-std=") || !strstr(flag, "++") != is_cxx;
}

/*
 * The compiler and its flags. The driver of gcc or clang compiles C++ as g++ or clang++ does. A
 * module is linked to OpenMP's runtime only if it calls it.
 */
static struct strings driver(struct arena *arena, const struct module *module, bool is_cxx)
{
    const struct snapshot *snapshot = module->recipe->snapshot;
    struct compiler *compiler = module->build->tools;

    toolchain_probe(arena, compiler);
    const struct strings flags = strings_concat(
        arena, strings_concat(arena, module->build->words, module->recipe->conf.flags),
        compiler->openmp);
    struct strings words = strings_from(
        arena, (const char *[]){compiler->program, is_cxx ? CXX_STANDARD : NULL, NULL});
    for (size_t i = 0; i < flags.count; i++)
        if (suits_language(flags.items[i], is_cxx))
            strings_add(arena, &words,
                        snapshot ? snapshot_word(snapshot, flags.items[i]) : flags.items[i]);
    return words;
}

const char *commands_complaint(struct arena *arena, const char *source, const char *verb,
                               const struct build *build)
{
    const char *folder = basename(path_folder(arena, source));
    const bool is_named = strcmp(build->name, FAMILY_BUILD) != 0;

    return arena_format(arena, "%s/%s does not %s%s%s", folder, basename(source), verb,
                        is_named ? " in " : "", is_named ? build->name : "");
}

static const char *source_at(const struct recipe *recipe, size_t index)
{
    return index == 0 ? recipe->source : recipe->conf.sources.items[index - 1];
}

static const char *root_at(const struct recipe *recipe, size_t index)
{
    return index == 0 ? recipe->root : recipe->conf.root;
}

static struct strings compile_command(const struct artifact_cache *cache,
                                      const struct module *module, size_t index)
{
    struct arena *arena = cache->arena;
    const struct recipe *recipe = module->recipe;
    const char *source = source_at(recipe, index);
    const char *root = root_at(recipe, index);
    const char *tree = recipe->snapshot && recipe->snapshot->tree ? recipe->snapshot->tree : root;
    const char *kernels = arena_format(arena, "%s/kernels", cache->sdk);
    const struct strings quoted =
        recipe->family_folder ? STRINGS(recipe->family_folder, root) : STRINGS(root);
    const struct strings ours =
        STRINGS(kernels, arena_format(arena, "%s/%s", kernels, recipe->family),
                arena_format(arena, "%s/harness/include", cache->sdk));
    /* A benchmark file has no use for the kernels' headers, whose names could hide its own. */
    const struct strings searched = strings_concat(
        arena, recipe->conf.includes, recipe->entry ? (struct strings){ours.items + 2, 1} : ours);
    const struct strings parts[] = {
        driver(arena, module, path_is_cxx(source)),
        STRINGS("-fdata-sections", "-Wall"),
        prefixed(arena, "-ffile-prefix-map=",
                 STRINGS(arena_format(arena, "%s/=", tree), arena_format(arena, "%s/=", kernels),
                         arena_format(arena, "%s/=", root))),
        prefixed(arena, "-iquote", quoted),
        prefixed(arena, "-I", searched),
        prefixed(arena, "-D", strings_concat(arena, recipe->conf.definitions, recipe->variant)),
        STRINGS("-c", source)};
    struct strings command = {0};

    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        command = strings_concat(arena, command, parts[i]);
    if (module->build->counts_folder)
        command =
            strings_concat(arena, command,
                           STRINGS("-dumpbase", arena_format(arena, "%s/%zu",
                                                             module->build->counts_folder, index)));
    return command;
}

/*
 * A record of what was read cannot tell that a new header now hides one of those, so for a user's
 * code the compiler is asked afresh. The SDK gains no files.
 */
static uint64_t inputs_hash(const struct recipe *recipe, struct artifact *object)
{
    if (!recipe->snapshot)
        return contents_hash_now(object->subject);
    const struct files_read reading =
        snapshot_reading((struct reading_request){recipe->snapshot, object->command});
    object->known = reading.files;
    /* Clang's assembler does not say what it reads, and with LTO no assembler runs yet. */
    return reading.is_whole && !reading.embeds_files ? reading.hash : recipe->snapshot->serial;
}

struct artifact commands_object(const struct artifact_cache *cache, const struct module *module,
                                size_t index)
{
    struct arena *arena = cache->arena;
    const struct compiler *compiler = module->build->tools;
    const char *source = source_at(module->recipe, index);
    struct artifact object = {.name = arena_format(arena, "%s.o", basename(source)),
                              .command = compile_command(cache, module, index),
                              .subject = source,
                              .complaint =
                                  commands_complaint(arena, source, "compile", module->build),
                              .snapshot = module->recipe->snapshot,
                              .root = root_at(module->recipe, index)};
    const char *line = strings_join(arena, object.command, " ");

    object.tools = TOOL_COMPILER;
    if (compiler->has_assembler_rules && !commands_use_lto(object.command))
        object.tools |= TOOL_ASSEMBLER;
    object.key = artifact_hash_command(cache, &object,
                                       compiler->identity ^ inputs_hash(module->recipe, &object));
    /* Machines may share a home folder, and so a cache. */
    if (strstr(line, "=native") || strstr(line, "-xHost"))
        object.key = artifact_hash_words(object.key,
                                         STRINGS(machine_cpu_name(arena), machine_features(arena)));
    return object;
}

struct files_read commands_reading(const struct artifact_cache *cache, const struct module *module,
                                   size_t index)
{
    return snapshot_reading(
        (struct reading_request){module->recipe->snapshot, compile_command(cache, module, index)});
}

bool commands_read_ahead(const struct artifact_cache *cache, const struct module *const *modules,
                         size_t count, struct bb_failure *failure)
{
    struct reading_request *requests = NULL;
    size_t request_count = 0;

    for (size_t i = 0; i < count; i++) {
        const struct recipe *recipe = modules[i]->recipe;
        for (size_t k = 0; recipe->snapshot && k < commands_object_count(recipe); k++)
            *ARENA_PUSH(cache->arena, requests, request_count) =
                (struct reading_request){recipe->snapshot, compile_command(cache, modules[i], k)};
    }
    return snapshot_read(requests, request_count, failure);
}

/* A shared library is loaded from where it was linked, whatever LD_LIBRARY_PATH says. */
static struct strings operand_words(struct arena *arena, struct strings operands)
{
    struct strings words = {0};

    for (size_t i = 0; i < operands.count; i++) {
        strings_add(arena, &words, operands.items[i]);
        if (path_is_named(operands.items[i], "*.so"))
            words = strings_concat(arena, words,
                                   STRINGS("-Wl,--disable-new-dtags", "-Xlinker", "-rpath",
                                           "-Xlinker", path_folder(arena, operands.items[i])));
    }
    return words;
}

/*
 * A family is a shared object. A kernel is a program, whose `main` is the runner's, and which
 * binds every symbol before anything is timed. The runner looks for a replaced operator new.
 */
static struct strings words_before_objects(const struct artifact_cache *cache,
                                           const struct module *module)
{
    struct arena *arena = cache->arena;
    const struct recipe *recipe = module->recipe;
    struct strings words = strings_concat(
        arena, driver(arena, module, false),
        strcmp(module->build->name, FAMILY_BUILD) == 0
            ? STRINGS(
                  "-shared", "-Xlinker",
                  arena_format(arena, "--version-script=%s/scripts/cmake/exports.map", cache->sdk))
            : STRINGS("-pie", "-Wl,--wrap=main,-z,now,--no-as-needed",
                      "-Wl,--export-dynamic-symbol=_Znwm,--export-dynamic-symbol=_ZdlPv",
                      arena_format(arena, "%s/runner/libboardbench_runner.so", cache->sdk)));

    if (recipe->entry)
        words = strings_concat(
            arena, words,
            STRINGS("-u", recipe->entry, "-Xlinker",
                    arena_format(arena, "--defsym=boardbench_kernel=%s", recipe->entry)));
    /* A sanitizer's functions may be left for the program to provide. */
    if (!strstr(strings_join(arena, words, " "), "-fsanitize="))
        strings_add(arena, &words, "-Wl,-z,defs");
    /* Dropped functions leave source lines from address 0 up, so the code must lie past them. */
    if (drops_unused(recipe))
        strings_add(arena, &words, "-Wl,--gc-sections,--section-start=.init=0x400000");
    return words;
}

static struct strings words_after_objects(struct arena *arena, const struct module *module)
{
    const struct recipe *recipe = module->recipe;
    struct strings words = operand_words(arena, recipe->linked);
    bool needs_cxx = recipe->linked.count > 0 && module->build->tools->has_cxx_library;

    /* An allocator among the libraries must stay, though the kernel may not name it. */
    strings_add(arena, &words, "-Wl,--no-as-needed");
    words = strings_concat(arena, words, prefixed(arena, "-l", recipe->conf.libraries));
    strings_add(arena, &words, "-Wl,--as-needed");
    for (size_t i = 0; i < commands_object_count(recipe); i++)
        needs_cxx = needs_cxx || path_is_cxx(source_at(recipe, i));
    if (needs_cxx)
        strings_add(arena, &words, "-lstdc++");
    strings_add(arena, &words, "-lm");
    return words;
}

struct link_words commands_link(const struct artifact_cache *cache, const struct module *module)
{
    toolchain_probe(cache->arena, module->build->tools);
    return (struct link_words){words_before_objects(cache, module),
                               words_after_objects(cache->arena, module)};
}
