// Numbers in files and compressed blocks, which are little-endian unless they say otherwise.
#ifndef SP_BASE_BYTES_H
#define SP_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

// Texels are used as files store them, so the whole library depends on this.
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Southpaw needs a little-endian processor"
#endif

// A number of up to 8 bytes, at any alignment.
static inline uint64_t sp_read_number(const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    memcpy(&number, bytes, size);
    return number;
}

static inline uint32_t sp_read_big_endian(const uint8_t bytes[4])
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

// The two's complement number in the low `bits` bits.
static inline int sp_sign_extend(uint32_t value, int bits)
{
    int sign = 1 << (bits - 1);
    return (int)((value & (2 * sign - 1)) ^ sign) - sign;
}

#endif
