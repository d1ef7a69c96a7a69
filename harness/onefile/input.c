#include "onefile/input.h"

#include "boardbench_sample.h"
#include "onefile/answer.h"

#include <inttypes.h>

bool input_read(const struct bb_request *request, const struct bb_text *text,
                struct bb_buffer *input, struct bb_failure *failure)
{
    struct onefile_input *made = bb_append(input, sizeof *made);

    (void)failure;
    made->seed = bb_random_bits(request->random);
    made->has_file = text != NULL;
    made->file_size = text ? text->size : 0;
    for (size_t i = 0; request->settings && request->settings[i].name; i++) {
        struct param *param = &made->params[made->param_count++];
        snprintf(param->name, sizeof param->name, "%s", request->settings[i].name);
        param->value = (int64_t)request->values[i].number;
    }
    return true;
}

static bool generate(const struct bb_request *request, struct bb_buffer *input,
                     struct bb_failure *failure)
{
    return input_read(request, NULL, input, failure);
}

static void print_input(FILE *out, struct bb_bytes input, size_t format)
{
    const struct onefile_input *given = input.data;

    (void)format;
    fprintf(out, "random numbers from the seed %" PRIu64 "\n", given->seed);
}

/* The baseline's run gives the true number. */
static uint64_t one_item(struct bb_bytes input)
{
    (void)input;
    return 1;
}

const struct bb_family ONEFILE_FAMILY = {.version = BB_FAMILY_VERSION,
                                         .size = sizeof(struct bb_family),
                                         .contract = BB_BENCHMARK_CONTRACT,
                                         .kernel_size = sizeof(struct bb_benchmark),
                                         .item = "call",
                                         .generators = (const char *const[]){"random", NULL},
                                         .settings = (const struct bb_setting[]){{0}},
                                         .generate = generate,
                                         .items = one_item,
                                         .print_input = print_input,
                                         .explain = answer_explain,
                                         .raw_files = true,
                                         .same = answer_same};
