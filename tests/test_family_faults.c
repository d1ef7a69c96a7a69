/* A family's own code may be wrong too, and must not take the program or its verdict with it. */
#include "sandbox.h"

#define OWN " --source bench --build " TEST_BUILD " --set bytes=100 "
#define RUN "boardbench run sum --rounds 1 --out out --force --no-charts" OWN

static void enter(void)
{
    sandbox_enter();
    OUTPUT("boardbench new family sum --source bench && rm bench/sum/unrolled.c && "
           "sed -i -e '1i #include <unistd.h>\\n#include <signal.h>' -e 's/[.]item = /.pool_items "
           "= 800, &/' "
           "bench/sum/family.c && cp bench/sum/family.c original.c");
}

TestSuite(family_faults, .init = enter, .fini = sandbox_leave, .timeout = TEST_SECONDS);

/* Puts the statements at the start of the family's function of that name. */
static void begin_with(const char *function, const char *statements)
{
    const char *text = read_file("original.c");
    const char *body = strstr(strstr(text, arena_format(&scratch, " %s(", function)), "{\n") + 2;

    write_file("bench/sum/family.c",
               arena_format(&scratch, "%.*s%s\n%s", (int)(body - text), text, statements, body));
}

Test(family_faults, a_reference_that_exits_crashes_or_hangs_is_named_with_its_input)
{
    begin_with("reference", "if (input.size == 100) _exit(0);");
    expect_in(
        refusal(shell(RUN)),
        "the family sum exited (exit status 0) in its reference, on input 1 of noise bytes=100");
    begin_with("reference", "if (input.size == 3) raise(SIGABRT);");
    expect_in(refusal(shell("boardbench verify sum" OWN)),
              "the family sum crashed (Aborted) in its reference, on edge case 3");
    begin_with("reference", "for (;;) pause();");
    expect_in(refusal(shell(RUN "--timeout 0.2 --time-budget 0.1")),
              "the family sum hung in its reference");
    cr_expect_str_empty(OUTPUT("find . -name results.json"));
}

Test(family_faults, a_generator_or_a_printer_that_crashes_is_named_in_every_command)
{
    begin_with("generate", "raise(SIGABRT);");
    expect_in(refusal(shell(RUN)), "crashed (Aborted) in its generator, on input 1 of noise");
    expect_in(refusal(shell("boardbench dataset sum --source bench")), "in its generator");
    begin_with("print_answer", "raise(SIGABRT);");
    expect_in(refusal(shell("boardbench apply sum/simple" OWN)),
              "crashed (Aborted) while printing");
}

Test(family_faults, what_a_family_prints_stays_out_of_the_results)
{
    begin_with("reference", "puts(\"chatter\");");
    const struct outcome outcome = expect_exit(0, shell(RUN));

    expect_not_in(outcome.out, "chatter");
    expect_in(outcome.err, "chatter");
}

Test(family_faults, a_family_whose_answers_are_all_empty_is_refused)
{
    begin_with("reference", "if (input.size > 0) return;");
    expect_in(refusal(shell(RUN)), "any kernel would pass");
}

Test(family_faults, a_generator_that_ignores_its_seed_gets_a_note)
{
    begin_with("generate", "bb_append(input, 100);");
    expect_in(OUTPUT(RUN), "All 8 inputs are equal");
    begin_with("generate", "static uint8_t calls; *(uint8_t *)bb_append(input, 1) = calls++;");
    expect_in(OUTPUT(RUN), "not deterministic");
    begin_with("generate", "");
    expect_not_in(OUTPUT(RUN), "generator");
}

static struct outcome list_with_constructor(const char *statement)
{
    write_file("bench/sum/family.c",
               arena_format(&scratch,
                            "%s__attribute__((constructor)) static void f(void) { %s; }\n",
                            read_file("original.c"), statement));
    return shell("boardbench list sum --json --source bench --build " TEST_BUILD);
}

Test(family_faults, a_constructor_cannot_end_the_command_or_print_into_its_results)
{
    expect_in(refusal(list_with_constructor("_exit(0)")),
              "the family sum exited (exit status 0) while being loaded");
    expect_in(refusal(list_with_constructor("raise(SIGABRT)")), "crashed (Aborted) while being");
    const struct outcome chatty = expect_exit(0, list_with_constructor("puts(\"banner\")"));
    expect_not_in(chatty.out, "banner");
    expect_in(chatty.err, "banner\n");
}

Test(family_faults, a_crash_in_staging_or_collecting_names_that_function)
{
    begin_with("collect", "raise(SIGABRT);");
    expect_in(expect_exit(1, shell("boardbench verify sum" OWN)).out, "`collect`");
}

Test(family_faults, a_slow_reference_gets_fewer_inputs_and_a_note)
{
    begin_with("reference", "if (input.size == 100) usleep(1000 * 1000);");
    expect_in(OUTPUT("boardbench verify sum --timeout 4 --time-budget 0.5" OWN),
              "of 8 inputs could be made");
}
