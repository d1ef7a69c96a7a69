/*
 * What is too large is refused before it is allocated, and what is at a limit is read. Last come
 * the machine's limits on each kernel's speed.
 */
#include "reading.h"

#include "life/life.h"

#include <sys/resource.h>

SANDBOX_SUITE(limits);

#define RUN "boardbench run --build " TEST_BUILD " --no-charts --rounds 1 --out run "
#define APPLY "boardbench apply --build " TEST_BUILD " "

/* Each test is a process of its own, so this covers only its own commands and their compilers. */
static void expect_peak_below(int64_t mebibytes)
{
    struct rusage usage;

    getrusage(RUSAGE_CHILDREN, &usage);
    if (!SANITIZED)
        cr_expect_lt(usage.ru_maxrss >> 10, mebibytes, "%ld KiB", usage.ru_maxrss);
}

Test(limits, an_input_over_the_budget_is_refused_before_it_is_made)
{
    static const char *const commands[][2] = {
        {"bitslice_simd --set size=65536", "soup needs 513 MiB"},
        {"bitslice_simd huge.rle", "huge.rle needs 513 MiB"},
        {"sudoku/bitmask --set boards=10000000", "random needs 773 MiB"},
        {"layout/loose --set records=268435456", "random needs 3072 MiB"},
    };

    write_file("huge.rle", "x = 65534, y = 65534\no!");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *message = refusal(shell(APPLY "%s --memory-budget 100", commands[i][0]));
        expect_in(message, commands[i][1]);
        expect_in(message, "over the budget of 100 MiB; raise --memory-budget");
    }
    expect_peak_below(80);
}

Test(limits, an_input_that_fits_no_selected_layout_is_skipped_before_it_is_made)
{
    const char *out = OUTPUT(RUN "life/marker --set size=16,65536 --memory-budget 1000");

    expect_in(out, "16384 MiB or more");
    expect_in(out, "--memory-budget");
    cr_expect_eq(json_array_size(at(read_json("run/results.json"), "benchmarks")), 1);
    /* The board's bits alone would take 512 MiB. Measuring the bandwidth takes up to 256. */
    expect_peak_below(350);
}

Test(limits, a_lean_layout_runs_where_a_wide_one_is_skipped)
{
    const char *out = OUTPUT(RUN "life/marker bitslice_simd --set size=2048 --memory-budget 8");

    expect_in(out, "Skipped life/marker");
    expect_not_in(out, "Skipped life/bitslice_simd");
}

Test(limits, no_block_is_filled_when_a_later_one_cannot_fit)
{
    /* The board and its copy take 256 MiB each. */
    expect_in(refusal(shell(APPLY "life/copy --set size=8192 --memory-budget 400")),
              "over the budget of 400 MiB");
    expect_peak_below(100);
}

Test(limits, a_file_past_the_limit_or_the_budget_is_not_read)
{
    OUTPUT("truncate -s 5G long && truncate -s 200M medium && yes o | head -c 5M >small");
    expect_in(refusal(shell("boardbench dataset life long")), "the limit of 4 GiB");
    expect_in(refusal(shell(APPLY "life/marker medium --memory-budget 100")),
              "over the budget of 100 MiB");
    expect_in(refusal(shell("cat small | " APPLY "life/marker - --memory-budget 4")),
              "over the budget of 4 MiB");
    expect_in(refusal(shell("gzip <small | " APPLY "life/marker - --memory-budget 4")),
              "over the budget of 4 MiB");
    expect_in(refusal(shell("head -c 1G /dev/zero | boardbench dataset life -")), "not text");
    expect_peak_below(80);
}

Test(limits, a_gzip_bomb_is_stopped_early)
{
    /* 512 members of 16 MiB each. */
    OUTPUT("yes b | head -c 16M | gzip >part && for i in $(seq 512); do cat part; done >bomb");
    expect_in(refusal(shell("boardbench dataset life bomb")), "past the limit of 500 times");
    expect_peak_below(200);
}

Test(limits, deep_json_is_refused_at_its_first_bracket_too_many)
{
    const char *brackets = memset(arena_alloc(&scratch, 1000001, 1), '[', 1000000);

    expect_in(reading_of("life", brackets, ""), "in:1:3: brackets nest past the limit of 2");
    expect_in(reading_of("sudoku", brackets, ""), "in:1:7: brackets nest past the limit of 8");
}

Test(limits, a_side_may_be_65536_and_no_more)
{
    const char *row = memset(arena_alloc(&scratch, 65538, 1), '1', 65537);

    cr_expect_eq(occurrences(reading_of("life", row + 1, ""), "O"), 65536);
    cr_expect_eq(occurrences(reading_of("life", "65535ob!", "size=65536x1"), "O"), 65535);
    cr_expect_eq(occurrences(reading_of("life", "o65535$o!", "size=1x65536"), "O"), 2);
    expect_in(reading_of("life", row, ""), "in:1:65537: the pattern grows past the limit");
    expect_in(reading_of("life", "65536ob!", ""), "in:1:7: the pattern grows past the limit");
}

Test(limits, the_board_after_ten_million_is_refused)
{
    const struct bb_family *sudoku = make_input("sudoku", "random", "boards=1", 1).family;
    const char *line = memset(arena_alloc(&scratch, 82, 1), '.', 81);
    const struct bb_text text = {"in", arena_format(&scratch, "%s\n%s\n", line, line)};
    /* A reader appends, so untouched memory can stand for the boards that came before. */
    const size_t before = (size_t)81 * (10000000 - 1);
    struct bb_buffer boards = {bb_must(malloc(before + 162)), before, before + 162};

    cr_expect_not(sudoku->read(&(struct bb_request){0}, &text, &boards, &failure));
    expect_in(failure.message, "in:2:1: more boards than the limit of 10000000");
    free(boards.data);
}

static void step_nothing(const struct bit_grid *grid, size_t generations, void *memory)
{
    (void)grid;
    (void)generations;
    (void)memory;
}

Test(limits, a_life_kernel_must_move_its_own_layout_and_an_int_kernel_once_per_generation)
{
    const struct life_kernel of_ints = {0};
    const struct life_kernel of_bits = {.bit_advance = step_nothing};
    const struct made_input plain = make_input("life", "soup", "size=64x10 generations=3", 1);
    const struct made_input converted =
        make_input("life", "soup", "size=64x10 generations=3 convert=1", 1);

    cr_expect_eq(plain.family->traffic(&of_ints, plain.bytes).bytes, 3 * 640 * 4);
    cr_expect_eq(plain.family->traffic(&of_bits, plain.bytes).bytes, 80);
    cr_expect_eq(plain.family->traffic(&of_bits, converted.bytes).bytes, 640 * 4);
    cr_expect(plain.family->traffic(&of_bits, plain.bytes).written);
}

Test(limits, an_int_kernel_is_held_to_the_speed_of_moving_its_board)
{
    const char *out = OUTPUT(RUN "life/row_buffer --detail --set size=16,1024");
    json_t *results = read_json("run/results.json");
    const double in_a_near_cache = json_number_value(at(results, "benchmarks.0.limit"));
    const double in_a_far_cache = json_number_value(at(results, "benchmarks.1.limit"));

    expect_in(out, "moving");
    cr_expect_gt(in_a_near_cache, 0);
    cr_expect_gt(in_a_far_cache, 0);
    cr_expect_neq(in_a_near_cache, in_a_far_cache);
    cr_expect_lt(in_a_far_cache,
                 json_number_value(at(results, "context.boardbench.datasets.1.limit")));
}

Test(limits, the_fastest_kernel_of_the_largest_layout_is_shown_against_its_own_limit)
{
    json_t *results = read_json(FORMAT_1);
    json_t *row = NULL;
    size_t index = 0;

    json_object_set_new(at(results, "context.boardbench.datasets.0"), "limit", json_real(634e6));
    json_array_foreach(at(results, "benchmarks"), index, row)
    {
        if (strcmp(json_string_value(at(row, "kernel")), "marker") == 0) {
            json_object_set_new(row, "input_bytes", json_integer(1024));
            json_object_set_new(row, "limit", json_real(240e6));
        }
    }
    json_dump_file(results, "limited.json", 0);
    /* In that file, lut512 does 317 M cell updates a second and marker 60 M. */
    expect_in(OUTPUT("boardbench report limited.json --format md"),
              "lut512 in gcc-O2 reaches 50% of one core's limit, 634 M cell updates per second. "
              "marker in gcc-O2 reaches 25% of one core's limit, 240 M cell updates per second, "
              "which is the speed of only moving its input.");
}

Test(limits, sudoku_is_bound_by_its_vector_instructions_and_by_reading_its_boards)
{
    const struct made_input input = make_input("sudoku", "random", "boards=10", 1);
    /* One batch a second: 1676 instructions of 512 bits for 128 boards, or 2186 of 256 for 64. */
    const struct bb_machine avx512 = {.gates_per_second = 1676 * 512, .gate_inputs = 3};
    const struct bb_machine avx2 = {.gates_per_second = 2186 * 256, .gate_inputs = 2};

    cr_expect_float_eq(input.family->limit(input.bytes, &avx512), 128, 1e-9);
    cr_expect_float_eq(input.family->limit(input.bytes, &avx2), 64, 1e-9);
    cr_expect_eq(input.family->traffic(NULL, input.bytes).bytes, 810);
    cr_expect_not(input.family->traffic(NULL, input.bytes).written);
    expect_in(OUTPUT(RUN "sudoku/read_once --set boards=10"), "of one core's limit");
}
