#include "gfx/suite.h"
#include "support/pictures.h"

#include <stdlib.h>

static void count_message(void *user, sp_log_level level, const char *message)
{
    (void)message;
    ((fixture *)user)->errors_logged += level == SP_LOG_ERROR;
    ((fixture *)user)->warnings_logged += level == SP_LOG_WARNING;
}

int fixture_begin(void **state)
{
    fixture *made = calloc(1, sizeof *made);
    assert_non_null(made);
    *state = made;
    made->device = sp_device_create(&(sp_device_desc){.width = SCREEN_SIZE,
                                                      .height = SCREEN_SIZE,
                                                      .threads = 1,
                                                      .logger = {count_message, made}});
    assert_ok(made->device);
    assert_ok(quad_create(made->device, &made->quad));
    assert_ok(sp_device_present(made->device));
    return 0;
}

int fixture_end(void **state)
{
    fixture *made = *state;
    sp_device_destroy(made->device);
    while (made->shader_count) {
        sp_shader_destroy(made->shaders[--made->shader_count]);
    }
    free(made);
    return 0;
}

sp_texture make_texture(sp_device *device, sp_texture_desc desc)
{
    sp_texture texture = sp_texture_create(device, &desc);
    assert_ok(texture.id);
    return texture;
}

sp_buffer make_storage(sp_device *device, size_t size, int stride)
{
    sp_buffer_desc desc = {SP_BUFFER_STORAGE, size, .name = "data", .stride = stride};
    sp_buffer buffer = sp_buffer_create(device, &desc);
    assert_ok(buffer.id);
    return buffer;
}

sp_pipeline make_pipeline(sp_device *device, sp_pipeline_desc desc)
{
    sp_pipeline pipeline = sp_pipeline_create(device, &desc);
    assert_ok(pipeline.id);
    return pipeline;
}

const sp_shader *compile(fixture *test, const char *source)
{
    assert_true(test->shader_count < MOST_SHADERS);
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){"test.hlsl", source, "main"});
    assert_ok(shader);
    test->shaders[test->shader_count++] = shader;
    return shader;
}

sp_device *use_compute(fixture *test, const char *source)
{
    sp_device *device = test->device;
    sp_pipeline_desc desc = {.compute_shader = compile(test, source), .name = "kernel"};
    assert_ok(sp_pass_describe(device).compute || sp_compute_begin(device, NULL));
    assert_ok(sp_set_pipeline(device, make_pipeline(device, desc)));
    return device;
}

void use_pixel_shader(fixture *test, const char *source)
{
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.pixel_shader = compile(test, source);
    assert_ok(sp_set_pipeline(test->device, make_pipeline(test->device, desc)));
}

uint32_t first_pixel(sp_device *device, sp_texture texture)
{
    sp_image *picture = sp_texture_read(device, texture, 0, 0);
    assert_ok(picture);
    uint32_t pixel = test_rgba_at(picture, 0, 0);
    sp_image_destroy(picture);
    return pixel;
}

int main(void)
{
    int failed = run_device_tests();
    failed += run_buffer_tests();
    failed += run_texture_tests();
    failed += run_sampler_tests();
    failed += run_pipeline_tests();
    failed += run_pass_tests();
    failed += run_draw_tests();
    failed += run_view_tests();
    failed += run_stage_tests();
    failed += run_dispatch_tests();
    failed += run_register_tests();
    failed += run_hazard_tests();
    failed += run_transfer_tests();
    failed += run_query_tests();
    failed += run_fault_tests();
    return failed != 0;
}
