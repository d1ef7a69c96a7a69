/* Little more than a family must have: no edge cases, no reader and no printers. */
#include "boardbench_family.h"

#include "tally/tally.h"

struct staged {
    uint8_t *bytes;
    size_t count;
    uint64_t total;
};

static bool generate(const struct bb_request *request, struct bb_buffer *input,
                     struct bb_failure *failure)
{
    (void)failure;
    while (input->size < (size_t)request->values[0].number)
        *(uint8_t *)bb_append(input, 1) = (uint8_t)bb_random_bits(request->random);
    return true;
}

static uint64_t items(struct bb_bytes input)
{
    return input.size;
}

static void reference(struct bb_bytes input, struct bb_buffer *answer)
{
    *(uint64_t *)bb_append(answer, sizeof(uint64_t)) = add_up(input.data, input.size);
}

static bool reference_is_slow(struct bb_bytes input)
{
    return input.size == 999;
}

static bool check_low_byte(struct bb_bytes input, struct bb_bytes answer, struct bb_random *random)
{
    (void)random;
    return (uint8_t)(*(const uint64_t *)answer.data) == (uint8_t)add_up(input.data, input.size);
}

static void *stage(const void *kernel, struct bb_bytes input, struct bb_workspace *workspace)
{
    struct staged *staged = workspace->take(workspace, sizeof *staged);

    (void)kernel;
    staged->bytes = memcpy(workspace->take(workspace, input.size), input.data, input.size);
    staged->count = input.size;
    return staged;
}

static void run(const void *kernel, void *staged)
{
    struct staged *call = staged;

    call->total = ((const struct tally_kernel *)kernel)->tally(call->bytes, call->count);
}

static void collect(const void *kernel, const void *staged, struct bb_buffer *answer)
{
    (void)kernel;
    *(uint64_t *)bb_append(answer, sizeof(uint64_t)) = ((const struct staged *)staged)->total;
}

static const struct bb_setting settings[] = {{"bytes", "per call", BB_INTEGER, "64", 8, 1 << 24},
                                             {0}};
static const char *const generators[] = {"noise", NULL};

BB_FAMILY(struct tally_kernel, 1, .summary = "add up bytes", .item = "byte",
          .generators = generators, .settings = settings, .generate = generate, .items = items,
          .reference = reference, .stage = stage, .run = run, .collect = collect,
          .pool_items = 16384, .reference_is_slow = reference_is_slow,
          .spot_check = check_low_byte);
