#include "gfx/vulkan/descriptors.h"

#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/sampler.h"
#include "gfx/vulkan/texture.h"

#include <stdlib.h>

enum {
    // Vulkan promises eight for the two stages together.
    MAX_DYNAMIC_CONSTANTS = 4,
    MAX_BINDINGS = SP_MAX_CONSTANT_SLOTS + SP_MAX_TEXTURE_SLOTS + SP_MAX_SAMPLER_SLOTS,
    SETS_PER_POOL = 128,
    SET_COST = 1024,
    NO_BIT = 32
};

// The first set bit from `bit` up, or NO_BIT.
static uint32_t next_bit(uint32_t mask, uint32_t bit)
{
    while (mask >> bit && !(mask >> bit & 1)) {
        bit++;
    }
    return mask >> bit ? bit : NO_BIT;
}

#define FOR_EACH_BIT(bit, mask)                                                                    \
    for (uint32_t bit = next_bit(mask, 0); (bit) != NO_BIT; (bit) = next_bit(mask, (bit) + 1))

static VkDescriptorType constant_type(const sp_vk_stage_layout *layout, uint32_t slot)
{
    return layout->dynamic_mask >> slot & 1 ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
                                            : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
}

static void find_registers(const sp_shader *shader, sp_vk_stage_layout *layout)
{
    int count = 0;
    for (int slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        if (shader->constant_sizes[slot]) {
            layout->constant_mask |= 1u << slot;
            layout->dynamic_mask |= (uint32_t)(count++ < MAX_DYNAMIC_CONSTANTS) << slot;
        }
    }
    layout->views = shader->views;
    layout->view_count = shader->view_count;
    layout->sampler_mask = shader->sampler_mask;
}

bool sp_vk_create_stage_layout(sp_vk_device *device, const sp_shader *shader,
                               sp_vk_stage_layout *layout)
{
    VkShaderStageFlags stage = VK_SHADER_STAGE_FRAGMENT_BIT;
    if (shader) {
        find_registers(shader, layout);
        stage = shader->stage == SP_STAGE_VERTEX ? VK_SHADER_STAGE_VERTEX_BIT : stage;
    }
    VkDescriptorSetLayoutBinding bindings[MAX_BINDINGS];
    uint32_t count = 0;
    FOR_EACH_BIT(slot, layout->constant_mask)
    {
        bindings[count++] = (VkDescriptorSetLayoutBinding){SP_BINDING_CONSTANTS + slot,
                                                           constant_type(layout, slot), 1, stage};
    }
    for (int i = 0; i < layout->view_count; i++) {
        bindings[count++] =
            (VkDescriptorSetLayoutBinding){SP_BINDING_TEXTURES + (uint32_t)layout->views[i].slot,
                                           VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, stage};
    }
    FOR_EACH_BIT(slot, layout->sampler_mask)
    {
        bindings[count++] = (VkDescriptorSetLayoutBinding){SP_BINDING_SAMPLERS + slot,
                                                           VK_DESCRIPTOR_TYPE_SAMPLER, 1, stage};
    }
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = bindings,
    };
    return SP_VK_CREATE(device, vkCreateDescriptorSetLayout, &info, &layout->handle);
}

// A pool has room for its sets however large they are, so counting sets is enough.
static bool add_pool(sp_vk_device *device, sp_vk_descriptor_pools *pools)
{
    static const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, SETS_PER_POOL * MAX_DYNAMIC_CONSTANTS},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
         SETS_PER_POOL * (SP_MAX_CONSTANT_SLOTS - MAX_DYNAMIC_CONSTANTS)},
        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, SETS_PER_POOL * SP_MAX_TEXTURE_SLOTS},
        {VK_DESCRIPTOR_TYPE_SAMPLER, SETS_PER_POOL * SP_MAX_SAMPLER_SLOTS},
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

static bool allocate_set(sp_vk_device *device, VkDescriptorSetLayout layout, VkDescriptorSet *set)
{
    sp_vk_descriptor_pools *pools = &device->batch->descriptor_pools;
    if (!pools->sets_left) {
        bool ready =
            pools->used_count < pools->count
                ? SP_VK_CALL(device, vkResetDescriptorPool, pools->handles[pools->used_count], 0)
                : add_pool(device, pools);
        if (!ready) {
            return false;
        }
        pools->used_count++;
        pools->sets_left = SETS_PER_POOL;
    }
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pools->handles[pools->used_count - 1],
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    pools->sets_left--;
    device->batch->cost += SET_COST;
    return SP_VK_CALL(device, vkAllocateDescriptorSets, &info, set);
}

void sp_vk_destroy_descriptor_pools(sp_vk_device *device, sp_vk_descriptor_pools *pools)
{
    for (size_t i = 0; i < pools->count; i++) {
        device->vk.vkDestroyDescriptorPool(device->handle, pools->handles[i], NULL);
    }
    free(pools->handles);
}

static VkWriteDescriptorSet write_of(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                                     const VkDescriptorBufferInfo *buffer,
                                     const VkDescriptorImageInfo *image)
{
    return (VkWriteDescriptorSet){
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = type,
        .pBufferInfo = buffer,
        .pImageInfo = image,
    };
}

static void write_set(sp_vk_device *device, const sp_vk_stage_layout *layout,
                      const sp_vk_stage_set *set)
{
    VkWriteDescriptorSet writes[MAX_BINDINGS];
    VkDescriptorBufferInfo buffers[SP_MAX_CONSTANT_SLOTS];
    VkDescriptorImageInfo images[SP_MAX_TEXTURE_SLOTS];
    VkDescriptorImageInfo samplers[SP_MAX_SAMPLER_SLOTS];
    uint32_t count = 0;
    FOR_EACH_BIT(slot, layout->constant_mask)
    {
        sp_vk_span span = set->constants[slot];
        VkDeviceSize limit = device->limits.maxUniformBufferRange;
        buffers[slot] = (VkDescriptorBufferInfo){span.buffer,
                                                 layout->dynamic_mask >> slot & 1 ? 0 : span.offset,
                                                 span.size < limit ? span.size : limit};
        writes[count++] = write_of(set->handle, SP_BINDING_CONSTANTS + slot,
                                   constant_type(layout, slot), &buffers[slot], NULL);
    }
    for (int i = 0; i < layout->view_count; i++) {
        set->textures[i]->used_batch = device->batch_number;
        images[i] =
            (VkDescriptorImageInfo){.imageView = set->textures[i]->sampled_view,
                                    .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        writes[count++] =
            write_of(set->handle, SP_BINDING_TEXTURES + (uint32_t)layout->views[i].slot,
                     VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, NULL, &images[i]);
    }
    FOR_EACH_BIT(slot, layout->sampler_mask)
    {
        samplers[slot] = (VkDescriptorImageInfo){.sampler = set->samplers[slot]->handle};
        writes[count++] = write_of(set->handle, SP_BINDING_SAMPLERS + slot,
                                   VK_DESCRIPTOR_TYPE_SAMPLER, NULL, &samplers[slot]);
    }
    device->vk.vkUpdateDescriptorSets(device->handle, count, writes, 0, NULL);
}

// Copies the bindings into `set`, forgets its handle unless only dynamic offsets differ, and
// returns whether anything does.
static bool take_bindings(const sp_vk_stage_layout *layout, const sp_stage_bindings *bindings,
                          sp_vk_stage_set *set)
{
    bool stale = !set->handle;
    uint32_t moved_mask = 0;
    FOR_EACH_BIT(slot, layout->constant_mask)
    {
        sp_vk_span span = bindings->constants[slot]->contents;
        sp_vk_span *held = &set->constants[slot];
        stale |= span.buffer != held->buffer || span.size != held->size;
        moved_mask |= (uint32_t)(span.offset != held->offset) << slot;
        *held = span;
    }
    for (int i = 0; i < layout->view_count; i++) {
        stale |= bindings->views[i].texture != set->textures[i];
        set->textures[i] = bindings->views[i].texture;
    }
    FOR_EACH_BIT(slot, layout->sampler_mask)
    {
        stale |= bindings->samplers[slot] != set->samplers[slot];
        set->samplers[slot] = bindings->samplers[slot];
    }
    if (stale || (moved_mask & ~layout->dynamic_mask)) {
        set->handle = VK_NULL_HANDLE;
    }
    return stale || moved_mask;
}

bool sp_vk_bind_stage(sp_vk_device *device, int stage, const sp_stage_bindings *bindings)
{
    const sp_native_pipeline *pipeline = device->pass.applied.pipeline;
    const sp_vk_stage_layout *layout = &pipeline->stages[stage];
    sp_vk_stage_set *set = &device->pass.applied.sets[stage];
    if (!(layout->constant_mask | (uint32_t)layout->view_count | layout->sampler_mask) ||
        !take_bindings(layout, bindings, set)) {
        return true;
    }
    if (!set->handle) {
        if (!allocate_set(device, layout->handle, &set->handle)) {
            return false;
        }
        write_set(device, layout, set);
    }
    uint32_t offsets[MAX_DYNAMIC_CONSTANTS];
    uint32_t count = 0;
    FOR_EACH_BIT(slot, layout->dynamic_mask)
    {
        offsets[count++] = (uint32_t)set->constants[slot].offset;
    }
    device->vk.vkCmdBindDescriptorSets(device->batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                       pipeline->layout, (uint32_t)stage, 1, &set->handle, count,
                                       offsets);
    return true;
}
