/* Every module against its reference. test_faults.c shows that these checks can fail. */
#include "sandbox.h"

SANDBOX_SUITE(kernels);

/* Each of the family's kernels is right, in every build. Only one that names a need may be skipped.
 */
static void expect_all_right(const char *family, const char *options)
{
    const char *out = OUTPUT("boardbench verify %s %s", family, options);
    const struct strings kernels = lines_of(OUTPUT("ls \"$SOURCE\"/kernels/%s/*.c", family));
    const struct strings portable =
        lines_of(shell("grep -L '[.]needs =' \"$SOURCE\"/kernels/%s/*.c", family).out);
    const size_t right = occurrences(out, " ok ");

    cr_expect_geq(portable.count, 3);
    cr_expect_geq(right, portable.count, "%s", out);
    cr_expect_eq(right + occurrences(out, " skipped\n"), kernels.count, "%s", out);
    if (shell("! [ $(uname -m) = x86_64 ] || grep -qw avx2 /proc/cpuinfo").status != 0)
        cr_skip_test("this CPU lacks AVX2, so the vector kernels were not checked");
    cr_expect_eq(right, kernels.count, "%s", out);
    expect_not_in(out, "Skipped");
}

Test(kernels, life_is_right_from_1x1_up_and_around_64_and_256)
{
    expect_all_right(
        "life", "--set size=1,2x1,63x9,64x9,65x9,255x5,256x5,257x5,9x1500 --set generations=40");
}

Test(kernels, life_is_right_on_boards_of_random_shapes)
{
    struct bb_random random = {2026};
    struct strings sizes = {0};

    for (size_t i = 0; i < 4; i++) {
        const size_t width = 1 + bb_random_below(&random, 1100);
        strings_add(&scratch, &sizes,
                    arena_format(&scratch, "%zux%zu", width, 1 + bb_random_below(&random, 70)));
    }
    expect_all_right("life",
                     arena_format(&scratch,
                                  "--seed 77 --set density=0.37 --set generations=9 --set size=%s",
                                  strings_join(&scratch, sizes, ",")));
}

Test(kernels, sudoku_is_right_on_sparse_and_full_boards)
{
    expect_all_right("sudoku", "--set boards=1000 --set clues=5,81 --set invalid=0.5 --seed 5");
}

Test(kernels, generals_are_right)
{
    expect_all_right("generals", "");
}

Test(kernels, layout_is_right)
{
    expect_all_right("layout", "--set records=1,4099");
}

Test(kernels, layouts_have_the_padding_that_the_textbook_says)
{
    static const char *const kernels[] = {"columns", "loose", "packed", "sorted"};
    static const int64_t padding[] = {0, 6, 0, 2};

    for (size_t i = 0; i < 4; i++) {
        OUTPUT("boardbench run layout/%s --build %s --set records=100 --rounds 1 --no-charts --out "
               "run --force",
               kernels[i], TEST_BUILD);
        cr_expect_eq(
            json_integer_value(at(read_json("run/results.json"), "benchmarks.0.extra_bytes")),
            100 * padding[i]);
    }
}

Test(kernels, every_life_kernel_agrees_with_golly_on_the_gosper_gun)
{
    skip_unless("command -v bgolly", "golly");
    const struct strings kernels =
        lines_of(OUTPUT("cd \"$SOURCE/kernels\" && ls life/*.c | sed 's/.c$//'"));
    const char *theirs = OUTPUT(
        "bgolly -q -q -m 120 -o golly.rle \"$SAMPLES/gosper-gun.rle\" >&2 && tail -n +2 golly.rle");

    expect_in(theirs, "o!");
    cr_assert_geq(kernels.count, 3);
    for (size_t i = 0; i < kernels.count; i++) {
        /* Golly reads our answer back, and crops it as it did its own. */
        cr_expect_str_eq(
            OUTPUT(
                "boardbench apply %s \"$SAMPLES/gosper-gun.rle\" --set generations=120 >ours.rle &&"
                "bgolly -q -q -m 0 -o cropped.rle ours.rle >&2 && tail -n +2 cropped.rle",
                kernels.items[i]),
            theirs);
    }
}
