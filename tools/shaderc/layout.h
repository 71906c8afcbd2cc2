// Where the members of a cbuffer lie, by Direct3D's packing rules.
#ifndef SP_SHADERC_LAYOUT_H
#define SP_SHADERC_LAYOUT_H

#include "shaderc/declarations.h"

enum {
    SP_REGISTER_BYTES = 16,
    SP_MAX_CBUFFER_BYTES = 4096 * SP_REGISTER_BYTES,
};

// One type at one place. A struct has a child for each member. An array, a matrix or a vector has
// one child, repeated `stride` bytes apart.
typedef struct sp_layout {
    const sp_instruction *type;
    const char *name; // A member's.
    uint32_t offset;  // Within the parent.
    uint32_t size;    // Without padding at the end, which the next member may use.
    uint32_t count;
    uint32_t stride;
    struct sp_layout *children;
} sp_layout;

static inline uint32_t sp_whole_registers(uint32_t bytes)
{
    return (bytes + SP_REGISTER_BYTES - 1) / SP_REGISTER_BYTES * SP_REGISTER_BYTES;
}

// Lays out a cbuffer's variable, without the member that the probe adds. The layout points into
// the module. Free it even after a failure.
bool sp_lay_out_cbuffer(const sp_spirv *module, const sp_declarations *declarations,
                        const sp_instruction *variable, sp_layout *layout);

void sp_layout_free(sp_layout *layout);

#endif
