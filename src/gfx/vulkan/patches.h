// The numbers of patches, and draws of more patches than lavapipe can take.
//
// Lavapipe 22.3 numbers a draw's tessellated vertices in 16 bits, and restarts SV_PrimitiveID where
// it divides a long draw. So it is given a few patches at a time, with push constants that put the
// shaders' numbers back to what they would be in the whole draw.
#ifndef SP_GFX_VULKAN_PATCHES_H
#define SP_GFX_VULKAN_PATCHES_H

#include "gfx/vulkan/pipeline.h"
#include "gfx/vulkan/spirv_edit.h"

// What to add to the built-in variables of these names.
typedef struct sp_vk_piece {
    uint32_t primitive_id;
    uint32_t base_vertex;
    uint32_t base_instance;
} sp_vk_piece;

enum {
    SP_VK_PIECE_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT |
                         VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT
};

// How many patches a piece may have.
int sp_vk_patches_per_piece(const sp_linked_pipeline *linked);

// The first takes any draw but a streamed one, and hands it to the second, in draw.c.
bool sp_vk_draw_in_pieces(sp_vk_device *device, const sp_native_draw *draw);
bool sp_vk_draw_piece(sp_vk_device *device, const sp_native_draw *draw, sp_vk_piece piece);

// Has one of those stages add a pushed sp_vk_piece.
void sp_vk_link_pieces(sp_vk_code *code);

// Direct3D gives the patch's SV_PrimitiveID to the stage after the domain shader, where Vulkan may
// count triangles. So it is passed on as one more output.
void sp_vk_link_patch_number(const sp_linked_pipeline *linked, int stage, sp_vk_code *code);

#endif
