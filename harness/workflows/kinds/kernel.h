/* The kind of target that we build and link ourselves: kernels, and those of benchmark files. */
#ifndef WORKFLOWS_KINDS_KERNEL_H
#define WORKFLOWS_KINDS_KERNEL_H

#include "workflows/kind.h"
#include "workflows/revision_sources.h"

struct kernel_targets {
    struct revision_pairs_request request; /* the pairing gives it its revisions and trees */
    struct builder builder;
    void (*show_build)(const struct builder *builder);
    /*
     * What depends on the kernels that are found, and so is asked after the build. The datasets are
     * checked against `selected`, and are for `changed`.
     */
    bool (*choose)(struct arena *arena, const void *context, const struct catalog *selected,
                   const struct catalog *changed, struct plan_settings *settings,
                   struct sweep *sweep, struct bb_failure *failure);
    const void *context;
};

extern const struct kind KIND_KERNEL;

#endif
