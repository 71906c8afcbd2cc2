// Turns each cbuffer into an array of uint4 registers, as Direct3D's own compiler does.
//
// Direct3D packs members into the padding of arrays, matrices and structs, which no Vulkan 1.1
// layout can describe. An array of registers means the same to every back end.
#ifndef SP_SHADERC_FLATTEN_H
#define SP_SHADERC_FLATTEN_H

#include "shaderc/layout.h"
#include "shaderc/rewriter.h"

// What a pointer into a cbuffer points to.
typedef struct sp_cbuffer_place {
    const sp_layout *layout;  // NULL for any other id.
    sp_layout *owned;         // For a variable.
    uint32_t variable;        // 0 for SP_OPAQUE_CBUFFER.
    uint32_t offset;          // In bytes.
    uint32_t extra_registers; // The ids of uint values that are added to the offset, or 0.
    uint32_t extra_components;
} sp_cbuffer_place;

// `places` has an item for each id of the source, zero at first.
bool sp_flatten_variable(sp_rewriter *rewriter, sp_cbuffer_place *places,
                         const sp_declarations *declarations, const sp_instruction *variable);

// Rewrites an instruction whose first operand has a place.
bool sp_flatten_use(sp_rewriter *rewriter, sp_cbuffer_place *places, const sp_instruction *use);

void sp_cbuffer_places_free(sp_cbuffer_place *places, size_t count);

// Whether a variable is SP_OPAQUE_CBUFFER, which is given no register.
bool sp_is_opaque_cbuffer(const sp_spirv *module, const sp_instruction *variable);

#endif
