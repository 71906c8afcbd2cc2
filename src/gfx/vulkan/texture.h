// Textures. Between commands each rests in one layout, so no state is tracked: a use moves the
// levels that it needs out of that layout, and then back.
#ifndef SP_GFX_VULKAN_TEXTURE_H
#define SP_GFX_VULKAN_TEXTURE_H

#include "gfx/vulkan/device.h"
#include "image/image.h"

typedef enum sp_vk_image_use {
    SP_VK_UNUSED, // The contents are lost.
    SP_VK_SAMPLED,
    SP_VK_SAMPLED_DEPTH, // In the layout of a read-only target, which shaders may then sample.
    SP_VK_WRITABLE,
    SP_VK_COLOR_TARGET,
    SP_VK_DEPTH_TARGET,
    SP_VK_READ_ONLY_TARGET,
    SP_VK_COPY_SOURCE,
    SP_VK_COPY_DESTINATION,
    SP_VK_COPY_WITHIN,
} sp_vk_image_use;

struct sp_native_texture {
    sp_vk_garbage garbage;
    sp_texture_info info;
    const sp_vk_format *format;
    sp_native_texture *owner; // Itself, unless it is a view.
    VkImageView sampled_view;
    VkImageView storage_view;
    bool empty; // Shaders get a null descriptor.

    // The rest is only an owner's.
    VkImage image;
    sp_vk_allocation allocation;
    sp_vk_image_use rest;
    sp_vk_history history;
    VkImageView *target_views; // For each mip of each layer, made when first drawn to.
};

// Some layers or slices of one mip, or with a negative mip the whole texture.
typedef struct sp_vk_level {
    sp_native_texture *texture;
    int mip;
    int layer;
    int layers;
} sp_vk_level;

static inline bool sp_vk_is_volume(const sp_native_texture *texture)
{
    return texture->info.kind == SP_TEXTURE_3D;
}

// --- image_use.c ---

VkImageLayout sp_vk_layout_of(sp_vk_image_use use);

// The slices of a volume's mip are one subresource.
VkImageSubresourceRange sp_vk_subresources(sp_vk_level level);

// Records the barrier between two uses of a level.
void sp_vk_change_use(sp_vk_device *device, VkCommandBuffer commands, sp_vk_level level,
                      sp_vk_image_use before, sp_vk_image_use after);

sp_vk_image_use sp_vk_first_rest(const sp_native_texture *texture);

// Has a multisampled texture rest where shaders can read it, from now on. May suspend the pass.
void sp_vk_expose_samples(sp_vk_device *device, sp_native_texture *texture);

// --- texture.c ---

sp_native_texture *sp_vk_create_texture(sp_native_device *native, const sp_texture_info *info,
                                        const void *data, const char *name);
sp_native_texture *sp_vk_create_view(sp_native_device *native, sp_native_texture *texture,
                                     const sp_texture_info *info, int first_mip, int first_layer,
                                     const char *name);
bool sp_vk_empty_texture(sp_native_device *native, sp_native_texture *texture);
void sp_vk_destroy_texture(sp_native_device *native, sp_native_texture *texture);

// The view through which a pass of this batch draws to a level; null on failure.
VkImageView sp_vk_target_view(sp_vk_device *device, sp_vk_level level);

// --- transfer.c ---

// A copy between a level and the start of a buffer.
VkBufferImageCopy sp_vk_whole_region(sp_vk_level level);

// Gives a new texture its contents, or zeros, and leaves it at rest.
bool sp_vk_fill_texture(sp_vk_device *device, sp_native_texture *texture, const void *data);

bool sp_vk_update_texture(sp_native_device *native, sp_native_texture *texture,
                          const sp_image *image, const sp_texture_origin *origin);
bool sp_vk_copy_texture(sp_native_device *native, const sp_native_copy *copy);
bool sp_vk_clear_texture(sp_native_device *native, sp_native_texture *texture,
                         const uint32_t words[4]);
bool sp_vk_generate_mips(sp_native_device *native, sp_native_texture *texture);

#endif
