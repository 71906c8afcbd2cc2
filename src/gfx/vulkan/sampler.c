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

sp_native_sampler *sp_vk_create_sampler(sp_native_device *native, const sp_sampler_desc *desc)
{
    sp_vk_device *device = sp_vk_device_of(native);
    float bias_limit = device->limits.maxSamplerLodBias;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter_of(desc->mag_filter),
        .minFilter = filter_of(desc->min_filter),
        .mipmapMode = desc->mip_filter == SP_FILTER_POINT ? VK_SAMPLER_MIPMAP_MODE_NEAREST
                                                          : VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .addressModeU = address_modes[desc->address_u],
        .addressModeV = address_modes[desc->address_v],
        .addressModeW = address_modes[desc->address_w],
        .mipLodBias = fmaxf(-bias_limit, fminf(desc->lod_bias, bias_limit)),
        .anisotropyEnable = desc->anisotropy > 1,
        .maxAnisotropy = (float)desc->anisotropy,
        .compareEnable = desc->compare != SP_COMPARE_DEFAULT,
        .compareOp = sp_vk_compare(desc->compare),
        .minLod = (float)desc->first_mip,
        .maxLod = (float)(desc->first_mip + desc->mip_count - 1),
        .borderColor = borders[desc->border],
    };
    sp_native_sampler *sampler = sp_vk_pace(device) ? sp_alloc(1, sizeof *sampler) : NULL;
    if (!sampler || !SP_VK_CREATE(device, vkCreateSampler, &info, &sampler->handle)) {
        free(sampler);
        return NULL;
    }
    sp_vk_name(device, VK_OBJECT_TYPE_SAMPLER, (uint64_t)sampler->handle, desc->name);
    return sampler;
}

static void release(sp_vk_device *device, void *resource)
{
    sp_native_sampler *sampler = resource;
    device->vk.vkDestroySampler(device->handle, sampler->handle, NULL);
    free(sampler);
}

// Drivers allow as few as 4,000 samplers, so dead ones count for more than their size.
void sp_vk_destroy_sampler(sp_native_device *native, sp_native_sampler *sampler)
{
    sp_vk_release_later(sp_vk_device_of(native), &sampler->garbage, release, 256 << 10);
}
