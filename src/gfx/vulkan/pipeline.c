#include "gfx/vulkan/descriptors.h"
#include "gfx/vulkan/spirv.h"

#include <stdlib.h>
#include <string.h>

static void release(sp_vk_device *device, void *resource)
{
    sp_native_pipeline *pipeline = resource;
    for (size_t i = 0; i < pipeline->variant_count; i++) {
        device->vk.vkDestroyPipeline(device->handle, pipeline->variants[i].handle, NULL);
    }
    device->vk.vkDestroyPipelineLayout(device->handle, pipeline->layout, NULL);
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        device->vk.vkDestroyDescriptorSetLayout(device->handle, pipeline->stages[stage].handle,
                                                NULL);
    }
    free(pipeline->variants);
    free(pipeline->name);
    free(pipeline);
}

static bool create_layout(sp_vk_device *device, sp_native_pipeline *pipeline)
{
    VkDescriptorSetLayout sets[SP_STAGE_COUNT];
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (!sp_vk_create_stage_layout(device, pipeline->linked.shaders[stage],
                                       &pipeline->stages[stage])) {
            return false;
        }
        sets[stage] = pipeline->stages[stage].handle;
    }
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = SP_STAGE_COUNT,
        .pSetLayouts = sets,
    };
    return SP_VK_CREATE(device, vkCreatePipelineLayout, &info, &pipeline->layout);
}

sp_native_pipeline *sp_vk_create_pipeline(sp_native_device *native,
                                          const sp_linked_pipeline *linked, const char *name)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_native_pipeline *pipeline = sp_vk_pace(device) ? sp_alloc(1, sizeof *pipeline) : NULL;
    if (!pipeline) {
        return NULL;
    }
    pipeline->linked = *linked;
    pipeline->name = sp_copy_text(name);
    if (!pipeline->name || !create_layout(device, pipeline)) {
        release(device, pipeline);
        return NULL;
    }
    return pipeline;
}

void sp_vk_destroy_pipeline(sp_native_device *native, sp_native_pipeline *pipeline)
{
    const uint64_t typical_variant_size = 256 << 10;
    sp_vk_device *device = sp_vk_device_of(native);
    // The next draw compares its shaders with these by address, which a new shader may take.
    if (device->pass.applied.pipeline == pipeline) {
        device->pass.applied.pipeline = NULL;
    }
    sp_vk_release_later(device, &pipeline->garbage, release,
                        pipeline->variant_count * typical_variant_size);
}

static bool create_stage(sp_vk_device *device, const sp_linked_pipeline *linked, int stage,
                         VkPipelineShaderStageCreateInfo *made)
{
    sp_vk_code code = {0};
    if (!sp_vk_link_code(linked, stage, device->pass.targets.color_count, &code)) {
        return false;
    }
    static const uint32_t constant = SP_LAVAPIPE_CONSTANT;
    static const VkSpecializationMapEntry entry = {SP_LAVAPIPE_CONSTANT_ID, 0, sizeof constant};
    static const VkSpecializationInfo for_lavapipe = {1, &entry, sizeof constant, &constant};
    *made = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage =
            stage == SP_VERTEX_STAGE ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
        .pName = "main",
        .pSpecializationInfo = device->features.is_lavapipe ? &for_lavapipe : NULL,
    };
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.count * sizeof *code.words,
        .pCode = code.words,
    };
    bool created = SP_VK_CREATE(device, vkCreateShaderModule, &info, &made->module);
    free(code.words);
    return created;
}

static VkPipeline create_variant(sp_vk_device *device, const sp_native_pipeline *pipeline)
{
    const sp_linked_pipeline *linked = &pipeline->linked;
    VkPipelineShaderStageCreateInfo stages[SP_STAGE_COUNT] = {0};
    uint32_t count = linked->shaders[SP_PIXEL_STAGE] ? 2 : 1;
    bool ready = true;
    for (uint32_t stage = 0; stage < count; stage++) {
        ready = ready && create_stage(device, linked, (int)stage, &stages[stage]);
    }
    VkPipeline handle = ready ? sp_vk_compile(device, pipeline, stages, count) : VK_NULL_HANDLE;
    for (uint32_t stage = 0; stage < count; stage++) {
        device->vk.vkDestroyShaderModule(device->handle, stages[stage].module, NULL);
    }
    return handle;
}

VkPipeline sp_vk_find_variant(sp_vk_device *device, sp_native_pipeline *pipeline)
{
    const sp_vk_targets *targets = &device->pass.targets;
    for (size_t i = 0; i < pipeline->variant_count; i++) {
        if (memcmp(&pipeline->variants[i].targets, targets, sizeof *targets) == 0) {
            return pipeline->variants[i].handle;
        }
    }
    if (!SP_RESERVE(pipeline->variants, pipeline->variant_capacity, pipeline->variant_count + 1)) {
        return VK_NULL_HANDLE;
    }
    VkPipeline handle = create_variant(device, pipeline);
    if (!handle) {
        sp_fail("pipeline \"%s\": %s", pipeline->name, sp_error());
        return VK_NULL_HANDLE;
    }
    sp_vk_name(device, VK_OBJECT_TYPE_PIPELINE, (uint64_t)handle, pipeline->name);
    pipeline->variants[pipeline->variant_count++] = (sp_vk_variant){*targets, handle};
    return handle;
}
