// The device layer with a shader of your own: buffers, a pipeline, constants and a pass.
#include <southpaw/southpaw.h>

#include "shapes.hlsl.h"

#define RADIANS_PER_PIXEL 0.01f

typedef struct model {
    sp_buffer vertices;
    sp_draw_desc draw;
    sp_vec4 color;
} model;

// The device frees all of these when it is destroyed.
typedef struct resources {
    model plane;
    model box;
    sp_pipeline pipeline;
    sp_buffer per_draw;
    sp_buffer per_frame;
    sp_buffer on_resize;
} resources;

// With no data, the buffer is dynamic.
static bool create_buffer(sp_device *device, sp_buffer_kind kind, const void *data, size_t size,
                          sp_buffer *buffer)
{
    sp_buffer_desc desc = {.kind = kind, .data = data, .size = size, .dynamic = !data};
    *buffer = sp_buffer_create(device, &desc);
    return buffer->id != 0;
}

static bool create_model(sp_device *device, sp_shape shape, sp_vec4 color, model *made)
{
    sp_geometry *geometry = sp_geometry_create(&shape);
    if (!geometry) {
        return false;
    }
    *made = (model){.draw.count = geometry->index_count, .color = color};
    bool ok = create_buffer(device, SP_BUFFER_VERTEX, geometry->vertices,
                            (size_t)geometry->vertex_count * sizeof(sp_vertex), &made->vertices) &&
              create_buffer(device, SP_BUFFER_INDEX32, geometry->indices,
                            (size_t)geometry->index_count * sizeof(uint32_t), &made->draw.indices);
    sp_geometry_destroy(geometry);
    return ok;
}

static bool create_resources(sp_device *device, resources *made)
{
    sp_pipeline_desc pipeline = {
        .vertex_shader = &shapes_VS,
        .pixel_shader = &shapes_PS,
        .layout.elements = {{"POSITION", SP_VERTEX_FLOAT3}},
        .layout.slots[0].stride = sizeof(sp_vertex),
    };
    sp_shape plane = {.kind = SP_SHAPE_PLANE, .size = {10, 0, 10}};
    sp_shape box = {.kind = SP_SHAPE_BOX, .size = {2, 2, 2}};
    made->pipeline = sp_pipeline_create(device, &pipeline);
    return made->pipeline.id && create_model(device, plane, (sp_vec4){1, 0, 0, 1}, &made->plane) &&
           create_model(device, box, (sp_vec4){0, 1, 0.3f, 1}, &made->box) &&
           create_buffer(device, SP_BUFFER_CONSTANT, NULL, sizeof(shapes_PerDraw),
                         &made->per_draw) &&
           create_buffer(device, SP_BUFFER_CONSTANT, NULL, sizeof(shapes_PerFrame),
                         &made->per_frame) &&
           create_buffer(device, SP_BUFFER_CONSTANT, NULL, sizeof(shapes_OnResize),
                         &made->on_resize);
}

static void draw_model(sp_device *device, const resources *all, const model *shown, sp_mat4 world)
{
    shapes_PerDraw constants = {.World = world, .Color = shown->color};
    sp_buffer_update(device, all->per_draw, &constants, sizeof constants);
    sp_set_vertices(device, 0, shown->vertices, 0);
    sp_draw(device, &shown->draw);
}

// The device logs any call that it refuses, so these need no checks of their own.
static void draw_frame(sp_app *app, const resources *all, sp_mat4 world)
{
    sp_device *device = sp_app_device(app);
    sp_app_info info = sp_app_describe(app);
    if (info.resized) {
        float aspect = (float)info.width / (float)info.height;
        shapes_OnResize constants = {sp_mat4_perspective(sp_radians(90), aspect, 1, 1000)};
        sp_buffer_update(device, all->on_resize, &constants, sizeof constants);
    }
    shapes_PerFrame constants = {
        sp_mat4_look_at((sp_vec3){0, 1, -5}, (sp_vec3){0, 0, 0}, (sp_vec3){0, 1, 0})};
    sp_buffer_update(device, all->per_frame, &constants, sizeof constants);

    sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = SP_BLACK});
    sp_set_pipeline(device, all->pipeline);
    sp_set_constants(device, SP_STAGE_BOTH, shapes_PerDraw_slot, all->per_draw);
    sp_set_constants(device, SP_STAGE_VERTEX, shapes_PerFrame_slot, all->per_frame);
    sp_set_constants(device, SP_STAGE_VERTEX, shapes_OnResize_slot, all->on_resize);
    draw_model(device, all, &all->plane, world);
    draw_model(device, all, &all->box, world);
    sp_pass_end(device);
}

// Returns false if the system has no font.
static bool draw_hud(sp_app *app, sp_sprite_batch *batch)
{
    sp_sprite_batch_begin(batch, &(sp_view2d){.scale = sp_app_describe(app).scale});
    bool drawn =
        sp_draw_text(batch, &(sp_text_desc){.position = {12, 10}}, "Drag to turn the shapes");
    return sp_sprite_batch_end(batch) && drawn;
}

int main(int argc, char **argv)
{
    bool no_hud = false;
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .title = "Southpaw shapes",
        .summary = "A plane and a box, drawn with the device and a shader of their own.",
        .width = 640,
        .height = 480,
        .quit_on_escape = true,
        .options = {{"no-hud", "Hide the text", .flag = &no_hud}},
    });
    sp_sprite_batch *hud = sp_sprite_batch_create(sp_app_device(app), NULL);
    resources all = {0};
    sp_app_check(app, hud && create_resources(sp_app_device(app), &all));

    sp_vec2 angles = {0}; // About X and about Y. The near side follows the pointer.
    while (sp_app_frame(app)) {
        const sp_input *input = sp_app_input(app);
        if (sp_mouse_held(input, SP_MOUSE_LEFT)) {
            angles.x -= sp_mouse_motion(input).y * RADIANS_PER_PIXEL;
            angles.y -= sp_mouse_motion(input).x * RADIANS_PER_PIXEL;
        }
        draw_frame(app, &all,
                   sp_mat4_multiply(sp_mat4_rotation_x(angles.x), sp_mat4_rotation_y(angles.y)));
        no_hud = no_hud || !draw_hud(app, hud);
    }
    sp_sprite_batch_destroy(hud);
    return sp_app_destroy(app);
}
