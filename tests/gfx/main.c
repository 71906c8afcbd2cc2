#include "gfx/suite.h"
#include "support/pictures.h"

#include <stdlib.h>

static void count_error(void *user, sp_log_level level, const char *message)
{
    (void)message;
    ((fixture *)user)->errors_logged += level == SP_LOG_ERROR;
}

int fixture_begin(void **state)
{
    fixture *made = calloc(1, sizeof *made);
    assert_non_null(made);
    *state = made;
    made->device = sp_device_create(&(sp_device_desc){
        .width = SCREEN_SIZE, .height = SCREEN_SIZE, .threads = 1, .logger = {count_error, made}});
    assert_ok(made->device);
    assert_ok(quad_create(made->device, &made->quad));
    assert_ok(sp_device_present(made->device));
    return 0;
}

int fixture_end(void **state)
{
    fixture *made = *state;
    sp_device_destroy(made->device);
    free(made);
    return 0;
}

sp_texture make_texture(sp_device *device, sp_texture_desc desc)
{
    sp_texture texture = sp_texture_create(device, &desc);
    assert_ok(texture.id);
    return texture;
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
    failed += run_fault_tests();
    return failed != 0;
}
