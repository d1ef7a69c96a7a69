/* That what is measured is right. Time passes here only as the kernels say. */
#include "sandbox.h"

#define RUN "boardbench run --source bench --build " TEST_BUILD " --out out --force --no-charts "
#define GATE "boardbench gate --base HEAD --source bench --build " TEST_BUILD " "

static void enter(void)
{
    sandbox_enter();
    skip_without_virtual_clock();
    OUTPUT("boardbench new family sum --source bench && rm bench/sum/unrolled.c && "
           "sed -i 's/\"4096\"/\"64\"/; s/[.]item = /.pool_items = 4096, &/' bench/sum/family.c");
}

TestSuite(timing, .init = enter, .fini = sandbox_leave, .timeout = TEST_SECONDS);

/* A right kernel, which also runs those statements. `spend` takes nanoseconds. */
static void write_kernel(const char *name, const char *statements, const char *fields)
{
    write_file(
        arena_format(&scratch, "bench/sum/%s.c", name),
        arena_format(
            &scratch,
            "#include \"contract.h\"\n#include <fenv.h>\n#include <malloc.h>\n#include <unistd.h>\n"
            "__attribute__((weak, visibility(\"default\"))) void clock_advance(long, long);\n"
            "#define spend(time) clock_advance(time, time)\n"
            "void upward(void) { fesetround(FE_UPWARD); }\n"
            "static uint32_t compute(const uint8_t *bytes, size_t count) {\n"
            "  uint32_t sum = 0;\n"
            "  for (size_t i = 0; i < count; i++) sum += bytes[i];\n"
            "  %s\n  return sum;\n}\n"
            "FAMILY_KERNEL(.summary = \"\", .compute = compute, %s);\n",
            statements, fields));
}

static void commit(void)
{
    skip_unless("command -v git", "git");
    OUTPUT("git init -q . && git add bench && git -c user.name=t -c user.email=t@example.com "
           "commit -qm base");
}

static json_t *first_row(const char *kernel)
{
    json_t *rows = at(read_json("out/results.json"), "benchmarks");

    for (size_t i = 0; i < json_array_size(rows); i++)
        if (strcmp(json_string_value(at(json_array_get(rows, i), "kernel")), kernel) == 0)
            return json_array_get(rows, i);
    cr_assert_fail("no row of %s", kernel);
    return NULL;
}

static double number(json_t *value, const char *path)
{
    cr_assert(json_is_number(at(value, path)), "%s", path);
    return json_number_value(at(value, path));
}

Test(timing, a_measured_time_is_what_a_call_took_and_a_clear_run_stops_after_8_rounds)
{
    write_kernel("simple", "spend(30000);", "");
    write_kernel("quick", "spend(10000);", "");
    const char *out = OUTPUT(WITH_VIRTUAL_CLOCK RUN "sum --baseline simple");

    cr_expect_float_eq(number(first_row("simple"), "real_time"), 30000, 1);
    cr_expect_float_eq(number(first_row("quick"), "real_time"), 10000, 1);
    cr_expect_float_eq(number(first_row("quick"), "items_per_second"), 64 / 10e-6, 1000);
    cr_expect_eq(number(first_row("quick"), "repetitions"), 8);
    cr_expect_eq(number(first_row("simple"), "repetitions"), 8);
    expect_in(out, "3.00x");
}

Test(timing, the_gate_says_slower_by_what_was_added_and_saves_its_samples)
{
    write_kernel("simple", "spend(10000);", "");
    commit();
    write_kernel("simple", "spend(10300);", "");
    expect_in(expect_exit(1, shell(WITH_VIRTUAL_CLOCK GATE "--out out")).out, "+3.0%");

    json_t *change = at(read_json("out/gate.json"), "cases.0");
    cr_expect_str_eq(json_string_value(at(change, "verdict")), "slower");
    cr_expect_float_eq(number(change, "old"), 10000, 1);
    cr_expect_float_eq(number(change, "new"), 10300, 1);
    cr_expect_eq(number(change, "rounds"), 8);
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 2UL * 8);
    expect_in(expect_exit(1, shell("boardbench report out --format csv")).out, TEST_BUILD "@base");
    expect_in(OUTPUT(WITH_VIRTUAL_CLOCK GATE "--threshold 4"), "PASSED: 1 equivalent");
    expect_in(OUTPUT(WITH_VIRTUAL_CLOCK GATE "--threshold 4 --rounds 11"), "Paired over 11 rounds");
}

Test(timing, the_gate_shortens_its_slices_when_restoring_an_input_outweighs_the_call)
{
    OUTPUT("sed -i -e '/^static void .stage(/i __attribute__((weak, visibility(\"default\"))) "
           "void clock_advance(long, long);' -e '/^static void .stage(/,/^{/s/^{/{ "
           "clock_advance(50000, 50000);/' bench/sum/family.c");
    write_kernel("simple", "spend(1000);", "");
    commit();
    write_kernel("simple", "spend(1001);", "");
    OUTPUT(WITH_VIRTUAL_CLOCK GATE "--rounds 6 --out out");

    /* A tenth of the usual 0.1 ms. */
    json_t *row = first_row("simple");
    cr_expect_eq(number(row, "iterations"), 10.0 * json_array_size(at(row, "slice_times")));
    expect_in(OUTPUT(WITH_VIRTUAL_CLOCK
                     "boardbench calibrate sum/simple --source bench --build " TEST_BUILD
                     " --set bytes=64 --plant 3 --trials 1"),
              "caught: 1 of 1");
}

Test(timing, the_gate_says_slower_on_the_real_clock_for_ten_times_the_work)
{
    write_kernel("simple", "for (volatile int i = 0; i < 500; i++) {}", "");
    commit();
    write_kernel("simple", "for (volatile int i = 0; i < 5000; i++) {}", "");
    expect_in(expect_exit(1, shell(GATE)).out, "FAILED: 1 slower");
    expect_in(expect_exit(1, shell(GATE "--rounds 2")).out, "Too few rounds");
}

Test(timing, slices_that_lose_the_core_count_their_cpu_time)
{
    /* About one slice in five loses a millisecond, which is four times its length. */
    write_kernel(
        "simple",
        "static int calls; spend(10000); if (++calls % 127 == 0) clock_advance(1000000, 0);", "");
    expect_in(OUTPUT(WITH_VIRTUAL_CLOCK RUN "sum --rounds 1"), "lost the core");

    json_t *slices = at(first_row("simple"), "slice_times");
    for (size_t i = 0; i < json_array_size(slices); i++)
        cr_expect_float_eq(json_number_value(json_array_get(slices, i)), 10000, 1);
    cr_expect_geq(number(first_row("simple"), "disturbed_slices"), 2);
}

Test(timing, a_kernel_that_sleeps_is_timed_by_the_wall_clock)
{
    write_kernel("simple", "spend(1000); usleep(100); clock_advance(99000, 0);", "");
    expect_not_in(OUTPUT(WITH_VIRTUAL_CLOCK RUN "sum --rounds 1"), "lost the core");
    cr_expect_float_eq(number(first_row("simple"), "real_time"), 100000, 1);
}

Test(timing, a_kernel_that_remembers_answers_gets_a_warning)
{
    write_kernel("simple", "spend(50000);", "");
    write_kernel(
        "cache",
        "static char seen[1 << 24]; uint32_t key = sum; for (size_t i = 0; i < count; i++) key = "
        "key * 31 + bytes[i]; spend(seen[key % sizeof seen] ? 2000 : 50000); seen[key % sizeof "
        "seen] = 1;",
        "");
    const char *out = OUTPUT(WITH_VIRTUAL_CLOCK RUN "sum --rounds 1");

    expect_in(out, "cache: it seems to remember answers");
    expect_in(json_string_value(at(first_row("cache"), "remark")), "25 times");
    cr_expect_null(at(first_row("simple"), "remark"));
}

Test(timing, one_kernel_s_floating_point_mode_does_not_reach_another)
{
    write_kernel("simple", "sum += fegetround() != FE_TONEAREST;", "");
    write_kernel("careless", "fesetround(FE_DOWNWARD);", "");
    write_kernel("own_mode", "sum += fegetround() != FE_UPWARD;", ".setup = upward");
    OUTPUT(RUN "sum --rounds 2");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 3UL * 2);
}

Test(timing, a_kernel_gets_the_allocator_as_a_program_starts_with_it)
{
    /* Its answer is wrong unless the first block of that size is mapped afresh. */
    write_kernel("simple",
                 "static int calls; size_t mapped = mallinfo2().hblks;"
                 "void *volatile block = malloc(24 << 20);"
                 "sum += !calls++ && mallinfo2().hblks == mapped; free(block);",
                 "");
    OUTPUT(RUN "sum --rounds 1");
}

Test(timing, a_slow_kernel_is_skipped_after_two_calls_and_not_after_all_inputs)
{
    write_kernel("simple", "spend(1000);", "");
    /* The edge cases have a process of their own, and sizes from 1 up. */
    write_kernel("slow",
                 "static int calls, is_edge; is_edge |= count < 64; calls += !is_edge;"
                 "spend(is_edge ? 1 : 9000000000); if (calls > 2) _exit(3);",
                 "");
    expect_in(OUTPUT(WITH_VIRTUAL_CLOCK RUN "sum --rounds 1"), "one call takes 9.000 s");
}

Test(timing, edge_cases_over_the_time_budget_skip_a_kernel_only_if_no_dataset_would_fit_it)
{
    write_kernel("simple", "spend(count * 100000000);", "");

    OUTPUT(WITH_VIRTUAL_CLOCK RUN "sum --rounds 1 --set bytes=2 --time-budget 0.55");
    cr_expect_float_eq(number(first_row("simple"), "real_time"), 2e8, 10);
    expect_in(
        expect_exit(2, shell(WITH_VIRTUAL_CLOCK RUN "sum --set bytes=9 --time-budget 0.55")).out,
        "one call on an edge case takes\n  0.700 s");
}

Test(timing, results_are_saved_though_nobody_reads_the_output)
{
    write_kernel("simple", "if (write(2, \".\", count == 7) < 0) sum += 0;", "");
    shell(RUN "sum --rounds 2 2>&1 | true");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 2);
}

Test(timing, results_record_the_user_s_commit)
{
    commit();
    OUTPUT(RUN "sum --rounds 1");
    const char *commit = OUTPUT("git rev-parse --short=12 HEAD | tr -d '\\n'");

    cr_expect_str_eq(json_string_value(at(first_row("simple"), "revision")), commit);
    OUTPUT("echo >>bench/sum/contract.h && " RUN "sum --rounds 1");
    cr_expect_str_eq(
        json_string_value(at(read_json("out/results.json"), "context.boardbench.revision")),
        arena_format(&scratch, "%s-dirty", commit));
}
