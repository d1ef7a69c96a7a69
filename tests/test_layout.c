/* Placing the programs of tests/projects/text, which two sides have built in their own ways. */
#include "repository.h"

#include "base/file.h"
#include "link/layout.h"
#include "link/placed_trees.h"
#include "link/recording.h"

SANDBOX_SUITE(layout);

#define TOOL "out/bin/tool"
#define STATIC "make LIBRARY=out/lib/libtext.a "

/* It moves all later code and data, and makes one function longer. */
#define EDIT                                                                                 \
    "sed -i 's|/. UNUSED ./|static volatile char pad[999] = {1}; __attribute__((used)) "     \
    "static int unused(int i) { return pad[i] * pad[i + 7] + pad[i * i]; }|; "               \
    "s|/. UNTIMED ./|for (int i = 0; i < pad[1]; i++) pad[i + 2] = pad[i * 3] / (i + 1);|' " \
    "scan.c tool.c && "

static const char *const homes[PLACED_SIDES] = {"old", "new"};
static const char *tree = "a tree";

struct project {
    struct placed_trees *trees;
    const char *answer; /* of the build's own tool */
    const char *unplaced;
};

static struct recorded_tree build_side(const char *home, const char *build)
{
    OUTPUT("mkdir %s && cp -r \"$SOURCE/tests/projects/text\" '%s/%s'", home, home, tree);

    const char *folder = file_real_path(&scratch, home);
    const char *links = arena_format(&scratch, "%s/links", folder);
    const struct strings environment =
        recording_environment(&scratch, BUILD_FOLDER "/" RECORDING_WRAPPERS, links);
    OUTPUT("cd -P '%s/%s' && export %s && %s", home, tree, strings_command(&scratch, environment),
           build);
    return (struct recorded_tree){folder, links};
}

static bool answers_alike(void *context, size_t side)
{
    const struct project *project = context;
    const struct outcome ran = shell("'%s/%s/" TOOL "'", homes[side], tree);

    return ran.status == 0 && strcmp(ran.out, project->answer) == 0;
}

static struct project place(const char *old_build, const char *new_build)
{
    const struct recorded_tree recorded[] = {build_side(homes[0], old_build),
                                             build_side(homes[1], new_build)};
    struct project project = {
        placed_trees_open(&scratch, recorded, LAYOUT_PLACEMENTS, (struct progress){0}),
        OUTPUT("'old/%s/" TOOL "'", tree)};
    struct placed_run run = {.behaves = answers_alike, .context = &project};

    expect_in(project.answer, "\nunwound, caught 5\nthread-local 7, ifunc 42, entries 123\n");
    for (size_t side = 0; side < PLACED_SIDES; side++)
        run.opened[side] = lines_of(OUTPUT("cd %s && find '%s/out'", homes[side], tree));
    cr_assert(placed_trees_add(project.trees, run, &project.unplaced, &failure), "%s",
              failure.message);
    return project;
}

/* Lines of "NAME ADDRESS", for functions and for each kind of data. */
static const char *addresses(size_t side)
{
    return OUTPUT("cd '%s/%s' && for file in " TOOL " out/lib/libtext.so; do nm -P $file; done | "
                  "awk '$2 != \"U\" && $1 ~ /^(text_.*|step|main|chosen|print_.*|is_vowel|measures|"
                  "text|.*letters.*|constructed|written)$/ { sub(/.*letters.*/, \"letters\", $1); "
                  "print $1, $3 }' | sort",
                  homes[side], tree);
}

static void select_both(struct project project, size_t placement)
{
    for (size_t side = 0; side < PLACED_SIDES; side++)
        cr_assert(placed_trees_select(project.trees, side, placement, &failure));
}

static void expect_common_layout(struct project project)
{
    unsigned offsets = 0;

    cr_assert_null(project.unplaced, "%s", project.unplaced);
    for (size_t placement = 0; placement < LAYOUT_PLACEMENTS; placement++) {
        select_both(project, placement);
        const char *old = addresses(0);
        const char *function = strstr(old, "text_words ");
        cr_assert_eq(occurrences(old, "step "), 2, "%s", old);
        cr_assert_not_null(function);
        cr_expect_str_eq(addresses(1), old);
        offsets |= 1U << strtoul(function + strlen("text_words "), NULL, 16) % 64 / 16;
    }
    cr_expect_eq(offsets, 0xf, "a function should have each offset in its cache line");
    select_both(project, PLACEMENT_OWN);
    cr_expect_str_neq(addresses(1), addresses(0));
}

static void expect_placed(const char *build)
{
    expect_common_layout(place(build, arena_format(&scratch, EDIT "%s", build)));
}

static void expect_unplaced(const char *build, const char *reason)
{
    const struct project project = place(build, arena_format(&scratch, EDIT "%s", build));

    cr_assert_not_null(project.unplaced);
    expect_in(project.unplaced, reason);
    cr_expect(answers_alike(&(struct project){.answer = project.answer}, 0));
}

Test(layout, a_program_and_its_shared_library_lie_alike_on_both_sides)
{
    expect_placed("make");
}

Test(layout, variables_stay_writable_where_all_symbols_are_bound_at_the_start)
{
    expect_placed(STATIC "LDFLAGS=-Wl,-z,relro,-z,now");
}

Test(layout, so_they_do_with_clang_by_its_whole_path_and_lld)
{
    skip_unless("command -v clang++ && command -v ld.lld", "clang and lld");
    expect_placed("make CC=$(command -v clang) CXX=$(command -v clang++) LDFLAGS=-fuse-ld=lld");
}

Test(layout, so_does_a_static_library_without_pie)
{
    skip_unless("command -v clang++", "clang");
    expect_placed("echo nop >code.s && clang -Wall -Werror -c code.s && " STATIC
                  "CC=clang CXX=clang++ CFLAGS='-O2 -fno-pie' LDFLAGS=-no-pie");
}

Test(layout, so_does_a_program_that_is_wholly_static_and_drops_what_it_does_not_use)
{
    skip_unless("command -v ld.lld", "lld");
    expect_placed(STATIC "LDFLAGS='-static -fuse-ld=lld -Wl,--gc-sections,-z,nostart-stop-gc'");
}

Test(layout, a_build_may_strip_and_move_its_program_and_remove_its_inputs)
{
    expect_common_layout(
        place(STATIC, EDIT "echo tool.o throw.o -Lout/lib -ltext >inputs && " STATIC
                           "&& c++ -s @inputs && mv a.out " TOOL " && rm -r *.o inputs out/lib"));
}

Test(layout, ccache_gives_no_object_that_was_compiled_without_the_wrappers)
{
    skip_unless("command -v ccache", "ccache");
    setenv("CCACHE_DIR", arena_format(&scratch, "%s/ccache", file_real_path(&scratch, ".")), 1);
    OUTPUT("cp -r \"$SOURCE/tests/projects/text\" plain && cd plain && " STATIC "CC='ccache cc'");
    expect_placed(STATIC "CC='ccache cc'");
}

Test(layout, what_cmake_installs_keeps_the_run_path_that_it_was_given)
{
    expect_common_layout(
        place("make",
              EDIT "cmake -B ../b -DCMAKE_C_FLAGS=-O2 -DCMAKE_CXX_FLAGS=-O2 && cmake --build ../b "
                   "&& cmake --install ../b --strip --prefix out && "
                   "rm -r ../b"));
}

Test(layout, meson_s_thin_archives_are_placed)
{
    skip_unless("command -v meson && command -v ninja && command -v ld.lld", "meson and lld");
    expect_common_layout(place(STATIC "LDFLAGS=-fuse-ld=lld",
                               EDIT "CC_LD=lld CXX_LD=lld meson setup b -Doptimization=2 "
                                    "--prefix \"$PWD/out\" && meson install -C b"));
}

Test(layout, what_libtool_installs_is_placed)
{
    skip_unless("command -v autoreconf && command -v libtoolize", "automake and libtool");
    tree = "tree"; /* libtool cannot bear a space */
    expect_common_layout(
        place("make", EDIT "autoreconf -i && ./configure --prefix=\"$PWD/out\" && make install"));
}

Test(layout, a_link_with_lto_is_left_as_it_is)
{
    expect_unplaced(STATIC "CFLAGS='-O2 -flto'", "as with LTO");
}

Test(layout, a_link_with_its_own_script_is_left_as_it_is)
{
    expect_unplaced(
        "echo 'SECTIONS { .mine : { *(.mine) } } INSERT AFTER .text;' >mine.ld && " STATIC
        "LDFLAGS=-Tmine.ld",
        "the link of tool has a layout of its own");
}

Test(layout, a_program_that_comes_built_is_left_as_it_is)
{
    expect_unplaced("env -u COMPILER_PATH " STATIC, "tool was not linked by gcc or clang");
}

Test(layout, a_program_that_depends_on_its_layout_is_not_timed_in_another)
{
    expect_unplaced("sed -i 's|/. LAST ./|printf(\"%d\", (int)((uintptr_t)main - "
                    "(uintptr_t)print_constructors));|' tool.c && " STATIC,
                    "answers differently");
}

REPOSITORY_SUITE(placed_commands);

#define PROJECT "--make '" STATIC "' --command tool=" TOOL " --rounds 1 "

/*
 * Each run of the tool logs where a function lies, and the length of its folder, arguments and
 * environment. hyperfine adds a variable of random length.
 */
static const char LOGGING[] =
    "#include \"text.h\"\n#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n"
    "extern char __executable_start[];\n"
    "__attribute__((constructor)) static void log_run(int argc, char **argv, char **environment) "
    "{\n"
    "    size_t length = strlen(getcwd(NULL, 0)) + strlen(argv[argc - 1]);\n"
    "    for (; *environment; environment++)\n"
    "        length += strstr(*environment, \"HYPERFINE\") ? 0 : strlen(*environment);\n"
    "    fprintf(fopen(LOG, \"a\"), \"%td %zu\\n\", (char *)text_words - __executable_start, "
    "length);\n"
    "}\n";

static void commit_project_and_edit(void)
{
    write_file("logging.h", LOGGING);
    OUTPUT("cp \"$SOURCE\"/tests/projects/text/* . && "
           "printf '#define LOG \"%%s.log\"\\n#include \"logging.h\"\\n' \"$PWD\" >>tool.c");
    commit_all("Add the project");
    OUTPUT(EDIT "true");
    commit_all("Add an unused function");
}

/* Each side's own link runs too, so sides that share no placement would show ten addresses. */
static void expect_four_shared_placements(const char *command)
{
    commit_project_and_edit();
    cr_expect_leq(shell("%s", command).status, 1, "%s", read_file(".err"));
    cr_expect_str_eq(OUTPUT("cut -d ' ' -f 1 \"$PWD.log\" | sort -u | wc -l"), "6\n");
}

Test(placed_commands, gate_runs_both_sides_in_one_layout_and_with_stacks_that_start_alike)
{
    expect_four_shared_placements("boardbench gate --base HEAD^ " PROJECT);
    cr_expect_str_eq(OUTPUT("tail -n 8 \"$PWD.log\" | cut -d ' ' -f 2 | sort -u | wc -l"), "1\n");
}

Test(placed_commands, so_does_bisect)
{
    expect_four_shared_placements("boardbench bisect HEAD^..HEAD " PROJECT);
}

Test(placed_commands, so_does_history)
{
    expect_four_shared_placements("boardbench history HEAD^..HEAD --no-charts " PROJECT);
}

Test(placed_commands, so_does_explain)
{
    expect_four_shared_placements("boardbench explain --base HEAD^ " PROJECT);
}
