#include "binary/listing.h"

#include "base/process.h"
#include "binary/vectors.h"
#include "boardbench_kernel.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>

struct pointer {
    uint64_t place;
    uint64_t target;
};

/* What is known of one module so far. */
struct listing_reader {
    struct listing *listing;
    uint64_t descriptor;
    uint64_t descriptor_size;
    struct pointer *pointers;
    size_t pointer_count;
    const char *file;
    size_t line;
};

static struct routine *routine_at(const struct listing *listing, uint64_t address)
{
    for (size_t i = 0; i < listing->routine_count; i++)
        if (address - listing->routines[i].address < listing->routines[i].size)
            return &listing->routines[i];
    return NULL;
}

/* A demangled name may have spaces in it. Before it may come a version and a visibility. */
static const char *symbol_name(const char *text)
{
    text += strspn(text, " ");
    while (fnmatch("@(Base|.hidden|.protected|.internal) *", text, FNM_EXTMATCH) == 0) {
        text = strchr(text, ' ');
        text += strspn(text, " ");
    }
    return text;
}

/*
 *     0000000000001100 l     F .text<tab>0000000000000082    fill
 *     0000000000003e08 R_X86_64_RELATIVE  *ABS*+0x0000000000001100
 *
 * The C runtime's functions have no size, but for _start and one on AArch64.
 */
static void take_symbol(struct arena *arena, struct listing_reader *reader, char *line)
{
    struct listing *listing = reader->listing;
    const uint64_t address = strtoull(line, NULL, 16);
    const char *tab = strchr(line, '\t');
    const char *target = strstr(line, "*ABS*+");

    if (target && strstr(line, "_RELATIVE "))
        *ARENA_PUSH(arena, reader->pointers, reader->pointer_count) =
            (struct pointer){address, strtoull(target + strlen("*ABS*+"), NULL, 16)};
    if (!tab || !strchr(tab, ' '))
        return;
    const uint64_t size = strtoull(tab, NULL, 16);
    const char *name = symbol_name(strchr(tab, ' '));
    if (strcmp(name, "boardbench_kernel") == 0) {
        reader->descriptor = address;
        reader->descriptor_size = size;
    } else if (strstr(line, " F .text") && size > 0 &&
               !strings_has(STRINGS("_start", "call_weak_fn"), name) &&
               !routine_at(listing, address)) {
        *ARENA_PUSH(arena, listing->routines, listing->routine_count) =
            (struct routine){name, address, size, .timed = true};
    }
}

/*
 *     life/two_bit.c:23 (discriminator 2)
 *         1100:<tab>mov    0x8(%rdi),%rdx
 */
static void take_code(struct arena *arena, struct listing_reader *reader, char *line)
{
    char *end = NULL;
    const uint64_t address = strtoull(line, &end, 16);

    if (end == line || strncmp(end, ":\t", 2) != 0) {
        char *colon = strrchr(line, ':');
        if (colon && isdigit((unsigned char)colon[1])) {
            *colon = '\0';
            reader->file = line;
            reader->line = strtoull(colon + 1, NULL, 10);
        }
        return;
    }

    struct routine *routine = routine_at(reader->listing, address);
    char *mnemonic = end + 2;
    char *gap = mnemonic + strcspn(mnemonic, " \t");
    const char *operands = gap + strspn(gap, " \t");
    *gap = '\0';
    if (routine)
        *ARENA_PUSH(arena, routine->instructions, routine->count) =
            (struct instruction){address, mnemonic, operands, reader->file, reader->line};
}

/* One objdump reads all the modules. Each one's part starts with its path, in any language. */
static bool dump(struct arena *arena, struct strings words, struct listing_reader *readers,
                 size_t count, void (*take)(struct arena *, struct listing_reader *, char *),
                 struct bb_failure *failure)
{
    struct process_output output;
    size_t started = 0;

    words = strings_concat(arena, STRINGS("objdump", "--wide", "--demangle"), words);
    for (size_t i = 0; i < count; i++)
        strings_add(arena, &words, readers[i].listing->path);
    if (!process_capture(arena, words, &output, failure))
        return false;
    if (!output.succeeded)
        return bb_fail(failure, "objdump cannot read the modules: %s", output.err);

    char *rest = arena_copy(arena, output.out);
    for (char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
        const char *next = started < count ? readers[started].listing->path : NULL;
        if (next && strncmp(line, next, strlen(next)) == 0)
            started++;
        else if (started > 0)
            take(arena, &readers[started - 1], line);
    }
    return true;
}

const char *listing_reference(const struct instruction *instruction, uint64_t *address)
{
    const char *start = strstr(instruction->operands, " <");

    if (!start)
        return NULL;
    while (start > instruction->operands && isxdigit((unsigned char)start[-1]))
        start--;
    *address = strtoull(start, NULL, 16);
    return start;
}

/* Hands `timed` on from each routine that has that value to those that it refers to. */
static void spread(const struct listing *listing, bool timed)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (const struct routine *from = listing->routines;
             from < listing->routines + listing->routine_count; from++) {
            for (size_t i = 0; i < from->count && from->timed == timed; i++) {
                uint64_t address = 0;
                struct routine *to = listing_reference(&from->instructions[i], &address)
                                         ? routine_at(listing, address)
                                         : NULL;
                if (to && to->timed != timed) {
                    to->timed = timed;
                    changed = true;
                }
            }
        }
    }
}

static bool is_timed_entry(const size_t *untimed, uint64_t offset)
{
    for (; untimed && *untimed > 0; untimed++)
        if (*untimed == offset)
            return false;
    return offset != offsetof(struct bb_kernel, setup);
}

/* Starts from the descriptor's entry points of that kind. */
static void mark(const struct listing_reader *reader, bool timed)
{
    const struct listing *listing = reader->listing;

    for (size_t i = 0; i < reader->pointer_count; i++) {
        const uint64_t offset = reader->pointers[i].place - reader->descriptor;
        struct routine *entry = routine_at(listing, reader->pointers[i].target);
        if (entry && offset < reader->descriptor_size &&
            is_timed_entry(listing->untimed, offset) == timed)
            entry->timed = timed;
    }
    spread(listing, timed);
}

static int by_address(const void *left, const void *right)
{
    const struct routine *x = left;
    const struct routine *y = right;

    return (x->address > y->address) - (x->address < y->address);
}

static void sum_up(const struct listing_reader *reader)
{
    struct listing *listing = reader->listing;

    if (listing->routine_count == 0)
        return;
    qsort(listing->routines, listing->routine_count, sizeof *listing->routines, by_address);
    mark(reader, false);
    mark(reader, true);
    for (const struct routine *routine = listing->routines;
         routine < listing->routines + listing->routine_count; routine++) {
        if (!routine->timed)
            continue;
        listing->bytes += routine->size;
        listing->instructions += routine->count;
        for (size_t i = 0; i < routine->count; i++) {
            const size_t bits =
                vector_bits(routine->instructions[i].mnemonic, routine->instructions[i].operands);
            listing->vector_instructions += bits > 0;
            if (bits > listing->vector_bits)
                listing->vector_bits = bits;
        }
    }
}

bool listing_read(struct arena *arena, struct listing *listings, size_t count, bool with_lines,
                  struct bb_failure *failure)
{
    struct listing_reader *readers = arena_alloc(arena, count, sizeof *readers);
    struct strings code = STRINGS("--disassemble", "--no-show-raw-insn", "--line-numbers");

    for (size_t i = 0; i < count; i++)
        readers[i].listing = &listings[i];
    code.count -= !with_lines;
    if (!process_require("objdump", "binutils", "reading machine code", failure) ||
        !dump(arena, STRINGS("--syms", "--dynamic-reloc"), readers, count, take_symbol, failure) ||
        !dump(arena, code, readers, count, take_code, failure))
        return false;
    for (size_t i = 0; i < count; i++)
        sum_up(&readers[i]);
    return true;
}

bool listing_read_routine(struct arena *arena, const char *path, struct routine *routine,
                          struct bb_failure *failure)
{
    struct listing listing = {path, .routines = routine, .routine_count = 1};

    return dump(
        arena,
        STRINGS("--disassemble", "--no-show-raw-insn",
                arena_format(arena, "--start-address=%" PRIu64, routine->address),
                arena_format(arena, "--stop-address=%" PRIu64, routine->address + routine->size)),
        &(struct listing_reader){&listing}, 1, take_code, failure);
}
