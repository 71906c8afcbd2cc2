// Images that have a depth.
#include "support/pictures.h"

static void slices_lie_mip_after_mip(void **state)
{
    (void)state;
    sp_image *image = sp_image_create(&(sp_image){SP_FORMAT_R8, 4, 2, .mips = 4, .depth = 9});
    const int slices[] = {9, 4, 2, 1};
    const int sizes[] = {8, 2, 1, 1};
    char *next = image->data;
    for (int mip = 0; mip < 4; mip++) {
        for (int slice = 0; slice < slices[mip]; slice++, next += sizes[mip]) {
            sp_image level = sp_image_level(image, mip, slice);
            assert_ptr_equal(level.data, next);
            assert_int_equal(sp_image_size(&level), sizes[mip]);
        }
        assert_null(sp_image_level(image, mip, slices[mip]).data);
    }
    assert_int_equal(sp_image_size(image), 72 + 8 + 2 + 1);
    sp_image_destroy(image);
}

static void every_slice_is_converted(void **state)
{
    (void)state;
    uint8_t texels[] = {1, 2, 3, 4, 5, 6, 7};
    sp_image volume = {SP_FORMAT_R8, 1, 1, .mips = 3, .data = texels, .depth = 4};
    sp_image *wide = sp_image_convert(&volume, SP_FORMAT_R16);
    assert_int_equal(wide->depth, 4);
    for (int i = 0; i < 7; i++) {
        assert_int_equal(((uint16_t *)wide->data)[i], texels[i] * 257);
    }
    sp_image_destroy(wide);
}

static void mips_are_means_across_slices_too(void **state)
{
    (void)state;
    float texels[5][2][2];
    for (int i = 0; i < 20; i++) {
        int z = i / 4;
        texels[z][i / 2 % 2][i % 2] = (float)(10 * z + i % 4);
    }
    sp_image *chain =
        sp_image_generate_mips(&(sp_image){SP_FORMAT_R32F, 2, 2, .data = texels, .depth = 5});
    assert_int_equal(chain->mips, 3);
    assert_memory_equal(chain->data, texels, sizeof texels);
    // Each of two slices covers two and a half of the five.
    const float *smaller = sp_image_level(chain, 1, 0).data;
    assert_near(smaller[0], 1.5 + (0 + 10 + 20 * 0.5) / 2.5, 1e-5);
    assert_near(smaller[1], 1.5 + (20 * 0.5 + 30 + 40) / 2.5, 1e-5);
    assert_near(smaller[2], 1.5 + 20, 1e-5);
    sp_image_destroy(chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_lie_mip_after_mip),
        cmocka_unit_test(every_slice_is_converted),
        cmocka_unit_test(mips_are_means_across_slices_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
