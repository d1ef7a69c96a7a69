/* The user's own kernels: `new`, --source and the cache. */
#include "sandbox.h"

#define ONE_BUILD " --build " TEST_BUILD
#define LIST_MINE "boardbench list mine --source bench" ONE_BUILD

SANDBOX_SUITE(sources);

Test(sources, a_new_kernel_of_every_family_is_correct_and_free_of_warnings)
{
    const struct strings families = lines_of(OUTPUT("boardbench --completion families"));

    for (size_t i = 0; i < families.count; i++)
        OUTPUT("boardbench new kernel %s/mine --source bench", families.items[i]);
    const struct outcome outcome =
        expect_exit(0, shell("boardbench verify mine --source bench" ONE_BUILD));
    cr_expect_geq(families.count, 4);
    cr_expect_eq(occurrences(outcome.out, " ok "), families.count, "%s", outcome.out);
    expect_not_in(outcome.err, "warning");
}

Test(sources, a_file_or_a_folder_is_ranked_among_the_built_in_kernels)
{
    OUTPUT("boardbench new kernel life/mine --source 'my $bench #1 [a;b]' && cp my*/life/mine.c "
           "loose.c");
    OUTPUT("boardbench run marker mine loose --source my* --source loose.c --rounds 2 "
           "--set size=16 --no-charts --out a" ONE_BUILD);
    const char *results = read_file("a/results.json");

    expect_in(results, "\"life/marker/");
    expect_in(results, "\"life/mine/");
    expect_in(results, "\"life/loose/");
    expect_in(OUTPUT("boardbench list life --source my*/life" ONE_BUILD), "life/mine");
    expect_not_in(OUTPUT("boardbench list life" ONE_BUILD), "life/mine");
}

Test(sources, solutions_from_leetcode_work_as_pasted)
{
    write_file("life.c",
               "#include \"life/leetcode.h\"\n"
               "inline int max(int a, int b) { return a > b ? a : b; }\n"
               "static inline int min(int a, int b) { return fmin(a, b); }\n"
               "int step(int **b, int m, int n, int i, int j) {\n"
               "    int live = -b[i][j];\n"
               "    for (int r = max(i - 1, 0); r < min(i + 2, m); r++)\n"
               "        for (int c = max(j - 1, 0); c < min(j + 2, n); c++) live += b[r][c];\n"
               "    return (live | b[i][j]) == 3;\n}\n"
               "void gameOfLife(int** board, int boardSize, int* boardColSize) {\n"
               "    int **old = malloc(boardSize * sizeof(int *));\n"
               "    for (int i = 0; i < boardSize; i++) {\n"
               "        old[i] = calloc(boardColSize[i], sizeof(int));\n"
               "        memcpy(old[i], board[i], boardColSize[i] * sizeof(int));\n    }\n"
               "    for (int i = 0; i < boardSize; i++)\n"
               "        for (int j = 0; j < *boardColSize; j++)\n"
               "            board[i][j] = step(old, boardSize, *boardColSize, i, j);\n"
               "    while (boardSize--) free(old[boardSize]);\n    free(old);\n}\n"
               "LIFE_LEETCODE_KERNEL(.summary = \"pasted\");\n");
    write_file("sudoku.c",
               "#include \"sudoku/leetcode.h\"\n"
               "bool validate(char **b, int i, int j) {\n"
               "    char digit = b[i][j];\n    b[i][j] = '.';\n"
               "    for (int k = 0; k < 9; k++)\n"
               "        if (b[i][k] == digit || b[k][j] == digit ||\n"
               "            b[i / 3 * 3 + k / 3][j / 3 * 3 + k % 3] == digit) return false;\n"
               "    return true;\n}\n"
               "bool isValidSudoku(char** board, int boardSize, int* boardColSize) {\n"
               "    for (int i = 0; i < boardSize; i++)\n"
               "        for (int j = 0; j < boardColSize[i]; j++)\n"
               "            if (isdigit(board[i][j]) && !validate(board, i, j)) return false;\n"
               "    return true;\n}\n"
               "SUDOKU_LEETCODE_KERNEL(.summary = \"pasted\");\n");
    const struct outcome outcome = expect_exit(
        0, shell("boardbench verify life/life sudoku/sudoku --source life.c --source sudoku.c "
                 "--build '*-O0,*-O2' --set size=40 --set boards=200"));
    cr_expect_eq(occurrences(outcome.out, " ok "), 2, "%s", outcome.out);
    expect_not_in(outcome.err, "warning");
}

Test(sources, a_wrong_kernel_is_named_with_a_command_that_repeats_the_fault)
{
    OUTPUT("boardbench new kernel life/mine --source bench && sed -i 's/== 4/== 5/' bench/life/*");
    const char *out = expect_exit(1, shell("boardbench verify mine --source bench" ONE_BUILD)).out;
    const char *replay = strstr(out, "boardbench verify");

    cr_assert_not_null(replay, "%s", out);
    expect_in(expect_exit(1, shell("%.*s", (int)strcspn(replay, "\n"), replay)).out,
              "gave a wrong answer");
}

Test(sources, a_compile_error_is_shown_whole)
{
    OUTPUT("boardbench new kernel life/mine --source bench &&"
           "for i in $(seq 15); do printf 'int v%%d = missing_%%d; /* %%0200d */\\n' $i $i 0; done "
           ">>bench/life/mine.c");
    const char *err =
        refusal(shell("CLICOLOR_FORCE=1 boardbench run mine --source bench" ONE_BUILD));

    expect_in(err, "bench/life/mine.c:");
    expect_in(err, "missing_15");
    expect_in(err, "boardbench: life/mine.c does not compile in " TEST_BUILD);
    expect_not_in(err, "ninja");
    OUTPUT("boardbench list marker --source bench" ONE_BUILD);
}

/* A compiler named `spy`, which notes each module that it builds in the file `built`. */
static void write_spy(const char *path, const char *more)
{
    write_file(path,
               arena_format(&scratch,
                            "#!/bin/sh\ncase \"$*\" in *-c*mine.c\\ -o*) echo >>'%s/built';; esac\n"
                            "exec cc %s \"$@\"\n",
                            lines_of(OUTPUT("pwd")).items[0], more));
    OUTPUT("chmod +x %s", path);
}

Test(sources, a_module_is_built_again_when_and_only_when_something_has_changed)
{
    static const char *const steps[][3] = {
        {"true", "-DC='\"c\"'", "abc"},
        {"echo unrelated >bench/life/notes", "-DC='\"c\"'", "abc"},
        {"echo '#define B \"B\"' >'bench/life/a b.h'", "-DC='\"c\"'", "aBc"},
        {"sed -i 's/A B C/B A C/' bench/life/mine.c", "-DC='\"c\"'", "Bac"},
        {"true", "-DC='\"C\"'", "BaC"},
        {"mv other spy", "-DC='\"C\"'", "BAC"},
        /* Files that are older than the module. */
        {"mv old.h 'bench/life/a b.h'", "-DC='\"C\"'", "bAC"},
        {"mv old.c bench/life/mine.c", "-DC='\"C\"'", "AbC"},
        {"rm bench/life/notes", "-DC='\"C\"'", "AbC"},
    };
    size_t changes = 0;

    sandbox_use_empty_cache();
    write_spy("spy", "-DA='\"a\"'");
    write_spy("other", "-DA='\"A\"'");
    OUTPUT("touch -d 2020-01-01 other && mkdir -p bench/life && echo '#define B \"b\"' >old.h");
    write_file("old.c",
               "#include \"life.h\"\n#include \"a b.h\"\nLIFE_KERNEL(.summary = A B C);\n");
    OUTPUT("cp old.c bench/life/mine.c && cp old.h 'bench/life/a b.h'");
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        OUTPUT("%s", steps[i][0]);
        write_file("flags", arena_format(&scratch, "x=%s", steps[i][1]));
        expect_in(OUTPUT("boardbench list mine --source bench --compiler ./spy "
                         "--flags \"$(cat flags)\" --build spy-x"),
                  arena_format(&scratch, "  %s\n", steps[i][2]));
        changes += i == 0 || strcmp(steps[i][2], steps[i - 1][2]) != 0;
        cr_expect_eq(strlen(read_file("built")), changes, "after: %s", steps[i][0]);
    }
    cr_expect_str_eq(OUTPUT("ls bench/life"), "a b.h\nmine.c\n");
    expect_in(refusal(shell("mv bench/life/mine.c bench/life/yours.c && " LIST_MINE)),
              "no kernel matches 'mine'");
}

Test(sources, a_run_keeps_the_module_that_it_verified)
{
    /* The first time that it is loaded, this kernel makes itself wrong and has that built. */
    OUTPUT("boardbench new kernel life/mine --source bench");
    write_file("spoil.sh", "mkdir once 2>/dev/null || exit 0\n"
                           "sed -i 's/== 4/== 5/' bench/life/mine.c\n" LIST_MINE " >listed\n");
    OUTPUT("sed -i 's/^LIFE_LEETCODE_KERNEL(/static void spoil(void) { system(\"sh spoil.sh\"); }"
           "\\n&.setup = spoil, /' bench/life/mine.c");
    OUTPUT("boardbench run mine --source bench --set size=16 --rounds 2 --no-charts --timeout "
           "200" ONE_BUILD);
    expect_in(read_file("listed"), "life/mine");
    expect_exit(1, shell("boardbench verify mine --source bench" ONE_BUILD));
}

Test(sources, a_flag_set_adds_a_build_of_the_built_in_kernels)
{
    const char *out = OUTPUT("boardbench list base9 --flags 'unrolled=-O2 -funroll-loops' "
                             "--build '*-unrolled,*-O2'");

    expect_in(out, " -O2 -funroll-loops\n");
    cr_expect_eq(occurrences(out, "-unrolled "), occurrences(out, "-O2  "), "%s", out);
}

Test(sources, mistakes_get_the_remedy_and_nothing_is_overwritten)
{
    static const char *const mistakes[][2] = {
        {"new kernel life/mine --source bench", "there is a kernel named life/mine already"},
        {"new kernel life/marker --source bench", "there is a kernel named life/marker already"},
        {"new kernel life/family --source bench", "for the family itself"},
        {"new kernel life/folder --source bench", "folder.c exists already"},
        {"new kernel 'life/a b' --source bench", "cannot be a name"},
        {"new kernel life/ --source bench", "cannot be a name"},
        {"new kernel mine --source bench", "FAMILY/NAME"},
        {"new kernel chess/mine --source bench", "generals, layout, life, sudoku"},
        {"new kernel life/other", "--source bench"},
        {"new kernel life/other --source other.c", "into a folder"},
        {"new family life --source bench", "there is a family named life already"},
        {"new family notes --source bench", "bench/notes has files in it"},
        {"new family ../up --source bench", "cannot be a name"},
        {"new thing x --source bench", "kernel, family"},
        {"list --source nowhere", "nowhere: No such file"},
        {"list --source bench/notes", "has no kernels"},
        {"list --source bench/notes/todo", "a .c file or a folder"},
        {"list --source 'a\\b'", "use a path in UTF-8, without a backslash"},
        {"new family x --source '\xFF'", "use a path in UTF-8"},
        {"list --source plain.c", "plain.c belongs to no family"},
        {"list --source marker.c", "there is a kernel named life/marker already"},
        {"list --source bench --source mine.c", "are both life/mine"},
        {"list --source 'a b.c'", "may use only letters"},
        {"list --flags -O2", "NAME=FLAGS"},
        {"list --flags O2=-O3", "there is a build named"},
        {"list --flags x=-fno-such-flag --build '*-x' base9", "-fno-such-flag"},
        {"list --compiler no-such-cc", "'no-such-cc' was not found"},
    };

    OUTPUT("boardbench new kernel life/mine --source bench && mkdir bench/notes 'a\\b' &&"
           "echo '/* edited */' >>bench/life/mine.c && echo x >bench/notes/todo &&"
           "mkdir bench/life/folder.c && echo 'int x;' >plain.c &&"
           "for copy in marker.c mine.c 'a b.c'; do cp bench/life/mine.c \"$copy\"; done");
    const char *state = "ls; find bench -type f -exec cksum {} +";
    const char *before = OUTPUT("%s", state);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        expect_in(refusal(shell("boardbench %s", mistakes[i][0])), mistakes[i][1]);
    expect_in(refusal(shell("XDG_CACHE_HOME=$PWD/plain.c " LIST_MINE)), "set XDG_CACHE_HOME");
    cr_expect_str_eq(OUTPUT("%s", state), before);
}
