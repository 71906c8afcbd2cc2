#include "gfx/vulkan/device.h"

static const VkFormat texture_formats[SP_VK_FORMAT_COUNT] = {
    [SP_FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
    [SP_FORMAT_RGBA8_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
    [SP_FORMAT_R8] = VK_FORMAT_R8_UNORM,
    [SP_FORMAT_RG8] = VK_FORMAT_R8G8_UNORM,
    [SP_FORMAT_R16F] = VK_FORMAT_R16_SFLOAT,
    [SP_FORMAT_RG16F] = VK_FORMAT_R16G16_SFLOAT,
    [SP_FORMAT_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
    [SP_FORMAT_R32F] = VK_FORMAT_R32_SFLOAT,
    [SP_FORMAT_RG32F] = VK_FORMAT_R32G32_SFLOAT,
    [SP_FORMAT_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [SP_FORMAT_BC1] = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
    [SP_FORMAT_BC1_SRGB] = VK_FORMAT_BC1_RGBA_SRGB_BLOCK,
    [SP_FORMAT_BC2] = VK_FORMAT_BC2_UNORM_BLOCK,
    [SP_FORMAT_BC2_SRGB] = VK_FORMAT_BC2_SRGB_BLOCK,
    [SP_FORMAT_BC3] = VK_FORMAT_BC3_UNORM_BLOCK,
    [SP_FORMAT_BC3_SRGB] = VK_FORMAT_BC3_SRGB_BLOCK,
    [SP_FORMAT_BC4] = VK_FORMAT_BC4_UNORM_BLOCK,
    [SP_FORMAT_BC4_SNORM] = VK_FORMAT_BC4_SNORM_BLOCK,
    [SP_FORMAT_BC5] = VK_FORMAT_BC5_UNORM_BLOCK,
    [SP_FORMAT_BC5_SNORM] = VK_FORMAT_BC5_SNORM_BLOCK,
    [SP_FORMAT_BC6H_UF16] = VK_FORMAT_BC6H_UFLOAT_BLOCK,
    [SP_FORMAT_BC6H_SF16] = VK_FORMAT_BC6H_SFLOAT_BLOCK,
    [SP_FORMAT_BC7] = VK_FORMAT_BC7_UNORM_BLOCK,
    [SP_FORMAT_BC7_SRGB] = VK_FORMAT_BC7_SRGB_BLOCK,
    [SP_FORMAT_D16] = VK_FORMAT_D16_UNORM,
    [SP_FORMAT_D24S8] = VK_FORMAT_D24_UNORM_S8_UINT,
    [SP_FORMAT_D32F] = VK_FORMAT_D32_SFLOAT,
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
        VK_IMAGE_USAGE_TRANSFER_DST_BIT |
        (depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    VkImageFormatProperties properties;
    return device->instance_vk.vkGetPhysicalDeviceImageFormatProperties(
               device->adapter, format, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL, usage, 0,
               &properties) == VK_SUCCESS &&
           (properties.sampleCounts & VK_SAMPLE_COUNT_4_BIT);
}

static sp_vk_format examine(const sp_vk_device *device, VkFormat format, const sp_format_info *info)
{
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
    VkImageAspectFlags aspects =
        info->depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return (sp_vk_format){format, aspects | (info->stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0),
                          support};
}

bool sp_vk_choose_formats(sp_vk_device *device)
{
    for (int format = 0; format < SP_VK_FORMAT_COUNT; format++) {
        const sp_format_info *info = sp_format_describe((sp_format)format);
        sp_vk_format *chosen = &device->formats[format];
        *chosen = examine(device, texture_formats[format], info);
        // AMD's GPUs have no 24-bit depth.
        if (format == SP_FORMAT_D24S8 && !chosen->support.native) {
            *chosen = examine(device, VK_FORMAT_D32_SFLOAT_S8_UINT, info);
        }
        if (!chosen->support.native && info->block_size == 1) {
            return sp_fail("%s lacks the format %s", device->base.name, info->name);
        }
    }
    return true;
}
