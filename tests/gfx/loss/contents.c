// What resources hold after a recovery, and what the program is told.
#include "loss.h"

#include "support/pictures.h"

#include <southpaw/files.h>
#include <southpaw/shader.h>

#include <string.h>

static const sp_color red = {1, 0, 0, 1};

static void fill(sp_device *device, sp_texture target)
{
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target, .clear = red}}}) &&
              sp_pass_end(device));
}

static const sp_image *show(sp_device *device, test_quad quad, sp_texture texture)
{
    quad.texture = texture;
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &quad) && quad_draw(device, &quad) &&
              sp_pass_end(device));
    return test_read(device, sp_device_screen(device));
}

static void check_level(sp_device *device, sp_texture_desc desc, int layer)
{
    uint32_t patch[] = {1, 2, 3, 4, 5, 6};
    desc.width = desc.height = 8;
    desc.mips = 2;
    sp_texture texture = sp_texture_create(device, &desc);
    assert_ok(sp_texture_update(device, texture,
                                &(sp_image){.width = 3, .height = 2, .data = patch},
                                &(sp_texture_origin){1, 2, 1, layer}));
    const uint32_t expected[16] = {[9] = 1, 2, 3, [13] = 4, 5, 6};
    const uint32_t zeros[16] = {0};
    sp_readback readback = sp_texture_read_later(device, texture, 1, layer);
    sp_device_lose(device);
    assert_memory_equal(test_read_level(device, texture, 1, layer)->data, expected,
                        sizeof expected);
    lose_and_recover(device);
    assert_false(sp_texture_lost(device, texture));
    assert_memory_equal(test_read_level(device, texture, 1, layer)->data, expected,
                        sizeof expected);
    assert_memory_equal(test_read_level(device, texture, 1, 0)->data, zeros, sizeof zeros);
    assert_ok(sp_readback_data(device, readback));
    assert_memory_equal(sp_readback_data(device, readback), expected, sizeof expected);
}

static void updates_of_any_mip_layer_face_or_slice_come_back(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    check_level(device, (sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY, .layers = 3}, 2);
    check_level(device, (sp_texture_desc){.kind = SP_TEXTURE_CUBE}, 4);
    check_level(device, (sp_texture_desc){.kind = SP_TEXTURE_3D, .depth = 4}, 1);
}

// A BC1 block of zero indices is its first colour, which is 5:6:5 bits.
static void compressed_blocks_come_back(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    test_quad quad;
    uint64_t blocks[] = {0xf800, 0xf800, 0xf800, 0x001f};
    uint64_t green = 0x07e0;
    sp_texture texture = sp_texture_create(
        device, &(sp_texture_desc){&(sp_image){SP_FORMAT_BC1, 8, 8, .data = blocks}});
    assert_ok(quad_create(device, &quad) &&
              sp_texture_update(device, texture, &(sp_image){SP_FORMAT_BC1, 4, 4, .data = &green},
                                &(sp_texture_origin){0, 4}));
    lose_and_recover(device);
    const sp_image *picture = show(device, quad, texture);
    assert_int_equal(test_rgba_at(picture, 48, 16), 0xff0000ff);
    assert_int_equal(test_rgba_at(picture, 16, 48), 0x00ff00ff);
    assert_int_equal(test_rgba_at(picture, 48, 48), 0x0000ffff);
}

static void a_buffer_that_the_device_wrote_goes_back_to_its_uploads(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    const uint32_t words[] = {1, 2, 3};
    sp_buffer written = test_storage(device, words, sizeof words, 0);
    sp_buffer uploaded = test_storage(device, NULL, sizeof words, 0);
    sp_buffer copy = test_storage(device, NULL, 2 * sizeof words, 0);
    assert_ok(sp_buffer_write(device, uploaded, 4, words, 4) &&
              sp_buffer_set_count(device, uploaded, 7) && sp_buffer_clear(device, written, 9));
    assert_false(sp_buffer_lost(device, written));
    lose_and_recover(device);
    assert_true(sp_buffer_lost(device, written));
    assert_false(sp_buffer_lost(device, uploaded));
    assert_false(sp_buffer_read(device, written, 0, &(uint32_t){0}, 4));
    assert_error_has("lost with the device");

    assert_ok(sp_buffer_copy(device, copy, 0, written, 0, 12) &&
              sp_buffer_copy(device, copy, 12, uploaded, 0, 8) &&
              sp_buffer_copy_count(device, copy, 20, uploaded));
    const uint32_t expected[] = {1, 2, 3, 0, 1, 7};
    assert_memory_equal(test_read_buffer(device, copy, sizeof expected), expected, sizeof expected);
    assert_non_null(strstr(heard.warning, "is read, but"));
    assert_ok(sp_buffer_update(device, written, words, sizeof words));
    assert_false(sp_buffer_lost(device, written));
}

static void a_target_is_lost_until_it_is_drawn_again_and_reading_it_warns_once(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    test_quad quad;
    sp_texture_desc desc = {.width = 4, .height = 4, .render_target = true, .name = "minimap"};
    sp_texture drawn = sp_texture_create(device, &desc);
    sp_texture unused = sp_texture_create(device, &desc);
    sp_texture view = sp_texture_create_view(device, &(sp_texture_view_desc){drawn});
    assert_ok(quad_create(device, &quad));
    fill(device, drawn);
    lose_and_recover(device);
    lose_and_recover(device);
    assert_true(sp_texture_lost(device, drawn) && sp_texture_lost(device, view));
    assert_false(sp_texture_lost(device, unused) || sp_texture_lost(device, quad.texture));
    assert_null(sp_texture_read(device, drawn, 0, 0));
    assert_error_has("texture \"minimap\": its contents were lost with the device");

    assert_int_equal(test_rgba_at(show(device, quad, view), 9, 9), 0);
    show(device, quad, drawn);
    assert_int_equal(heard.warnings, 2 + 1);
    assert_non_null(strstr(heard.warning, "texture \"minimap\" is read, but"));
    fill(device, drawn);
    assert_false(sp_texture_lost(device, drawn) || sp_texture_lost(device, view));
    assert_pixel(show(device, quad, view), 9, 9, 0, red);
}

static void what_is_drawn_while_the_device_is_away_counts_as_lost(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    sp_device_lose(device);
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, 4, 4);
    sp_texture copy = sp_texture_create(device, &(sp_texture_desc){.width = 4, .height = 4});
    fill(device, target);
    assert_ok(sp_texture_copy(device, copy, target, NULL));
    assert_ok(sp_texture_premultiplied(device, copy).id);
    uint64_t revision = sp_texture_revision(device, copy);
    assert_ok(sp_device_present(device));
    assert_true(sp_texture_lost(device, target) && sp_texture_lost(device, copy));
    assert_true(sp_texture_revision(device, copy) > revision);
}

static void results_on_their_way_fail_without_an_error_and_queries_work_again(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    test_quad quad;
    sp_query query = sp_query_create(device, SP_QUERY_OCCLUSION);
    assert_ok(quad_create(device, &quad));
    uint64_t samples = 0;
    for (int round = 0; round < 2; round++) {
        assert_ok(sp_pass_begin(device, NULL) && sp_query_begin(device, query) &&
                  quad_bind(device, &quad) && quad_draw(device, &quad) && sp_pass_end(device));
        if (round == 0) {
            sp_readback readback = sp_texture_read_later(device, sp_device_screen(device), 0, 0);
            lose_and_recover(device);
            assert_true(sp_readback_ready(device, readback) && sp_query_ready(device, query));
            assert_null(sp_readback_image(device, readback));
            assert_error_has("lost with the device");
            assert_false(sp_query_result(device, query, &samples));
            assert_error_has("lost with the device");
        }
    }
    assert_ok(sp_query_result(device, query, &samples));
    assert_int_equal(samples, TEST_SCREEN_SIZE * TEST_SCREEN_SIZE);
}

static void a_reloaded_shader_comes_back_as_it_was_last_saved(void **state)
{
    (void)state;
    static const char before[] = "float4 PS() : SV_Target { return 0; }";
    static const char after[] = "float4 PS() : SV_Target { return float4(1, 0, 0, 1); }";
    sp_device *device = start_survivor();
    test_quad quad;
    assert_ok(quad_create(device, &quad) && sp_file_save("edited.hlsl", before, strlen(before)));
    sp_shader *shader = sp_shader_load("edited.hlsl", NULL);
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.pixel_shader = shader;
    quad.pipeline = sp_pipeline_create(device, &desc);
    assert_ok(shader && sp_device_watch_shaders(device) &&
              sp_file_save("edited.hlsl", after, strlen(after)));
    driver.absences = 2;
    sp_device_lose(device);
    while (sp_device_describe(device).lost || sp_shader_latest(device, shader) == shader) {
        assert_ok(sp_device_present(device));
    }
    sp_shader_destroy(shader);
    assert_pixel(show(device, quad, quad.texture), 9, 9, 0, red);
    lose_and_recover(device);
    assert_pixel(show(device, quad, quad.texture), 9, 9, 0, red);
}

static void a_device_that_did_not_ask_keeps_nothing_and_stays_lost(void **state)
{
    sp_device *device = *state;
    assert_false(device->kept);
    fill(device, sp_device_screen(device));
    sp_texture screen = sp_device_screen(device);
    sp_device_lose(device);
    assert_false(sp_device_present(device));
    assert_error_has("the device is lost");
    assert_true(sp_device_describe(device).lost);
    assert_false(sp_texture_lost(device, screen));
}

const struct CMUnitTest content_tests[] = {
    loss_test(updates_of_any_mip_layer_face_or_slice_come_back),
    loss_test(compressed_blocks_come_back),
    loss_test(a_buffer_that_the_device_wrote_goes_back_to_its_uploads),
    loss_test(results_on_their_way_fail_without_an_error_and_queries_work_again),
    {0},
};

const struct CMUnitTest telling_tests[] = {
    loss_test(a_target_is_lost_until_it_is_drawn_again_and_reading_it_warns_once),
    loss_test(what_is_drawn_while_the_device_is_away_counts_as_lost),
    loss_test(a_reloaded_shader_comes_back_as_it_was_last_saved),
    loss_test(a_device_that_did_not_ask_keeps_nothing_and_stays_lost),
    {0},
};
