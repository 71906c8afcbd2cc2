#include "gfx/vulkan/sampler.h"

#include <math.h>
#include <stdlib.h>

static const VkSamplerAddressMode address_modes[] = {
    [SP_ADDRESS_WRAP] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
    [SP_ADDRESS_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
    [SP_ADDRESS_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    [SP_ADDRESS_MIRROR_ONCE] = VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE,
    [SP_ADDRESS_BORDER] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
};

static const VkBorderColor borders[] = {
    [SP_BORDER_TRANSPARENT] = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
    [SP_BORDER_BLACK] = VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK,
    [SP_BORDER_WHITE] = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE,
};

static VkFilter filter_of(sp_filter filter)
{
    return filter == SP_FILTER_POINT ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
}

static bool check(const sp_vk_device *device, const sp_sampler_desc *desc)
{
    const VkPhysicalDeviceLimits *limits = &device->limits;
    if (device->sampler_count >= limits->maxSamplerAllocationCount) {
        return sp_fail("this device's limit is %u samplers", limits->maxSamplerAllocationCount);
    }
    if (fabsf(desc->lod_bias) > limits->maxSamplerLodBias) {
        return sp_fail("lod_bias is %g, but this device's limit is %g each way", desc->lod_bias,
                       limits->maxSamplerLodBias);
    }
    return (desc->lod_bias == 0 || SP_VK_NEED(device, samplerMipLodBias, "lod_bias")) &&
           (!desc->compare || SP_VK_NEED(device, mutableComparisonSamplers, "compare"));
}

sp_native_sampler *sp_vk_create_sampler(sp_native_device *native, const sp_sampler_desc *desc)
{
    sp_vk_device *device = sp_vk_device_of(native);
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter_of(desc->mag_filter),
        .minFilter = filter_of(desc->min_filter),
        .mipmapMode = desc->mip_filter == SP_FILTER_POINT ? VK_SAMPLER_MIPMAP_MODE_NEAREST
                                                          : VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .addressModeU = address_modes[desc->address_u],
        .addressModeV = address_modes[desc->address_v],
        .addressModeW = address_modes[desc->address_w],
        .mipLodBias = desc->lod_bias,
        .anisotropyEnable = desc->anisotropy > 1,
        .maxAnisotropy = (float)desc->anisotropy,
        .compareEnable = desc->compare != SP_COMPARE_DEFAULT,
        .compareOp = sp_vk_compare(desc->compare),
        .minLod = (float)desc->first_mip,
        .maxLod = (float)(desc->first_mip + desc->mip_count - 1),
        .borderColor = borders[desc->border],
    };
    bool ready = sp_vk_pace(device) && check(device, desc);
    sp_native_sampler *sampler = ready ? sp_alloc(1, sizeof *sampler) : NULL;
    if (!sampler || !SP_VK_CREATE(device, vkCreateSampler, &info, &sampler->handle)) {
        free(sampler);
        return NULL;
    }
    device->sampler_count++;
    sp_vk_name(device, VK_OBJECT_TYPE_SAMPLER, (uint64_t)sampler->handle, desc->name);
    return sampler;
}

static void release(sp_vk_device *device, void *resource)
{
    sp_native_sampler *sampler = resource;
    device->vk.vkDestroySampler(device->handle, sampler->handle, NULL);
    device->sampler_count--;
    free(sampler);
}

// Drivers allow as few as 4,000 samplers, so dead ones count for more than their size.
void sp_vk_destroy_sampler(sp_native_device *native, sp_native_sampler *sampler)
{
    sp_vk_release_later(sp_vk_device_of(native), &sampler->garbage, release, 256 << 10);
}
