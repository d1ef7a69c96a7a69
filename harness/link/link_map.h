/* What a link put in its program, as GNU ld or lld reports it. */
#ifndef LINK_LINK_MAP_H
#define LINK_LINK_MAP_H

#include "base/strings.h"

/*
 * The output sections whose contents may go anywhere. All others stay as the linker orders them:
 * constructors, unwind tables, thread-local data, and those that code walks by __start_.
 */
enum region { REGION_TEXT, REGION_RODATA, REGION_RELRO, REGION_DATA, REGION_BSS, REGIONS };

/* A linker's time grows with the square of a script's length. */
enum { LINK_MAP_MOST_SECTIONS = 50000 };

extern const char *const region_names[REGIONS];

/* A function or a variable; or all of an object's, if it was not compiled with a section each. */
struct input_section {
    const char *name;
    const char *file;   /* an object or an archive, as the linker names it */
    const char *member; /* of the archive; or NULL */
    const char *source; /* the object's source file, without its folder */
    uint64_t size;
    uint64_t alignment;
};

struct link_map {
    bool is_lld;
    uint64_t page_size;
    struct region_content {
        uint64_t address;
        uint64_t latest_address;        /* that a script could give it without any padding */
        struct input_section *sections; /* in order; without constants that the linker merges */
        size_t count;
    } regions[REGIONS];
};

static inline uint64_t aligned_up(uint64_t address, uint64_t alignment)
{
    return (address + alignment - 1) / alignment * alignment;
}

struct link_files {
    const char *output; /* the program or shared library */
    const char *map;    /* see linker_map_options */
    const char *folder; /* in which the linker ran; NULL for ours */
};

/*
 * Reads a finished link, whose objects must still be there. A failure is no error: it says why the
 * link cannot be placed, as with LTO, in words that can follow "because".
 */
bool link_map_read(struct arena *arena, struct link_files files, struct link_map *map,
                   struct bb_failure *failure);

#endif
