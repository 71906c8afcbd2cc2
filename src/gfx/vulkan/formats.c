#include "gfx/vulkan/device.h"

#include <spirv/unified1/spirv.h>

static const struct {
    VkFormat format;
    SpvImageFormat in_shaders;
} texture_formats[SP_VK_FORMAT_COUNT] = {
    [SP_FORMAT_RGBA8] = {VK_FORMAT_R8G8B8A8_UNORM, SpvImageFormatRgba8},
    [SP_FORMAT_RGBA8_SRGB] = {VK_FORMAT_R8G8B8A8_SRGB},
    [SP_FORMAT_R8] = {VK_FORMAT_R8_UNORM, SpvImageFormatR8},
    [SP_FORMAT_RG8] = {VK_FORMAT_R8G8_UNORM, SpvImageFormatRg8},
    [SP_FORMAT_R16F] = {VK_FORMAT_R16_SFLOAT, SpvImageFormatR16f},
    [SP_FORMAT_RG16F] = {VK_FORMAT_R16G16_SFLOAT, SpvImageFormatRg16f},
    [SP_FORMAT_RGBA16F] = {VK_FORMAT_R16G16B16A16_SFLOAT, SpvImageFormatRgba16f},
    [SP_FORMAT_R32F] = {VK_FORMAT_R32_SFLOAT, SpvImageFormatR32f},
    [SP_FORMAT_RG32F] = {VK_FORMAT_R32G32_SFLOAT, SpvImageFormatRg32f},
    [SP_FORMAT_RGBA32F] = {VK_FORMAT_R32G32B32A32_SFLOAT, SpvImageFormatRgba32f},
    [SP_FORMAT_BC1] = {VK_FORMAT_BC1_RGBA_UNORM_BLOCK},
    [SP_FORMAT_BC1_SRGB] = {VK_FORMAT_BC1_RGBA_SRGB_BLOCK},
    [SP_FORMAT_BC2] = {VK_FORMAT_BC2_UNORM_BLOCK},
    [SP_FORMAT_BC2_SRGB] = {VK_FORMAT_BC2_SRGB_BLOCK},
    [SP_FORMAT_BC3] = {VK_FORMAT_BC3_UNORM_BLOCK},
    [SP_FORMAT_BC3_SRGB] = {VK_FORMAT_BC3_SRGB_BLOCK},
    [SP_FORMAT_BC4] = {VK_FORMAT_BC4_UNORM_BLOCK},
    [SP_FORMAT_BC4_SNORM] = {VK_FORMAT_BC4_SNORM_BLOCK},
    [SP_FORMAT_BC5] = {VK_FORMAT_BC5_UNORM_BLOCK},
    [SP_FORMAT_BC5_SNORM] = {VK_FORMAT_BC5_SNORM_BLOCK},
    [SP_FORMAT_BC6H_UF16] = {VK_FORMAT_BC6H_UFLOAT_BLOCK},
    [SP_FORMAT_BC6H_SF16] = {VK_FORMAT_BC6H_SFLOAT_BLOCK},
    [SP_FORMAT_BC7] = {VK_FORMAT_BC7_UNORM_BLOCK},
    [SP_FORMAT_BC7_SRGB] = {VK_FORMAT_BC7_SRGB_BLOCK},
    [SP_FORMAT_D16] = {VK_FORMAT_D16_UNORM},
    [SP_FORMAT_D24S8] = {VK_FORMAT_D24_UNORM_S8_UINT},
    [SP_FORMAT_D32F] = {VK_FORMAT_D32_SFLOAT},
    [SP_FORMAT_R16] = {VK_FORMAT_R16_UNORM, SpvImageFormatR16},
    [SP_FORMAT_RG16] = {VK_FORMAT_R16G16_UNORM, SpvImageFormatRg16},
    [SP_FORMAT_RGBA16] = {VK_FORMAT_R16G16B16A16_UNORM, SpvImageFormatRgba16},
    [SP_FORMAT_RGB10A2] = {VK_FORMAT_A2B10G10R10_UNORM_PACK32, SpvImageFormatRgb10A2},
    [SP_FORMAT_RG11B10F] = {VK_FORMAT_B10G11R11_UFLOAT_PACK32, SpvImageFormatR11fG11fB10f},
    [SP_FORMAT_R8_UINT] = {VK_FORMAT_R8_UINT, SpvImageFormatR8ui},
    [SP_FORMAT_RG8_UINT] = {VK_FORMAT_R8G8_UINT, SpvImageFormatRg8ui},
    [SP_FORMAT_RGBA8_UINT] = {VK_FORMAT_R8G8B8A8_UINT, SpvImageFormatRgba8ui},
    [SP_FORMAT_R16_UINT] = {VK_FORMAT_R16_UINT, SpvImageFormatR16ui},
    [SP_FORMAT_RG16_UINT] = {VK_FORMAT_R16G16_UINT, SpvImageFormatRg16ui},
    [SP_FORMAT_RGBA16_UINT] = {VK_FORMAT_R16G16B16A16_UINT, SpvImageFormatRgba16ui},
    [SP_FORMAT_R32_UINT] = {VK_FORMAT_R32_UINT, SpvImageFormatR32ui},
    [SP_FORMAT_RG32_UINT] = {VK_FORMAT_R32G32_UINT, SpvImageFormatRg32ui},
    [SP_FORMAT_RGBA32_UINT] = {VK_FORMAT_R32G32B32A32_UINT, SpvImageFormatRgba32ui},
    [SP_FORMAT_R8_INT] = {VK_FORMAT_R8_SINT, SpvImageFormatR8i},
    [SP_FORMAT_RG8_INT] = {VK_FORMAT_R8G8_SINT, SpvImageFormatRg8i},
    [SP_FORMAT_RGBA8_INT] = {VK_FORMAT_R8G8B8A8_SINT, SpvImageFormatRgba8i},
    [SP_FORMAT_R16_INT] = {VK_FORMAT_R16_SINT, SpvImageFormatR16i},
    [SP_FORMAT_RG16_INT] = {VK_FORMAT_R16G16_SINT, SpvImageFormatRg16i},
    [SP_FORMAT_RGBA16_INT] = {VK_FORMAT_R16G16B16A16_SINT, SpvImageFormatRgba16i},
    [SP_FORMAT_R32_INT] = {VK_FORMAT_R32_SINT, SpvImageFormatR32i},
    [SP_FORMAT_RG32_INT] = {VK_FORMAT_R32G32_SINT, SpvImageFormatRg32i},
    [SP_FORMAT_RGBA32_INT] = {VK_FORMAT_R32G32B32A32_SINT, SpvImageFormatRgba32i},
};

static const VkFormat vertex_formats[] = {
    [SP_VERTEX_FLOAT1] = VK_FORMAT_R32_SFLOAT,
    [SP_VERTEX_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
    [SP_VERTEX_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
    [SP_VERTEX_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [SP_VERTEX_HALF2] = VK_FORMAT_R16G16_SFLOAT,
    [SP_VERTEX_HALF4] = VK_FORMAT_R16G16B16A16_SFLOAT,
    [SP_VERTEX_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
    [SP_VERTEX_SNORM8X4] = VK_FORMAT_R8G8B8A8_SNORM,
    [SP_VERTEX_UNORM16X2] = VK_FORMAT_R16G16_UNORM,
    [SP_VERTEX_UNORM16X4] = VK_FORMAT_R16G16B16A16_UNORM,
    [SP_VERTEX_SNORM16X2] = VK_FORMAT_R16G16_SNORM,
    [SP_VERTEX_SNORM16X4] = VK_FORMAT_R16G16B16A16_SNORM,
    [SP_VERTEX_UINT8X4] = VK_FORMAT_R8G8B8A8_UINT,
    [SP_VERTEX_UINT16X2] = VK_FORMAT_R16G16_UINT,
    [SP_VERTEX_UINT16X4] = VK_FORMAT_R16G16B16A16_UINT,
    [SP_VERTEX_UINT1] = VK_FORMAT_R32_UINT,
    [SP_VERTEX_UINT2] = VK_FORMAT_R32G32_UINT,
    [SP_VERTEX_UINT3] = VK_FORMAT_R32G32B32_UINT,
    [SP_VERTEX_UINT4] = VK_FORMAT_R32G32B32A32_UINT,
    [SP_VERTEX_INT1] = VK_FORMAT_R32_SINT,
    [SP_VERTEX_INT2] = VK_FORMAT_R32G32_SINT,
    [SP_VERTEX_INT3] = VK_FORMAT_R32G32B32_SINT,
    [SP_VERTEX_INT4] = VK_FORMAT_R32G32B32A32_SINT,
};

static const VkCompareOp comparisons[] = {
    [SP_COMPARE_NEVER] = VK_COMPARE_OP_NEVER,
    [SP_COMPARE_LESS] = VK_COMPARE_OP_LESS,
    [SP_COMPARE_EQUAL] = VK_COMPARE_OP_EQUAL,
    [SP_COMPARE_LESS_EQUAL] = VK_COMPARE_OP_LESS_OR_EQUAL,
    [SP_COMPARE_GREATER] = VK_COMPARE_OP_GREATER,
    [SP_COMPARE_NOT_EQUAL] = VK_COMPARE_OP_NOT_EQUAL,
    [SP_COMPARE_GREATER_EQUAL] = VK_COMPARE_OP_GREATER_OR_EQUAL,
    [SP_COMPARE_ALWAYS] = VK_COMPARE_OP_ALWAYS,
};

uint32_t sp_vk_storage_format(sp_format format)
{
    return texture_formats[format].in_shaders;
}

VkFormat sp_vk_vertex_format(sp_vertex_format format)
{
    return vertex_formats[format];
}

VkCompareOp sp_vk_compare(sp_compare compare)
{
    return comparisons[compare];
}

static bool has_four_samples(const sp_vk_device *device, VkFormat format, bool depth)
{
    VkImageUsageFlags usage =
        SP_VK_USAGE_OF_EVERY_IMAGE |
        (depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    VkImageFormatProperties properties;
    return device->instance_vk.vkGetPhysicalDeviceImageFormatProperties(
               device->adapter, format, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL, usage, 0,
               &properties) == VK_SUCCESS &&
           (properties.sampleCounts & VK_SAMPLE_COUNT_4_BIT);
}

static sp_vk_format examine(const sp_vk_device *device, sp_format ours, VkFormat format)
{
    const sp_format_info *info = sp_format_describe(ours);
    VkFormatProperties properties = {0};
    if (info->block_size == 1 || device->features.compressed_textures) {
        device->instance_vk.vkGetPhysicalDeviceFormatProperties(device->adapter, format,
                                                                &properties);
    }
    VkFormatFeatureFlags can = properties.optimalTilingFeatures;
    sp_format_support support = {
        .filter = can & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT,
        .render_target = can & (VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT |
                                VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT),
        .blend = can & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT,
    };
    support.native =
        (can & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT) && (support.render_target || !info->depth);
    support.multisample = support.render_target && has_four_samples(device, format, info->depth);
    if (sp_vk_storage_format(ours)) {
        VkFormatFeatureFlags in_buffers = properties.bufferFeatures;
        support.typed_buffer = in_buffers & VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT;
        support.writable =
            (can & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) &&
            (!support.typed_buffer || (in_buffers & VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT));
        support.writable_loads = support.writable;
    }
    const VkFormatFeatureFlags blits =
        VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT;
    VkImageAspectFlags aspects =
        info->depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return (sp_vk_format){format, aspects | (info->stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0),
                          support, (can & blits) == blits};
}

bool sp_vk_choose_formats(sp_vk_device *device)
{
    for (int format = 0; format < SP_VK_FORMAT_COUNT; format++) {
        const sp_format_info *info = sp_format_describe((sp_format)format);
        sp_vk_format *chosen = &device->formats[format];
        *chosen = examine(device, (sp_format)format, texture_formats[format].format);
        // AMD's GPUs have no 24-bit depth.
        if (format == SP_FORMAT_D24S8 && !chosen->support.native) {
            *chosen = examine(device, SP_FORMAT_D24S8, VK_FORMAT_D32_SFLOAT_S8_UINT);
        }
        // Some mobile GPUs lack the 16-bit UNORM formats, which are then refused one by one.
        bool optional =
            info->block_size > 1 || (format >= SP_FORMAT_R16 && format <= SP_FORMAT_RGBA16);
        if (!chosen->support.native && !optional) {
            return sp_fail("%s lacks the format %s", device->base.name, info->name);
        }
    }
    return true;
}
