#include "gfx/link.h"

#include "gfx/device.h"
#include "gfx/vertex_format.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_STRIDE = 2048
};

static const char *const scalar_names[] = {"float", "int", "uint"};

static bool check_shader(const char *field, const sp_shader *shader, sp_stages stage)
{
    if (!shader) {
        return sp_fail("%s is NULL", field);
    }
    if (shader->abi != SP_SHADER_ABI) {
        return sp_fail("%s was not made by this release's southpaw-shaderc", field);
    }
    return shader->stage == stage ||
           sp_fail("%s is %s, which is for the other stage", field, shader->name);
}

static bool check_element(const sp_vertex_element *element)
{
    if (!sp_vertex_format_describe(element->format)) {
        return sp_fail("format %d does not exist", (int)element->format);
    }
    return sp_check_range("slot", element->slot, 0, SP_MAX_VERTEX_BUFFERS - 1) &&
           sp_check_range("offset", element->offset, 0, MAX_STRIDE - 1) &&
           (element->offset % 4 == 0 || sp_fail("offset %d is no multiple of 4", element->offset));
}

static bool complete_slot(sp_vertex_layout *layout, int element_count, int slot)
{
    bool packed = true;
    for (int i = 0; i < element_count; i++) {
        packed &= layout->elements[i].slot != slot || layout->elements[i].offset == 0;
    }
    int end = 0;
    for (int i = 0; i < element_count; i++) {
        sp_vertex_element *element = &layout->elements[i];
        if (element->slot == slot) {
            element->offset = packed ? end : element->offset;
            int size = sp_vertex_format_size(sp_vertex_format_describe(element->format));
            end = element->offset + size > end ? element->offset + size : end;
        }
    }
    int *stride = &layout->slots[slot].stride;
    *stride = *stride ? *stride : end;
    return (sp_check_range("stride", *stride, end, MAX_STRIDE) &&
            (*stride % 4 == 0 || sp_fail("stride %d is no multiple of 4", *stride))) ||
           sp_fail("layout.slots[%d]: %s", slot, sp_error());
}

static bool complete_layout(sp_vertex_layout *layout, int *element_count)
{
    int count = 0;
    for (; count < SP_MAX_VERTEX_ELEMENTS && layout->elements[count].semantic; count++) {
        if (!check_element(&layout->elements[count])) {
            return sp_fail_in("layout element", layout->elements[count].semantic);
        }
    }
    for (int slot = 0; slot < SP_MAX_VERTEX_BUFFERS; slot++) {
        if (!complete_slot(layout, count, slot)) {
            return false;
        }
    }
    *element_count = count;
    return true;
}

static bool semantic_matches(const char *text, const sp_shader_variable *variable)
{
    size_t length = strlen(variable->semantic);
    if (strncasecmp(text, variable->semantic, length) != 0) {
        return false;
    }
    const char *index = text + length;
    return index[strspn(index, "0123456789")] == 0 &&
           strtol(index, NULL, 10) == variable->semantic_index;
}

static sp_scalar_type scalar_type_of(sp_vertex_format format)
{
    sp_vertex_encoding encoding = sp_vertex_format_describe(format)->encoding;
    return encoding == SP_ENCODING_UINT  ? SP_SCALAR_UINT
           : encoding == SP_ENCODING_INT ? SP_SCALAR_INT
                                         : SP_SCALAR_FLOAT;
}

static bool link_element(const sp_vertex_layout *layout, int element_count,
                         const sp_shader_variable *input, sp_linked_element *linked)
{
    const sp_vertex_element *found = NULL;
    for (int i = 0; i < element_count; i++) {
        if (semantic_matches(layout->elements[i].semantic, input)) {
            if (found) {
                return sp_fail("which the layout has twice");
            }
            found = &layout->elements[i];
        }
    }
    if (!found) {
        return sp_fail("which the layout lacks");
    }
    if (scalar_type_of(found->format) != input->type) {
        return sp_fail("as %s, but the layout's format gives %s", scalar_names[input->type],
                       scalar_names[scalar_type_of(found->format)]);
    }
    *linked = (sp_linked_element){found->format, found->offset, found->slot};
    return true;
}

static bool link_varying(const sp_shader *vertex, const sp_shader_variable *input, uint8_t *source)
{
    for (int i = 0; i < vertex->output_count; i++) {
        const sp_shader_variable *output = &vertex->outputs[i];
        if (strcmp(output->semantic, input->semantic) == 0 &&
            output->semantic_index == input->semantic_index) {
            *source = (uint8_t)i;
            return (output->type == input->type && output->components >= input->components) ||
                   sp_fail("as %s%d, but %s writes %s%d", scalar_names[input->type],
                           input->components, vertex->name, scalar_names[output->type],
                           output->components);
        }
    }
    return sp_fail("which %s does not write", vertex->name);
}

static bool fail_in_input(const sp_shader *shader, int location)
{
    const sp_shader_variable *input = &shader->inputs[location];
    return sp_fail("%s reads %s%d, %s", shader->name, input->semantic, input->semantic_index,
                   sp_error());
}

bool sp_link_shaders(const sp_pipeline_desc *desc, sp_linked_pipeline *linked)
{
    const sp_shader *vertex = desc->vertex_shader;
    const sp_shader *pixel = desc->pixel_shader;
    sp_vertex_layout layout = desc->layout;
    int element_count = 0;
    if (!check_shader("vertex_shader", vertex, SP_STAGE_VERTEX) ||
        (pixel && !check_shader("pixel_shader", pixel, SP_STAGE_PIXEL)) ||
        !complete_layout(&layout, &element_count)) {
        return false;
    }
    if (vertex->lacks_position) {
        return sp_fail("%s writes no SV_Position", vertex->name);
    }
    linked->shaders[SP_VERTEX_STAGE] = vertex;
    linked->shaders[SP_PIXEL_STAGE] = pixel;
    memcpy(linked->slots, layout.slots, sizeof linked->slots);
    for (int i = 0; i < vertex->input_count; i++) {
        if (!link_element(&layout, element_count, &vertex->inputs[i], &linked->elements[i])) {
            return fail_in_input(vertex, i);
        }
        linked->slot_mask |= 1u << linked->elements[i].slot;
    }
    for (int i = 0; pixel && i < pixel->input_count; i++) {
        if (!link_varying(vertex, &pixel->inputs[i], &linked->varying_sources[SP_PIXEL_STAGE][i])) {
            return fail_in_input(pixel, i);
        }
    }
    return true;
}
