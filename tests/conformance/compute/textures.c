// Textures in `u` registers.
#include "conformance/compute/suite.h"

#include "textures.hlsl.h"

static sp_texture make_writable(sp_device *device, sp_texture_desc desc)
{
    desc.writable = true;
    sp_texture texture = sp_texture_create(device, &desc);
    assert_ok(texture.id);
    return texture;
}

static sp_texture make_heights(sp_device *device, int size, int mips)
{
    return make_writable(
        device,
        (sp_texture_desc){.format = SP_FORMAT_R32F, .width = size, .height = size, .mips = mips});
}

static void every_kind_of_texture_is_read_and_written_only_within_its_size(void **state)
{
    static const sp_texture_desc descs[JOB_SLOTS] = {
        {.kind = SP_TEXTURE_1D, .width = 6},
        {.kind = SP_TEXTURE_1D_ARRAY, .width = 6, .layers = 3},
        {.kind = SP_TEXTURE_2D_ARRAY, .width = 6, .height = 5, .layers = 3},
        {.kind = SP_TEXTURE_3D, .width = 6, .height = 5, .depth = 4},
    };
    job work = {&textures_MarkEachKind, {3, 2, 2}};
    for (int slot = 0; slot < JOB_SLOTS; slot++) {
        sp_texture_desc desc = descs[slot];
        desc.format = SP_FORMAT_R32_UINT;
        work.writable_textures[slot] = make_writable(*state, desc);
        assert_ok(sp_texture_clear(*state, work.writable_textures[slot], (sp_color){1000}));
    }
    run_job(*state, work);
    for (int slot = 0; slot < JOB_SLOTS; slot++) {
        sp_texture texture = work.writable_textures[slot];
        sp_texture_info info = sp_texture_describe(*state, texture);
        for (int layer = 0; layer < info.layers * info.depth; layer++) {
            const uint32_t *texels = test_read_level(*state, texture, 0, layer)->data;
            int first = 1000 + layer * (info.kind == SP_TEXTURE_1D_ARRAY ? 10 : 100);
            for (int i = 0; i < info.width * info.height; i++) {
                assert_int_equal(texels[i], first + i % info.width + i / info.width * 10);
            }
        }
    }
}

static float limit(float value, bool normalized)
{
    return !normalized ? value : value < 0 ? 0 : value > 1 ? 1 : value;
}

static void stores_are_converted_to_the_format(void **state)
{
    static const struct {
        sp_format format;
        float steps; // Of a UNORM format.
    } cases[] = {
        {SP_FORMAT_RGBA8, 255},
        {SP_FORMAT_RGBA16, 65535},
        {SP_FORMAT_RGBA16F},
        {SP_FORMAT_RGBA32F},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        if (!sp_device_format_support(*state, cases[i].format).writable) {
            continue;
        }
        sp_texture colors = make_writable(
            *state, (sp_texture_desc){.format = cases[i].format, .width = 21, .height = 19});
        run_job(*state, (job){&textures_Paint, {3, 3}, .writable_textures = {colors}});
        const sp_image *image = test_read(*state, colors);
        bool normalized = cases[i].steps > 0;
        for (int y = 0; y < 19; y++) {
            for (int x = 0; x < 21; x++) {
                assert_pixel(image, x, y, normalized ? 0.6f / cases[i].steps : 0,
                             (sp_color){limit((float)x / 8 - 0.25f, normalized),
                                        limit((float)y / 8 - 0.25f, normalized), 21 / 32.0f,
                                        19 / 32.0f});
            }
        }
    }
}

static void assert_floats(sp_device *device, sp_buffer buffer, const float *expected, size_t count)
{
    const float *found = test_read_buffer(device, buffer, count * sizeof *found);
    for (size_t i = 0; i < count; i++) {
        assert_near(found[i], expected[i], 0);
    }
}

static void loads_outside_a_writable_texture_give_zero(void **state)
{
    sp_texture heights = make_heights(*state, 4, 1);
    sp_buffer found = make_words(*state, 16, UNTOUCHED);
    run_job(*state, (job){&textures_Number, .writable_textures = {heights}});
    run_job(*state,
            (job){&textures_ReadAcross, .writables[1] = found, .writable_textures = {heights}});
    assert_floats(*state, found, (float[]){0, 0, 1, 2, 3, 4, 0, 0, 0, 0, 1, 5, 9, 13, 0, 0}, 16);
}

static void what_was_written_is_filtered_across_the_edges(void **state)
{
    sp_texture heights = make_heights(*state, 4, 1);
    sp_buffer found = make_words(*state, 8, UNTOUCHED);
    run_job(*state, (job){&textures_Number, .writable_textures = {heights}});
    run_job(*state, (job){&textures_SampleEdges, .writables[1] = found, .textures = {heights}});
    assert_floats(*state, found, (float[]){2.5f, 6.5f, 10.5f, 14.5f, 7, 8, 9, 10}, 8);
}

static sp_texture view_mip(sp_device *device, sp_texture texture, int mip)
{
    sp_texture view = sp_texture_create_view(
        device, &(sp_texture_view_desc){texture, .first_mip = mip, .mips = 1});
    assert_ok(view.id);
    return view;
}

static void one_mip_is_written_while_another_is_read(void **state)
{
    sp_texture heights = make_heights(*state, 32, 6);
    run_job(*state, (job){&textures_Number, {8, 8}, .writable_textures = {heights}});
    for (int mip = 1; mip < 6; mip++) {
        run_job(*state, (job){&textures_AddFour,
                              {2, 2},
                              .writable_textures = {view_mip(*state, heights, mip)},
                              .textures = {view_mip(*state, heights, mip - 1)}});
    }
    for (int mip = 0; mip < 6; mip++) {
        const float *sums = test_read_level(*state, heights, mip, 0)->data;
        int side = 1 << mip;
        int size = 32 / side;
        for (int i = 0; i < size * size; i++) {
            int corner = 1 + (i % size + i / size * 4) * side;
            assert_near(sums[i], (corner + 2.5 * (side - 1)) * side * side, 0);
        }
    }
}

const struct CMUnitTest texture_tests[] = {
    device_test(every_kind_of_texture_is_read_and_written_only_within_its_size),
    device_test(stores_are_converted_to_the_format),
    device_test(loads_outside_a_writable_texture_give_zero),
    device_test(what_was_written_is_filtered_across_the_edges),
    device_test(one_mip_is_written_while_another_is_read),
    {0},
};
