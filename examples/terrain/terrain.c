// An island of 1,024 patches, with no vertex buffer. A hull shader divides each by its distance,
// and a domain shader lifts the new vertices onto a map that compute shaders have made.
#include <southpaw/southpaw.h>

#include "terrain.hlsl.h"

enum {
    TEXELS = 1024,
    PATCHES = 32, // Along each side.
    GROUP_SIZE = 8,
};

typedef struct island {
    sp_pipeline solid;
    sp_pipeline wireframe;
    sp_pipeline beyond;
    sp_texture map;
    sp_buffer frame;
} island;

// Returns a new texture that a compute shader has filled.
static sp_texture compute(sp_device *device, const sp_shader *shader, sp_format format, int slot,
                          sp_texture heights)
{
    sp_texture_desc desc = {.format = format, .width = TEXELS, .height = TEXELS, .writable = true};
    sp_texture made = sp_texture_create(device, &desc);
    sp_pipeline pipeline =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = shader});
    sp_compute_begin(device, "map");
    sp_set_pipeline(device, pipeline);
    sp_set_texture(device, SP_STAGE_COMPUTE, terrain_Heights_slot, heights);
    sp_set_writable_texture(device, slot, made);
    sp_dispatch(device, TEXELS / GROUP_SIZE, TEXELS / GROUP_SIZE, 1);
    sp_pass_end(device);
    sp_pipeline_destroy(device, pipeline);
    return made;
}

static sp_texture make_map(sp_device *device)
{
    sp_texture heights =
        compute(device, &terrain_Raise, SP_FORMAT_R32F, terrain_NewHeights_slot, (sp_texture){0});
    sp_texture map =
        compute(device, &terrain_Survey, SP_FORMAT_RGBA16F, terrain_NewMap_slot, heights);
    sp_texture_destroy(device, heights);
    return map;
}

static bool start(sp_device *device, island *made)
{
    sp_pipeline_desc ground = {&terrain_Grid, &terrain_Ground, .hull_shader = &terrain_Hull,
                               .domain_shader = &terrain_Lift};
    made->solid = sp_pipeline_create(device, &ground);
    if (!made->solid.id) {
        return false;
    }
    ground.raster.wireframe = true;
    made->wireframe = sp_pipeline_create(device, &ground);
    made->beyond =
        sp_pipeline_create(device, &(sp_pipeline_desc){&terrain_Cover, &terrain_Beyond,
                                                       .depth.compare = SP_COMPARE_LESS_EQUAL});
    made->map = make_map(device);
    made->frame = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(terrain_Frame), .dynamic = true});
    return made->wireframe.id && made->beyond.id && made->map.id && made->frame.id;
}

static void draw(sp_device *device, const island *all, const terrain_Frame *frame, bool wireframe)
{
    sp_buffer_update(device, all->frame, frame, sizeof *frame);
    sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = SP_BLACK, .depth.discard = true});
    sp_set_constants(device, SP_STAGE_ALL, terrain_Frame_slot, all->frame);
    sp_set_texture(device, SP_STAGE_DOMAIN | SP_STAGE_PIXEL, terrain_Map_slot, all->map);
    sp_set_pipeline(device, wireframe ? all->wireframe : all->solid);
    sp_draw_instanced(device, &(sp_draw_desc){.count = 4 * PATCHES}, PATCHES);
    if (!frame->ShowsDetail && !wireframe) {
        sp_set_pipeline(device, all->beyond);
        sp_draw(device, &(sp_draw_desc){.count = 3});
    }
    sp_pass_end(device);
}

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .summary = "A tessellated island. Drag to orbit, and scroll to come nearer. L shows the\n"
                   "triangles, and T how finely each patch is divided.",
        .quit_on_escape = true,
        .survive_loss = true,
    });
    island all = {0};
    sp_app_check(app, start(sp_app_device(app), &all));
    sp_controller orbit = {
        .camera = {.fov = sp_radians(45), .near_z = 0.5f}, .min_pitch = 0.05f, .max_pitch = 1.5f};
    sp_controller_look_at(&orbit, (sp_vec3){8, 27, -88}, (sp_vec3){0, 1, -8});

    terrain_Frame frame = {0};
    bool wireframe = false;
    while (sp_app_frame(app)) {
        const sp_input *input = sp_app_input(app);
        sp_app_info info = sp_app_describe(app);
        // What the device computed does not outlive it.
        if (sp_texture_lost(sp_app_device(app), all.map)) {
            sp_texture_destroy(sp_app_device(app), all.map);
            all.map = make_map(sp_app_device(app));
        }
        sp_controller_update(&orbit, input, sp_app_dt(app));
        wireframe ^= sp_key_pressed(input, SP_KEY_L);
        frame.ShowsDetail ^= sp_key_pressed(input, SP_KEY_T);
        frame.ViewProjection =
            sp_camera_view_projection(&orbit.camera, (sp_vec2){info.width, info.height});
        frame.ClipToWorld = sp_mat4_inverse(frame.ViewProjection);
        frame.Eye = orbit.camera.position;
        draw(sp_app_device(app), &all, &frame, wireframe);
    }
    return sp_app_destroy(app);
}
