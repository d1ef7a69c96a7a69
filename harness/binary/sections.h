/* The sections and symbols of a 64-bit ELF file. */
#ifndef BINARY_SECTIONS_H
#define BINARY_SECTIONS_H

#include "base/strings.h"

#include <elf.h>

struct elf {
    const char *bytes;
    const Elf64_Shdr *sections; /* each lies within the file */
    size_t section_count;
    const Elf64_Phdr *segments; /* so does each of these; an object has none */
    size_t segment_count;
};

/* Whether the file starts as an ELF file of any class does. */
bool elf_has_header(struct bb_bytes file);

/* False unless it is a whole 64-bit file. The bytes need not be aligned. */
bool elf_parse(struct arena *arena, struct bb_bytes file, struct elf *elf);

/* Maps the file until the arena is freed. */
bool elf_open(struct arena *arena, const char *path, struct elf *elf, struct bb_failure *failure);

const char *elf_section_name(const struct elf *elf, const Elf64_Shdr *section);

/* The values of the dynamic entries with that tag, such as DT_NEEDED. */
struct strings elf_dynamic_strings(struct arena *arena, const struct elf *elf, int64_t tag);

struct elf_symbols {
    const Elf64_Sym *items;
    size_t count;
    const Elf64_Shdr *names;
};

/* Those of the table of that type, SHT_SYMTAB or SHT_DYNSYM; none if there is no such table. */
struct elf_symbols elf_symbols(const struct elf *elf, uint32_t type);

const char *elf_symbol_name(const struct elf *elf, struct elf_symbols symbols, size_t index);

/* The function at that offset in the file, and its name; NULL if no symbol covers it. */
const Elf64_Sym *elf_function_at(const struct elf *elf, uint64_t offset, const char **name);

#endif
