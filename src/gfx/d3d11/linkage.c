#include "gfx/d3d11/linkage.h"

#include "base/text.h"
#include "shader/writers/hlsl_outputs.h"

#include <string.h>

typedef struct output_list {
    sp_hlsl_output items[SP_HLSL_MAX_OUTPUTS];
    int count;
} output_list;

int sp_d3d11_last_stage(const sp_linked_pipeline *linked)
{
    return sp_stage_before(linked->shaders, SP_PIXEL_STAGE);
}

static void add_system_value(output_list *list, const sp_shader *from, const sp_shader *to,
                             sp_system_value system)
{
    if (to->system_inputs >> system & 1) {
        list->items[list->count++] =
            (sp_hlsl_output){system,
                             {.type = SP_SCALAR_UINT, .components = 1},
                             from->system_outputs >> system & 1 ? 0 : SP_HLSL_ZEROS};
    }
}

static void add_inputs_of_next(output_list *list, const sp_linked_pipeline *linked, int stage)
{
    int next = sp_stage_after(linked->shaders, stage);
    if (next == SP_NO_STAGE) {
        return;
    }
    const sp_shader *from = linked->shaders[stage];
    const sp_shader *to = linked->shaders[next];
    for (int i = 0; i < to->input_count; i++) {
        list->items[list->count++] =
            (sp_hlsl_output){SP_SYSTEM_NONE, to->inputs[i], linked->varying_sources[next][i]};
    }
    if (next == SP_PIXEL_STAGE) {
        add_system_value(list, from, to, SP_SYSTEM_LAYER);
    }
    if (stage == SP_GEOMETRY_STAGE) {
        add_system_value(list, from, to, SP_SYSTEM_PRIMITIVE_ID);
    }
}

// Returns the index of an output that holds the element, which is added if none does.
static int find_streamed(output_list *list, const sp_shader *shader,
                         const sp_linked_stream_element *element, uint64_t *taken)
{
    bool is_position = element->location < 0;
    int index = 0;
    for (; index < list->count; index++) {
        const sp_hlsl_output *output = &list->items[index];
        if (!is_position && !output->system && output->source == element->location &&
            !(*taken >> index & 1) && output->variable.components >= element->components) {
            break;
        }
    }
    if (index == list->count) {
        sp_hlsl_output *output = &list->items[list->count++];
        *output = is_position ? (sp_hlsl_output){SP_SYSTEM_POSITION}
                              : (sp_hlsl_output){SP_SYSTEM_NONE, shader->outputs[element->location],
                                                 element->location};
        output->variable.components = element->components;
    }
    *taken |= (uint64_t)1 << index;
    return index;
}

// Direct3D refuses to stream one component twice, so a second use gets an output of its own.
static output_list list_outputs(const sp_linked_pipeline *linked, int stage,
                                int numbers[SP_MAX_STREAM_ELEMENTS])
{
    output_list list = {0};
    add_inputs_of_next(&list, linked, stage);
    int streamed = stage == sp_d3d11_last_stage(linked) ? linked->streams.element_count : 0;
    uint64_t taken = 0;
    bool position_taken = false;
    for (int i = 0; i < streamed; i++) {
        const sp_linked_stream_element *element = &linked->streams.elements[i];
        if (element->location < 0 && !position_taken) {
            position_taken = true;
            numbers[i] = -1;
        } else {
            numbers[i] = find_streamed(&list, linked->shaders[stage], element, &taken);
        }
    }
    return list;
}

void sp_d3d11_stream_semantics(const sp_linked_pipeline *linked,
                               int numbers[SP_MAX_STREAM_ELEMENTS])
{
    list_outputs(linked, sp_d3d11_last_stage(linked), numbers);
}

static void append(sp_text *text, const char *string)
{
    sp_text_append(text, string, strlen(string));
}

static char *finish(sp_text *text)
{
    if (text->failed) {
        sp_text_free(text);
    }
    return text->bytes;
}

char *sp_d3d11_link_macros(const sp_linked_pipeline *linked, int stage)
{
    const sp_shader *shader = linked->shaders[stage];
    sp_text text = {0};
    append(&text, "\n");
    if (stage == SP_PIXEL_STAGE && linked->shaders[SP_GEOMETRY_STAGE]) {
        append(&text, SP_HLSL_EXACT_INPUTS);
    } else if (stage == SP_HULL_STAGE) {
        sp_text_print(&text, SP_HLSL_POINTS, linked->patch_points);
    } else if (stage == SP_DOMAIN_STAGE) {
        const sp_shader *hull = linked->shaders[SP_HULL_STAGE];
        sp_text_print(&text, SP_HLSL_POINTS, hull->traits.output_points);
        sp_hlsl_macros macros = sp_hlsl_link_patch(
            hull->outputs, hull->output_count, linked->varying_sources[stage], shader->input_count);
        append(&text, macros.text);
    }
    if (shader->stage & (SP_STAGE_VERTEX | SP_STAGE_DOMAIN | SP_STAGE_GEOMETRY)) {
        int numbers[SP_MAX_STREAM_ELEMENTS];
        output_list list = list_outputs(linked, stage, numbers);
        sp_hlsl_macros macros =
            sp_hlsl_link_outputs(shader->stage, shader->traits.streams, list.items, list.count);
        append(&text, macros.text);
    }
    return finish(&text);
}

char *sp_d3d11_unorm_macros(const char *macros, uint32_t slot_mask)
{
    sp_text text = {0};
    append(&text, macros);
    for (uint32_t rest = slot_mask; rest; rest &= rest - 1) {
        sp_text_print(&text, SP_HLSL_UNORM, __builtin_ctz(rest));
    }
    return finish(&text);
}

char *sp_d3d11_linked_source(const sp_shader *shader, const char *macros)
{
    sp_text text = {0};
    append(&text, macros);
    for (const char *const *line = shader->hlsl; *line; line++) {
        sp_text_append(&text, *line, strcspn(*line, "\n"));
        append(&text, "\n");
    }
    return finish(&text);
}
