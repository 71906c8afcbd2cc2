// What copies, clears and reads refuse.
#include "gfx/suite.h"

static void a_range_of_a_buffer_is_whole_words_within_it(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_buffer small = make_storage(device, 16, 0);
    sp_buffer large = make_storage(device, 64, 0);
    uint32_t words[8] = {0};
    static const struct {
        size_t offset;
        size_t size;
        const char *error;
    } cases[] = {
        {2, 4, "multiples of 4"},
        {0, 6, "multiples of 4"},
        {8, 12, "12 bytes at offset 8 reach outside the 16 of buffer \"data\""},
        {20, 0, "reach outside"},
        {SIZE_MAX - 3, 8, "reach outside"},
        {8, SIZE_MAX - 3, "reach outside"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        size_t offset = cases[i].offset;
        size_t size = cases[i].size;
        assert_refused(cases[i].error, sp_buffer_write(device, small, offset, words, size));
        assert_refused(cases[i].error, sp_buffer_read(device, small, offset, words, size));
        assert_refused(cases[i].error, sp_buffer_read_later(device, small, offset, size).id);
        assert_refused(cases[i].error, sp_buffer_copy(device, small, offset, large, 0, size));
        assert_refused(cases[i].error, sp_buffer_copy(device, large, 0, small, offset, size));
    }
    assert_refused("reach outside", sp_buffer_copy_count(device, small, 16, large));
    assert_refused("data is NULL", sp_buffer_write(device, small, 0, NULL, 4));
    assert_refused("is NULL", sp_buffer_read(device, small, 0, NULL, 4));
    assert_refused("is NULL", sp_buffer_read_count(device, small, NULL));
    assert_ok(sp_buffer_write(device, small, 16, NULL, 0) &&
              sp_buffer_read(device, small, 16, NULL, 0));
    assert_ok(sp_buffer_copy(device, small, 16, large, 64, 0));
    assert_ok(sp_readback_data(device, sp_buffer_read_later(device, small, 16, 0)));
}

static void each_transfer_names_the_buffers_that_it_cannot_take(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_buffer data = make_storage(device, 16, 0);
    sp_buffer corners = test->quad.vertices;
    sp_buffer dynamic = test->quad.constants;
    uint32_t word = 0;
    assert_refused("\"corners\" is not a storage", sp_buffer_write(device, corners, 0, &word, 4));
    assert_refused("not a storage", sp_buffer_clear(device, corners, 0));
    assert_refused("not a storage", sp_buffer_set_count(device, corners, 0));
    assert_refused("not a storage", sp_buffer_read_count(device, corners, &word));
    assert_refused("not a storage", sp_buffer_copy_count(device, data, 0, corners));
    assert_refused("\"tint\" is dynamic", sp_buffer_copy(device, dynamic, 0, data, 0, 4));
    assert_refused("is dynamic", sp_buffer_copy(device, data, 0, dynamic, 0, 4));
    assert_refused("is dynamic", sp_buffer_read(device, dynamic, 0, &word, 4));
    assert_refused("to itself", sp_buffer_copy(device, data, 0, data, 8, 4));
    assert_refused("to itself", sp_buffer_copy_count(device, data, 0, data));
}

// Returns how many of the transfers that need no pass succeeded.
static int try_transfers(sp_device *device)
{
    sp_buffer a = make_storage(device, 4, 0);
    sp_buffer b = make_storage(device, 4, 0);
    sp_texture_desc desc = {
        .width = 2, .height = 2, .mips = 2, .render_target = true, .writable = true};
    sp_texture c = make_texture(device, desc);
    sp_texture d = make_texture(device, desc);
    uint32_t word = 0;
    assert_ok(sp_buffer_write(device, a, 0, &word, 4) && sp_buffer_set_count(device, a, 1));
    return sp_buffer_copy(device, a, 0, b, 0, 4) + sp_buffer_copy_count(device, a, 0, b) +
           sp_buffer_clear(device, a, 0) + sp_buffer_read(device, a, 0, &word, 4) +
           sp_buffer_read_count(device, a, &word) + !!sp_buffer_read_later(device, a, 0, 4).id +
           sp_texture_copy(device, c, d, NULL) + sp_texture_clear(device, c, (sp_color){0}) +
           sp_texture_generate_mips(device, c) + !!sp_texture_read_later(device, c, 0, 0).id;
}

static void transfers_come_between_dispatches_but_not_between_draws(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    assert_int_equal(try_transfers(device), 10);
    assert_ok(sp_compute_begin(device, NULL));
    assert_int_equal(try_transfers(device), 10);
    assert_ok(sp_pass_end(device) && sp_pass_begin(device, NULL));
    assert_int_equal(try_transfers(device), 0);
    assert_error_has("a pass that draws is still open");
}

static void a_copy_needs_textures_that_are_alike(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture from = make_texture(device, (sp_texture_desc){.width = 8, .height = 1, .name = "a"});
    static const struct {
        sp_texture_desc to;
        const char *error;
    } cases[] = {
        {{.format = SP_FORMAT_RGBA8_UINT, .width = 8, .height = 1, .name = "b"},
         "texture \"a\" to \"b\": their formats are RGBA8 and RGBA8_UINT"},
        {{.width = 8, .height = 1, .samples = 4}, "they have 1 and 4 samples"},
        {{.kind = SP_TEXTURE_1D, .width = 8}, "they are a Texture2D and a Texture1D"},
        {{.width = 8, .height = 2}, "the same size, mips and layers"},
        {{.width = 8, .height = 1, .mips = 2}, "the same size, mips and layers"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_texture to = make_texture(device, cases[i].to);
        assert_refused(cases[i].error, sp_texture_copy(device, to, from, NULL));
    }
    assert_refused("cannot be copied to itself", sp_texture_copy(device, from, from, NULL));
}

static void a_region_lies_within_both_levels(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture_desc desc = {.width = 8, .height = 8, .mips = 2};
    sp_texture from = make_texture(device, desc);
    sp_texture to = make_texture(device, desc);
    static const struct {
        sp_texture_region region;
        const char *error;
    } cases[] = {
        {{.from.mip = 2}, "from: mip is 2"},
        {{.to.layer = 1}, "to: layer is 1"},
        {{.from.x = 8}, "from: a 1x8 area at (8, 0) reaches outside the 8x8 level"},
        {{.from.y = INT32_MIN}, "reaches outside"},
        {{.to.mip = 1}, "to: a 8x8 area at (0, 0) reaches outside the 4x4 level"},
        {{.to.x = INT32_MAX, .width = 2}, "reaches outside"},
        {{.height = -1}, "reaches outside"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_texture_copy(device, to, from, &cases[i].region));
    }
}

static void depth_and_samples_are_copied_whole_and_blocks_in_blocks(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    static const struct {
        sp_texture_desc desc;
        const char *error;
    } cases[] = {
        {{.format = SP_FORMAT_D16, .width = 8, .height = 8}, "must cover whole levels"},
        {{.width = 8, .height = 8, .samples = 4}, "must cover whole levels"},
        {{.format = SP_FORMAT_BC1, .width = 8, .height = 8}, "whole 4x4 blocks"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_texture from = make_texture(device, cases[i].desc);
        sp_texture to = make_texture(device, cases[i].desc);
        assert_refused(cases[i].error,
                       sp_texture_copy(device, to, from, &(sp_texture_region){.width = 6}));
        assert_ok(sp_texture_copy(device, to, from, &(sp_texture_region){0}));
    }
}

static void clears_need_a_writable_texture_and_mips_a_filtered_target(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture_desc desc = {
        .format = SP_FORMAT_R8_UINT, .width = 2, .height = 2, .render_target = true};
    sp_texture integers = make_texture(device, desc);
    desc.format = SP_FORMAT_D16;
    assert_refused("it is not writable", sp_texture_clear(device, integers, (sp_color){0}));
    assert_refused("cannot filter its format, R8_UINT", sp_texture_generate_mips(device, integers));
    assert_refused("not a colour render_target",
                   sp_texture_generate_mips(device, make_texture(device, desc)));
    assert_refused("not a colour render_target",
                   sp_texture_generate_mips(device, test->quad.texture));
    assert_ok(sp_texture_generate_mips(device, sp_device_screen(device)));
}

static void a_copy_reaches_the_premultiplied_twin(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    uint8_t faint[] = {255, 255, 255, 51};
    sp_texture dot = make_texture(
        device, (sp_texture_desc){&(sp_image){.width = 1, .height = 1, .data = faint}});
    sp_texture white = test->quad.texture;
    assert_int_equal(first_pixel(device, sp_texture_premultiplied(device, white)), 0xffffffff);
    assert_ok(sp_texture_copy(device, white, dot, &(sp_texture_region){0}));
    assert_int_equal(first_pixel(device, sp_texture_premultiplied(device, white)), 0x33333333);
}

int run_transfer_tests(void)
{
    const struct CMUnitTest transfers[] = {
        fixture_test(a_range_of_a_buffer_is_whole_words_within_it),
        fixture_test(each_transfer_names_the_buffers_that_it_cannot_take),
        fixture_test(transfers_come_between_dispatches_but_not_between_draws),
        fixture_test(a_copy_needs_textures_that_are_alike),
        fixture_test(a_region_lies_within_both_levels),
        fixture_test(depth_and_samples_are_copied_whole_and_blocks_in_blocks),
        fixture_test(clears_need_a_writable_texture_and_mips_a_filtered_target),
        fixture_test(a_copy_reaches_the_premultiplied_twin),
    };
    return cmocka_run_group_tests(transfers, NULL, NULL);
}
