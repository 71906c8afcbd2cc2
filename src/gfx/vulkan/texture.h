// Textures. Between commands each rests in one layout, so no state is tracked: a use moves the
// levels that it needs out of that layout, and then back.
#ifndef SP_GFX_VULKAN_TEXTURE_H
#define SP_GFX_VULKAN_TEXTURE_H

#include "gfx/vulkan/device.h"

struct sp_native_texture {
    sp_vk_garbage garbage;
    sp_texture_info info;
    const sp_vk_format *format;
    VkImage image;
    sp_vk_allocation allocation;
    VkImageView sampled_view;
    VkImageView *target_views; // For each mip of each layer, made when first drawn to.
    uint64_t used_batch;       // The last whose `commands` touch it.
};

typedef enum sp_vk_image_use {
    SP_VK_UNUSED, // The contents are lost.
    SP_VK_SAMPLED,
    SP_VK_COLOR_TARGET,
    SP_VK_DEPTH_TARGET,
    SP_VK_COPY_SOURCE,
    SP_VK_COPY_DESTINATION,
} sp_vk_image_use;

// One mip of one layer, or with a negative mip the whole texture.
typedef struct sp_vk_level {
    sp_native_texture *texture;
    int mip;
    int layer;
} sp_vk_level;

sp_vk_image_use sp_vk_resting_use(const sp_native_texture *texture);
VkImageSubresourceRange sp_vk_subresources(sp_vk_level level);

// Records the barrier between two uses of a level.
void sp_vk_change_use(sp_vk_device *device, VkCommandBuffer commands, sp_vk_level level,
                      sp_vk_image_use before, sp_vk_image_use after);

// The view through which a pass draws to a level; null on failure.
VkImageView sp_vk_target_view(sp_vk_device *device, sp_vk_level level);

// Gives a new texture its contents, or zeros, and leaves it at rest.
bool sp_vk_fill_texture(sp_vk_device *device, sp_native_texture *texture, const void *data);

sp_native_texture *sp_vk_create_texture(sp_native_device *native, const sp_texture_info *info,
                                        const void *data, const char *name);
bool sp_vk_update_texture(sp_native_device *native, sp_native_texture *texture,
                          const sp_image *image, const sp_texture_origin *origin);
bool sp_vk_read_texture(sp_native_device *native, sp_native_texture *texture, int mip, int layer,
                        sp_image *image);
void sp_vk_destroy_texture(sp_native_device *native, sp_native_texture *texture);

#endif
