#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/descriptors.h"
#include "gfx/vulkan/patches.h"
#include "gfx/vulkan/spirv.h"
#include "gfx/vulkan/texture.h"

#include <stdlib.h>
#include <string.h>

const VkShaderStageFlagBits sp_vk_stage_bits[SP_STAGE_COUNT] = {
    [SP_VERTEX_STAGE] = VK_SHADER_STAGE_VERTEX_BIT,
    [SP_PIXEL_STAGE] = VK_SHADER_STAGE_FRAGMENT_BIT,
    [SP_GEOMETRY_STAGE] = VK_SHADER_STAGE_GEOMETRY_BIT,
    [SP_HULL_STAGE] = VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
    [SP_DOMAIN_STAGE] = VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
    [SP_COMPUTE_STAGE] = VK_SHADER_STAGE_COMPUTE_BIT,
};

static void release(sp_vk_device *device, void *resource)
{
    sp_native_pipeline *pipeline = resource;
    for (size_t i = 0; i < pipeline->variant_count; i++) {
        device->vk.vkDestroyPipeline(device->handle, pipeline->variants[i].handle, NULL);
    }
    device->vk.vkDestroyPipelineLayout(device->handle, pipeline->layout, NULL);
    for (int set = 0; set < SP_SPIRV_SETS; set++) {
        device->vk.vkDestroyDescriptorSetLayout(device->handle, pipeline->sets[set].handle, NULL);
    }
    free(pipeline->variants);
    free(pipeline->name);
    free(pipeline);
}

static bool writes_texels(const sp_shader_view *view)
{
    return view->writable && (view->kind == SP_VIEW_TEXTURE || view->kind == SP_VIEW_TYPED);
}

static void survey_stages(sp_native_pipeline *pipeline)
{
    const sp_shader *const *shaders = pipeline->linked.shaders;
    pipeline->bind_point = shaders[SP_COMPUTE_STAGE] ? VK_PIPELINE_BIND_POINT_COMPUTE
                                                     : VK_PIPELINE_BIND_POINT_GRAPHICS;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        pipeline->stage_mask |= (uint32_t)(shaders[stage] != NULL) << stage;
        for (int i = 0; shaders[stage] && i < shaders[stage]->view_count; i++) {
            pipeline->writes_texels |= writes_texels(&shaders[stage]->views[i]);
        }
    }
}

sp_native_pipeline *sp_vk_create_pipeline(sp_native_device *native,
                                          const sp_linked_pipeline *linked, const char *name)
{
    sp_vk_device *device = sp_vk_device_of(native);
    bool ready = sp_vk_check_limits(device, linked) && sp_vk_pace(device);
    sp_native_pipeline *pipeline = ready ? sp_alloc(1, sizeof *pipeline) : NULL;
    if (!pipeline) {
        return NULL;
    }
    pipeline->linked = *linked;
    pipeline->name = sp_copy_text(name);
    survey_stages(pipeline);
    if (device->features.is_lavapipe && linked->shaders[SP_HULL_STAGE]) {
        pipeline->patches_per_piece = sp_vk_patches_per_piece(linked);
    }
    if (!pipeline->name || !sp_vk_create_layouts(device, pipeline)) {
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
    if (device->applied.pipeline == pipeline) {
        device->applied.pipeline = NULL;
    }
    sp_vk_release_later(device, &pipeline->garbage, release,
                        pipeline->variant_count * typical_variant_size);
}

// --- Variants ---

static bool create_module(sp_vk_device *device, sp_vk_linker *linker, int stage,
                          VkShaderModule *module)
{
    sp_vk_code code;
    bool created = sp_vk_link_code(linker, stage, &code);
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.count * sizeof *code.words,
        .pCode = code.words,
    };
    created = created && SP_VK_CREATE(device, vkCreateShaderModule, &info, module);
    free(code.words);
    return created;
}

static VkPipeline compile_compute(sp_vk_device *device, const sp_native_pipeline *pipeline,
                                  const VkPipelineShaderStageCreateInfo *stage)
{
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = *stage,
        .layout = pipeline->layout,
    };
    VkPipeline handle;
    return SP_VK_CALL(device, vkCreateComputePipelines, VK_NULL_HANDLE, 1, &info, NULL, &handle)
               ? handle
               : VK_NULL_HANDLE;
}

static VkPipeline create_variant(sp_vk_device *device, const sp_native_pipeline *pipeline,
                                 const sp_vk_variant_key *key)
{
    static const VkSpecializationMapEntry entries[] = {
        {SP_LAVAPIPE_CONSTANT_ID, 0, sizeof(uint32_t)},
        {SP_SPIRV_LAYERS_CONSTANT_ID, sizeof(uint32_t), sizeof(uint32_t)},
        {SP_SPIRV_SAMPLES_CONSTANT_ID, 2 * sizeof(uint32_t), sizeof(uint32_t)},
    };
    const uint32_t values[] = {device->features.is_lavapipe ? SP_LAVAPIPE_CONSTANT : 0, key->layers,
                               key->targets.samples};
    const VkSpecializationInfo constants = {SP_COUNT_OF(entries), entries, sizeof values, values};
    const sp_shader *const *shaders = pipeline->linked.shaders;
    bool computes = shaders[SP_COMPUTE_STAGE] != NULL;
    sp_vk_linker linker = {&pipeline->linked, key->targets.color_count, key->storage_formats,
                           pipeline->patches_per_piece > 0};
    VkPipelineShaderStageCreateInfo stages[SP_STAGE_COUNT];
    uint32_t count = 0;
    bool ready = true;
    for (int stage = computes ? SP_COMPUTE_STAGE : SP_VERTEX_STAGE; ready && stage != SP_NO_STAGE;
         stage = sp_stage_after(shaders, stage)) {
        stages[count] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = sp_vk_stage_bits[stage],
            .pName = "main",
            .pSpecializationInfo = &constants,
        };
        ready = create_module(device, &linker, stage, &stages[count++].module);
    }
    VkPipeline handle = !ready     ? VK_NULL_HANDLE
                        : computes ? compile_compute(device, pipeline, stages)
                                   : sp_vk_compile(device, pipeline, stages, count);
    while (count) {
        device->vk.vkDestroyShaderModule(device->handle, stages[--count].module, NULL);
    }
    return handle;
}

static sp_vk_variant_key key_for(const sp_vk_device *device, const sp_native_pipeline *pipeline,
                                 const sp_stage_bindings *writer)
{
    const sp_shader *const *shaders = pipeline->linked.shaders;
    sp_vk_variant_key key = {0};
    int last = SP_COMPUTE_STAGE;
    if (!shaders[SP_COMPUTE_STAGE]) {
        const sp_shader *geometry = shaders[SP_GEOMETRY_STAGE];
        bool chooses_layer = geometry && (geometry->system_outputs >> SP_SYSTEM_LAYER & 1);
        key.targets = device->pass.targets;
        key.layers = chooses_layer ? (uint32_t)device->pass.desc.info.layers : 0;
        last = SP_PIXEL_STAGE;
    }
    for (int i = 0; pipeline->writes_texels && i < shaders[last]->view_count; i++) {
        const sp_shader_view *view = &shaders[last]->views[i];
        if (writes_texels(view)) {
            key.storage_formats[view->slot] = sp_vk_storage_format(
                view->kind == SP_VIEW_TYPED ? writer->views[i].buffer->format
                                            : writer->views[i].texture->info.format);
        }
    }
    return key;
}

static VkPipeline find_variant(sp_vk_device *device, sp_native_pipeline *pipeline,
                               const sp_vk_variant_key *key)
{
    for (size_t i = 0; i < pipeline->variant_count; i++) {
        if (memcmp(&pipeline->variants[i].key, key, sizeof *key) == 0) {
            return pipeline->variants[i].handle;
        }
    }
    if (!SP_RESERVE(pipeline->variants, pipeline->variant_capacity, pipeline->variant_count + 1)) {
        return VK_NULL_HANDLE;
    }
    VkPipeline handle = create_variant(device, pipeline, key);
    if (!handle) {
        sp_fail("pipeline \"%s\": %s", pipeline->name, sp_error());
        return VK_NULL_HANDLE;
    }
    sp_vk_name(device, VK_OBJECT_TYPE_PIPELINE, (uint64_t)handle, pipeline->name);
    pipeline->variants[pipeline->variant_count++] = (sp_vk_variant){*key, handle};
    return handle;
}

// The same shaders give identical layouts, whose sets stay bound up to the first that differs.
static void forget_other_sets(sp_vk_applied *applied, const sp_native_pipeline *pipeline)
{
    const sp_native_pipeline *before = applied->pipeline;
    bool compatible = before && before->bind_point == pipeline->bind_point &&
                      !before->patches_per_piece == !pipeline->patches_per_piece;
    for (uint32_t set = 0; set < SP_SPIRV_SETS; set++) {
        uint32_t stages = pipeline->sets[set].stage_mask;
        compatible =
            compatible && set < pipeline->set_count && before->sets[set].stage_mask == stages;
        SP_VK_FOR_EACH_BIT(stage, stages)
        {
            compatible =
                compatible && before->linked.shaders[stage] == pipeline->linked.shaders[stage];
        }
        if (!compatible) {
            applied->sets[set] = VK_NULL_HANDLE;
        }
    }
}

bool sp_vk_apply_pipeline(sp_vk_device *device, sp_native_pipeline *pipeline,
                          const sp_stage_bindings *writer)
{
    sp_vk_applied *applied = &device->applied;
    if (applied->pipeline == pipeline && !pipeline->writes_texels) {
        return true;
    }
    sp_vk_variant_key key = key_for(device, pipeline, writer);
    VkPipeline variant = find_variant(device, pipeline, &key);
    if (!variant) {
        return false;
    }
    if (applied->pipeline != pipeline || applied->variant != variant) {
        device->vk.vkCmdBindPipeline(device->batch->commands, pipeline->bind_point, variant);
        forget_other_sets(applied, pipeline);
        applied->pipeline = pipeline;
        applied->variant = variant;
    }
    return true;
}
