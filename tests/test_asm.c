/* Machine code: `asm`, and the sizes, vectors and sources in a results file. */
#include "sandbox.h"

#include "binary/listing.h"
#include "binary/vectors.h"

SANDBOX_SUITE(assembly);

static void skip_without_binutils(void)
{
    skip_unless("command -v objdump nm", "binutils");
}

Test(assembly, only_work_on_several_lanes_is_vectorisation)
{
    const struct {
        const char *mnemonic;
        const char *operands;
        size_t bits;
    } examples[] = {
        {"paddd", "%xmm1,%xmm0", 128},
        {"paddd", "%xmm0,%xmm0", 128},
        {"pxor", "%xmm10,%xmm1", 128},
        {"mulps", "(%rax),%xmm0", 128},
        {"vpxor", "%ymm1,%ymm2,%ymm1", 256},
        {"vandps", "%ymm1,%ymm2,%ymm1", 256},
        {"vpternlogq", "$0x96,%zmm1,%zmm2,%zmm3", 512},
        {"pxor", "%xmm0,%xmm0", 0},
        {"vpxor", "%xmm1,%xmm1,%xmm0", 0},
        {"xorps", "%xmm0,%xmm0", 0},
        {"vpcmpeqd", "%ymm3,%ymm3,%ymm3", 0},
        {"vpternlogd", "$0xff,%zmm1,%zmm1,%zmm1", 0},
        {"movaps", "%xmm0,-0x18(%rsp)", 0},
        {"vmovdqu64", "%zmm0,(%rdi)", 0},
        {"punpckldq", "%xmm1,%xmm0", 0},
        {"addsd", "%xmm1,%xmm0", 0},
        {"vfmadd231ss", "%xmm1,%xmm2,%xmm0", 0},
        {"cvtsi2sd", "%rax,%xmm0", 0},
        {"andpd", "0xe(%rip),%xmm0", 0},
        {"popcnt", "%rax,%rax", 0},
        {"call", "1100 <v1.2>", 0},
        {"add", "v0.4s, v1.4s, v2.4s", 128},
        {"uaddlv", "h0, v0.16b", 128},
        {"eor", "z0.d, z1.d, z2.d", 128},
        {"movi", "v0.2d, #0x0", 0},
        {"mov", "v0.16b, v1.16b", 0},
        {"ld1", "{v0.4s}, [x0]", 0},
        {"stp", "q0, q0, [sp]", 0},
        {"fadd", "d0, d1, d2", 0},
        {"fmul", "d0, d1, v2.d[1]", 0},
        {"cnt", "v0.8b, v0.8b", 0},
    };

    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++)
        cr_expect_eq(vector_bits(examples[i].mnemonic, examples[i].operands), examples[i].bits,
                     "%s %s", examples[i].mnemonic, examples[i].operands);
}

/* With WHO as `setup` or as `tally`, that one alone calls the function that has vectors. */
static const char KERNEL[] =
    "#include \"tally/tally.h\"\n"
    "typedef int lanes __attribute__((vector_size(16)));\n"
    "lanes first, second; double scale; uint64_t zeros[4];\n"
    "__attribute__((noinline)) static void mix(void) { first += second; }\n"
    "__attribute__((noinline)) static void both(void) { scale *= 1.5; }\n"
    "static void setup(void) { both(); if (WHO == 0) mix(); scale += 1; }\n"
    "static uint64_t tally(const uint8_t *bytes, size_t count) {\n"
    "  both(); if (WHO == 1) mix();\n"
    "  zeros[0] = zeros[1] = zeros[2] = zeros[3] = 0; return count; }\n"
    "BB_KERNEL(struct tally_kernel, 1, .tally = tally, .setup = setup);\n";

static struct listing compiled(const char *compiler, int who)
{
    struct listing listing = {"kernel.so"};

    write_file("kernel.c", KERNEL);
    OUTPUT("%s -O2 -g -DWHO=%d -shared -fPIC -fvisibility=hidden -I\"$SOURCE/harness/include\" "
           "-I\"$SOURCE/tests/kernels\" kernel.c -o kernel.so",
           compiler, who);
    cr_assert(listing_read(&scratch, &listing, 1, true, &failure), "%s", failure.message);
    return listing;
}

static void expect_only_timed_code_counts(const char *compiler)
{
    const struct listing in_setup = compiled(compiler, 0);
    const size_t by_nm = strtoul(
        OUTPUT("nm -S -t d kernel.so | awk '/ (tally|both)$/ { sum += $2 } END { print sum }'"),
        NULL, 10);

    cr_expect_eq(in_setup.routine_count, 4);
    cr_expect_eq(in_setup.vector_bits, 0);
    cr_expect_eq(in_setup.bytes, by_nm);
    cr_expect_eq(compiled(compiler, 1).vector_bits, 128);
}

Test(assembly, code_that_only_setup_reaches_does_not_count)
{
    skip_without_binutils();
    expect_only_timed_code_counts("cc");
}

Test(assembly, an_aarch64_module_is_read_the_same_way)
{
    skip_unless("command -v aarch64-linux-gnu-objdump && command -v clang && command -v ld.lld",
                "binutils-aarch64-linux-gnu clang lld");
    OUTPUT("ln -s \"$(command -v aarch64-linux-gnu-objdump)\" objdump");
    setenv("PATH", arena_format(&scratch, ".:%s", getenv("PATH")), 1);
    expect_only_timed_code_counts(
        "clang --target=aarch64-linux-gnu -ffreestanding -nostdlib -fuse-ld=lld");
}

Test(assembly, the_timed_function_stands_beside_its_source)
{
    skip_without_binutils();
    const char *out = OUTPUT("boardbench asm layout/loose --build " TEST_BUILD);

    expect_in(out, "sum(): ");
    expect_in(out, "total += (int64_t)records[i].tag");
    expect_in(out, "(back)");
    expect_not_in(out, "fill()");
    expect_in(OUTPUT("boardbench asm layout/loose --detail | grep '^fill()'"), "not timed");
}

Test(assembly, two_builds_give_their_difference_in_the_order_asked)
{
    skip_without_binutils();
    const char *other = lines_of(OUTPUT("echo " TEST_BUILD " | sed 's/-O0$/-O2/'")).items[0];
    if (strcmp(other, TEST_BUILD) == 0)
        cr_skip_test("needs the levels O0 and O2");
    const char *out = OUTPUT("boardbench asm nested_loops --build %s," TEST_BUILD, other);

    expect_in(out, arena_format(&scratch, "--- %s\n+++ " TEST_BUILD "\n@@", other));
    expect_in(out, "\n-    ");
    expect_in(out, "\n+    ");
    expect_not_in(out, "<enumerate+");
}

Test(assembly, results_carry_each_modules_code_and_each_kernels_source)
{
    skip_without_binutils();
    OUTPUT("boardbench run nested_loops bitslice_simd --build " TEST_BUILD
           " --metric allocations --no-charts --out out");
    json_t *ours = at(read_json("out/results.json"), "context.boardbench");
    const char *row = OUTPUT("boardbench asm nested_loops --build " TEST_BUILD
                             " | awk '$1 == \"" TEST_BUILD "\" { print $2 }'");

    cr_expect_eq(json_integer_value(at(ours, "code.generals/nested_loops/" TEST_BUILD ".bytes")),
                 strtol(row, NULL, 10));
    cr_expect_gt(strtol(row, NULL, 10), 0);
    cr_expect_geq(
        json_integer_value(at(ours, "code.life/bitslice_simd/" TEST_BUILD ".vector_bits")), 128);
    cr_expect_str_eq(json_string_value(at(ours, "sources.generals/nested_loops")),
                     read_file(SOURCE_FOLDER "/kernels/generals/nested_loops.c"));
}

Test(assembly, without_binutils_asm_names_the_package_and_a_run_goes_on)
{
    OUTPUT("mkdir bin && for tool in boardbench env gcc clang as ld; do "
           "! command -v $tool || ln -s \"$(command -v $tool)\" bin; done");
    expect_in(refusal(shell("PATH=$PWD/bin boardbench asm base9 --build " TEST_BUILD)),
              "install the package binutils");
    expect_in(expect_exit(0, shell("PATH=$PWD/bin boardbench run base9 --build " TEST_BUILD
                                   " --metric allocations --no-charts --out out"))
                  .out,
              "binutils");
    cr_expect_null(at(read_json("out/results.json"), "context.boardbench.code"));
    expect_in(refusal(shell("boardbench asm generals")), "one kernel; choose from generals/base9");
}

Test(assembly, wrapped_code_has_its_own_lines_and_not_those_of_a_function_that_was_dropped)
{
    skip_without_binutils();
    OUTPUT(
        "mkdir -p bench/generals && echo 'sources = ../../lib.c' >bench/generals/build.conf && "
        "{ echo 'volatile int v; int used(int n) { return n + v; }'; echo 'void dropped(void) {'; "
        "yes 'v = v * 3 + 1;' | head -n 2000; echo '}'; } >lib.c");
    write_file("bench/generals/mine.c",
               "#include \"generals.h\"\nint used(int n);\n"
               "static void list(struct sink *sink) { append_pair(sink, used(1), 2); }\n"
               "GENERALS_KERNEL(.summary = \"wraps\", .enumerate = list);\n");
    const char *out = OUTPUT("boardbench asm mine --source bench --build " TEST_BUILD);

    expect_in(out, "lib.c:1  volatile int v;");
    expect_not_in(out, "v = v * 3 + 1");
}

Test(assembly, two_kernels_give_their_difference)
{
    skip_without_binutils();
    const char *out = OUTPUT("boardbench asm nibbles@" TEST_BUILD " base9@" TEST_BUILD);

    expect_in(out, "--- nibbles\n+++ base9\n@@");
    expect_in(OUTPUT("boardbench asm nibbles@" TEST_BUILD), "In " TEST_BUILD);
}
