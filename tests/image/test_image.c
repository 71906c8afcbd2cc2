// Images in memory: shapes, levels, conversion, mips and premultiplication.
#include "base/memory.h"
#include "support/pictures.h"

#include <string.h>

static void every_format_is_described_and_no_other(void **state)
{
    (void)state;
    for (int format = 0; format <= SP_FORMAT_RGBA32_INT; format++) {
        const sp_format_info *info = sp_format_describe(format);
        assert_int_equal(info->srgb, strstr(info->name, "_SRGB") != NULL);
        assert_int_equal(info->integer, strstr(info->name, "INT") != NULL);
        assert_int_equal(info->signed_integer, strstr(info->name, "_INT") != NULL);
        assert_int_equal(info->depth, info->name[0] == 'D');
        assert_int_equal(info->block_size, info->name[0] == 'B' ? 4 : 1);
    }
    assert_null(sp_format_describe(SP_FORMAT_RGBA32_INT + 1));
    assert_null(sp_format_describe((sp_format)-1));
}

static void levels_lie_layer_after_layer_with_no_gaps(void **state)
{
    (void)state;
    sp_image *image = sp_image_create(&(sp_image){SP_FORMAT_RG8, 5, 3, .mips = 3, .layers = 2});
    const int widths[] = {5, 2, 1};
    const int heights[] = {3, 1, 1};
    char *next = image->data;
    for (int i = 0; i < 6; i++) {
        sp_image level = sp_image_level(image, i % 3, i / 3);
        assert_ptr_equal(level.data, next);
        assert_int_equal(level.width, widths[i % 3]);
        assert_int_equal(level.height, heights[i % 3]);
        next += 2 * level.width * level.height;
    }
    assert_int_equal(sp_image_size(image), 2 * 2 * (15 + 2 + 1));
    assert_null(sp_image_level(image, 3, 0).data);
    assert_error_has("no mip 3");
    assert_null(sp_image_level(image, 0, 2).data);
    assert_null(sp_image_level(image, -1, 0).data);
    sp_image_destroy(image);
}

static void zero_fields_mean_one_mip_and_one_layer_or_cube(void **state)
{
    (void)state;
    assert_int_equal(sp_image_size(&(sp_image){.width = 2, .height = 2}), 16);
    sp_image *cube = sp_image_create(&(sp_image){.width = 2, .height = 2, .cube = true});
    assert_int_equal(cube->mips, 1);
    assert_int_equal(cube->layers, 6);
    sp_image_destroy(cube);
}

static void an_impossible_shape_is_refused_with_the_reason(void **state)
{
    (void)state;
    const struct {
        sp_image shape;
        const char *reason;
    } cases[] = {
        {{.width = 0, .height = 4}, "0x4"},
        {{.width = 4, .height = -1}, "4x-1"},
        {{.width = 16385, .height = 1}, "16384"},
        {{.width = 4, .height = 4, .mips = 4}, "4 mips"},
        {{.width = 4, .height = 4, .layers = 2049}, "2048"},
        {{.width = 4, .height = 2, .cube = true}, "square"},
        {{.width = 4, .height = 4, .layers = 5, .cube = true}, "not 5"},
        {{.width = 4, .height = 4, .depth = 2049}, "4x4x2049"},
        {{.width = 4096, .height = 4, .depth = 1}, "4096x4x1"},
        {{.width = 4, .height = 4, .depth = -1}, "4x4x-1"},
        {{.width = 4, .height = 4, .layers = 2, .depth = 2}, "one layer"},
        {{.width = 4, .height = 4, .mips = 5, .depth = 8}, "from 1 to 4"},
        {{.format = (sp_format)99, .width = 4, .height = 4}, "format 99"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_int_equal(sp_image_size(&cases[i].shape), 0);
        assert_null(sp_image_create(&cases[i].shape));
        assert_error_has(cases[i].reason);
    }
}

static void operations_refuse_what_has_no_colours(void **state)
{
    (void)state;
    uint8_t texel[4] = {0};
    const sp_image *images[] = {NULL, &(sp_image){.width = 1, .height = 1},
                                &(sp_image){SP_FORMAT_D32F, 1, 1, .data = texel}};
    for (size_t i = 0; i < SP_COUNT_OF(images); i++) {
        assert_null(sp_image_convert(images[i], SP_FORMAT_RGBA8));
        assert_null(sp_image_preview(images[i]));
        assert_null(sp_image_generate_mips(images[i]));
        assert_null(sp_image_premultiply(images[i]));
        assert_false(sp_image_save(images[i], "nothing.png"));
    }
    sp_image image = {.width = 1, .height = 1, .data = texel};
    assert_null(sp_image_convert(&image, SP_FORMAT_BC1));
    assert_error_has("BC1");
    assert_null(sp_image_convert(&image, (sp_format)99));
}

static void bytes_survive_a_trip_through_every_plain_format(void **state)
{
    (void)state;
    uint8_t bytes[300][4];
    for (int i = 0; i < 300 * 4; i++) {
        bytes[i / 4][i % 4] = (uint8_t)(i / 4 + i % 4 * 70);
    }
    sp_image original = {.width = 150, .height = 1, .layers = 2, .data = bytes};
    for (int format = 0; format <= SP_FORMAT_RGBA32F; format++) {
        sp_image *there = sp_image_convert(&original, format);
        sp_image *back = sp_image_convert(there, SP_FORMAT_RGBA8);
        for (int i = 0; i < 300 * 4; i++) {
            int absent = i % 4 == 3 ? 255 : 0;
            bool kept = i % 4 < sp_format_describe(format)->channels;
            assert_int_equal(((uint8_t *)back->data)[i], kept ? bytes[i / 4][i % 4] : absent);
        }
        sp_image_destroy(there);
        sp_image_destroy(back);
    }
}

static void a_preview_shows_one_channel_as_clamped_grey(void **state)
{
    (void)state;
    float values[] = {-1, 0.2f, 7, NAN};
    sp_image *preview = sp_image_preview(&(sp_image){SP_FORMAT_R32F, 4, 1, .data = values});
    const uint32_t expected[] = {0x000000ff, 0x333333ff, 0xffffffff, 0x000000ff};
    for (int x = 0; x < 4; x++) {
        assert_int_equal(test_rgba_at(preview, x, 0), expected[x]);
    }
    sp_image_destroy(preview);
}

static uint32_t last_mip_of(sp_image image)
{
    sp_image *chain = sp_image_generate_mips(&image);
    assert_ok(chain);
    sp_image level = sp_image_level(chain, chain->mips - 1, chain->layers - 1);
    assert_int_equal(level.width * level.height, 1);
    uint32_t texel = test_rgba_at(&level, 0, 0);
    sp_image_destroy(chain);
    return texel;
}

static void mips_average_srgb_in_linear_light_and_alpha_as_it_is(void **state)
{
    (void)state;
    uint32_t texels[] = {0, 0xffffffff, 0xffffffff, 0};
    assert_int_equal(last_mip_of((sp_image){SP_FORMAT_RGBA8, 2, 2, .data = texels}), 0x80808080);
    assert_int_equal(last_mip_of((sp_image){SP_FORMAT_RGBA8_SRGB, 2, 2, .data = texels}),
                     0xbcbcbc80);
}

static void each_layer_gets_its_own_mips(void **state)
{
    (void)state;
    uint8_t texels[4][4] = {{0}, {0}, {10, 20, 30, 40}, {30, 40, 50, 60}};
    assert_int_equal(last_mip_of((sp_image){.width = 2, .height = 1, .layers = 2, .data = texels}),
                     0x141e2832);
}

// How much of texel `index` lies in the interval.
static double overlap(int index, double from, double to)
{
    return fmax(0, fmin(index + 1, to) - fmax(index, from));
}

static double mean_under(const sp_image *above, const sp_image *below, int x, int y)
{
    double across = (double)above->width / below->width;
    double down = (double)above->height / below->height;
    double sum = 0;
    for (int i = 0; i < above->width * above->height; i++) {
        sum += ((float *)above->data)[i] * overlap(i % above->width, x * across, (x + 1) * across) *
               overlap(i / above->width, y * down, (y + 1) * down);
    }
    return sum / (across * down);
}

static void a_mip_texel_is_the_mean_of_the_area_it_covers_at_any_size(void **state)
{
    (void)state;
    uint64_t seed = 1;
    float texels[11 * 11];
    for (size_t i = 0; i < SP_COUNT_OF(texels); i++) {
        texels[i] = test_random_between(&seed, -4, 4);
    }
    for (int size = 0; size < 11 * 11; size++) {
        sp_image image = {SP_FORMAT_R32F, size % 11 + 1, size / 11 + 1, .data = texels};
        sp_image *chain = sp_image_generate_mips(&image);
        assert_int_equal(chain->mips, 1 + ilogb(fmax(image.width, image.height)));
        assert_memory_equal(chain->data, texels, sp_image_size(&image));
        for (int mip = 1; mip < chain->mips; mip++) {
            sp_image above = sp_image_level(chain, mip - 1, 0);
            sp_image below = sp_image_level(chain, mip, 0);
            for (int i = 0; i < below.width * below.height; i++) {
                assert_near(((float *)below.data)[i],
                            mean_under(&above, &below, i % below.width, i / below.width), 1e-5);
            }
        }
        sp_image_destroy(chain);
    }
}

static void premultiplying_scales_light_by_alpha(void **state)
{
    (void)state;
    uint8_t texels[2][4] = {{255, 100, 0, 128}, {255, 255, 255, 0}};
    sp_image *plain = sp_image_premultiply(&(sp_image){SP_FORMAT_RGBA8, 2, 1, .data = texels});
    sp_image *srgb = sp_image_premultiply(&(sp_image){SP_FORMAT_RGBA8_SRGB, 2, 1, .data = texels});
    assert_int_equal(test_rgba_at(plain, 0, 0), 0x80320080);
    assert_int_equal(test_rgba_at(plain, 1, 0), 0);
    // Code 100 is 0.1274 of full light, and 0.1274 * 128 / 255 is code 71.53.
    assert_int_equal(test_rgba_at(srgb, 0, 0), 0xbc480080);
    sp_image_destroy(plain);
    sp_image_destroy(srgb);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_described_and_no_other),
        cmocka_unit_test(levels_lie_layer_after_layer_with_no_gaps),
        cmocka_unit_test(zero_fields_mean_one_mip_and_one_layer_or_cube),
        cmocka_unit_test(an_impossible_shape_is_refused_with_the_reason),
        cmocka_unit_test(operations_refuse_what_has_no_colours),
        cmocka_unit_test(bytes_survive_a_trip_through_every_plain_format),
        cmocka_unit_test(a_preview_shows_one_channel_as_clamped_grey),
        cmocka_unit_test(mips_average_srgb_in_linear_light_and_alpha_as_it_is),
        cmocka_unit_test(each_layer_gets_its_own_mips),
        cmocka_unit_test(a_mip_texel_is_the_mean_of_the_area_it_covers_at_any_size),
        cmocka_unit_test(premultiplying_scales_light_by_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
