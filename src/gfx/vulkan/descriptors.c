#include "gfx/vulkan/descriptors.h"

#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/sampler.h"
#include "gfx/vulkan/texture.h"

// A write looks at only the part that its type calls for.
typedef struct descriptor {
    VkDescriptorBufferInfo buffer;
    VkDescriptorImageInfo image;
    VkBufferView texels;
} descriptor;

static const sp_stage_bindings *bindings_of(const sp_stage_bindings *stages, uint32_t stage)
{
    return stage == SP_COMPUTE_STAGE ? stages : &stages[stage];
}

static bool is_texture(const sp_shader_view *view)
{
    return view->kind == SP_VIEW_TEXTURE || view->kind == SP_VIEW_MULTISAMPLED;
}

// --- Hazards ---

static void note_view(sp_vk_device *device, const sp_shader_view *view, sp_native_view bound)
{
    if (view->kind == SP_VIEW_MULTISAMPLED) {
        sp_vk_expose_samples(device, bound.texture->owner);
    }
    sp_vk_history *history =
        is_texture(view) ? &bound.texture->owner->history : &bound.buffer->history;
    if (view->uses & (SP_USE_WRITE | SP_USE_ATOMIC | SP_USE_COUNT)) {
        sp_vk_note_write(&device->hazards, history);
    } else {
        sp_vk_note_read(&device->hazards, history);
    }
}

void sp_vk_note_bindings(sp_vk_device *device, const sp_native_pipeline *pipeline,
                         const sp_stage_bindings *stages)
{
    SP_VK_FOR_EACH_BIT(stage, pipeline->stage_mask)
    {
        const sp_vk_stage_layout *layout = &pipeline->stages[stage];
        const sp_stage_bindings *bindings = bindings_of(stages, stage);
        SP_VK_FOR_EACH_BIT(slot, layout->constant_mask)
        {
            sp_vk_note_read(&device->hazards, &bindings->constants[slot]->history);
        }
        for (int i = 0; i < layout->view_count; i++) {
            note_view(device, &layout->views[i], bindings->views[i]);
        }
    }
}

// --- Writing a set ---

static descriptor describe_constants(const sp_vk_device *device, sp_vk_span span, bool is_dynamic)
{
    VkDeviceSize limit = device->limits.maxUniformBufferRange;
    return (descriptor){.buffer = {span.buffer, is_dynamic ? 0 : span.offset,
                                   span.size < limit ? span.size : limit}};
}

static descriptor describe_texture(const sp_shader_view *view, const sp_native_texture *texture)
{
    VkImageView handle = view->writable ? texture->storage_view : texture->sampled_view;
    return (descriptor){.image = {.imageView = texture->empty ? VK_NULL_HANDLE : handle,
                                  .imageLayout = sp_vk_layout_of(texture->owner->rest)}};
}

static bool describe_buffer(const sp_vk_device *device, const sp_shader_view *view,
                            const sp_native_buffer *buffer, descriptor *made)
{
    if (buffer->empty) {
        *made = (descriptor){.buffer.range = VK_WHOLE_SIZE};
        return true;
    }
    VkDeviceSize size = view->uses & SP_USE_COUNT
                            ? sp_buffer_tail_offset(buffer->size) + sizeof(sp_buffer_tail)
                            : buffer->size;
    *made = (descriptor){.buffer = {buffer->home.handle, 0, size}, .texels = buffer->texels};
    return view->kind == SP_VIEW_TYPED || size <= device->limits.maxStorageBufferRange ||
           sp_fail("register %c%d needs %zu bytes, but shaders on this device reach only %u",
                   view->writable ? 'u' : 't', view->slot, (size_t)size,
                   device->limits.maxStorageBufferRange);
}

// In the order of sp_vk_list_bindings().
static bool describe_stage(const sp_vk_device *device, const sp_vk_stage_layout *layout,
                           const sp_vk_held *held, descriptor *next)
{
    SP_VK_FOR_EACH_BIT(slot, layout->constant_mask)
    {
        *next++ =
            describe_constants(device, held->constants[slot], layout->dynamic_mask >> slot & 1);
    }
    for (int i = 0; i < layout->view_count; i++, next++) {
        const sp_shader_view *view = &layout->views[i];
        if (is_texture(view)) {
            *next = describe_texture(view, held->views[i].texture);
        } else if (!describe_buffer(device, view, held->views[i].buffer, next)) {
            return false;
        }
    }
    SP_VK_FOR_EACH_BIT(slot, layout->sampler_mask)
    {
        *next++ = (descriptor){.image.sampler = held->samplers[slot]->handle};
    }
    return true;
}

static bool write_stage(sp_vk_device *device, VkDescriptorSet set, uint32_t stage)
{
    const sp_vk_stage_layout *layout = &device->applied.pipeline->stages[stage];
    VkDescriptorSetLayoutBinding bindings[SP_VK_MAX_STAGE_BINDINGS];
    descriptor descriptors[SP_VK_MAX_STAGE_BINDINGS];
    VkWriteDescriptorSet writes[SP_VK_MAX_STAGE_BINDINGS];
    if (!describe_stage(device, layout, &device->applied.stages[stage], descriptors)) {
        return false;
    }
    uint32_t count = sp_vk_list_bindings(layout, (int)stage, bindings);
    for (uint32_t i = 0; i < count; i++) {
        writes[i] = (VkWriteDescriptorSet){
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = bindings[i].binding,
            .descriptorCount = 1,
            .descriptorType = bindings[i].descriptorType,
            .pBufferInfo = &descriptors[i].buffer,
            .pImageInfo = &descriptors[i].image,
            .pTexelBufferView = &descriptors[i].texels,
        };
    }
    device->vk.vkUpdateDescriptorSets(device->handle, count, writes, 0, NULL);
    return true;
}

// Null on failure.
static VkDescriptorSet create_set(sp_vk_device *device, const sp_vk_set_layout *layout)
{
    VkDescriptorSet set = sp_vk_allocate_set(device, layout);
    SP_VK_FOR_EACH_BIT(stage, layout->stage_mask)
    {
        if (!set || !write_stage(device, set, stage)) {
            return VK_NULL_HANDLE;
        }
    }
    return set;
}

// --- Binding ---

// Copies the bindings into `held`, forgets the set unless only dynamic offsets differ, and returns
// whether any of those do.
static bool take_bindings(const sp_vk_stage_layout *layout, const sp_stage_bindings *bindings,
                          sp_vk_held *held, VkDescriptorSet *set)
{
    bool stale = false;
    uint32_t moved_mask = 0;
    SP_VK_FOR_EACH_BIT(slot, layout->constant_mask)
    {
        sp_vk_span span = bindings->constants[slot]->contents;
        sp_vk_span *old = &held->constants[slot];
        stale |= span.buffer != old->buffer || span.size != old->size;
        moved_mask |= (uint32_t)(span.offset != old->offset) << slot;
        *old = span;
    }
    for (int i = 0; i < layout->view_count; i++) {
        stale |= bindings->views[i].texture != held->views[i].texture;
        held->views[i] = bindings->views[i];
    }
    SP_VK_FOR_EACH_BIT(slot, layout->sampler_mask)
    {
        stale |= bindings->samplers[slot] != held->samplers[slot];
        held->samplers[slot] = bindings->samplers[slot];
    }
    if (stale || (moved_mask & ~layout->dynamic_mask)) {
        *set = VK_NULL_HANDLE;
    }
    return moved_mask;
}

static void bind_set(sp_vk_device *device, uint32_t index)
{
    const sp_vk_applied *applied = &device->applied;
    const sp_native_pipeline *pipeline = applied->pipeline;
    uint32_t offsets[SP_VK_MAX_DYNAMIC_CONSTANTS];
    uint32_t count = 0;
    SP_VK_FOR_EACH_BIT(stage, pipeline->sets[index].stage_mask)
    {
        SP_VK_FOR_EACH_BIT(slot, pipeline->stages[stage].dynamic_mask)
        {
            offsets[count++] = (uint32_t)applied->stages[stage].constants[slot].offset;
        }
    }
    device->vk.vkCmdBindDescriptorSets(device->batch->commands, pipeline->bind_point,
                                       pipeline->layout, index, 1, &applied->sets[index], count,
                                       offsets);
}

bool sp_vk_apply_bindings(sp_vk_device *device, const sp_stage_bindings *stages)
{
    sp_vk_applied *applied = &device->applied;
    const sp_native_pipeline *pipeline = applied->pipeline;
    for (uint32_t index = 0; index < pipeline->set_count; index++) {
        const sp_vk_set_layout *layout = &pipeline->sets[index];
        VkDescriptorSet *set = &applied->sets[index];
        bool moved = false;
        SP_VK_FOR_EACH_BIT(stage, layout->stage_mask)
        {
            moved |= take_bindings(&pipeline->stages[stage], bindings_of(stages, stage),
                                   &applied->stages[stage], set);
        }
        if (!layout->stage_mask || (*set && !moved)) {
            continue;
        }
        *set = *set ? *set : create_set(device, layout);
        if (!*set) {
            return false;
        }
        bind_set(device, index);
    }
    return true;
}
