// Southpaw's formats and comparisons in Vulkan's terms.
#ifndef SP_GFX_VULKAN_FORMATS_H
#define SP_GFX_VULKAN_FORMATS_H

#include "gfx/vulkan/memory.h"

#include <southpaw/gfx.h>

enum {
    SP_VK_FORMAT_COUNT = SP_FORMAT_RGBA32_INT + 1,
    SP_VK_USAGE_OF_EVERY_IMAGE = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                 VK_IMAGE_USAGE_SAMPLED_BIT,
};

typedef struct sp_vk_format {
    VkFormat format;
    VkImageAspectFlags aspects;
    sp_format_support support;
    bool blits;
} sp_vk_format;

// Fills in the device's table of formats.
bool sp_vk_choose_formats(sp_vk_device *device);

// The SpvImageFormat through which a shader writes it, or 0 if there is none.
uint32_t sp_vk_storage_format(sp_format format);

VkFormat sp_vk_vertex_format(sp_vertex_format format);
VkCompareOp sp_vk_compare(sp_compare compare);

#endif
