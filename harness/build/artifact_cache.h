/*
 * Built files, found by a hash of their command and checked against the files that the tools said
 * they read. A path always has the same content: a run keeps the modules that it verified whatever
 * is built meanwhile, and revisions share what they have in common.
 */
#ifndef BUILD_ARTIFACT_CACHE_H
#define BUILD_ARTIFACT_CACHE_H

#include "base/progress.h"
#include "build/snapshot.h"

/* A linked artifact has the linker's map beside it, under its name with this ending. */
#define ARTIFACT_MAP ".map"

/* The tools that an artifact's command asks for the files that they read. */
enum artifact_tool { TOOL_COMPILER = 1, TOOL_ASSEMBLER = 2, TOOL_LINKER = 4 };

/* One run of a compiler or a linker. */
struct artifact {
    uint64_t key;
    const char *name;       /* of its file, within its folder */
    struct strings command; /* without the options that name the outputs */
    unsigned tools;
    const char *subject;   /* warnings about one subject are shown for its first artifact only */
    const char *complaint; /* the message if the command fails; NULL if that is no failure */
    const struct snapshot *snapshot; /* in whose folder it runs; NULL for ours */
    const char *root;     /* inputs under this are looked for under the root of whoever asks */
    struct strings known; /* inputs that its key covers, as the snapshot has them */

    const char *path; /* once it is found or made */
    uint64_t hash;    /* of its content */
};

struct artifact_cache {
    struct arena *arena;
    const char *folder;
    const char *sdk;
    struct file_contents *contents;
    struct progress progress;
    struct strings *said; /* gets the first error, or else the warnings */
};

uint64_t artifact_hash_words(uint64_t seed, struct strings words);

/* A hash of its command, without the paths of its root, its tree and the SDK. */
uint64_t artifact_hash_command(const struct artifact_cache *cache, const struct artifact *artifact,
                               uint64_t seed);

/* Sets its path if it is there and whole, and no file that it was made from has changed. */
bool artifact_find(const struct artifact_cache *cache, struct artifact *artifact);

/* The folder of its key, which may hold what its command needs. */
const char *artifact_folder(const struct artifact_cache *cache, const struct artifact *artifact);

/* Makes those that cannot be found, and removes what has not been used for two weeks. */
bool artifacts_make(const struct artifact_cache *cache, struct artifact *artifacts, size_t count,
                    const char *stage, struct bb_failure *failure);

#endif
