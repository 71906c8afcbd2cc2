// Reading without a stall.
#include "conformance/transfer/tests.h"

#include "base/clock.h"

void wait_until(bool (*ready)(sp_device *device, uint64_t id), sp_device *device, uint64_t id)
{
    const uint64_t patience = 30 * (uint64_t)1e9;
    uint64_t start = sp_nanoseconds();
    while (!ready(device, id)) {
        assert_true(sp_nanoseconds() - start < patience);
    }
}

static bool has_arrived(sp_device *device, uint64_t id)
{
    return sp_readback_ready(device, (sp_readback){id});
}

void each_readback_holds_the_bytes_of_its_own_moment(void **state)
{
    enum {
        FRAMES = 12
    };
    sp_device *device = *state;
    sp_buffer buffer = test_storage(device, NULL, 64, 0);
    sp_readback readbacks[FRAMES];
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        assert_ok(sp_buffer_clear(device, buffer, frame));
        assert_ok(sp_buffer_write(device, buffer, 40, &(uint32_t){1000 + frame}, 4));
        readbacks[frame] = sp_buffer_read_later(device, buffer, 36, 8);
        assert_ok(readbacks[frame].id && (frame % 2 || sp_device_present(device)));
    }
    sp_buffer_destroy(device, buffer);
    for (uint32_t frame = FRAMES; frame--;) {
        const uint32_t *words = sp_readback_data(device, readbacks[frame]);
        assert_ok(words);
        assert_int_equal(words[0], frame);
        assert_int_equal(words[1], 1000 + frame);
        assert_true(sp_readback_ready(device, readbacks[frame]));
        assert_ptr_equal(sp_readback_data(device, readbacks[frame]), words);
    }
}

void a_readback_arrives_with_no_call_but_asking(void **state)
{
    sp_buffer buffer = test_storage(*state, "arrives", 8, 0);
    sp_readback readback = sp_buffer_read_later(*state, buffer, 0, 8);
    assert_ok(readback.id);
    wait_until(has_arrived, *state, readback.id);
    assert_string_equal(sp_readback_data(*state, readback), "arrives");
}

static sp_readback draw_and_read_later(sp_device *device, sp_pass_desc pass, sp_color color)
{
    const sp_color_target *target = &pass.colors[0];
    assert_ok(sp_pass_begin(device, &pass));
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){{1, 0, 2, 1}, 0.25f, color});
    assert_ok(sp_pass_end(device));
    sp_readback readback =
        sp_texture_read_later(device, target->texture, target->mip, target->layer);
    assert_ok(readback.id);
    return readback;
}

static const sp_image *image_of(sp_device *device, sp_readback readback)
{
    const sp_image *image = sp_readback_image(device, readback);
    assert_ok(image);
    assert_ptr_equal(sp_readback_data(device, readback), image->data);
    return image;
}

void a_textures_readback_is_one_level_as_it_was_drawn(void **state)
{
    sp_device *device = *state;
    sp_texture color = make_texture(device, (sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY,
                                                              .width = 10,
                                                              .height = 6,
                                                              .mips = 2,
                                                              .layers = 3,
                                                              .render_target = true});
    sp_pass_desc pass = {{{color, .mip = 1, .layer = 2}}};
    sp_readback red = draw_and_read_later(device, pass, RED);
    sp_readback green = draw_and_read_later(device, pass, GREEN);
    sp_texture_destroy(device, color);
    assert_int_equal(image_of(device, red)->width, 5);
    assert_int_equal(image_of(device, red)->height, 3);
    assert_pattern(image_of(device, green), ".gg ");
    assert_pattern(image_of(device, red), ".rr ");
}

void depth_is_read_back_as_floats(void **state)
{
    sp_device *device = *state;
    for (sp_format format = SP_FORMAT_D16; format <= SP_FORMAT_D32F; format++) {
        sp_texture depth = test_target(device, format, 5, 3);
        sp_pass_desc pass = {{{test_target(device, SP_FORMAT_RGBA8, 5, 3)}}, {depth}};
        sp_readback_destroy(device, draw_and_read_later(device, pass, RED));
        const sp_image *image = image_of(device, sp_texture_read_later(device, depth, 0, 0));
        assert_int_equal(image->format, SP_FORMAT_R32F);
        const float *depths = image->data;
        assert_near(depths[1], 0.25, 1.0 / UINT16_MAX);
        assert_near(depths[5 * 3 - 1], 1, 0);
    }
}

void a_readback_is_finished_or_dropped_inside_a_later_pass(void **state)
{
    sp_device *device = *state;
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, 4, 4);
    sp_readback dropped = draw_and_read_later(device, (sp_pass_desc){{{target}}}, BLUE);
    sp_readback waited = draw_and_read_later(device, (sp_pass_desc){{{target}}}, RED);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target}}}));
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){{0, 0, 1, 1}, .color = GREEN});
    sp_readback_destroy(device, dropped);
    wait_until(has_arrived, device, waited.id);
    assert_pattern(image_of(device, waited), ".rr ");
    draw_box(device, (box){{3, 0, 1, 1}, .color = WHITE});
    assert_pattern(end_target(device, target), "g..w ");
    // The device destroys this one while it is still on its way.
    assert_ok(sp_texture_read_later(device, target, 0, 0).id);
}
