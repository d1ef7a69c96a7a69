#include "link/layout.h"

#include "base/file.h"
#include "base/name_index.h"

#include <glib.h>
#include <inttypes.h>
#include <xxhash.h>

enum {
    LINE_BYTES = 64,
    OFFSET_STEP = LINE_BYTES / LAYOUT_PLACEMENTS,
    /* From one placement to the next, each region starts in another page and at another line. */
    CODE_STEP = 4096 + 17 * LINE_BYTES,
    DATA_STEP = 4096 + 11 * LINE_BYTES + OFFSET_STEP,
    /* Before a region, for the linker to align segments in, and for a longer run path. */
    SPARE_PAGES = 2,
};

/* The place of one section, and of its counterparts on the other sides. */
struct slot {
    const struct input_section **sections; /* for each side; NULL where it has none */
    uint64_t size;
    uint64_t alignment;
    uint64_t name_hash;
    uint64_t order[3]; /* compared in turn */
};

struct slots {
    struct slot *items;
    size_t count;
    uint64_t alignment; /* the greatest */
};

struct layout {
    struct arena *arena;
    const struct layout_side *sides;
    size_t side_count;
    size_t placement;
    uint64_t page_size;
    struct slots slots[REGIONS];
    uint64_t starts[REGIONS];
};

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return XXH64(text, strlen(text), seed);
}

/* The names that some side has twice, as static functions of two files can. */
static struct name_index repeated_names(const struct layout *layout, enum region region)
{
    struct name_index repeated = {0};

    for (size_t side = 0; side < layout->side_count; side++) {
        const struct region_content *content = &layout->sides[side].map->regions[region];
        struct name_index seen = {0};
        for (size_t i = 0; i < content->count; i++) {
            const char *name = content->sections[i].name;
            name_index_add(layout->arena, name_index_has(&seen, name) ? &repeated : &seen, name);
        }
    }
    return repeated;
}

/*
 * A source file's functions stay together, as in the program that users run, but the order of the
 * files, and of the functions in each, changes with the placement. Data keeps its order.
 */
static struct slot new_slot(const struct layout *layout, enum region region, const char *key,
                            const struct input_section *section, size_t number)
{
    const bool is_code = region == REGION_TEXT;

    return (struct slot){
        arena_alloc(layout->arena, layout->side_count, sizeof(const struct input_section *)),
        .name_hash = hash_text(section->name, 0),
        .order = {layout->side_count, is_code ? hash_text(section->source, layout->placement) : 0,
                  is_code ? hash_text(key, layout->placement) : number}};
}

static int compare_slots(const void *left, const void *right)
{
    const struct slot *one = left;
    const struct slot *other = right;

    for (size_t i = 0; i < G_N_ELEMENTS(one->order); i++)
        if (one->order[i] != other->order[i])
            return one->order[i] < other->order[i] ? -1 : 1;
    return 0;
}

/*
 * Counterparts have the same name, whichever object they come from. Where that is not enough, they
 * have the same source file too, and then the same number among their like.
 */
static struct slots match_sections(const struct layout *layout, enum region region)
{
    struct arena *arena = layout->arena;
    const struct name_index repeated = repeated_names(layout, region);
    struct name_index keys = {0};
    struct slots slots = {.alignment = layout->page_size};

    for (size_t side = 0; side < layout->side_count; side++) {
        const struct region_content *content = &layout->sides[side].map->regions[region];
        for (const struct input_section *section = content->sections;
             section < content->sections + content->count; section++) {
            const char *source = name_index_has(&repeated, section->name) ? section->source : "";
            struct slot *slot = NULL;
            for (size_t twin = 0; !slot || slot->sections[side]; twin++) {
                const char *key = arena_format(arena, "%s %s %zu", section->name, source, twin);
                const size_t number = name_index_add(arena, &keys, key);
                if (number == slots.count)
                    *ARENA_PUSH(arena, slots.items, slots.count) =
                        new_slot(layout, region, key, section, number);
                slot = &slots.items[number];
            }
            slot->sections[side] = section;
            slot->order[0]--; /* how many sides lack it */
            slot->size = MAX(slot->size, section->size);
            slot->alignment = MAX(slot->alignment, section->alignment);
            slots.alignment = MAX(slots.alignment, section->alignment);
        }
    }
    if (slots.count > 0)
        qsort(slots.items, slots.count, sizeof *slots.items, compare_slots);
    return slots;
}

/* Gives each slot's address, and then that of their end. */
static uint64_t *find_addresses(const struct layout *layout, enum region region, size_t shift)
{
    const struct slots *slots = &layout->slots[region];
    const bool is_code = region == REGION_TEXT;
    uint64_t *addresses = arena_alloc(layout->arena, slots->count + 1, sizeof *addresses);
    uint64_t next =
        layout->starts[region] + layout->placement * (is_code ? CODE_STEP : DATA_STEP) + shift;

    for (size_t i = 0; i < slots->count; i++) {
        const struct slot *slot = &slots->items[i];
        if (is_code)
            next +=
                ((slot->name_hash + layout->placement) * OFFSET_STEP + shift - next) % LINE_BYTES;
        addresses[i] = aligned_up(next, slot->alignment);
        next = addresses[i] + slot->size;
    }
    addresses[slots->count] = next;
    return addresses;
}

/*
 * Starts the region past whatever any side has before it. `growth` is, for each side, at most how
 * much the earlier regions have moved all that follows them.
 */
static void start_region(struct layout *layout, enum region region, uint64_t *growth)
{
    uint64_t start = 0;

    for (size_t side = 0; side < layout->side_count; side++)
        start = MAX(start, layout->sides[side].map->regions[region].latest_address + growth[side]);
    layout->starts[region] =
        aligned_up(start + SPARE_PAGES * layout->page_size, layout->slots[region].alignment);

    for (size_t side = 0; side < layout->side_count; side++) {
        const struct region_content *content = &layout->sides[side].map->regions[region];
        uint64_t end =
            find_addresses(layout, region, layout->sides[side].shift)[layout->slots[region].count];
        for (size_t i = 0; i < content->count; i++)
            end -= content->sections[i].size;
        if (content->count > 0)
            growth[side] = aligned_up(end - content->address, layout->page_size);
    }
}

/* GNU ld puts constants after the code, and lld before it. */
static void start_regions(struct layout *layout)
{
    const struct region_content *first = layout->sides[0].map->regions;
    const bool is_code_first = first[REGION_TEXT].address < first[REGION_RODATA].address;
    const enum region in_order[REGIONS] = {is_code_first ? REGION_TEXT : REGION_RODATA,
                                           is_code_first ? REGION_RODATA : REGION_TEXT,
                                           REGION_RELRO, REGION_DATA, REGION_BSS};
    uint64_t *growth = arena_alloc(layout->arena, layout->side_count, sizeof *growth);

    for (size_t i = 0; i < REGIONS; i++)
        start_region(layout, in_order[i], growth);
}

/* Quotes mean different things to the two linkers, so any unusual character matches as "?". */
static void print_name(FILE *out, const char *name)
{
    for (; *name; name++)
        fputc(g_ascii_isalnum(*name) || strchr("_./-", *name) ? *name : '?', out);
}

/*
 * GNU ld would load a file that a script names without a wildcard, and so change the order of the
 * link, and with it that of the constructors.
 */
static void print_section(FILE *out, const struct input_section *section)
{
    const char first = *section->file;

    fprintf(out, g_ascii_isalnum(first) || strchr("./", first) ? "[%c]" : "?", first);
    print_name(out, section->file + 1);
    if (section->member) {
        fputc(':', out);
        print_name(out, section->member);
    }
    fputc('(', out);
    print_name(out, section->name);
    fputs(")\n", out);
}

/*
 * The padding is inside the output section: a gap before it would split its segment. What is left
 * out, such as merged constants, follows it. lld finds by name what to make read-only after
 * loading, so there the section takes the place of the linker's own.
 */
static void print_region(FILE *out, const struct layout *layout, enum region region, size_t side)
{
    const struct slots *slots = &layout->slots[region];
    const uint64_t *addresses = find_addresses(layout, region, layout->sides[side].shift);
    const bool is_lld = layout->sides[side].map->is_lld;

    fprintf(out, is_lld ? "OVERWRITE_SECTIONS { %s" : "SECTIONS { %s.placed", region_names[region]);
    fprintf(out, " : ALIGN(%" PRIu64 ") {\n", layout->page_size);
    for (size_t i = 0; i < slots->count; i++) {
        if (!slots->items[i].sections[side])
            continue;
        fprintf(out, "  . = ABSOLUTE(%#" PRIx64 "); ", addresses[i]);
        print_section(out, slots->items[i].sections[side]);
    }
    fprintf(out, "  . = MAX(ABSOLUTE(.), ABSOLUTE(%#" PRIx64 "));\n", addresses[slots->count]);
    /* What GNU ld inserts before .data can still be within the part that becomes read-only. */
    fprintf(out, is_lld ? "} }\n" : "} } INSERT %s %s;\n",
            region == REGION_DATA ? "AFTER" : "BEFORE", region_names[region]);
}

static bool write_script(const struct layout *layout, size_t side, struct bb_failure *failure)
{
    struct draft draft;

    if (!draft_open(layout->arena, layout->sides[side].script, &draft, failure))
        return false;
    for (enum region region = 0; region < REGIONS; region++)
        if (layout->sides[side].map->regions[region].count > 0)
            print_region(draft.out, layout, region, side);
    return draft_commit(&draft, failure);
}

bool layout_write(struct arena *arena, const struct layout_side *sides, size_t count,
                  size_t placement, struct bb_failure *failure)
{
    struct layout layout = {arena, sides, count, placement};
    bool is_written = true;

    for (size_t side = 0; side < count; side++)
        layout.page_size = MAX(layout.page_size, sides[side].map->page_size);
    for (enum region region = 0; region < REGIONS; region++)
        layout.slots[region] = match_sections(&layout, region);
    start_regions(&layout);
    for (size_t side = 0; is_written && side < count; side++)
        is_written = write_script(&layout, side, failure);
    return is_written;
}
