#include "gfx/vulkan/texture.h"

#include <stdlib.h>

static const struct {
    VkImageType type;
    VkImageViewType view_type;
    VkImageCreateFlags flags;
} kinds[] = {
    [SP_TEXTURE_2D] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D},
    [SP_TEXTURE_2D_ARRAY] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
    [SP_TEXTURE_CUBE] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE,
                         VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT},
    [SP_TEXTURE_CUBE_ARRAY] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY,
                               VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT},
    [SP_TEXTURE_1D] = {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D},
    [SP_TEXTURE_1D_ARRAY] = {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
    [SP_TEXTURE_3D] = {VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D},
};

// A view of several layers, of which there are too many to keep each.
typedef struct layered_view {
    sp_vk_garbage garbage;
    VkImageView handle;
} layered_view;

// --- Views ---

static bool create_view(sp_vk_device *device, const sp_native_texture *texture,
                        VkImageViewType type, VkImageSubresourceRange range, VkImageView *view)
{
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = texture->owner->image,
        .viewType = type,
        .format = texture->format->format,
        .subresourceRange = range,
    };
    return SP_VK_CREATE(device, vkCreateImageView, &info, view);
}

static bool create_shader_views(sp_vk_device *device, sp_native_texture *texture, int first_mip,
                                int first_layer)
{
    const sp_texture_info *info = &texture->info;
    VkImageViewType type = kinds[info->kind].view_type;
    VkImageSubresourceRange range = {texture->format->aspects & ~VK_IMAGE_ASPECT_STENCIL_BIT,
                                     (uint32_t)first_mip, (uint32_t)info->mips,
                                     (uint32_t)first_layer, (uint32_t)info->layers};
    if (!create_view(device, texture, type, range, &texture->sampled_view)) {
        return false;
    }
    range.levelCount = 1;
    return !info->writable || create_view(device, texture, type, range, &texture->storage_view);
}

static bool create_target_view(sp_vk_device *device, sp_vk_level level, VkImageView *view)
{
    const sp_native_texture *texture = level.texture;
    bool is_row = kinds[texture->info.kind].type == VK_IMAGE_TYPE_1D;
    VkImageViewType single = is_row ? VK_IMAGE_VIEW_TYPE_1D : VK_IMAGE_VIEW_TYPE_2D;
    VkImageViewType layered = is_row ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    VkImageSubresourceRange range = {texture->format->aspects, (uint32_t)level.mip, 1,
                                     (uint32_t)level.layer, (uint32_t)level.layers};
    return create_view(device, texture, level.layers > 1 ? layered : single, range, view);
}

static void release_layered(sp_vk_device *device, void *resource)
{
    layered_view *view = resource;
    device->vk.vkDestroyImageView(device->handle, view->handle, NULL);
    free(view);
}

VkImageView sp_vk_target_view(sp_vk_device *device, sp_vk_level level)
{
    sp_native_texture *texture = level.texture;
    if (level.layers == 1) {
        VkImageView *view = &texture->target_views[level.layer * texture->info.mips + level.mip];
        return *view || create_target_view(device, level, view) ? *view : VK_NULL_HANDLE;
    }
    layered_view *view = sp_alloc(1, sizeof *view);
    if (!view || !create_target_view(device, level, &view->handle)) {
        free(view);
        return VK_NULL_HANDLE;
    }
    sp_vk_release_later(device, &view->garbage, release_layered, 0);
    return view->handle;
}

// --- Images ---

static VkImageUsageFlags usage_of(const sp_texture_info *shape)
{
    VkImageUsageFlags as_target = sp_format_describe(shape->format)->depth
                                      ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                      : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return SP_VK_USAGE_OF_EVERY_IMAGE | (shape->render_target ? as_target : 0) |
           (shape->writable ? VK_IMAGE_USAGE_STORAGE_BIT : 0);
}

static bool check_limit(const char *field, uint32_t value, uint32_t limit)
{
    return value <= limit ||
           sp_fail("%s is %u, but this device's limit is %u", field, value, limit);
}

static bool check_image(const sp_vk_device *device, const VkImageCreateInfo *info, sp_format format)
{
    VkImageFormatProperties most;
    if (device->instance_vk.vkGetPhysicalDeviceImageFormatProperties(
            device->adapter, info->format, info->imageType, info->tiling, info->usage, info->flags,
            &most) != VK_SUCCESS) {
        return sp_fail("this device cannot make such a %dD texture of format %s",
                       (int)info->imageType + 1, sp_format_describe(format)->name);
    }
    return check_limit("width", info->extent.width, most.maxExtent.width) &&
           check_limit("height", info->extent.height, most.maxExtent.height) &&
           check_limit("depth", info->extent.depth, most.maxExtent.depth) &&
           check_limit("mips", info->mipLevels, most.maxMipLevels) &&
           check_limit("layers", info->arrayLayers, most.maxArrayLayers) &&
           (!(info->flags & VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT) ||
            SP_VK_NEED(device, imageView2DOn3DImage, "a 3D render target")) &&
           (info->samples == VK_SAMPLE_COUNT_1_BIT || info->arrayLayers == 1 ||
            SP_VK_NEED(device, multisampleArrayImage, "an array with several samples"));
}

static bool create_image(sp_vk_device *device, sp_native_texture *texture)
{
    const sp_texture_info *shape = &texture->info;
    bool draws_slices = sp_vk_is_volume(texture) && shape->render_target;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = draws_slices ? VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT : kinds[shape->kind].flags,
        .imageType = kinds[shape->kind].type,
        .format = texture->format->format,
        .extent = {(uint32_t)shape->width, (uint32_t)shape->height, (uint32_t)shape->depth},
        .mipLevels = (uint32_t)shape->mips,
        .arrayLayers = (uint32_t)shape->layers,
        .samples = (VkSampleCountFlagBits)shape->samples,
        .usage = usage_of(shape),
    };
    return check_image(device, &info, shape->format) &&
           SP_VK_CREATE(device, vkCreateImage, &info, &texture->image) &&
           sp_vk_allocate_image(device, texture->image, &texture->allocation);
}

// --- Textures ---

static size_t count_targets(const sp_texture_info *info)
{
    return (size_t)info->mips * info->layers * info->depth;
}

static void release(sp_vk_device *device, void *resource)
{
    sp_native_texture *texture = resource;
    for (size_t i = 0; texture->target_views && i < count_targets(&texture->info); i++) {
        device->vk.vkDestroyImageView(device->handle, texture->target_views[i], NULL);
    }
    device->vk.vkDestroyImageView(device->handle, texture->sampled_view, NULL);
    device->vk.vkDestroyImageView(device->handle, texture->storage_view, NULL);
    device->vk.vkDestroyImage(device->handle, texture->image, NULL);
    sp_vk_free(device, texture->allocation);
    free(texture->target_views);
    free(texture);
}

static sp_native_texture *allocate(sp_vk_device *device, const sp_texture_info *info)
{
    sp_native_texture *texture = sp_vk_pace(device) ? sp_alloc(1, sizeof *texture) : NULL;
    if (texture) {
        texture->info = *info;
        texture->format = &device->formats[info->format];
        texture->owner = texture;
    }
    return texture;
}

sp_native_texture *sp_vk_create_texture(sp_native_device *native, const sp_texture_info *info,
                                        const void *data, const char *name)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_native_texture *texture = allocate(device, info);
    if (!texture) {
        return NULL;
    }
    texture->rest = sp_vk_first_rest(texture);
    if (info->render_target) {
        texture->target_views = sp_alloc(count_targets(info), sizeof(VkImageView));
    }
    if ((info->render_target && !texture->target_views) || !create_image(device, texture) ||
        !create_shader_views(device, texture, 0, 0) || !sp_vk_fill_texture(device, texture, data)) {
        release(device, texture);
        return NULL;
    }
    sp_vk_name(device, VK_OBJECT_TYPE_IMAGE, (uint64_t)texture->image, name);
    return texture;
}

sp_native_texture *sp_vk_create_view(sp_native_device *native, sp_native_texture *texture,
                                     const sp_texture_info *info, int first_mip, int first_layer,
                                     const char *name)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_native_texture *view = allocate(device, info);
    if (!view) {
        return NULL;
    }
    view->owner = texture;
    if (!create_shader_views(device, view, first_mip, first_layer)) {
        release(device, view);
        return NULL;
    }
    sp_vk_name(device, VK_OBJECT_TYPE_IMAGE_VIEW, (uint64_t)view->sampled_view, name);
    return view;
}

bool sp_vk_empty_texture(sp_native_device *native, sp_native_texture *texture)
{
    texture->empty = sp_vk_device_of(native)->features.null_descriptors;
    return texture->empty;
}

void sp_vk_destroy_texture(sp_native_device *native, sp_native_texture *texture)
{
    sp_vk_release_later(sp_vk_device_of(native), &texture->garbage, release,
                        texture->allocation.range.size);
}
