// Passes, draws and dispatches.
//
// Vulkan cannot copy or submit inside a render pass, so a pass may be suspended. The next draw
// resumes it from what the targets hold.
#ifndef SP_GFX_VULKAN_PASS_H
#define SP_GFX_VULKAN_PASS_H

#include "gfx/backend.h"
#include "gfx/vulkan/batch.h"
#include "gfx/vulkan/ring.h"
#include "shader/writers/spirv_layout.h"

// What a VkPipeline must know of the targets. It has no padding, and is compared as bytes.
typedef struct sp_vk_targets {
    VkFormat colors[SP_MAX_COLOR_TARGETS];
    VkFormat depth;
    uint32_t color_count;
    uint32_t resolve_mask;
    VkSampleCountFlagBits samples;
} sp_vk_targets;

typedef struct sp_vk_render_passes {
    struct sp_vk_render_pass *items;
    size_t count;
    size_t capacity;
} sp_vk_render_passes;

// What a stage's descriptors hold.
typedef struct sp_vk_held {
    sp_vk_span constants[SP_MAX_CONSTANT_SLOTS];
    sp_native_sampler *samplers[SP_MAX_SAMPLER_SLOTS];
    sp_native_view views[SP_MAX_VIEWS];
} sp_vk_held;

// What the command buffer has been told. With no pipeline, the next three are stale.
typedef struct sp_vk_applied {
    sp_native_pipeline *pipeline;
    VkPipeline variant;
    VkDescriptorSet sets[SP_SPIRV_SETS];
    sp_vk_held stages[SP_STAGE_COUNT];
    bool has_draw_state; // Without it, the rest are stale.
    sp_vk_span vertices[SP_MAX_VERTEX_BUFFERS];
    sp_vk_span indices;

    VkViewport viewport;
    VkRect2D scissor;
    sp_color blend_constant;
    uint32_t stencil_reference;
} sp_vk_applied;

typedef struct sp_vk_pass {
    sp_native_pass desc;
    sp_vk_targets targets;
    bool recording; // A render pass has begun and not ended.
    bool labelled;
    VkRenderPass render_pass;
} sp_vk_pass;

enum {
    SP_VK_KEEP_COLORS = (1 << SP_MAX_COLOR_TARGETS) - 1,
    SP_VK_KEEP_DEPTH = 1 << SP_MAX_COLOR_TARGETS,
    SP_VK_READ_ONLY_DEPTH = SP_VK_KEEP_DEPTH << 1,
};

// The render pass for these targets, whose attachments are the colours, the depth and then the
// resolves. `keep_mask` has a bit for each colour that is not cleared. Null on failure.
VkRenderPass sp_vk_find_render_pass(sp_vk_device *device, const sp_vk_targets *targets,
                                    uint32_t keep_mask);
void sp_vk_destroy_render_passes(sp_vk_device *device);

bool sp_vk_begin_pass(sp_native_device *native, const sp_native_pass *desc);
bool sp_vk_end_pass(sp_native_device *native);
void sp_vk_suspend_pass(sp_vk_device *device);
bool sp_vk_resume_pass(sp_vk_device *device);

bool sp_vk_draw(sp_native_device *native, const sp_native_draw *draw);
bool sp_vk_dispatch(sp_native_device *native, const sp_native_dispatch *dispatch);

#endif
