/* What the tuned Life kernels do only on large or special boards, and the circuits inside them. */
#include "sandbox.h"

#include "life/circuit.h"

SANDBOX_SUITE(ladders);

#define VERIFY "boardbench verify --build '*-O2' "

static void expect_verified(const char *kernels, const char *options)
{
    const char *out = OUTPUT(VERIFY "%s %s", kernels, options);

    if (strstr(out, "lacks") && !strstr(out, " ok "))
        cr_skip_test("%s", out);
    cr_expect_eq(occurrences(out, " ok "), occurrences(kernels, "life/"), "%s", out);
}

/* Bit w of the answer is for window 64 * part + w, whose bits 3 to 5 are the middle triple. */
VECTOR_CODE static uint64_t circuit_answers(bool three_inputs, uint64_t part)
{
    vector cells[9] = {{0}};

    for (uint64_t window = 0; window < 64; window++)
        for (size_t cell = 0; cell < 9; cell++)
            cells[cell][0] |= ((64 * part + window) >> cell & 1) << window;
    const struct sum side = sum_triple(cells[0], cells[1], cells[2]).sum;
    const struct triple here = sum_triple(cells[3], cells[4], cells[5]);
    const struct sum partner = sum_triple(cells[6], cells[7], cells[8]).sum;
    return (three_inputs ? by_three_inputs(side, here, partner)
                         : by_two_inputs(add_sums(here.sum, partner), side, here.middle))[0];
}

Test(ladders, both_circuits_follow_the_rule_on_all_512_windows)
{
    skip_unless("test \"$(uname -m)\" != x86_64 || grep -q avx2 /proc/cpuinfo", "a CPU with AVX2");
    for (uint32_t window = 0; window < 512; window++) {
        const int neighbours = __builtin_popcount(window & ~16U);
        const bool lives = neighbours == 3 || (neighbours == 2 && (window & 16));
        cr_expect_eq(circuit_answers(false, window / 64) >> window % 64 & 1, lives, "%u", window);
        cr_expect_eq(circuit_answers(true, window / 64) >> window % 64 & 1, lives, "%u", window);
    }
}

Test(ladders, tiles_of_any_depth_join_up_on_tall_boards_of_random_shapes)
{
    struct bb_random random = {4};
    struct strings sizes = {0};

    for (size_t i = 0; i < 4; i++) {
        const size_t width = 1 + bb_random_below(&random, 330);
        const size_t height = 1024 + bb_random_below(&random, 3000 * (i + 1));
        strings_add(&scratch, &sizes, arena_format(&scratch, "%zux%zu", width, height));
    }
    expect_verified("life/bitslice_simd life/tiled life/active_tiles",
                    arena_format(&scratch, "--set generations=3,37 --set size=%s",
                                 strings_join(&scratch, sizes, ",")));
}

Test(ladders, slabs_join_up_whatever_the_number_of_threads)
{
    expect_verified("life/threads",
                    "--set size=701x7603,40001x131 --set generations=17 --threads 2,5");
}

Test(ladders, active_tiles_wakes_a_settled_region_when_a_glider_arrives)
{
    /* The gun's gliders cross the corners of tiles, and run into the board's edge. */
    expect_verified("life/active_tiles",
                    "--data \"$SAMPLES/gosper-gun.rle\" --set size=530x300 --set generations=701");
    /* A soup sends gliders every way, through every edge and corner. */
    expect_verified("life/active_tiles",
                    "--set size=330x270 --set density=0.1 --set generations=300");
    expect_verified("life/active_tiles", "--data ash --set size=1100x200 --set generations=60,61");
}

Test(ladders, timing_the_conversion_changes_no_answer_and_is_named_only_when_asked_for)
{
    const char *out = OUTPUT("boardbench verify life --build " TEST_BUILD
                             " --set size=1,130x67 --set generations=3 --set convert=1");

    expect_not_in(out, "FAILED");
    OUTPUT("boardbench run life/padded --build " TEST_BUILD
           " --set size=8 --set convert=0,1 --metric allocations --no-charts --out run");
    json_t *results = read_json("run/results.json");
    expect_in(json_string_value(at(results, "benchmarks.1.name")), "generations=1/convert=1");
    /* The int matrix alone takes 4 bytes a cell. */
    cr_expect_geq(json_integer_value(at(results, "benchmarks.1.input_bytes")),
                  json_integer_value(at(results, "benchmarks.0.input_bytes")) + 4LL * 64);
    expect_not_in(OUTPUT("boardbench run life/padded --build " TEST_BUILD
                         " --set size=8 --metric allocations --no-charts --out plain"),
                  "convert");
}

/* Rows go straight from ints to woven words from a width of 449 up. */
Test(ladders, converting_is_right_on_both_sides_of_eight_words_and_with_any_cells_left_over)
{
    struct bb_random random = {16};
    struct strings sizes = STRINGS("448x9", "449x9", "512x16", "513x1", "1024x33");
    struct strings more = {0};

    for (size_t i = 0; i < 8; i++) {
        const size_t width = 449 + bb_random_below(&random, 4000);
        strings_add(&scratch, &more,
                    arena_format(&scratch, "%zux%zu", width, 1 + bb_random_below(&random, 40)));
    }
    expect_verified(
        "life/tiled life/active_tiles",
        arena_format(&scratch, "--set convert=1 --set generations=2 --set size=%s",
                     strings_join(&scratch, strings_concat(&scratch, sizes, more), ",")));
}

Test(ladders, int_simd_is_right_wherever_a_strip_or_a_vector_ends)
{
    struct strings sizes = {0};

    /* Strips have 6 rows, and a vector has at most 16 ints. */
    for (size_t width = 1; width <= 49; width++)
        strings_add(&scratch, &sizes, arena_format(&scratch, "%zux%zu", width, 1 + width % 13));
    expect_verified("life/int_simd", arena_format(&scratch, "--set generations=2 --set size=%s",
                                                  strings_join(&scratch, sizes, ",")));
}

Test(ladders, int_simd_needs_two_rows_however_tall_the_board)
{
    expect_verified("life/int_simd", "--set size=8");
    OUTPUT("boardbench run life/int_simd --build " TEST_BUILD
           " --set size=64x500 --metric allocations --no-charts --out run");
    cr_expect_eq(json_integer_value(at(read_json("run/results.json"), "benchmarks.0.extra_bytes")),
                 2 * 64LL * sizeof(int));
}

Test(ladders, tiled_needs_under_three_bits_a_cell)
{
    expect_verified("life/tiled", "--set size=8");
    OUTPUT("boardbench run life/tiled --build " TEST_BUILD
           " --set size=2048 --metric allocations --no-charts --out run");
    json_t *row = at(read_json("run/results.json"), "benchmarks.0");
    const json_int_t bits = 8 * (json_integer_value(at(row, "input_bytes")) +
                                 json_integer_value(at(row, "extra_bytes")));

    cr_expect_gt(bits, 2048LL * 2048);
    cr_expect_lt(bits, 3 * 2048LL * 2048);
}
