// What vkd3d 2.1 lacks of Microsoft's compiler, made up for around it.
//
// - It has no Load() or atomics on an RWByteAddressBuffer. Wine makes a raw view a view of uints,
// so
//   raw buffers become typed ones.
// - It has no GetDimensions() on buffers or `u` registers, though Wine runs the instructions. So
//   each size becomes a load from a marked address, which is then patched in the bytecode.
// - A signed minimum or maximum of those uints, or of Wine's group memory, takes a loop.
// - Wine does not know its declaration of SV_PrimitiveID as an output, so that is patched too.
// - It has no `[instance]`, whose count is patched over the stream, which Wine ignores.
// - Wine cannot run its store of a scalar literal, so each stored value is made to look computed.
// - It has no `globallycoherent` or `[allow_uav_condition]`, which llvmpipe does not need.
#ifndef SP_TESTS_WINE_COMPILER_ADAPT_H
#define SP_TESTS_WINE_COMPILER_ADAPT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// The address is this plus a texture's axis, or plus BUFFER_AXIS.
#define SIZE_MARK 0x7abc5e00u
enum {
    BUFFER_AXIS = 4
};

// Takes only the HLSL that Southpaw writes: a statement a line, and resources named by register.
// Returns the n of any [instance(n)], or 0.
uint32_t write_adapted_source(FILE *file, const char *source, size_t size);

// Returns whether it changed anything, which leaves the checksum wrong.
bool patch_bytecode(uint32_t *container, size_t words, uint32_t instances);

#endif
