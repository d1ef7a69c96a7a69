/* What a module depends on: its commands, and the files that the tools say they read. */
#include "sandbox.h"

#define HEADER "#include <boardbench.h>\n"
#define GATE "boardbench gate --base HEAD --rounds 1 --placements 1 "
#define COMMIT "git add -A && git -c user.name=t -c user.email=t@t commit -qm base"

SANDBOX_SUITE(modules);

/* A family whose kernel `plain` and whose kernel `given` agree only if `expression` is 7. */
static void write_benchmark(const char *preamble, const char *expression)
{
    write_file("b.c",
               arena_format(&scratch, HEADER "%s\nBB_EXPR(f, plain, 7);\nBB_EXPR(f, given, %s);\n",
                            preamble, expression));
}

static void commit_all(void)
{
    OUTPUT("git init -q . && printf '.*\\n' >.git/info/exclude && " COMMIT);
}

/* The edit changes the answer of `given`, which both the cache and the gate must notice. */
static void expect_edit_is_seen(const char *edit, const char *options)
{
    commit_all();
    expect_in(OUTPUT(GATE "b.c %s", options), "identical");
    OUTPUT("boardbench verify b.c %s && %s", options, edit);
    expect_exit(1, shell("boardbench verify b.c %s", options));
    expect_exit(1, shell(GATE "b.c %s", options));
    /* The base is still built from its own files. */
    OUTPUT(COMMIT " && git checkout -q HEAD~ -- . && git clean -qf");
    expect_not_in(shell(GATE "b.c given %s", options).out, "identical");
}

Test(modules, a_header_that_flags_bring_in_is_each_side_s_own)
{
    OUTPUT("mkdir a b c && echo '#define A 1' >a/a.h && echo '#define B 2' >b/b.h &&"
           "echo '#define C 4' >c/c.h && echo \"flags = -Ia -include b/b.h -I$PWD/c\" >build.conf");
    write_benchmark("#include <a.h>\n#include <c.h>", "A + B + C");
    commit_all();
    for (const char *name = "abc"; *name != '\0'; name++) {
        OUTPUT("sed -i 's/$/0/' %c/%c.h", *name, *name);
        expect_in(expect_exit(1, shell(GATE "b.c given")).out, "f/given");
        OUTPUT("git checkout -q .");
    }
    expect_in(OUTPUT(GATE "b.c"), "identical");
}

Test(modules, a_header_that_flags_bring_into_a_kernel_is_not_identical)
{
    OUTPUT("mkdir -p inc bench/generals && echo '#define ROOM 1' >inc/room.h &&"
           "echo 'flags = -include inc/room.h' >bench/generals/build.conf &&"
           "sed 's/GENERALS_KERNEL(/&.threaded = ROOM > 1, /' \"$SOURCE/kernels/generals/base9.c\""
           " >bench/generals/mine.c");
    commit_all();
    expect_in(OUTPUT(GATE "--source bench --build " TEST_BUILD), "identical");
    OUTPUT("echo '#define ROOM 2' >inc/room.h");
    expect_not_in(shell(GATE "--source bench --build " TEST_BUILD).out, "identical");
}

Test(modules, a_new_header_that_hides_an_old_one_is_seen)
{
    OUTPUT("mkdir near far && echo '#define N 7' >far/n.h && touch near/keep");
    write_benchmark("#include <n.h>", "N");
    OUTPUT("boardbench verify b.c -I near -I far && echo '#define N 8' >near/n.h");
    expect_exit(1, shell("boardbench verify b.c -I near -I far"));
}

Test(modules, a_file_that_the_assembler_reads_is_seen)
{
    skip_without_identical_code();
    OUTPUT("printf '\\007' >seven");
    write_benchmark("__asm__(\".section .rodata\\nbyte: .incbin \\\"seven\\\"\\n.text\");\n"
                    "extern const char byte __attribute__((visibility(\"hidden\")));",
                    "byte");
    expect_edit_is_seen("printf '\\010' >seven", "--build '*-O2'");
}

Test(modules, a_library_among_the_operands_is_each_side_s_own)
{
    static const char make[] = "echo 'int n(void) { return %d; }' | cc -fPIC -xc -c - -o .n.o &&"
                               "ar rcD libn.a .n.o";

    OUTPUT(make, 7);
    write_benchmark("int n(void);", "n()");
    expect_edit_is_seen(arena_format(&scratch, make, 8), "libn.a");
}

Test(modules, a_shared_library_is_loaded_from_where_it_was_named)
{
    OUTPUT(
        "mkdir ours other && for n in ours:7 other:8; do echo \"int n(void) { return ${n#*:}; }\""
        "| cc -shared -fPIC -xc - -Wl,-soname,libn.so -o ${n%%:*}/libn.so; done");
    write_benchmark("int n(void);", "n() * FACTOR");
    OUTPUT("LD_LIBRARY_PATH=other boardbench verify b.c ours/libn.so -DFACTOR=1");
    expect_exit(1, shell("boardbench verify b.c other/libn.so -D FACTOR=1"));
    expect_in(refusal(shell("boardbench verify b.c ours/libn.so -D 1x")), "not NAME or NAME=VALUE");
    expect_in(refusal(shell("boardbench verify base9 -I ours")), "for a benchmark file");
}

Test(modules, a_gate_compiles_no_kernel_whose_inputs_are_the_same)
{
    OUTPUT("mkdir -p harness/include && cp -R \"$SOURCE/kernels\" . && echo old >README &&"
           "touch harness/include/boardbench_kernel.h");
    commit_all();
    sandbox_use_empty_cache();
    expect_in(OUTPUT("echo new >README && " GATE "--build " TEST_BUILD), "identical");
    cr_expect_str_empty(OUTPUT("find .cache -name '*.o'"));
}

Test(modules, lto_inlines_across_files_and_is_built_only_when_named)
{
    write_file("n.c", "int far_away(void) { return 7; }\n");
    write_benchmark("int far_away(void);", "far_away()");
    expect_in(OUTPUT("boardbench asm b.c n.c given --build '*-O2'"), "far_away");
    expect_not_in(OUTPUT("boardbench asm b.c n.c given --build '*-lto'"), "<far_away");
    OUTPUT("boardbench verify b.c n.c --flags 'lto=-O2 -flto'");
    expect_not_in(OUTPUT("boardbench list base9"), "-lto  ");
}

Test(modules, both_sides_of_a_gate_have_an_unchanged_function_at_one_address)
{
    static const char wrapped[] = "volatile int v;\nint edited(void) { %s return v; }\n"
                                  "int a(void) { return 3; }\nint b(void) { return 4; }\n";

    write_file("n.c", arena_format(&scratch, wrapped, ""));
    write_benchmark("int edited(void), a(void), b(void);", "edited() + a() + b()");
    commit_all();
    write_file("n.c", arena_format(&scratch, wrapped,
                                   "if (v) { _Pragma(\"GCC unroll 50\") "
                                   "for (int i = 0; i < 50; i++) v += i; }"));
    sandbox_use_empty_cache();
    shell("boardbench gate --base HEAD --rounds 1 b.c n.c given");
    const char *addresses = NULL;
    for (size_t i = 0; i < 4; i++) {
        const struct strings lines = lines_of(
            OUTPUT("find .cache -name 'given*.%zu' | xargs -n 1 nm | grep ' [ab]$' | sort", i));
        cr_assert_eq(lines.count, 4);
        cr_expect_str_eq(lines.items[0], lines.items[1]);
        cr_expect_str_eq(lines.items[2], lines.items[3]);
        cr_expect(!addresses || strcmp(addresses, lines.items[0]) != 0);
        addresses = lines.items[0];
    }
}

/* Only a profile can tell the compiler that `rare` is all but never called, and `usual` always. */
static void expect_guided(const char *build)
{
    write_file("n.c", "#define APART __attribute__((noinline))\n"
                      "APART int rare(unsigned long x) { return (int)(x * x); }\n"
                      "APART int usual(unsigned long x) { return 7 + (x == 1); }\n"
                      "int pick(unsigned long x) { return x == 12345 ? rare(x) : usual(x); }\n");
    write_benchmark("int pick(unsigned long);", "pick(bb_u64())");
    sandbox_use_empty_cache();
    cr_expect_str_empty(
        expect_exit(0, shell("boardbench verify b.c n.c given --build %s 2>&1 | grep -v 'ing: '"
                             " | grep -v ' ok ' | cat",
                             build))
            .out);
    expect_in(OUTPUT("find .cache -name n.c.o | xargs readelf -SW"), ".text.unlikely.rare");
    expect_not_in(OUTPUT("find .cache -name n.c.o | xargs readelf -SW"), ".text.unlikely.usual");
}

Test(modules, gcc_s_pgo_builds_with_a_profile)
{
    skip_unless("boardbench list base9 --build gcc-O2", "gcc");
    expect_guided("gcc-pgo");
}

Test(modules, clang_s_pgo_builds_with_a_profile_or_names_the_package)
{
    skip_unless("boardbench list base9 --build clang-O2", "clang");
    write_file("lacking",
               "#!/bin/sh\ncase $1 in -print-prog-name=llvm*) echo no-profdata; exit;; esac\n"
               "exec clang \"$@\"\n");
    expect_in(refusal(shell("chmod +x lacking && boardbench verify base9 --compiler ./lacking "
                            "--build lacking-pgo")),
              "install the package llvm");
    skip_unless("$(clang -print-prog-name=llvm-profdata) merge --help", "llvm");
    skip_unless("clang -fprofile-generate -shared -xc /dev/null", "libclang-rt-dev");
    expect_guided("clang-pgo");
}
