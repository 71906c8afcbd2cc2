// Which descriptors a pipeline's shaders need.
#include "gfx/vulkan/descriptors.h"

#include "gfx/vulkan/patches.h"

VkDescriptorType sp_vk_view_type(const sp_shader_view *view)
{
    // In a `t` register, and in a `u` register.
    static const VkDescriptorType types[][2] = {
        [SP_VIEW_TEXTURE] = {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
        [SP_VIEW_MULTISAMPLED] = {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
        [SP_VIEW_TYPED] = {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
                           VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
        [SP_VIEW_STRUCTURED] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
        [SP_VIEW_RAW] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    };
    return types[view->kind][view->writable];
}

static VkDescriptorSetLayoutBinding binding_of(int stage, uint32_t number, VkDescriptorType type)
{
    return (VkDescriptorSetLayoutBinding){sp_spirv_first_binding(stage) + number, type, 1,
                                          sp_vk_stage_bits[stage]};
}

uint32_t sp_vk_list_bindings(const sp_vk_stage_layout *layout, int stage,
                             VkDescriptorSetLayoutBinding *bindings)
{
    uint32_t count = 0;
    SP_VK_FOR_EACH_BIT(slot, layout->constant_mask)
    {
        bindings[count++] =
            binding_of(stage, SP_BINDING_CONSTANTS + slot,
                       layout->dynamic_mask >> slot & 1 ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
                                                        : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
    }
    for (int i = 0; i < layout->view_count; i++) {
        const sp_shader_view *view = &layout->views[i];
        uint32_t first = view->writable ? SP_BINDING_WRITABLES : SP_BINDING_TEXTURES;
        bindings[count++] = binding_of(stage, first + (uint32_t)view->slot, sp_vk_view_type(view));
    }
    SP_VK_FOR_EACH_BIT(slot, layout->sampler_mask)
    {
        bindings[count++] =
            binding_of(stage, SP_BINDING_SAMPLERS + slot, VK_DESCRIPTOR_TYPE_SAMPLER);
    }
    return count;
}

static sp_vk_stage_layout find_registers(const sp_shader *shader)
{
    sp_vk_stage_layout layout = {.views = shader->views,
                                 .view_count = shader->view_count,
                                 .sampler_mask = shader->sampler_mask};
    int dynamic =
        shader->stage & (SP_STAGE_BOTH | SP_STAGE_COMPUTE) ? SP_VK_MAX_DYNAMIC_CONSTANTS : 0;
    for (int slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        if (shader->constant_sizes[slot]) {
            layout.constant_mask |= 1u << slot;
            layout.dynamic_mask |= (uint32_t)(dynamic-- > 0) << slot;
        }
    }
    return layout;
}

static bool create_set_layout(sp_vk_device *device, const sp_native_pipeline *pipeline,
                              sp_vk_set_layout *set)
{
    VkDescriptorSetLayoutBinding bindings[2 * SP_VK_MAX_STAGE_BINDINGS];
    SP_VK_FOR_EACH_BIT(stage, set->stage_mask)
    {
        set->descriptor_count += sp_vk_list_bindings(&pipeline->stages[stage], (int)stage,
                                                     &bindings[set->descriptor_count]);
    }
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = set->descriptor_count,
        .pBindings = bindings,
    };
    return SP_VK_CREATE(device, vkCreateDescriptorSetLayout, &info, &set->handle);
}

bool sp_vk_create_layouts(sp_vk_device *device, sp_native_pipeline *pipeline)
{
    SP_VK_FOR_EACH_BIT(stage, pipeline->stage_mask)
    {
        sp_vk_stage_layout layout = find_registers(pipeline->linked.shaders[stage]);
        uint32_t set = sp_spirv_set((int)stage);
        pipeline->stages[stage] = layout;
        if (layout.constant_mask || layout.view_count || layout.sampler_mask) {
            pipeline->sets[set].stage_mask |= 1u << stage;
        }
        pipeline->set_count = set < pipeline->set_count ? pipeline->set_count : set + 1;
    }
    VkDescriptorSetLayout sets[SP_SPIRV_SETS];
    for (uint32_t set = 0; set < pipeline->set_count; set++) {
        if (!create_set_layout(device, pipeline, &pipeline->sets[set])) {
            return false;
        }
        sets[set] = pipeline->sets[set].handle;
    }
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = pipeline->set_count,
        .pSetLayouts = sets,
        .pushConstantRangeCount = pipeline->patches_per_piece > 0,
        .pPushConstantRanges = &(VkPushConstantRange){SP_VK_PIECE_STAGES, 0, sizeof(sp_vk_piece)},
    };
    return SP_VK_CREATE(device, vkCreatePipelineLayout, &info, &pipeline->layout);
}
