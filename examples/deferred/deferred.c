// Deferred shading with 256 lights. One pass records each pixel's colour, normal and depth. A
// compute shader then finds the few lights that reach each tile of 16 by 16 pixels, and applies
// only those.
#include <southpaw/southpaw.h>

#include "deferred.hlsl.h"

enum {
    TILE = 16,
    LIGHTS = TILE * TILE,
    MODELS = 3,
};

typedef struct model {
    sp_buffer vertices;
    sp_draw_desc draw;
    int instances;
} model;

typedef struct hall {
    sp_pipeline record;
    sp_pipeline illuminate;
    model models[MODELS];
    sp_buffer frame;
    sp_buffer lights;
    sp_texture albedos;
    sp_texture normals;
    sp_texture depths;
    sp_texture picture;
} hall;

static bool make_model(sp_device *device, sp_shape shape, float lift, int instances, model *made)
{
    sp_geometry *geometry = sp_geometry_create(&shape);
    if (!geometry) {
        return false;
    }
    for (int i = 0; i < geometry->vertex_count; i++) {
        geometry->vertices[i].position.y += lift;
    }
    sp_buffer_desc vertices = {SP_BUFFER_VERTEX, (size_t)geometry->vertex_count * sizeof(sp_vertex),
                               geometry->vertices};
    sp_buffer_desc indices = {SP_BUFFER_INDEX32, (size_t)geometry->index_count * sizeof(uint32_t),
                              geometry->indices};
    *made = (model){sp_buffer_create(device, &vertices),
                    {geometry->index_count, .indices = sp_buffer_create(device, &indices)},
                    instances};
    sp_geometry_destroy(geometry);
    return made->vertices.id && made->draw.indices.id;
}

static bool start(sp_device *device, hall *made)
{
    sp_pipeline_desc record = {
        &deferred_Place, &deferred_Note,
        .layout = {{{"POSITION", SP_VERTEX_FLOAT3}, {"NORMAL", SP_VERTEX_FLOAT3}},
                   {{sizeof(sp_vertex)}}}};
    made->record = sp_pipeline_create(device, &record);
    made->illuminate =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = &deferred_Illuminate});
    made->frame = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(deferred_Frame), .dynamic = true});
    made->lights = sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_STORAGE,
                                                              LIGHTS * sizeof(deferred_Light),
                                                              .stride = sizeof(deferred_Light)});
    sp_shape floor = {SP_SHAPE_PLANE, .size = {60, 0, 60}};
    sp_shape plinth = {SP_SHAPE_CYLINDER, .radius = 0.45f, .height = 0.5f};
    sp_shape ball = {SP_SHAPE_SPHERE, .radius = 0.6f};
    return made->record.id && made->illuminate.id && made->frame.id && made->lights.id &&
           make_model(device, floor, 0, 1, &made->models[0]) &&
           make_model(device, plinth, 0.25f, 81, &made->models[1]) &&
           make_model(device, ball, 1, 81, &made->models[2]);
}

static bool remake(sp_device *device, sp_texture *texture, sp_format format, sp_app_info info)
{
    bool is_picture = format == SP_FORMAT_RGBA8;
    sp_texture_destroy(device, *texture);
    *texture = sp_texture_create(device, &(sp_texture_desc){.format = format,
                                                            .width = info.width,
                                                            .height = info.height,
                                                            .render_target = !is_picture,
                                                            .writable = is_picture});
    return texture->id != 0;
}

static bool resize(sp_device *device, hall *all, sp_app_info info)
{
    return remake(device, &all->albedos, SP_FORMAT_RGBA8_SRGB, info) &&
           remake(device, &all->normals, SP_FORMAT_RGB10A2, info) &&
           remake(device, &all->depths, SP_FORMAT_D32F, info) &&
           remake(device, &all->picture, SP_FORMAT_RGBA8, info);
}

// They lie on a sunflower's spiral, and circle its middle at one speed, in both directions.
static void move_lights(sp_device *device, const hall *all, sp_mat4 view, float time)
{
    static const sp_vec3 colors[5] = {{1.6f, 0.55f, 0.1f},
                                      {0.08f, 0.45f, 1.4f},
                                      {1.5f, 0.9f, 0.4f},
                                      {0.05f, 0.8f, 0.8f},
                                      {1.4f, 0.12f, 0.2f}};
    deferred_Light lights[LIGHTS];
    for (int i = 0; i < LIGHTS; i++) {
        float radius = 1.15f * sqrtf((float)i + 1);
        float angle = 2.39996f * (float)i + (i % 2 ? time : -time) / radius;
        sp_vec3 at = {radius * sp_cos(angle), 1.1f + 0.8f * sp_sin(time + (float)i),
                      radius * sp_sin(angle)};
        lights[i] = (deferred_Light){sp_vec3_transform_point(at, view), 1.9f, colors[i % 5]};
    }
    sp_buffer_update(device, all->lights, lights, sizeof lights);
}

static void draw(sp_device *device, const hall *all, sp_app_info info)
{
    sp_pass_begin(device,
                  &(sp_pass_desc){{{all->albedos}, {all->normals}}, {all->depths}, "record"});
    sp_set_pipeline(device, all->record);
    sp_set_constants(device, SP_STAGE_VERTEX, deferred_Frame_slot, all->frame);
    for (int i = 0; i < MODELS; i++) {
        sp_set_vertices(device, 0, all->models[i].vertices, 0);
        sp_draw_instanced(device, &all->models[i].draw, all->models[i].instances);
    }
    sp_pass_end(device);

    sp_compute_begin(device, "illuminate");
    sp_set_pipeline(device, all->illuminate);
    sp_set_constants(device, SP_STAGE_COMPUTE, deferred_Frame_slot, all->frame);
    sp_set_texture(device, SP_STAGE_COMPUTE, deferred_Albedos_slot, all->albedos);
    sp_set_texture(device, SP_STAGE_COMPUTE, deferred_Normals_slot, all->normals);
    sp_set_texture(device, SP_STAGE_COMPUTE, deferred_Depths_slot, all->depths);
    sp_set_buffer(device, SP_STAGE_COMPUTE, deferred_Lights_slot, all->lights);
    sp_set_writable_texture(device, deferred_Picture_slot, all->picture);
    sp_dispatch(device, (info.width + TILE - 1) / TILE, (info.height + TILE - 1) / TILE, 1);
    sp_pass_end(device);
    sp_texture_copy(device, sp_device_screen(device), all->picture, NULL);
}

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .summary =
            "Deferred shading with tiled lights. Drag to orbit. T shows how many lights each\n"
            "tile has, and L tries all of them at every pixel, which is only slower.",
        .quit_on_escape = true,
    });
    sp_device *device = sp_app_device(app);
    hall all = {0};
    sp_app_check(app, start(device, &all));
    sp_controller orbit = {.camera = {.fov = sp_radians(45), .near_z = 0.5f, .far_z = 100},
                           .yaw = 0.5,
                           .pitch = 0.55,
                           .distance = 14};
    deferred_Frame frame = {0};
    while (sp_app_frame(app)) {
        const sp_input *input = sp_app_input(app);
        sp_app_info info = sp_app_describe(app);
        sp_controller_update(&orbit, input, sp_app_dt(app));
        frame.ShowsLoad ^= sp_key_pressed(input, SP_KEY_T);
        frame.TriesAll ^= sp_key_pressed(input, SP_KEY_L);
        frame.Size = (sp_vec2){info.width, info.height};
        frame.View = sp_camera_view(&orbit.camera);
        frame.Projection = sp_camera_projection(&orbit.camera, frame.Size);
        if (sp_app_check(app, !info.resized || resize(device, &all, info))) {
            sp_buffer_update(device, all.frame, &frame, sizeof frame);
            move_lights(device, &all, frame.View, (float)info.time);
            draw(device, &all, info);
        }
    }
    return sp_app_destroy(app);
}
