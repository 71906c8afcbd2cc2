// Order-independent transparency. No order of drawing suits rings that pass through each other, so
// a pixel shader links each surface into a list for its pixel, and a second pass sorts and blends
// it.
#include <southpaw/southpaw.h>

#include "glass.hlsl.h"

enum {
    RINGS = 5,
    LAYERS_A_PIXEL = 4, // On average. Any that find no room are lost, since such writes vanish.
};

static const sp_vec3 tints[RINGS] = {
    {1, 0.08f, 0.1f}, {1, 0.6f, 0.03f}, {0.08f, 0.85f, 0.25f}, {0.04f, 0.4f, 1}, {0.65f, 0.12f, 1}};

typedef struct rings {
    sp_pipeline gather;
    sp_pipeline blend;
    sp_buffer vertices;
    sp_draw_desc torus;
    sp_buffer constants;
    sp_texture heads;
    sp_buffer layers;
} rings;

static bool start(sp_device *device, rings *made)
{
    sp_pipeline_desc gather = {
        &glass_Place, &glass_Gather, .raster.cull = SP_CULL_NONE,
        .layout = {{{"POSITION", SP_VERTEX_FLOAT3}, {"NORMAL", SP_VERTEX_FLOAT3}},
                   {{sizeof(sp_vertex)}}}};
    made->gather = sp_pipeline_create(device, &gather);
    sp_geometry *torus = sp_geometry_create(
        &(sp_shape){SP_SHAPE_TORUS, .radius = 1, .tube_radius = 0.2f, .columns = 96, .rows = 32});
    if (!made->gather.id || !torus) {
        sp_geometry_destroy(torus);
        return false;
    }
    made->blend = sp_pipeline_create(device, &(sp_pipeline_desc){&glass_Cover, &glass_Blend});
    made->vertices = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_VERTEX, (size_t)torus->vertex_count * sizeof(sp_vertex),
                                  torus->vertices});
    made->torus.indices = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_INDEX32, (size_t)torus->index_count * sizeof(uint32_t),
                                  torus->indices});
    made->torus.count = torus->index_count;
    made->constants = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(glass_Ring), .dynamic = true});
    sp_geometry_destroy(torus);
    return made->blend.id && made->vertices.id && made->torus.indices.id && made->constants.id;
}

static bool resize(sp_device *device, rings *all, int width, int height)
{
    size_t room = (size_t)width * (size_t)height * LAYERS_A_PIXEL * sizeof(glass_Layer);
    sp_texture_destroy(device, all->heads);
    sp_buffer_destroy(device, all->layers);
    all->heads = sp_texture_create(device, &(sp_texture_desc){.format = SP_FORMAT_R32_UINT,
                                                              .width = width,
                                                              .height = height,
                                                              .writable = true});
    all->layers = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_STORAGE, room, .stride = sizeof(glass_Layer)});
    return all->heads.id && all->layers.id;
}

static void gather(sp_device *device, const rings *all, const sp_camera *camera, sp_app_info info,
                   bool reversed)
{
    sp_texture_clear(device, all->heads, (sp_color){0});
    sp_buffer_set_count(device, all->layers, 0);
    sp_pass_begin(device,
                  &(sp_pass_desc){.name = "gather", .width = info.width, .height = info.height});
    sp_set_pipeline(device, all->gather);
    sp_set_vertices(device, 0, all->vertices, 0);
    sp_set_constants(device, SP_STAGE_BOTH, glass_Ring_slot, all->constants);
    sp_set_writable_texture(device, glass_NewHeads_slot, all->heads);
    sp_set_writable_buffer(device, glass_NewLayers_slot, all->layers);
    sp_mat4 view_projection = sp_camera_view_projection(camera, (sp_vec2){info.width, info.height});
    for (int i = 0; i < RINGS; i++) {
        int ring = reversed ? RINGS - 1 - i : i;
        sp_mat4 tilted = sp_mat4_compose((sp_vec3){1, 1, 1}, sp_quat_from_euler(0.9f, 0, 0),
                                         (sp_vec3){0.75f, 0, 0});
        sp_mat4 turn =
            sp_mat4_rotation_y((float)(0.3 * info.time) + 2 * SP_PI * (float)ring / RINGS);
        glass_Ring constants = {sp_mat4_multiply(tilted, turn), view_projection, camera->position,
                                .Tint = tints[ring]};
        sp_buffer_update(device, all->constants, &constants, sizeof constants);
        sp_draw(device, &all->torus);
    }
    sp_pass_end(device);
}

static void blend(sp_device *device, const rings *all)
{
    sp_pass_begin(device, &(sp_pass_desc){.depth.discard = true, .name = "blend"});
    sp_set_pipeline(device, all->blend);
    sp_set_texture(device, SP_STAGE_PIXEL, glass_Heads_slot, all->heads);
    sp_set_buffer(device, SP_STAGE_PIXEL, glass_Layers_slot, all->layers);
    sp_draw(device, &(sp_draw_desc){.count = 3});
    sp_pass_end(device);
}

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .summary =
            "Glass rings, blended in the right order at every pixel. Drag to orbit. R draws\n"
            "them in the opposite order, which changes nothing.",
        .quit_on_escape = true,
    });
    sp_device *device = sp_app_device(app);
    rings all = {0};
    sp_app_check(app, start(device, &all));
    sp_controller orbit = {.camera.fov = sp_radians(40), .pitch = 0.75, .distance = 5.8f};
    bool reversed = false;
    while (sp_app_frame(app)) {
        sp_app_info info = sp_app_describe(app);
        sp_controller_update(&orbit, sp_app_input(app), sp_app_dt(app));
        reversed ^= sp_key_pressed(sp_app_input(app), SP_KEY_R);
        if (sp_app_check(app, !info.resized || resize(device, &all, info.width, info.height))) {
            gather(device, &all, &orbit.camera, info, reversed);
            blend(device, &all);
        }
    }
    return sp_app_destroy(app);
}
