#include "imgui/link.h"

#include "base/error.h"
#include "imgui.hlsl.h"

#include <math.h>

bool sp_imgui_start_drawing(sp_imgui_link *link)
{
    const sp_imgui_layout *layout = &link->layout;
    if (layout->index_size != 2 && layout->index_size != 4) {
        return sp_fail("ImGui's indices must be of 2 or 4 bytes, not %d", layout->index_size);
    }
    if (layout->vertex_size <= 0) {
        return sp_fail("ImGui's vertices cannot be of %d bytes", layout->vertex_size);
    }
    sp_blend_equation over = {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA};
    sp_pipeline_desc pipeline = {
        .vertex_shader = &sp_imgui_VS,
        .pixel_shader = &sp_imgui_PS,
        .layout = {{{"POSITION", SP_VERTEX_FLOAT2, layout->position_offset},
                    {"TEXCOORD", SP_VERTEX_FLOAT2, layout->uv_offset},
                    {"COLOR", SP_VERTEX_UNORM8X4, layout->color_offset}},
                   {{layout->vertex_size}}},
        .raster = {.cull = SP_CULL_NONE},
        .depth = {.compare = SP_COMPARE_ALWAYS, .read_only = true},
        .blend = {{over, over}},
        .name = "ImGui",
    };
    link->pipeline = sp_pipeline_create(link->device, &pipeline);
    link->constants = sp_buffer_create(
        link->device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(sp_imgui_Constants),
                                        .dynamic = true, .name = "ImGui"});
    for (sp_filter filter = SP_FILTER_LINEAR; filter <= SP_FILTER_POINT; filter++) {
        link->samplers[filter] = sp_sampler_create(
            link->device, &(sp_sampler_desc){filter, filter, filter, SP_ADDRESS_CLAMP,
                                             SP_ADDRESS_CLAMP, .name = "ImGui"});
    }
    return link->pipeline.id && link->constants.id && link->samplers[0].id && link->samplers[1].id;
}

void sp_imgui_stop_drawing(sp_imgui_link *link)
{
    sp_pipeline_destroy(link->device, link->pipeline);
    sp_sampler_destroy(link->device, link->samplers[0]);
    sp_sampler_destroy(link->device, link->samplers[1]);
    sp_buffer_destroy(link->device, link->constants);
    sp_buffer_destroy(link->device, link->vertices.buffer);
    sp_buffer_destroy(link->device, link->indices.buffer);
}

bool sp_imgui_link_set_filter(sp_imgui_link *link, sp_filter filter)
{
    if (filter != SP_FILTER_LINEAR && filter != SP_FILTER_POINT) {
        return sp_fail("sp_imgui_link_set_filter: there is no filter %d", (int)filter);
    }
    return link && sp_set_sampler(link->device, SP_STAGE_PIXEL, 0, link->samplers[filter]);
}

bool sp_imgui_link_reset(sp_imgui_link *link)
{
    if (!link) {
        return false;
    }
    sp_pass_info pass = sp_pass_describe(link->device);
    return sp_set_pipeline(link->device, link->pipeline) &&
           sp_set_viewport(link->device, (sp_rect){0, 0, pass.width, pass.height}, 0, 1) &&
           sp_set_constants(link->device, SP_STAGE_BOTH, 0, link->constants) &&
           sp_imgui_link_set_filter(link, SP_FILTER_LINEAR);
}

bool sp_imgui_link_begin_drawing(sp_imgui_link *link, sp_rect area)
{
    if (!link) {
        return false;
    }
    if (!(area.width > 0 && area.height > 0)) {
        return sp_fail("ImGui's display is %g by %g, which is no area", area.width, area.height);
    }
    link->area = area;
    link->owns_pass = !sp_pass_describe(link->device).width;
    sp_pass_desc pass = {.colors = {{.keep = true}}, .depth = {.keep = true}, .name = "ImGui"};
    if (link->owns_pass && !sp_pass_begin(link->device, &pass)) {
        return false;
    }
    if (!sp_imgui_link_reset(link)) {
        sp_imgui_link_end_drawing(link);
        return false;
    }
    return true;
}

static bool upload(sp_device *device, sp_stream *stream, const void *data, int count, int size)
{
    if (count < 0) {
        return sp_fail("sp_imgui_link_load: a count is %d", count);
    }
    size_t bytes = (size_t)count * (size_t)size;
    return count == 0 || (sp_stream_reserve(device, stream, bytes, "ImGui") &&
                          sp_buffer_update(device, stream->buffer, data, bytes));
}

bool sp_imgui_link_load(sp_imgui_link *link, const void *vertices, int vertex_count,
                        const void *indices, int index_count)
{
    if (!link) {
        return false;
    }
    link->indices.kind = link->layout.index_size == 2 ? SP_BUFFER_INDEX16 : SP_BUFFER_INDEX32;
    return upload(link->device, &link->vertices, vertices, vertex_count,
                  link->layout.vertex_size) &&
           upload(link->device, &link->indices, indices, index_count, link->layout.index_size);
}

// The edge of a clip rectangle keeps the pixels whose centres are inside, as a triangle's does.
static int to_pixels(float position, float start, float length, int pixels)
{
    float share = fminf(fmaxf((position - start) / length, 0), 1);
    return (int)ceilf(share * (float)pixels - 0.5f);
}

static sp_irect scissor_of(sp_rect clip, sp_rect area, sp_pass_info pass)
{
    int left = to_pixels(clip.x, area.x, area.width, pass.width);
    int top = to_pixels(clip.y, area.y, area.height, pass.height);
    int right = to_pixels(clip.x + clip.width, area.x, area.width, pass.width);
    int bottom = to_pixels(clip.y + clip.height, area.y, area.height, pass.height);
    return (sp_irect){left, top, right > left ? right - left : 0, bottom > top ? bottom - top : 0};
}

static bool bind_texture(sp_imgui_link *link, sp_texture texture, sp_pass_info pass)
{
    sp_texture_info info = sp_texture_describe(link->device, texture);
    if (!info.width) {
        return sp_fail(
            "ImGui was given a texture that is destroyed, or not from sp_imgui_texture()");
    }
    sp_vec2 scale = {2 / link->area.width, -2 / link->area.height};
    sp_imgui_Constants constants = {
        .Scale = scale,
        .Offset = {-1 - link->area.x * scale.x, 1 - link->area.y * scale.y},
        .BlueFirst = link->layout.blue_first,
        .StraightTexture = !info.premultiplied,
        .SrgbTexture = sp_format_describe(info.format)->srgb,
        .SrgbTarget = sp_format_describe(pass.color_formats[0])->srgb,
    };
    return sp_buffer_update(link->device, link->constants, &constants, sizeof constants) &&
           sp_set_texture(link->device, SP_STAGE_PIXEL, 0, texture);
}

bool sp_imgui_link_draw(sp_imgui_link *link, const sp_imgui_triangles *triangles)
{
    if (!link || !triangles) {
        return sp_fail("sp_imgui_link_draw: the %s NULL", link ? "triangles are" : "link is");
    }
    sp_pass_info pass = sp_pass_describe(link->device);
    sp_irect scissor = scissor_of(triangles->clip, link->area, pass);
    if (!sp_set_scissor(link->device, scissor)) {
        return false;
    }
    if (triangles->index_count == 0 || scissor.width == 0 || scissor.height == 0) {
        return true;
    }
    sp_draw_desc draw = {triangles->index_count, triangles->first_index, link->indices.buffer,
                         triangles->base_vertex};
    return bind_texture(link, triangles->texture, pass) &&
           sp_set_vertices(link->device, 0, link->vertices.buffer, 0) &&
           sp_draw(link->device, &draw);
}

bool sp_imgui_link_end_drawing(sp_imgui_link *link)
{
    if (!link) {
        return false;
    }
    sp_pass_info pass = sp_pass_describe(link->device);
    return link->owns_pass
               ? sp_pass_end(link->device)
               : sp_set_scissor(link->device, (sp_irect){0, 0, pass.width, pass.height});
}
