#include "plan/dataset.h"

bool dataset_input(const struct dataset *dataset, uint64_t seed, size_t index,
                   struct bb_buffer *input, struct bb_failure *failure)
{
    const struct bb_family *family = dataset->family->descriptor;
    struct bb_random random = bb_random_stream(seed, index);
    struct bb_request request = {.values = dataset->values, .random = &random};

    if (dataset->file.content)
        return family->read(&request, &dataset->file, input, failure);
    request.generator = dataset->name;
    return family->generate(&request, input, failure);
}

struct names dataset_assignments(struct arena *arena, const struct dataset *dataset)
{
    const struct bb_setting *settings = dataset->family->descriptor->settings;
    struct names assignments = {0};

    for (size_t i = 0; settings[i].name; i++)
        if (dataset->spelled[i])
            names_add(arena, &assignments,
                      arena_format(arena, "%s=%s", settings[i].name, dataset->spelled[i]));
    return assignments;
}

const char *dataset_label(struct arena *arena, const struct dataset *dataset)
{
    const struct names assignments = dataset_assignments(arena, dataset);

    return arena_format(arena, "%s%s%s", dataset->name, assignments.count ? " " : "",
                        names_join(arena, assignments, " "));
}
