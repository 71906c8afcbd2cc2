#ifndef SP_GFX_VULKAN_SAMPLER_H
#define SP_GFX_VULKAN_SAMPLER_H

#include "gfx/vulkan/device.h"

struct sp_native_sampler {
    sp_vk_garbage garbage;
    VkSampler handle;
};

sp_native_sampler *sp_vk_create_sampler(sp_native_device *native, const sp_sampler_desc *desc);
void sp_vk_destroy_sampler(sp_native_device *native, sp_native_sampler *sampler);

#endif
