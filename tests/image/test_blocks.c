// Block decoding, against the arithmetic of the Direct3D specification and against Mesa.
#include "support/pictures.h"

// Texels 0 to 7 take the 3-bit indices 0 to 7.
#define COUNTING 0x88, 0xc6, 0xfa, 0, 0, 0
// Texels 0 to 3 take the 2-bit indices 0 to 3.
#define RED_TO_BLUE 0x00, 0xf8, 0x1f, 0x00, 0xe4, 0, 0, 0
#define BLUE_TO_RED 0x1f, 0x00, 0x00, 0xf8, 0xe4, 0, 0, 0

static void assert_texels(sp_format format, uint8_t *block, const uint32_t *expected, int count)
{
    sp_image *texels = sp_image_convert(&(sp_image){format, 4, 4, .data = block}, SP_FORMAT_RGBA8);
    for (int i = 0; i < count; i++) {
        assert_int_equal(test_rgba_at(texels, i % 4, i / 4), expected[i]);
    }
    sp_image_destroy(texels);
}

static void bc1_has_four_colours_or_three_and_transparent_black(void **state)
{
    (void)state;
    assert_texels(SP_FORMAT_BC1, (uint8_t[]){RED_TO_BLUE},
                  (uint32_t[]){0xff0000ff, 0x0000ffff, 0xaa0055ff, 0x5500aaff}, 4);
    assert_texels(SP_FORMAT_BC1_SRGB, (uint8_t[]){BLUE_TO_RED},
                  (uint32_t[]){0x0000ffff, 0xff0000ff, 0x800080ff, 0}, 4);
}

static void bc2_and_bc3_always_have_four_colours(void **state)
{
    (void)state;
    assert_texels(SP_FORMAT_BC2, (uint8_t[]){0x10, 0xf7, 0, 0, 0, 0, 0, 0, BLUE_TO_RED},
                  (uint32_t[]){0x0000ff00, 0xff000011, 0x5500aa77, 0xaa0055ff}, 4);
    assert_texels(SP_FORMAT_BC3, (uint8_t[]){0x70, 0, COUNTING, BLUE_TO_RED},
                  (uint32_t[]){0x0000ff70, 0xff000000, 0x5500aa60, 0xaa005550}, 4);
}

static void bc5_channels_have_eight_steps_or_six_and_the_extremes(void **state)
{
    (void)state;
    assert_texels(SP_FORMAT_BC5, (uint8_t[]){0x70, 0x00, COUNTING, 0x10, 0x60, COUNTING},
                  (uint32_t[]){0x701000ff, 0x006000ff, 0x602000ff, 0x503000ff, 0x404000ff,
                               0x305000ff, 0x200000ff, 0x10ff00ff},
                  8);
}

static void signed_blocks_run_from_minus_one_to_one(void **state)
{
    (void)state;
    sp_image image = {SP_FORMAT_BC4_SNORM, 4, 4, .data = (uint8_t[]){0x80, 0x7f, COUNTING}};
    const float expected[] = {-1, 1, -0.6f, -0.2f, 0.2f, 0.6f, -1, 1};
    sp_image *values = sp_image_convert(&image, SP_FORMAT_R32F);
    sp_image *preview = sp_image_preview(&image);
    for (int i = 0; i < 8; i++) {
        assert_near(((float *)values->data)[i], expected[i], 1.0 / 4096);
        uint32_t grey = (uint32_t)lround((expected[i] + 1) * 127.5);
        assert_int_equal(test_rgba_at(preview, i % 4, i / 4), grey * 0x01010100 + 255);
    }
    sp_image_destroy(values);
    sp_image_destroy(preview);
}

static void reserved_modes_are_black(void **state)
{
    (void)state;
    assert_texels(SP_FORMAT_BC7, (uint8_t[16]){0, 255, 255, 255}, (uint32_t[16]){0}, 16);
    assert_texels(SP_FORMAT_BC6H_UF16, (uint8_t[16]){0xff, 255, 255, 255}, (uint32_t[]){255}, 1);
}

// The FNV-1a hash of 16,384 decoded random blocks, which meet every mode and partition.
static uint32_t hash_random_blocks(sp_format format, sp_format decoded)
{
    sp_image *blocks = sp_image_create(&(sp_image){format, 512, 512});
    uint8_t *bytes = blocks->data;
    uint64_t seed = 1;
    for (size_t i = 0; i < 512 * 512; i++) {
        bytes[i] = (uint8_t)(test_random(&seed) >> 24);
        if (format == SP_FORMAT_BC7 && i % 16 == 0) {
            bytes[i] = (uint8_t)((bytes[i] | 1) << i / 16 % 8);
        }
    }
    sp_image *texels = sp_image_convert(blocks, decoded);
    size_t size = sp_image_size(texels);
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((uint8_t *)texels->data)[i]) * 16777619u;
    }
    sp_image_destroy(blocks);
    sp_image_destroy(texels);
    return hash;
}

// The hashes are of what glGetTexImage() gives for the same blocks in Mesa 22.3.6.
static void bc6h_and_bc7_match_mesa_bit_for_bit(void **state)
{
    (void)state;
    assert_int_equal(hash_random_blocks(SP_FORMAT_BC7, SP_FORMAT_RGBA8), 0xd8578de3);
    assert_int_equal(hash_random_blocks(SP_FORMAT_BC6H_UF16, SP_FORMAT_RGBA16F), 0xf2a2436a);
    assert_int_equal(hash_random_blocks(SP_FORMAT_BC6H_SF16, SP_FORMAT_RGBA16F), 0x039996b9);
}

static void a_size_that_is_not_whole_blocks_is_kept(void **state)
{
    (void)state;
    uint8_t blocks[4][8] = {{0x00, 0xf8}, {0xe0, 0x07}, {0x1f, 0x00}, {0xff, 0xff}};
    sp_image *chain = sp_image_generate_mips(&(sp_image){SP_FORMAT_BC1, 5, 7, .data = blocks});
    assert_int_equal(chain->width, 5);
    assert_int_equal(chain->height, 7);
    assert_int_equal(test_rgba_at(chain, 3, 3), 0xff0000ff);
    assert_int_equal(test_rgba_at(chain, 4, 0), 0x00ff00ff);
    assert_int_equal(test_rgba_at(chain, 0, 4), 0x0000ffff);
    assert_int_equal(test_rgba_at(chain, 4, 6), 0xffffffff);
    sp_image_destroy(chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bc1_has_four_colours_or_three_and_transparent_black),
        cmocka_unit_test(bc2_and_bc3_always_have_four_colours),
        cmocka_unit_test(bc5_channels_have_eight_steps_or_six_and_the_extremes),
        cmocka_unit_test(signed_blocks_run_from_minus_one_to_one),
        cmocka_unit_test(reserved_modes_are_black),
        cmocka_unit_test(bc6h_and_bc7_match_mesa_bit_for_bit),
        cmocka_unit_test(a_size_that_is_not_whole_blocks_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
