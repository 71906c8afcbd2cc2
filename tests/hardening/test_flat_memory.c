// SOUTHPAW_TEST_FRAMES changes the length of the run.
#include "conformance/harness.h"
#include "hardening/heap.h"
#include "hardening/stages.h"

#include "base/file.h"
#include "gfx/backend.h"

#include <southpaw/southpaw.h>

#include <malloc.h>
#include <stdlib.h>

enum {
    // The frames repeat with this period.
    CYCLE = 500,
    // Drivers' own caches settle slowly. A leak of the smallest block in each of 100,000 frames
    // is three times as much.
    PROCESS_SLACK = 1 << 20
};

typedef struct peak_use {
    size_t own;     // Southpaw's bytes.
    size_t process; // With the driver's; 0 under a sanitizer, which has its own heap.
} peak_use;

static void replace_resources(sp_device *device, test_quad *quad, int step)
{
    static uint32_t texels[16 * 16];
    sp_image image = {.width = 1 + step % 16, .height = 1 + step % 7, .data = texels};
    sp_texture_destroy(device, quad->texture);
    quad->texture = sp_texture_create(device, &(sp_texture_desc){.image = &image});
    sp_buffer_destroy(device, quad->constants);
    quad->constants = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, 32 + (size_t)step, .dynamic = true});
    assert_ok(quad->texture.id && quad->constants.id);
}

static void draw_frame(sp_device *device, test_quad *quad, int step)
{
    if (step % 20 == 0) {
        assert_ok(sp_device_resize(device, 4 + step % 13, 4 + step % 9));
    }
    if (step % 250 == 0) {
        quad_destroy(device, quad);
        assert_ok(quad_create(device, quad));
    }
    replace_resources(device, quad, step);
    quad_constants constants = {.glow = {(float)step / CYCLE}};
    sp_sampler sampler = sp_sampler_create(device, &(sp_sampler_desc){.first_mip = step % 3});
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, quad));
    assert_ok(sp_set_sampler(device, SP_STAGE_PIXEL, QUAD_SAMPLER_SLOT, sampler));
    assert_ok(sp_buffer_update(device, quad->constants, &constants, sizeof constants));
    assert_ok(quad_draw(device, quad));
    sp_sampler_destroy(device, sampler);
    assert_ok(sp_pass_end(device) && sp_device_present(device));
}

static peak_use draw_cycles(sp_device *device, test_quad *quad, long cycles)
{
    peak_use peak = {0};
    for (long cycle = 0; cycle < cycles; cycle++) {
        for (int step = 0; step < CYCLE; step++) {
            draw_frame(device, quad, step);
            size_t own = heap_in_use().bytes;
            peak.own = own > peak.own ? own : peak.own;
        }
        struct mallinfo2 info = mallinfo2();
        size_t process = info.uordblks + info.hblkhd;
        peak.process = process > peak.process ? process : peak.process;
    }
    return peak;
}

static void memory_stays_flat_through_resizing_and_churn(void **state)
{
    const char *wanted = getenv("SOUTHPAW_TEST_FRAMES");
    long frames = sp_device_describe(*state).backend == SP_BACKEND_CPU ? 100000 : 3000;
    long cycles = (wanted ? strtol(wanted, NULL, 10) : frames) / CYCLE;
    sp_device *device = sp_device_create(&(sp_device_desc){.width = 8, .height = 8, .threads = 2});
    test_quad quad;
    assert_ok(device && quad_create(device, &quad));
    peak_use early = draw_cycles(device, &quad, 3);
    peak_use late = draw_cycles(device, &quad, cycles - 3);
    sp_device_destroy(device);
    print_message("Peak bytes, early and late: Southpaw %zu and %zu, the process %zu and %zu\n",
                  early.own, late.own, early.process, late.process);
    assert_in_range(late.own, 1, early.own);
    assert_in_range(late.process, 0, early.process + PROCESS_SLACK);
}

static size_t run_kit(sp_device *device, const stage_kit *kit, int frames)
{
    size_t peak = 0;
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(stage_kit_run(device, kit) && sp_device_present(device));
        size_t own = heap_in_use().bytes;
        peak = own > peak ? own : peak;
    }
    return peak;
}

static void memory_stays_flat_through_dispatches_streams_and_readbacks(void **state)
{
    test_need_features(*state, SP_FEATURE_ALL);
    int frames = sp_device_describe(*state).backend == SP_BACKEND_CPU ? 500 : 100;
    sp_device *device = test_device((sp_device_desc){.width = 8, .height = 8, .threads = 1});
    stage_kit kit;
    assert_ok(stage_kit_create(device, &kit));
    size_t early = run_kit(device, &kit, 20);
    assert_in_range(run_kit(device, &kit, frames), 1, early);
}

typedef struct shader_users {
    sp_device *device;
    sp_scene *scene;
    sp_material material;
    sp_sprite_batch *batch;
    sp_texture texture;
} shader_users;

static void write_shader(const char *path, int step)
{
    char text[64];
    int length = snprintf(text, sizeof text, "float4 PS() : SV_Target { return %d; }", step % 10);
    assert_ok(sp_file_write(path, text, (size_t)length));
}

// Each frame makes a shader, draws a surface and a sprite with it, and reloads it and another.
static size_t churn_shaders(const shader_users *users, int frames)
{
    size_t peak = 0;
    for (int step = 0; step < frames; step++) {
        write_shader("brief.hlsl", step);
        sp_shader *shader = sp_shader_load("brief.hlsl", NULL);
        sp_sprite_style style = {.pixel_shader = shader};
        assert_ok(shader &&
                  sp_material_set(users->scene, users->material,
                                  &(sp_material_desc){.shaders.pixel = shader}) &&
                  sp_scene_draw(users->scene, &(sp_camera){0}, NULL) &&
                  sp_sprite_batch_begin(users->batch, NULL) &&
                  sp_sprite_batch_set_style(users->batch, &style) &&
                  sp_draw_sprite(users->batch, &(sp_sprite){users->texture}) &&
                  sp_sprite_batch_end(users->batch));
        write_shader("brief.hlsl", step + 1);
        write_shader("lasting.hlsl", step);
        assert_ok(sp_device_present(users->device));
        assert_ptr_not_equal(sp_shader_latest(users->device, shader), shader);
        sp_shader_destroy(shader);
        size_t own = heap_in_use().bytes;
        peak = own > peak ? own : peak;
    }
    return peak;
}

static void memory_stays_flat_through_thousands_of_shaders(void **state)
{
    int frames = sp_device_describe(*state).backend == SP_BACKEND_CPU ? 1000 : 60;
    sp_device *device = test_device((sp_device_desc){.width = 8, .height = 8, .threads = 1});
    shader_users users = {device, sp_scene_create(device, NULL)};
    users.material = sp_material_create(users.scene, NULL);
    users.batch = sp_sprite_batch_create(device, NULL);
    users.texture = sp_texture_checker(device, SP_WHITE, SP_BLACK);
    sp_mesh box = sp_mesh_from_shape(users.scene, &(sp_shape){.kind = SP_SHAPE_BOX});
    write_shader("lasting.hlsl", 0);
    sp_pipeline_desc lasting = quad_pipeline_desc();
    sp_shader *shader = sp_shader_load("lasting.hlsl", NULL);
    lasting.pixel_shader = shader;
    assert_ok(
        sp_device_watch_shaders(device) && sp_pipeline_create(device, &lasting).id &&
        sp_object_create(users.scene, &(sp_object_desc){box, users.material, .position.z = 2}).id);
    size_t early = churn_shaders(&users, 30);
    size_t late = churn_shaders(&users, frames);
    sp_shader_destroy(shader);
    sp_sprite_batch_destroy(users.batch);
    sp_scene_destroy(users.scene);
    assert_in_range(late, 1, early);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(memory_stays_flat_through_resizing_and_churn),
        device_test(memory_stays_flat_through_dispatches_streams_and_readbacks),
        device_test(memory_stays_flat_through_thousands_of_shaders),
    };
    return run_device_tests(tests);
}
