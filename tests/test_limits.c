/* What is too large is refused before it is allocated, and what is at a limit is read. */
#include "reading.h"

#include <sys/resource.h>

SANDBOX_SUITE(limits);

#define RUN "boardbench run --build " TEST_BUILD " --no-charts --rounds 1 --out run "

/* Each test is a process of its own, so this covers only the commands that it has run. */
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
        const char *message =
            refusal(shell("boardbench apply %s --memory-budget 100", commands[i][0]));
        expect_in(message, commands[i][1]);
        expect_in(message, "over the budget of 100 MiB; raise --memory-budget");
    }
    expect_peak_below(50);
}

Test(limits, an_input_that_fits_no_selected_layout_is_skipped_before_it_is_made)
{
    const char *out = OUTPUT(RUN "life/marker --set size=16,65536 --memory-budget 1000");

    expect_in(out, "needs 16384 MiB");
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
    expect_in(refusal(shell("boardbench apply life/copy --set size=8192 --memory-budget 400")),
              "over the budget of 400 MiB");
    expect_peak_below(100);
}

Test(limits, a_file_past_the_limit_or_the_budget_is_not_read)
{
    OUTPUT("truncate -s 5G long && truncate -s 200M medium && yes o | head -c 5M >small");
    expect_in(refusal(shell("boardbench dataset life long")), "the limit of 4 GiB");
    expect_in(refusal(shell("boardbench apply life/marker medium --memory-budget 100")),
              "over the budget of 100 MiB");
    expect_in(refusal(shell("cat small | boardbench apply life/marker - --memory-budget 4")),
              "over the budget of 4 MiB");
    expect_in(refusal(shell("gzip <small | boardbench apply life/marker - --memory-budget 4")),
              "expands past the budget of 4 MiB");
    expect_in(refusal(shell("head -c 1G /dev/zero | boardbench dataset life -")), "not text");
    expect_peak_below(50);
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
