// A fountain of sparks that live on the device: compute shaders move them from one buffer to the
// other, and the counter of those that survive decides how many are drawn.
#include <southpaw/southpaw.h>

#include "particles.hlsl.h"

enum {
    BIRTHS_A_SECOND = 10000,
    CAPACITY = 32768, // More than are born in a lifetime of three seconds.
    GROUP_SIZE = 64,
};

typedef struct fountain {
    sp_pipeline move;
    sp_pipeline emit;
    sp_pipeline draw;
    sp_buffer sparks;
    sp_buffer survivors;
    sp_buffer arguments;
    sp_buffer frame;
} fountain;

static bool start(sp_device *device, fountain *made)
{
    sp_blend_equation add = {SP_FACTOR_ONE, SP_FACTOR_ONE};
    sp_pipeline_desc draw = {&particles_Streak, &particles_Glow, .raster.cull = SP_CULL_NONE,
                             .depth = {SP_COMPARE_ALWAYS, .read_only = true},
                             .blend = {{add, add}}};
    sp_buffer_desc sparks = {SP_BUFFER_STORAGE, CAPACITY * sizeof(particles_Spark),
                             .stride = sizeof(particles_Spark)};
    sp_draw_arguments arguments = {.count = 12};
    *made = (fountain){
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = &particles_Move}),
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = &particles_Emit}),
        sp_pipeline_create(device, &draw),
        sp_buffer_create(device, &sparks),
        sp_buffer_create(device, &sparks),
        sp_buffer_create(device,
                         &(sp_buffer_desc){SP_BUFFER_STORAGE, sizeof arguments, &arguments}),
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(particles_Frame),
                                                   .dynamic = true}),
    };
    return made->move.id && made->emit.id && made->draw.id && made->sparks.id &&
           made->survivors.id && made->arguments.id && made->frame.id;
}

static void simulate(sp_device *device, fountain *all, int births)
{
    sp_buffer_set_count(device, all->survivors, 0);
    sp_compute_begin(device, "simulate");
    sp_set_constants(device, SP_STAGE_COMPUTE, particles_Frame_slot, all->frame);
    sp_set_buffer(device, SP_STAGE_COMPUTE, particles_Sparks_slot, all->sparks);
    sp_set_buffer(device, SP_STAGE_COMPUTE, particles_Drawn_slot, all->arguments);
    sp_set_writable_buffer(device, particles_Survivors_slot, all->survivors);
    sp_set_pipeline(device, all->move);
    sp_dispatch(device, CAPACITY / GROUP_SIZE, 1, 1);
    sp_set_pipeline(device, all->emit);
    sp_dispatch(device, (births + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    sp_pass_end(device);
    sp_buffer_copy_count(device, all->arguments, offsetof(sp_draw_arguments, instances),
                         all->survivors);
    sp_buffer spent = all->sparks;
    all->sparks = all->survivors;
    all->survivors = spent;
}

static void draw(sp_device *device, const fountain *all)
{
    sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = sp_color_from_hex(0x080810)});
    sp_set_pipeline(device, all->draw);
    sp_set_constants(device, SP_STAGE_VERTEX, particles_Frame_slot, all->frame);
    sp_set_buffer(device, SP_STAGE_VERTEX, particles_Sparks_slot, all->sparks);
    sp_draw_indirect(device, all->arguments, 0);
    sp_pass_end(device);
}

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .summary = "A fountain of 30,000 sparks, moved by compute shaders. Drag to orbit.",
        .quit_on_escape = true,
    });
    sp_device *device = sp_app_device(app);
    fountain all = {0};
    sp_app_check(app, start(device, &all));
    sp_controller orbit = {.camera.fov = sp_radians(45)};
    sp_controller_look_at(&orbit, (sp_vec3){0, 4.05f, -10}, (sp_vec3){0, 1.1f, 0});

    particles_Frame frame = {0};
    while (sp_app_frame(app)) {
        sp_app_info info = sp_app_describe(app);
        sp_controller_update(&orbit, sp_app_input(app), sp_app_dt(app));
        frame.Size = (sp_vec2){info.width, info.height};
        frame.ViewProjection = sp_camera_view_projection(&orbit.camera, frame.Size);
        frame.Step = sp_app_dt(app);
        frame.Time = (float)info.time + frame.Step;
        frame.FirstBirth += frame.Births;
        frame.Births = (uint32_t)(frame.Step * BIRTHS_A_SECOND);
        sp_buffer_update(device, all.frame, &frame, sizeof frame);
        simulate(device, &all, (int)frame.Births);
        draw(device, &all);
    }
    return sp_app_destroy(app);
}
