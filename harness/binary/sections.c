#include "binary/sections.h"

#include "base/file.h"

static bool within(uint64_t offset, uint64_t size, uint64_t whole)
{
    return offset <= whole && size <= whole - offset;
}

bool elf_has_header(struct bb_bytes file)
{
    return file.size >= sizeof(Elf64_Ehdr) && memcmp(file.data, ELFMAG, SELFMAG) == 0;
}

bool elf_parse(struct arena *arena, struct bb_bytes file, struct elf *elf)
{
    if (!elf_has_header(file))
        return false;
    if ((uintptr_t)file.data % _Alignof(Elf64_Ehdr) != 0)
        file.data = memcpy(arena_alloc(arena, file.size, 1), file.data, file.size);

    const Elf64_Ehdr *header = file.data;
    if (header->e_ident[EI_CLASS] != ELFCLASS64 ||
        !within(header->e_phoff, header->e_phnum * sizeof(Elf64_Phdr), file.size) ||
        !within(header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), file.size))
        return false;
    elf->bytes = file.data;
    elf->sections = (const void *)(elf->bytes + header->e_shoff);
    elf->section_count = header->e_shnum;
    elf->segments = (const void *)(elf->bytes + header->e_phoff);
    elf->segment_count = header->e_phnum;
    for (size_t i = 0; i < elf->segment_count; i++)
        if (!within(elf->segments[i].p_offset, elf->segments[i].p_filesz, file.size))
            return false;
    for (size_t i = 0; i < elf->section_count; i++) {
        const Elf64_Shdr *section = &elf->sections[i];
        if (section->sh_link >= elf->section_count ||
            (section->sh_type != SHT_NOBITS &&
             !within(section->sh_offset, section->sh_size, file.size)))
            return false;
    }
    return header->e_shstrndx < elf->section_count;
}

bool elf_open(struct arena *arena, const char *path, struct elf *elf, struct bb_failure *failure)
{
    struct bb_bytes file;

    return file_map_path(arena, path, &file, failure) &&
           (elf_parse(arena, file, elf) ||
            bb_fail(failure, "%s is not a 64-bit program or library; build again", path));
}

static const char *text_at(const struct elf *elf, const Elf64_Shdr *table, size_t offset)
{
    const char *text = elf->bytes + table->sh_offset;

    return table->sh_type == SHT_STRTAB && offset < table->sh_size &&
                   text[table->sh_size - 1] == '\0'
               ? text + offset
               : "";
}

const char *elf_section_name(const struct elf *elf, const Elf64_Shdr *section)
{
    const Elf64_Ehdr *header = (const void *)elf->bytes;

    return text_at(elf, &elf->sections[header->e_shstrndx], section->sh_name);
}

struct strings elf_dynamic_strings(struct arena *arena, const struct elf *elf, int64_t tag)
{
    struct strings values = {0};

    for (const Elf64_Shdr *table = elf->sections; table < elf->sections + elf->section_count;
         table++) {
        if (table->sh_type != SHT_DYNAMIC)
            continue;
        const Elf64_Dyn *entries = (const void *)(elf->bytes + table->sh_offset);
        for (size_t i = 0; i < table->sh_size / sizeof *entries && entries[i].d_tag != DT_NULL; i++)
            if (entries[i].d_tag == tag)
                strings_add(arena, &values,
                            text_at(elf, &elf->sections[table->sh_link], entries[i].d_un.d_val));
    }
    return values;
}

struct elf_symbols elf_symbols(const struct elf *elf, uint32_t type)
{
    for (const Elf64_Shdr *table = elf->sections; table < elf->sections + elf->section_count;
         table++)
        if (table->sh_type == type)
            return (struct elf_symbols){(const void *)(elf->bytes + table->sh_offset),
                                        table->sh_size / sizeof(Elf64_Sym),
                                        &elf->sections[table->sh_link]};
    return (struct elf_symbols){0};
}

const char *elf_symbol_name(const struct elf *elf, struct elf_symbols symbols, size_t index)
{
    return text_at(elf, symbols.names, symbols.items[index].st_name);
}

const Elf64_Sym *elf_function_at(const struct elf *elf, uint64_t offset, const char **name)
{
    struct elf_symbols symbols = elf_symbols(elf, SHT_SYMTAB);

    if (symbols.count == 0)
        symbols = elf_symbols(elf, SHT_DYNSYM);
    for (size_t i = 0; i < symbols.count; i++) {
        const Elf64_Sym *symbol = &symbols.items[i];
        if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || symbol->st_shndx >= elf->section_count)
            continue;
        const Elf64_Shdr *section = &elf->sections[symbol->st_shndx];
        if (offset - section->sh_offset + section->sh_addr - symbol->st_value < symbol->st_size) {
            *name = elf_symbol_name(elf, symbols, i);
            return symbol;
        }
    }
    return NULL;
}
