#include <southpaw/lines.h>

#include "base/memory.h"
#include "gfx/stream.h"
#include "lines.hlsl.h"
#include "scene/camera.h"
#include "scene/renderer.h"

#include <stdlib.h>

enum {
    MAX_GRID_CELLS = 65536
};

typedef struct line_vertex {
    sp_vec3 position;
    sp_color8 color;
} line_vertex;

struct sp_lines {
    sp_device *device;
    sp_pipeline pipeline;
    sp_buffer constants;
    sp_stream stream;
    line_vertex *vertices;
    size_t count;
    size_t capacity;
    bool uploaded;
    const char *problem; // Why something could not be added, until the list is cleared.
};

static sp_pipeline create_pipeline(sp_device *device, bool on_top)
{
    sp_pipeline_desc desc = {
        .vertex_shader = &sp_lines_VS,
        .pixel_shader = &sp_lines_PS,
        .layout.elements = {{"POSITION", SP_VERTEX_FLOAT3}, {"COLOR", SP_VERTEX_UNORM8X4}},
        .topology = SP_TOPOLOGY_LINES,
        .depth = {.compare = on_top ? SP_COMPARE_ALWAYS : SP_COMPARE_LESS_EQUAL, .read_only = true},
        .blend[0] = {.color = {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA},
                     .alpha = {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA}},
        .name = "lines",
    };
    return sp_pipeline_create(device, &desc);
}

sp_lines *sp_lines_create(sp_device *device, const sp_lines_desc *desc)
{
    sp_lines *lines = sp_alloc(1, sizeof *lines);
    if (lines) {
        lines->device = device;
        lines->pipeline = create_pipeline(device, desc && desc->on_top);
        if (lines->pipeline.id &&
            sp_create_constants(device, &lines->constants, sizeof(sp_lines_Constants), "lines")) {
            return lines;
        }
    }
    sp_lines_destroy(lines);
    return NULL;
}

void sp_lines_destroy(sp_lines *lines)
{
    if (lines) {
        sp_pipeline_destroy(lines->device, lines->pipeline);
        sp_buffer_destroy(lines->device, lines->constants);
        sp_buffer_destroy(lines->device, lines->stream.buffer);
        free(lines->vertices);
        free(lines);
    }
}

void sp_lines_clear(sp_lines *lines)
{
    if (lines) {
        lines->count = 0;
        lines->problem = NULL;
    }
}

void sp_lines_add(sp_lines *lines, sp_vec3 from, sp_vec3 to, sp_color color)
{
    if (!lines) {
        return;
    }
    if (!SP_RESERVE(lines->vertices, lines->capacity, lines->count + 2)) {
        lines->problem = "out of memory for some of the lines";
        return;
    }
    sp_color8 packed = sp_color_pack(color);
    lines->vertices[lines->count++] = (line_vertex){from, packed};
    lines->vertices[lines->count++] = (line_vertex){to, packed};
    lines->uploaded = false;
}

static void add_transformed(sp_lines *lines, const sp_mat4 *transform, sp_vec3 from, sp_vec3 to,
                            sp_color color)
{
    sp_lines_add(lines, sp_vec3_transform_point(from, *transform),
                 sp_vec3_transform_point(to, *transform), color);
}

void sp_lines_add_axes(sp_lines *lines, sp_mat4 transform, float length)
{
    add_transformed(lines, &transform, (sp_vec3){0}, (sp_vec3){length, 0, 0}, SP_RED);
    add_transformed(lines, &transform, (sp_vec3){0}, (sp_vec3){0, length, 0}, SP_GREEN);
    add_transformed(lines, &transform, (sp_vec3){0}, (sp_vec3){0, 0, length}, SP_BLUE);
}

// Two rings of four corners, and the edges between them.
static void add_prism(sp_lines *lines, const sp_vec3 corners[8], sp_color color)
{
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        sp_lines_add(lines, corners[i], corners[next], color);
        sp_lines_add(lines, corners[4 + i], corners[4 + next], color);
        sp_lines_add(lines, corners[i], corners[4 + i], color);
    }
}

void sp_lines_add_box(sp_lines *lines, sp_mat4 transform, sp_bounds box, sp_color color)
{
    if (sp_bounds_is_empty(box)) {
        return;
    }
    sp_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        sp_vec3 corner = {(i + 1) & 2 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                          i & 4 ? box.max.z : box.min.z};
        corners[i] = sp_vec3_transform_point(corner, transform);
    }
    add_prism(lines, corners, color);
}

void sp_lines_add_grid(sp_lines *lines, sp_mat4 transform, int cells, float spacing, sp_color color)
{
    if (lines && (cells < 0 || cells > MAX_GRID_CELLS)) {
        lines->problem = "a grid must have from 0 to 65,536 cells a side";
        return;
    }
    float half = (float)cells * spacing / 2;
    for (int i = 0; lines && cells && i <= cells; i++) {
        float at = (float)i * spacing - half;
        add_transformed(lines, &transform, (sp_vec3){at, 0, -half}, (sp_vec3){at, 0, half}, color);
        add_transformed(lines, &transform, (sp_vec3){-half, 0, at}, (sp_vec3){half, 0, at}, color);
    }
}

void sp_lines_add_frustum(sp_lines *lines, const sp_camera *camera, sp_vec2 size, sp_color color)
{
    sp_camera lens = sp_camera_complete(camera);
    sp_vec3 corners[8];
    sp_camera_section(&lens, size, lens.near_z, corners);
    sp_camera_section(&lens, size, isinf(lens.far_z) ? lens.near_z * 1e5f : lens.far_z,
                      corners + 4);
    add_prism(lines, corners, color);
}

static bool submit(sp_lines *lines, const sp_camera *camera, sp_vec2 size, bool decode)
{
    sp_device *device = lines->device;
    size_t bytes = lines->count * sizeof(line_vertex);
    lines->uploaded =
        lines->uploaded || (sp_stream_reserve(device, &lines->stream, bytes, "lines") &&
                            sp_buffer_update(device, lines->stream.buffer, lines->vertices, bytes));
    sp_lines_Constants constants = {.ViewProjection = sp_camera_view_projection(camera, size),
                                    .Decode = decode};
    return lines->uploaded &&
           sp_buffer_update(device, lines->constants, &constants, sizeof constants) &&
           sp_set_viewport(device, sp_camera_viewport(camera, size), 0, 1) &&
           sp_set_pipeline(device, lines->pipeline) &&
           sp_set_constants(device, SP_STAGE_VERTEX, sp_lines_Constants_slot, lines->constants) &&
           sp_set_vertices(device, 0, lines->stream.buffer, 0) &&
           sp_draw(device, &(sp_draw_desc){.count = (int)lines->count});
}

bool sp_draw_lines(sp_lines *lines, const sp_camera *camera, bool decode)
{
    sp_pass_info pass = sp_pass_describe(lines->device);
    if (!pass.width) {
        return sp_fail("no pass is open");
    }
    sp_vec2 size = {(float)pass.width, (float)pass.height};
    bool drawn = sp_camera_check(camera) && (!lines->count || submit(lines, camera, size, decode));
    drawn &= sp_set_viewport(lines->device, (sp_rect){0, 0, size.x, size.y}, 0, 1);
    return drawn && (!lines->problem || sp_fail("%s", lines->problem));
}

bool sp_lines_draw(sp_lines *lines, const sp_camera *camera)
{
    sp_camera complete = sp_camera_complete(camera);
    return ((lines || sp_fail("the list is NULL")) && sp_draw_lines(lines, &complete, false)) ||
           sp_fail("%s: %s", __func__, sp_error());
}
