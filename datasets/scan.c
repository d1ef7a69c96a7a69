#include "scan.h"

#include <ctype.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WORTH_HUGE_PAGES = 8 << 20 };

void scan_reserve(struct bb_buffer *buffer, size_t size)
{
    if (size <= buffer->capacity - buffer->size)
        return;
    buffer->capacity = buffer->size + size;
    buffer->data = bb_must(realloc(buffer->data, buffer->capacity));
    if (size >= WORTH_HUGE_PAGES) {
        const size_t into_page = (uintptr_t)buffer->data % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)buffer->data - into_page, buffer->capacity + into_page, MADV_HUGEPAGE);
    }
}

bool scan_line(const char **cursor, struct line *line)
{
    if (**cursor == '\0')
        return false;
    line->margin = *cursor;
    line->start = scan_blanks(*cursor);
    line->end = strchrnul(line->start, '\n');
    *cursor = line->end + (*line->end == '\n');
    while (line->end > line->start && isblank((unsigned char)line->end[-1]))
        line->end--;
    return true;
}

bool scan_only(struct line line, const char *characters)
{
    const char *at = line.start;

    while (at < line.end && strchr(characters, *at))
        at++;
    return at == line.end;
}

const char *scan_find(struct line line, char symbol)
{
    return memchr(line.start, symbol, (size_t)(line.end - line.start));
}

static struct line trim(struct line field)
{
    while (field.start < field.end && (*field.start == ' ' || *field.start == '\t'))
        field.start++;
    while (field.start < field.end && (field.end[-1] == ' ' || field.end[-1] == '\t'))
        field.end--;
    return field;
}

struct line scan_field(const char *start, const char *end)
{
    const struct line field = trim((struct line){start, end, start});

    if (field.end - field.start >= 2 && (*field.start == '"' || *field.start == '\'') &&
        field.end[-1] == *field.start)
        return trim((struct line){field.start + 1, field.end - 1, start});
    return field;
}

bool scan_is_comment(struct line line)
{
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                         "#NUM!", "#NAME?",  "#NULL!"};

    if (*line.start != '#')
        return false;
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (strncmp(line.start, errors[i], strlen(errors[i])) == 0)
            return false;
    return true;
}

static const char *skip_zeros(const char *at)
{
    while (*at == '0')
        at++;
    return at;
}

const char *scan_zero_fraction(const char *at, char point)
{
    if (*at == '.' || *at == point)
        at = skip_zeros(at + 1);
    if (*at != 'e' && *at != 'E')
        return at;
    const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
    return *exponent == '0' ? skip_zeros(exponent) : at;
}

const char *scan_space(const char *at)
{
    while (*at == ' ' || *at == '\t' || *at == '\n')
        at++;
    return at;
}

const char *scan_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

bool scan_word(const char **cursor, const char *word)
{
    const char *at = scan_blanks(*cursor);

    if (strncasecmp(at, word, strlen(word)) != 0)
        return false;
    *cursor = at + strlen(word);
    return true;
}

bool scan_number(const char **cursor, uint64_t *number)
{
    const char *at = scan_blanks(*cursor);
    char *end = NULL;

    if (!isdigit((unsigned char)*at))
        return false;
    *number = strtoull(at, &end, 10);
    *cursor = end;
    return true;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

bool scan_fail(struct bb_failure *failure, const struct bb_text *text, const char *at,
               const char *format, ...)
{
    size_t line = 1;
    size_t column = 1;
    char cause[512];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    for (const char *c = text->content; c < at; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + !continues_character(*c);
    }
    return bb_fail(failure, "%s:%zu:%zu: %s", text->name, line, column, cause);
}

bool scan_expected(struct bb_failure *failure, const struct bb_text *text, const char *at,
                   const char *expected)
{
    if (*at == '\0' || *at == '\n')
        return scan_fail(failure, text, at, "expected %s, but the %s ends", expected,
                         *at ? "line" : "file");
    if (isprint((unsigned char)*at))
        return scan_fail(failure, text, at, "expected %s, but found '%c'", expected, *at);
    return scan_fail(failure, text, at, "expected %s, but found the byte 0x%02X", expected,
                     (unsigned char)*at);
}
