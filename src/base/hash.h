// A quick hash of bytes, which is the same on every machine.
#ifndef SP_BASE_HASH_H
#define SP_BASE_HASH_H

#include <southpaw/base.h>

// 64-bit FNV-1a.
static inline uint64_t sp_hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    }
    return hash;
}

#endif
