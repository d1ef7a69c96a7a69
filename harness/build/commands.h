/* The commands that compile and link a recipe in a build. */
#ifndef BUILD_COMMANDS_H
#define BUILD_COMMANDS_H

#include "build/artifact_cache.h"
#include "build/catalog.h"

/* The name of the build that families get. A family is not under test, so one serves all. */
#define FAMILY_BUILD "families"

/* How many objects it has: its own source, and then each of its build.conf. */
size_t commands_object_count(const struct recipe *recipe);

/* Whether it may leave the generating of code to the link. */
bool commands_use_lto(struct strings command);

/* The `index`th object, yet to be found or made. May ask the compiler what it reads. */
struct artifact commands_object(const struct artifact_cache *cache, const struct module *module,
                                size_t index);

/* What the compiler says that its command reads. Only for a user's module. */
struct files_read commands_reading(const struct artifact_cache *cache, const struct module *module,
                                   size_t index);

/* Asks about all objects of the modules in parallel, so that commands_object need not. */
bool commands_read_ahead(const struct artifact_cache *cache, const struct module *const *modules,
                         size_t count, struct bb_failure *failure);

/* A link but for its objects, which go between the two lists. */
struct link_words {
    struct strings before;
    struct strings after;
};

struct link_words commands_link(const struct artifact_cache *cache, const struct module *module);

/* "FOLDER/FILE does not VERB in BUILD" */
const char *commands_complaint(struct arena *arena, const char *source, const char *verb,
                               const struct build *build);

#endif
