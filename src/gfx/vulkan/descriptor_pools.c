// A batch's descriptor pools, which are filled in turn and emptied all at once.
#include "gfx/vulkan/descriptors.h"

#include <stdlib.h>

enum {
    SETS_PER_POOL = 128,
    DESCRIPTORS_PER_POOL = 768,
    SET_COST = 512,
    DESCRIPTOR_COST = 128,
};

_Static_assert(DESCRIPTORS_PER_POOL >= 2 * SP_VK_MAX_STAGE_BINDINGS, "a set must fit a pool");

// A pool has that many descriptors of each type, so counting them all together is enough.
static bool add_pool(sp_vk_device *device, sp_vk_descriptor_pools *pools)
{
    static const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, DESCRIPTORS_PER_POOL},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, DESCRIPTORS_PER_POOL},
        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, DESCRIPTORS_PER_POOL},
        {VK_DESCRIPTOR_TYPE_SAMPLER, DESCRIPTORS_PER_POOL},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, DESCRIPTORS_PER_POOL},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, DESCRIPTORS_PER_POOL},
        {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, DESCRIPTORS_PER_POOL},
        {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, DESCRIPTORS_PER_POOL},
    };
    VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SETS_PER_POOL,
        .poolSizeCount = SP_COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    if (!sp_grow(&pools->handles, &pools->capacity, pools->count + 1, sizeof(VkDescriptorPool)) ||
        !SP_VK_CREATE(device, vkCreateDescriptorPool, &info, &pools->handles[pools->count])) {
        return false;
    }
    pools->count++;
    return true;
}

static bool next_pool(sp_vk_device *device, sp_vk_descriptor_pools *pools)
{
    bool ready = pools->used_count < pools->count ? SP_VK_CALL(device, vkResetDescriptorPool,
                                                               pools->handles[pools->used_count], 0)
                                                  : add_pool(device, pools);
    if (ready) {
        pools->used_count++;
        pools->sets_left = SETS_PER_POOL;
        pools->descriptors_left = DESCRIPTORS_PER_POOL;
    }
    return ready;
}

VkDescriptorSet sp_vk_allocate_set(sp_vk_device *device, const sp_vk_set_layout *layout)
{
    sp_vk_descriptor_pools *pools = &device->batch->descriptor_pools;
    bool fits = pools->sets_left && pools->descriptors_left >= layout->descriptor_count;
    if (!fits && !next_pool(device, pools)) {
        return VK_NULL_HANDLE;
    }
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pools->handles[pools->used_count - 1],
        .descriptorSetCount = 1,
        .pSetLayouts = &layout->handle,
    };
    pools->sets_left--;
    pools->descriptors_left -= layout->descriptor_count;
    device->batch->cost += SET_COST + (uint64_t)DESCRIPTOR_COST * layout->descriptor_count;
    VkDescriptorSet set;
    return SP_VK_CALL(device, vkAllocateDescriptorSets, &info, &set) ? set : VK_NULL_HANDLE;
}

void sp_vk_destroy_descriptor_pools(sp_vk_device *device, sp_vk_descriptor_pools *pools)
{
    for (size_t i = 0; i < pools->count; i++) {
        device->vk.vkDestroyDescriptorPool(device->handle, pools->handles[i], NULL);
    }
    free(pools->handles);
}
