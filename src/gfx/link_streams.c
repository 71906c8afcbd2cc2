// Matching stream output to the last shader before the rasterizer.
#include "gfx/link.h"

static const sp_shader_variable position = {.semantic = "SV_POSITION", .components = 4};

static const sp_shader_variable *find_output(const sp_shader *shader,
                                             const sp_stream_element *element, int *location)
{
    for (int i = 0; i < shader->output_count; i++) {
        const sp_shader_variable *output = &shader->outputs[i];
        if (output->stream == element->stream && sp_semantic_matches(element->semantic, output)) {
            *location = i;
            return output;
        }
    }
    *location = -1;
    bool has_position = element->stream == 0 && sp_writes_position(shader);
    return has_position && sp_semantic_matches(element->semantic, &position) ? &position : NULL;
}

// Until every element is added, each stride is where its buffer's next element goes.
static bool add_element(const sp_shader *shader, const sp_stream_element *element,
                        sp_linked_streams *streams)
{
    int stream_count = shader->stage == SP_STAGE_GEOMETRY ? shader->traits.streams : 1;
    if (!sp_check_range("slot", element->slot, 0, SP_MAX_STREAM_BUFFERS - 1) ||
        !sp_check_range("stream", element->stream, 0, stream_count - 1)) {
        return false;
    }
    for (int i = 0; i < streams->element_count; i++) {
        const sp_linked_stream_element *other = &streams->elements[i];
        if (other->slot == element->slot && other->stream != element->stream) {
            return sp_fail("slot %d already takes stream %d", other->slot, other->stream);
        }
    }
    int location;
    const sp_shader_variable *output = find_output(shader, element, &location);
    if (!output) {
        return sp_fail("%s does not write it%s", shader->name,
                       stream_count > 1 ? " to that stream" : "");
    }
    int components = element->components ? element->components : output->components;
    if (!sp_check_range("components", components, 1, output->components)) {
        return false;
    }
    int *end = &streams->strides[element->slot];
    streams->elements[streams->element_count++] =
        (sp_linked_stream_element){location, components, element->slot, *end, element->stream};
    *end += components * (int)sizeof(uint32_t);
    return true;
}

static bool complete_stride(int given, int *stride)
{
    int end = *stride;
    if (!end || !given) {
        return true;
    }
    *stride = given;
    return sp_check_range("stride", given, end, SP_MAX_STRIDE) &&
           (given % 4 == 0 || sp_fail("stride %d is no multiple of 4", given));
}

bool sp_link_streams(const sp_device *device, const sp_stream_output *output,
                     sp_linked_pipeline *linked)
{
    if (!output->elements[0].semantic) {
        return !output->only || sp_fail("stream_output.only is set, but there are no elements");
    }
    if (!sp_check_features(device, SP_FEATURE_STREAM_OUTPUT)) {
        return false;
    }
    const sp_shader *last = linked->shaders[sp_stage_before(linked->shaders, SP_PIXEL_STAGE)];
    for (int i = 0; i < SP_MAX_STREAM_ELEMENTS && output->elements[i].semantic; i++) {
        if (!add_element(last, &output->elements[i], &linked->streams)) {
            return sp_fail_in("stream element", output->elements[i].semantic);
        }
    }
    for (int slot = 0; slot < SP_MAX_STREAM_BUFFERS; slot++) {
        if (!complete_stride(output->strides[slot], &linked->streams.strides[slot])) {
            return sp_fail("stream_output.strides[%d]: %s", slot, sp_error());
        }
    }
    linked->streams.only = output->only;
    return true;
}
