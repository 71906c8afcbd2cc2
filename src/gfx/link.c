// Which shaders make a pipeline, and how each feeds the next.
#include "gfx/link.h"

#include <string.h>

static bool has_value(uint32_t values, sp_system_value value)
{
    return values >> value & 1;
}

// --- The shaders ---

static unsigned features_of(const sp_shader *shader)
{
    unsigned features = sp_stage_table[sp_stage_row(shader->stage)].features;
    if (shader->traits.clip_distances || shader->traits.cull_distances) {
        features |= SP_FEATURE_CLIP_DISTANCES;
    }
    for (int i = 0; i < shader->view_count; i++) {
        if (shader->views[i].texture_kind == SP_TEXTURE_CUBE_ARRAY) {
            features |= SP_FEATURE_CUBE_ARRAYS;
        }
    }
    if (shader->stage == SP_STAGE_PIXEL) {
        bool numbered = has_value(shader->system_inputs, SP_SYSTEM_PRIMITIVE_ID) ||
                        has_value(shader->system_inputs, SP_SYSTEM_LAYER);
        features |= numbered ? SP_FEATURE_GEOMETRY_SHADERS : 0;
        features |= shader->per_sample ? SP_FEATURE_SAMPLE_SHADING : 0;
        features |= sp_has_writable_views(shader) ? SP_FEATURE_PIXEL_WRITES : 0;
    }
    return features;
}

static bool check_shader(const sp_device *device, const sp_shader *shader, int stage)
{
    const char *field = sp_stage_table[stage].field;
    if (shader->abi != SP_SHADER_ABI) {
        return sp_fail("%s was not made by this release's southpaw-shaderc", field);
    }
    if (sp_stage_row(shader->stage) != stage) {
        return sp_fail("%s is %s, which is a %s shader", field, shader->name,
                       sp_stage_name(shader->stage));
    }
    if (sp_has_writable_views(shader) && stage != SP_PIXEL_STAGE && stage != SP_COMPUTE_STAGE) {
        return sp_fail("%s uses a u register, as only pixel and compute shaders can", shader->name);
    }
    return sp_check_features(device, features_of(shader)) || sp_fail_in(shader->name, NULL);
}

static bool take_shaders(const sp_device *device, sp_pipeline_desc desc,
                         const sp_shader *shaders[SP_STAGE_COUNT])
{
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        shaders[stage] = *sp_pipeline_shader(&desc, stage);
        if (shaders[stage] && !check_shader(device, shaders[stage], stage)) {
            return false;
        }
        if (shaders[stage] && desc.compute_shader && stage != SP_COMPUTE_STAGE) {
            return sp_fail("%s is set, but so is compute_shader", sp_stage_table[stage].field);
        }
    }
    if (desc.compute_shader) {
        return (!desc.layout.elements[0].semantic && !desc.stream_output.elements[0].semantic) ||
               sp_fail("a pipeline with a compute_shader has no layout and no stream_output");
    }
    if (!desc.vertex_shader) {
        return sp_fail("vertex_shader is NULL");
    }
    return !desc.hull_shader == !desc.domain_shader ||
           sp_fail("%s is NULL, but tessellation takes a hull and a domain shader",
                   desc.hull_shader ? "domain_shader" : "hull_shader");
}

// --- What passes between them ---

bool sp_fail_in_input(const sp_shader *shader, int location)
{
    const sp_shader_variable *input = &shader->inputs[location];
    return sp_fail("%s reads %s%d, %s", shader->name, input->semantic, input->semantic_index,
                   sp_error());
}

// Only a geometry shader's first stream is drawn.
static bool link_varying(const sp_shader *before, const sp_shader_variable *input, uint8_t *source)
{
    for (int i = 0; i < before->output_count; i++) {
        const sp_shader_variable *output = &before->outputs[i];
        if (strcmp(output->semantic, input->semantic) == 0 &&
            output->semantic_index == input->semantic_index &&
            output->per_patch == input->per_patch && output->stream == 0) {
            *source = (uint8_t)i;
            return (output->type == input->type && output->components >= input->components) ||
                   sp_fail("as %s%d, but %s writes %s%d", sp_scalar_type_name(input->type),
                           input->components, before->name, sp_scalar_type_name(output->type),
                           output->components);
        }
    }
    return sp_fail("which %s does not write%s", before->name,
                   before->stage != SP_STAGE_HULL ? ""
                   : input->per_patch             ? " for the patch"
                                                  : " for each control point");
}

static bool link_stage(sp_linked_pipeline *linked, int stage)
{
    const sp_shader *shader = linked->shaders[stage];
    const sp_shader *before = linked->shaders[sp_stage_before(linked->shaders, stage)];
    for (int i = 0; i < shader->input_count; i++) {
        if (!link_varying(before, &shader->inputs[i], &linked->varying_sources[stage][i])) {
            return sp_fail_in_input(shader, i);
        }
    }
    if (has_value(shader->system_inputs, SP_SYSTEM_POSITION) && !sp_writes_position(before)) {
        return sp_fail("%s reads SV_Position, which %s does not write", shader->name, before->name);
    }
    if (has_value(shader->system_inputs, SP_SYSTEM_PRIMITIVE_ID) &&
        before->stage == SP_STAGE_GEOMETRY &&
        !has_value(before->system_outputs, SP_SYSTEM_PRIMITIVE_ID)) {
        return sp_fail("%s reads SV_PrimitiveID, which %s does not write", shader->name,
                       before->name);
    }
    return true;
}

static bool link_stages(sp_linked_pipeline *linked)
{
    const sp_shader *last = linked->shaders[sp_stage_before(linked->shaders, SP_PIXEL_STAGE)];
    if (last->lacks_position && !linked->streams.only) {
        return sp_fail("%s writes no SV_Position", last->name);
    }
    for (int stage = sp_stage_after(linked->shaders, SP_VERTEX_STAGE); stage != SP_NO_STAGE;
         stage = sp_stage_after(linked->shaders, stage)) {
        if (!link_stage(linked, stage)) {
            return false;
        }
    }
    return true;
}

// With nothing drawn, the pixel shader and the tests are left out, so that they need no bindings.
static void leave_out_pixels(sp_linked_pipeline *linked)
{
    linked->shaders[SP_PIXEL_STAGE] = NULL;
    linked->depth.read_only = true;
    linked->stencil.front = (sp_stencil_face){.compare = SP_COMPARE_ALWAYS};
    linked->stencil.back = linked->stencil.front;
    linked->stencil_enabled = false;
    linked->alpha_to_coverage = false;
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        linked->blend[i].keep_channels = SP_CHANNEL_ALL;
        linked->blend_enabled[i] = false;
    }
}

bool sp_link_pipeline(const sp_device *device, const sp_pipeline_desc *desc,
                      sp_linked_pipeline *linked)
{
    if (!take_shaders(device, *desc, linked->shaders)) {
        return false;
    }
    if (desc->compute_shader) {
        return true;
    }
    if (!sp_link_layout(&desc->layout, linked) || !sp_link_topology(device, desc, linked) ||
        !sp_link_streams(device, &desc->stream_output, linked) ||
        !sp_complete_state(device, desc, linked)) {
        return false;
    }
    if (linked->streams.only) {
        leave_out_pixels(linked);
    }
    return link_stages(linked);
}
