// Bindings, updates between draws, and resources that die while they are in use.
#include "conformance/device/suite.h"

static void draw_pixel(sp_device *device, int x, int y, sp_color color)
{
    draw_box(device, (box){{(float)x, (float)y, 1, 1}, .color = color});
}

static void each_draw_sees_the_constants_written_before_it(void **state)
{
    sp_device *device = *state;
    sp_buffer tint = make_dynamic_buffer(device, SP_BUFFER_CONSTANT, sizeof(suite_Tint));
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTinted});
    sp_set_constants(device, SP_STAGE_PIXEL, suite_Tint_slot, tint);
    static vertex pixels[64 * 16][6];
    for (int i = 0; i < 64 * 16; i++) {
        box_vertices(device, (box){{(float)(i & 63), (float)(i >> 6), 1, 1}, .color = WHITE},
                     pixels[i]);
    }
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, pixels, sizeof pixels), 0);
    uint64_t seed = 5;
    for (int i = 0; i < 64 * 16; i++) {
        sp_draw(device, &(sp_draw_desc){.count = 6, .first = i * 6});
        sp_color next = random_color(&seed);
        assert_ok(sp_buffer_update(device, tint, &next, sizeof next));
    }
    const sp_image *picture = end_screen(device);
    seed = 5;
    for (int i = 0; i < 64 * 16; i++) {
        assert_pixel(picture, i % 64, i / 64, 0, i ? random_color(&seed) : CLEAR);
    }
}

static void each_draw_sees_the_vertices_and_indices_written_before_it(void **state)
{
    sp_device *device = *state;
    const sp_color colors[] = {RED, GREEN, BLUE};
    sp_buffer vertices = make_dynamic_buffer(device, SP_BUFFER_VERTEX, 100 * sizeof(vertex));
    sp_buffer indices = make_dynamic_buffer(device, SP_BUFFER_INDEX16, 202);
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS});
    sp_set_vertices(device, 0, vertices, sizeof(vertex));
    for (int y = 0; y < 3; y++) {
        vertex row[4] = {0};
        for (int x = 0; x < 3; x++) {
            row[x + 1] = vertex_at(device, (float)x + 0.5f, (float)y + 0.5f, 0, colors[y]);
        }
        assert_ok(sp_buffer_update(device, vertices, row, sizeof row));
        for (int x = 0; x <= y; x++) {
            uint16_t index = (uint16_t)x;
            assert_ok(sp_buffer_update(device, indices, &index, sizeof index));
            sp_draw(device, &(sp_draw_desc){.count = 1, .indices = indices});
        }
    }
    assert_pattern(end_screen(device), "r.. "
                                       "gg. "
                                       "bbb ");
}

static void fill_vertex(void *user, void *bytes)
{
    assert_int_equal((uintptr_t)bytes % 16, 0);
    *(vertex *)bytes = *(const vertex *)user;
}

static void fill_color(void *user, void *bytes)
{
    assert_int_equal((uintptr_t)bytes % 16, 0);
    *(sp_color *)bytes = *(const sp_color *)user;
}

static void each_draw_sees_what_was_filled_in_before_it(void **state)
{
    sp_device *device = *state;
    sp_color colors[] = {RED, GREEN, BLUE};
    sp_buffer vertices = make_dynamic_buffer(device, SP_BUFFER_VERTEX, sizeof(vertex));
    sp_buffer tint = make_dynamic_buffer(device, SP_BUFFER_CONSTANT, sizeof(suite_Tint));
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTinted,
                                            .topology = SP_TOPOLOGY_POINTS});
    sp_set_vertices(device, 0, vertices, 0);
    sp_set_constants(device, SP_STAGE_PIXEL, suite_Tint_slot, tint);
    for (int i = 0; i < 3; i++) {
        vertex dot = vertex_at(device, (float)i + 0.5f, (float)i + 0.5f, 0, WHITE);
        assert_ok(sp_buffer_fill(device, vertices, sizeof dot, fill_vertex, &dot));
        assert_ok(sp_buffer_fill(device, tint, sizeof colors[i], fill_color, &colors[i]));
        sp_draw(device, &(sp_draw_desc){.count = 1});
    }
    assert_pattern(end_screen(device), "r.. "
                                       ".g. "
                                       "..b ");
}

static void each_draw_sees_the_texels_written_before_it(void **state)
{
    sp_device *device = *state;
    uint8_t texels[][4] = {{0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    sp_texture texture = make_solid_texture(device, RED);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth.discard = true}));
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured});
    sp_set_texture(device, SP_STAGE_PIXEL, 0, texture);
    // Each box is wider and farther than the last, so depth must outlast the updates too.
    for (int i = 0; i < 3; i++) {
        draw_box(device, (box){{0, 0, (float)i + 1, 1}, (float)i / 4, WHITE});
        sp_image texel = {.width = 1, .height = 1, .data = texels[i]};
        assert_ok(sp_texture_update(device, texture, &texel, NULL));
    }
    assert_pattern(end_screen(device), "rgb ");
    assert_filled(test_read(device, texture), WHITE);
}

static void a_texture_is_read_while_a_pass_draws_elsewhere(void **state)
{
    (void)state;
    sp_device *device = test_device((sp_device_desc){.samples = 4});
    sp_texture other = test_target(device, SP_FORMAT_RGBA8, 4, 4);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0] = {other, .clear = BLUE}}));
    assert_ok(sp_pass_end(device));
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth.discard = true, .name = "interrupted"}));
    use_pipeline(device, (sp_pipeline_desc){0});
    sp_set_scissor(device, (sp_irect){0, 0, 2, 1});
    draw_pixel(device, 0, 0, RED);
    assert_filled(test_read(device, other), BLUE);
    draw_box(device, (box){.depth = 0.5f, .color = GREEN});
    assert_filled(test_read(device, other), BLUE);
    assert_pattern(end_screen(device), "rg ");
}

// Buffer n is updated every n + 1 frames, while other data streams past it.
static void dynamic_data_lasts_until_it_is_replaced(void **state)
{
    enum {
        BUFFERS = 8,
        FRAMES = 32
    };
    static uint8_t filler[700 << 10];
    sp_device *device = *state;
    sp_buffer stream = make_dynamic_buffer(device, SP_BUFFER_VERTEX, sizeof filler);
    sp_pipeline tinted = make_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTinted});
    sp_buffer tints[BUFFERS];
    sp_color expected[FRAMES][BUFFERS];
    uint64_t seed = 9;
    for (int i = 0; i < BUFFERS; i++) {
        tints[i] = make_dynamic_buffer(device, SP_BUFFER_CONSTANT, sizeof(sp_color));
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].keep = frame > 0}));
        sp_set_pipeline(device, tinted);
        for (int i = 0; i < BUFFERS; i++) {
            bool due = frame % (i + 1) == 0;
            expected[frame][i] = due ? random_color(&seed) : expected[frame - 1][i];
            assert_ok(!due ||
                      sp_buffer_update(device, tints[i], &expected[frame][i], sizeof(sp_color)));
            sp_set_constants(device, SP_STAGE_PIXEL, suite_Tint_slot, tints[i]);
            draw_pixel(device, i, frame, WHITE);
        }
        assert_ok(sp_buffer_update(device, stream, filler, sizeof filler));
        assert_ok(sp_pass_end(device) && sp_device_present(device));
    }
    const sp_image *picture = test_read(device, sp_device_screen(device));
    for (int i = 0; i < FRAMES * BUFFERS; i++) {
        assert_pixel(picture, i % BUFFERS, i / BUFFERS, 0, expected[i / BUFFERS][i % BUFFERS]);
    }
}

static void a_pass_may_stream_a_hundred_megabytes(void **state)
{
    static vertex vertices[(4 << 20) / sizeof(vertex)];
    const int last = SP_COUNT_OF(vertices) - 6;
    sp_device *device = *state;
    sp_buffer buffer = make_dynamic_buffer(device, SP_BUFFER_VERTEX, sizeof vertices);
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    sp_set_vertices(device, 0, buffer, 0);
    for (int x = 0; x < 25; x++) {
        box_vertices(device, (box){{(float)x, 0, 1, 3}, .color = RED}, &vertices[last]);
        assert_ok(sp_buffer_update(device, buffer, vertices, sizeof vertices));
        sp_draw(device, &(sp_draw_desc){.count = 6, .first = last});
    }
    assert_box(end_screen(device), (sp_irect){0, 0, 25, 3}, RED, CLEAR);
}

static void resources_may_be_destroyed_as_soon_as_they_are_drawn_with(void **state)
{
    sp_device *device = *state;
    const sp_color colors[] = {RED, GREEN, BLUE, WHITE};
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].keep = frame > 0}));
        for (int x = 0; x < 2; x++) {
            sp_pipeline pipeline =
                make_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured});
            sp_texture texture = make_solid_texture(device, colors[(frame + x) % 4]);
            sp_sampler sampler = sp_sampler_create(device, NULL);
            sp_set_pipeline(device, pipeline);
            sp_set_texture(device, SP_STAGE_PIXEL, 0, texture);
            sp_set_sampler(device, SP_STAGE_PIXEL, 0, sampler);
            draw_pixel(device, x, frame, WHITE);
            sp_pipeline_destroy(device, pipeline);
            sp_texture_destroy(device, texture);
            sp_sampler_destroy(device, sampler);
        }
        assert_ok(sp_pass_end(device) && sp_device_present(device));
    }
    assert_pattern(test_read(device, sp_device_screen(device)), "rg "
                                                                "gb "
                                                                "bw "
                                                                "wr ");
}

static void a_target_and_a_device_may_be_destroyed_inside_a_pass(void **state)
{
    sp_device *device = *state;
    sp_pass_desc pass = {.colors[0].texture = test_target(device, SP_FORMAT_RGBA8, 8, 8),
                         .depth.texture = test_target(device, SP_FORMAT_D16, 8, 8)};
    assert_ok(sp_pass_begin(device, &pass));
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){.depth = 0.25f, .color = RED});
    sp_texture_destroy(device, pass.depth.texture);
    draw_box(device, (box){.depth = 0.5f, .color = GREEN});
    assert_filled(end_target(device, pass.colors[0].texture), RED);
    // The harness destroys the device with this still open.
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){.color = BLUE});
}

static void each_stage_has_its_own_registers_up_to_the_last(void **state)
{
    static suite_Largest largest;
    sp_device *device = *state;
    const int slots[] = {suite_Tint_slot, suite_Extra2_slot, suite_Extra3_slot, suite_Extra7_slot};
    sp_texture target = begin_target(device, SP_FORMAT_RGBA32F, 2, 1);
    use_pipeline(device, (sp_pipeline_desc){&suite_VSRegisters, &suite_PSTinted});
    for (size_t i = 0; i < SP_COUNT_OF(slots); i++) {
        use_constants(device, SP_STAGE_VERTEX, slots[i], &(sp_vec4){(float)(2 << i)},
                      sizeof(sp_vec4));
    }
    use_constants(device, SP_STAGE_PIXEL, suite_Tint_slot, &(sp_vec4){2, 3, 4, 5}, sizeof(sp_vec4));
    sp_set_texture(device, SP_STAGE_VERTEX, suite_last_picture_slot,
                   make_solid_texture(device, GREEN));
    sp_set_texture(device, SP_STAGE_PIXEL, suite_last_picture_slot,
                   make_solid_texture(device, RED));
    sp_buffer last = make_dynamic_buffer(device, SP_BUFFER_CONSTANT, sizeof largest);
    sp_set_constants(device, SP_STAGE_BOTH, suite_Largest_slot, last);
    for (int x = 0; x < 2; x++) {
        largest.largest[4095].z = (float)(x + 1);
        assert_ok(sp_buffer_update(device, last, &largest, sizeof largest));
        draw_box(device, (box){{(float)x, 0, 1, 1}, .coords.z = 4095});
    }
    const sp_image *picture = end_target(device, target);
    assert_pixel(picture, 0, 0, 1e-4f, (sp_color){60, 3, 4, 5});
    assert_pixel(picture, 1, 0, 1e-4f, (sp_color){60, 3, 8, 5});
}

static void bindings_outlast_a_change_of_pipeline_but_not_the_pass(void **state)
{
    sp_device *device = *state;
    sp_pipeline textured =
        make_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured});
    sp_pipeline tinted = make_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTinted});
    begin_screen(device);
    sp_set_texture(device, SP_STAGE_PIXEL, 0, make_solid_texture(device, RED));
    use_constants(device, SP_STAGE_PIXEL, suite_Tint_slot, &(sp_color){0, 1, 0, 1},
                  sizeof(sp_color));
    for (int x = 0; x < 5; x++) {
        sp_set_pipeline(device, x % 2 ? tinted : textured);
        draw_pixel(device, x, 0, WHITE);
    }
    assert_ok(sp_pass_end(device));
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].keep = true}));
    sp_set_pipeline(device, textured);
    draw_pixel(device, 2, 0, WHITE);
    assert_pattern(end_screen(device), "rg.gr ");
}

static void two_devices_draw_side_by_side(void **state)
{
    sp_device *devices[] = {*state, test_device((sp_device_desc){0})};
    for (int i = 0; i < 2; i++) {
        begin_screen(devices[i]);
        use_pipeline(devices[i], (sp_pipeline_desc){0});
    }
    for (int i = 0; i < 4; i++) {
        draw_pixel(devices[i % 2], i, 0, i % 2 ? GREEN : RED);
    }
    assert_pattern(end_screen(devices[0]), "r.r. ");
    assert_pattern(end_screen(devices[1]), ".g.g ");
}

const struct CMUnitTest resource_tests[] = {
    device_test(each_draw_sees_the_constants_written_before_it),
    device_test(each_draw_sees_the_vertices_and_indices_written_before_it),
    device_test(each_draw_sees_what_was_filled_in_before_it),
    device_test(each_draw_sees_the_texels_written_before_it),
    device_test(a_texture_is_read_while_a_pass_draws_elsewhere),
    device_test(dynamic_data_lasts_until_it_is_replaced),
    device_test(a_pass_may_stream_a_hundred_megabytes),
    device_test(resources_may_be_destroyed_as_soon_as_they_are_drawn_with),
    device_test(a_target_and_a_device_may_be_destroyed_inside_a_pass),
    device_test(each_stage_has_its_own_registers_up_to_the_last),
    device_test(bindings_outlast_a_change_of_pipeline_but_not_the_pass),
    device_test(two_devices_draw_side_by_side),
    {0},
};
