#include "build/toolchain.h"

#include "base/checksum.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/pattern.h"
#include "base/text.h"
#include "build/dependencies.h"

#include <glib.h>
#include <inttypes.h>

/* Older clangs know neither on AArch64. */
#ifdef __x86_64__
#define NATIVE_FLAG "-march=native"
#else
#define NATIVE_FLAG "-mcpu=native"
#endif

/*
 * NDEBUG keeps line numbers out of the code, and so comments out of the fingerprint. Valgrind 3.19
 * cannot read clang's DWARF 5. A section per function lets the linker place each one.
 */
#define MODULE_FLAGS "-std=gnu11 -fPIE -fno-lto -DNDEBUG -gdwarf-4 -ffunction-sections"

/* Its other flags come with each module's profile. */
static const char GUIDED_LEVEL[] = "pgo=-O2";

enum { PROBE_VERSION, PROBE_NATIVE, PROBE_OPENMP, PROBE_ASSEMBLER, PROBE_CXX, PROBE_COUNT };

/* The lines of the matrix file, each a list with semicolons between its items. */
enum { LINE_COMPILERS, LINE_LEVELS, LINE_FLAG_SETS, LINE_FLAGS, LINE_COUNT };

bool toolchain_check_name(const char *name, const char *what, struct bb_failure *failure)
{
    return g_regex_match_simple("^\\w[\\w.+-]*\\z", name, G_REGEX_RAW, 0) ||
           bb_fail(failure,
                   "%s '%s' may use only letters, digits and _ . + - in its name, and none of the "
                   "last three first",
                   what, name);
}

static bool read_matrix(struct arena *arena, const char *path, struct strings *lists,
                        struct bb_failure *failure)
{
    struct strings lines = {0};
    struct bb_text text;

    if (!text_read(arena, path, &text, failure))
        return false;
    strings_split(arena, &lines, text.content, '\n');
    for (size_t i = 0; i < LINE_COUNT && i < lines.count; i++)
        lists[i] = strings_pieces(arena, lines.items[i], ';');
    return true;
}

static uint64_t identify(struct arena *arena, const struct compiler *compiler)
{
    const struct strings variables =
        STRINGS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH",
                "GCC_EXEC_PREFIX", "CCC_OVERRIDE_OPTIONS");
    const char *text =
        arena_format(arena, "%s %s %" PRIx64, file_real_path(arena, compiler->program),
                     compiler->version, contents_hash_now(compiler->program));

    for (size_t i = 0; i < variables.count; i++)
        if (getenv(variables.items[i]))
            text = arena_format(arena, "%s %zu=%s", text, i, getenv(variables.items[i]));
    return checksum((struct bb_bytes){text, strlen(text)});
}

void toolchain_probe(struct arena *arena, struct compiler *compiler)
{
    const char *cc = compiler->program;
    struct bb_failure left_to_the_compilation;
    struct parallel_job jobs[PROBE_COUNT] = {
        [PROBE_VERSION] = {STRINGS(cc, "-dumpfullversion", "-dumpversion"), true},
        [PROBE_NATIVE] = {STRINGS(cc, NATIVE_FLAG, "-E", "-x", "c", "/dev/null"), true},
        /* Clang's OpenMP runtime is a package of its own. */
        [PROBE_OPENMP] = {STRINGS(cc, "-fopenmp", "-include", "omp.h", "-M", "-x", "c",
                                  "/dev/null"),
                          true},
        [PROBE_CXX] = {STRINGS(cc, "-print-file-name=libstdc++.so"), true},
        [PROBE_ASSEMBLER] = {
            STRINGS(cc, "-Wa,--MD,/dev/null", "-c", "-x", "assembler", "-", "-o", "/dev/null"),
            true}};

    if (compiler->version)
        return;
    parallel_run(arena, jobs, PROBE_COUNT, (struct progress){0}, "", &left_to_the_compilation);
    compiler->version = jobs[PROBE_VERSION].succeeded ? jobs[PROBE_VERSION].printed : "";
    compiler->identity = identify(arena, compiler);
    compiler->has_assembler_rules = jobs[PROBE_ASSEMBLER].succeeded;
    compiler->has_cxx_library = jobs[PROBE_CXX].succeeded && *jobs[PROBE_CXX].printed == '/';
    if (jobs[PROBE_OPENMP].succeeded)
        strings_add(arena, &compiler->openmp, "-fopenmp");
    for (size_t i = 0; i < compiler->build_count; i++) {
        struct build *build = compiler->builds[i];
        build->version = compiler->version;
        if (strcmp(build->level, "native") == 0 && jobs[PROBE_NATIVE].succeeded) {
            build->flags = arena_format(arena, "%s " NATIVE_FLAG, build->flags);
            strings_add(arena, &build->words, NATIVE_FLAG);
        }
    }
}

static bool find_compilers(struct arena *arena, struct strings usual, struct strings asked,
                           struct compiler **compilers, size_t *count, struct bb_failure *failure)
{
    const struct strings all = strings_concat(arena, usual, asked);

    for (size_t i = 0; i < all.count; i++) {
        g_autofree char *program = g_find_program_in_path(all.items[i]);
        const char *name = basename(all.items[i]);
        if (!program && strings_has(asked, all.items[i]))
            return bb_fail(failure,
                           "the compiler '%s' was not found. Give its path, or a name on PATH",
                           all.items[i]);
        if (!program || strings_index(all, all.items[i]) < i)
            continue;
        if (!toolchain_check_name(name, "the compiler", failure))
            return false;
        *ARENA_PUSH(arena, *compilers, *count) =
            (struct compiler){name, arena_copy(arena, program)};
    }
    return *count > 0 ||
           bb_fail(failure,
                   "building kernels needs a C compiler: install the package gcc or clang");
}

/* `entry` is O..., native or NAME=FLAGS. */
static bool add_build(struct arena *arena, struct compiler *compiler, const char *entry,
                      struct strings shared, struct catalog *catalog, struct bb_failure *failure)
{
    const char *equals = strchr(entry, '=');
    const char *level = arena_copy_until(arena, entry, "=");
    const char *name = arena_format(arena, "%s-%s", compiler->name, level);
    const bool is_native = strcmp(entry, "native") == 0;
    const char *flags = equals ? equals + 1 : is_native ? "-O3" : arena_format(arena, "-%s", entry);
    struct build *build = arena_alloc(arena, 1, sizeof *build);
    g_auto(GStrv) words = NULL;

    if (!equals && !is_native && *entry != 'O')
        return bb_fail(failure, "the level '%s' is not O..., native or NAME=FLAGS", entry);
    if (!toolchain_check_name(level, "the level", failure))
        return false;
    if (strings_has(catalog_build_names(arena, catalog), name))
        return bb_fail(failure, "there is a build named %s already", name);
    *build = (struct build){name,
                            compiler->name,
                            level,
                            "",
                            strings_join(arena, strings_concat(arena, shared, STRINGS(flags)), " "),
                            compiler,
                            .has_own_flags = equals != NULL,
                            .is_profile_guided = entry == GUIDED_LEVEL};
    if (!g_shell_parse_argv(build->flags, NULL, &words, NULL))
        return bb_fail(failure, "the flags of the level %s have an unclosed quote: %s", level,
                       flags);
    for (char **word = words; *word; word++)
        strings_add(arena, &build->words, arena_copy(arena, *word));
    *ARENA_PUSH(arena, catalog->builds, catalog->build_count) = build;
    *ARENA_PUSH(arena, compiler->builds, compiler->build_count) = build;
    return true;
}

/* Whether a pattern spells out the level of an entry, and no flag set has taken its name. */
static bool is_asked_for(struct arena *arena, const struct compiler *compiler, const char *entry,
                         struct strings patterns, const struct catalog *catalog)
{
    const char *level = arena_copy_until(arena, entry, "=");
    const char *name = arena_format(arena, "%s-%s", compiler->name, level);

    for (size_t i = 0; i < patterns.count; i++)
        if (strstr(patterns.items[i], level) && pattern_admits(STRINGS(patterns.items[i]), name))
            return !strings_has(catalog_build_names(arena, catalog), name);
    return false;
}

bool toolchain_find(struct arena *arena, struct toolchain_request request, struct catalog *catalog,
                    struct bb_failure *failure)
{
    struct strings lists[LINE_COUNT] = {0};
    struct compiler *compilers = NULL;
    size_t count = 0;

    for (size_t i = 0; i < request.flag_sets.count; i++)
        if (!g_regex_match_simple("^[^-=][^=]*=.", request.flag_sets.items[i], G_REGEX_RAW, 0))
            return bb_fail(failure,
                           "--flags cannot be '%s'; it takes NAME=FLAGS, such as "
                           "'unrolled=-O2 -funroll-loops'",
                           request.flag_sets.items[i]);
    if (!read_matrix(arena, request.matrix, lists, failure) ||
        !find_compilers(arena, lists[LINE_COMPILERS], request.compilers, &compilers, &count,
                        failure))
        return false;

    const struct strings shared = strings_concat(arena, STRINGS(MODULE_FLAGS), lists[LINE_FLAGS]);
    const struct strings levels = strings_concat(
        arena, strings_concat(arena, lists[LINE_LEVELS], lists[LINE_FLAG_SETS]), request.flag_sets);
    const struct strings optional = STRINGS("lto=-O2 -flto", GUIDED_LEVEL);
    for (struct compiler *compiler = compilers; compiler < compilers + count; compiler++) {
        for (size_t i = 0; i < levels.count; i++)
            if (!add_build(arena, compiler, levels.items[i], shared, catalog, failure))
                return false;
        for (size_t i = 0; i < optional.count; i++)
            if (is_asked_for(arena, compiler, optional.items[i], request.patterns, catalog) &&
                !add_build(arena, compiler, optional.items[i], shared, catalog, failure))
                return false;
    }
    return true;
}

struct build toolchain_family_build(struct arena *arena, const struct build *like, const char *name)
{
    struct build build = {name, .tools = like->tools};

    strings_split(arena, &build.words, MODULE_FLAGS " -fPIC -fvisibility=hidden -O2", ' ');
    return build;
}
