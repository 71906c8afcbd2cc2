// What Direct3D does by itself, and the back end does with shaders of its own.
#ifndef SP_GFX_VULKAN_CHORES_H
#define SP_GFX_VULKAN_CHORES_H

#include "gfx/backend.h"
#include "gfx/vulkan/memory.h"

typedef enum sp_vk_chore {
    SP_VK_LIMIT_GROUPS,
    SP_VK_LIMIT_INDICES,
    SP_VK_COUNT_STREAMED,
    SP_VK_HALVE,
    SP_VK_CHORE_COUNT,
} sp_vk_chore;

// Each is made when it is first needed.
typedef struct sp_vk_chores {
    sp_native_pipeline *pipelines[SP_VK_CHORE_COUNT];
    sp_native_buffer *arguments;
    sp_native_sampler *bilinear;
} sp_vk_chores;

// These three return a buffer that starts with indirect arguments, until the next chore; or NULL.
// They suspend the pass.

// Those of an indirect dispatch, or of none if it has too many groups. Direct3D skips such a
// dispatch, but Vulkan leaves it undefined.
sp_native_buffer *sp_vk_limit_groups(sp_vk_device *device, const sp_native_dispatch *dispatch);

// Those of an indexed indirect draw, within what the driver can safely be asked for.
sp_native_buffer *sp_vk_limit_indices(sp_vk_device *device, const sp_native_draw *draw);

// Those of a streamed draw.
sp_native_buffer *sp_vk_count_streamed(sp_vk_device *device, const sp_native_draw *draw);

// Generates the mips of a texture whose format cannot be blitted to.
bool sp_vk_draw_mips(sp_vk_device *device, sp_native_texture *texture);

// Comes before the batches are destroyed.
void sp_vk_destroy_chores(sp_vk_device *device);

#endif
