/* The code that 14-lto-pgo.c times. */
#include <stdint.h>

uint32_t weight(uint8_t byte);

uint32_t weight(uint8_t byte)
{
    return byte < 255 ? byte * 3U + 1 : 1000;
}
