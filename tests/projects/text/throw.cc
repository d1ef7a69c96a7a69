#include "text.h"

#include <stdio.h>

namespace
{

struct Constructed {
    explicit Constructed(char name) noexcept
    {
        note_constructor(name);
    }
};

const Constructed last('c');
__attribute__((init_priority(200))) const Constructed first('a');

struct Unwound {
    ~Unwound()
    {
        printf("unwound, ");
    }
};

__attribute__((noinline)) void fail(int code)
{
    const Unwound guard;
    throw code;
}

} // namespace

void print_exception(void)
{
    try {
        fail(5);
    } catch (int code) {
        printf("caught %d\n", code);
    }
}
