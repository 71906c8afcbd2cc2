// Matching a vertex layout to a vertex shader's inputs.
#include "gfx/link.h"

#include "gfx/vertex_format.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool check_element(const sp_vertex_element *element)
{
    if (!sp_vertex_format_describe(element->format)) {
        return sp_fail("format %d does not exist", (int)element->format);
    }
    return sp_check_range("slot", element->slot, 0, SP_MAX_VERTEX_BUFFERS - 1) &&
           sp_check_range("offset", element->offset, 0, SP_MAX_STRIDE - 1) &&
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
    return (sp_check_range("stride", *stride, end, SP_MAX_STRIDE) &&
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

bool sp_semantic_matches(const char *text, const sp_shader_variable *variable)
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
        if (sp_semantic_matches(layout->elements[i].semantic, input)) {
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
        return sp_fail("as %s, but the layout's format gives %s", sp_scalar_type_name(input->type),
                       sp_scalar_type_name(scalar_type_of(found->format)));
    }
    *linked = (sp_linked_element){found->format, found->offset, found->slot};
    return true;
}

bool sp_link_layout(const sp_vertex_layout *given, sp_linked_pipeline *linked)
{
    const sp_shader *vertex = linked->shaders[SP_VERTEX_STAGE];
    sp_vertex_layout layout = *given;
    int element_count = 0;
    if (!complete_layout(&layout, &element_count)) {
        return false;
    }
    memcpy(linked->slots, layout.slots, sizeof linked->slots);
    for (int i = 0; i < vertex->input_count; i++) {
        if (!link_element(&layout, element_count, &vertex->inputs[i], &linked->elements[i])) {
            return sp_fail_in_input(vertex, i);
        }
        linked->slot_mask |= 1u << linked->elements[i].slot;
    }
    return true;
}
