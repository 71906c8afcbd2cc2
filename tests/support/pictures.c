#include "support/pictures.h"

#include <stdlib.h>

static sp_image *preview_first_level(const sp_image *image)
{
    sp_image level = sp_image_level(image, 0, 0);
    assert_ok(level.data);
    sp_image *preview = sp_image_preview(&level);
    assert_ok(preview);
    return preview;
}

static test_difference compare_texels(const uint8_t *a, const uint8_t *b, size_t count)
{
    test_difference difference = {0};
    double squares = 0;
    for (size_t i = 0; i < count; i++, a += 4, b += 4) {
        int largest = 0;
        for (int channel = 0; channel < 4; channel++) {
            int step = abs(a[channel] - b[channel]);
            largest = step > largest ? step : largest;
            squares += channel < 3 ? step * step : 0;
        }
        difference.pixels += largest > 0;
        difference.largest = largest > difference.largest ? largest : difference.largest;
    }
    difference.psnr = squares > 0 ? 10 * log10(255.0 * 255 * 3 * count / squares) : INFINITY;
    return difference;
}

test_difference test_compare_pictures(const sp_image *actual, const sp_image *expected)
{
    assert_ok(actual && expected);
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    sp_image *a = preview_first_level(actual);
    sp_image *b = preview_first_level(expected);
    test_difference difference = compare_texels(a->data, b->data, (size_t)a->width * a->height);
    sp_image_destroy(a);
    sp_image_destroy(b);
    return difference;
}

test_difference test_compare_picture_files(const char *actual, const char *expected)
{
    sp_image *a = test_load_picture(actual);
    sp_image *b = test_load_picture(expected);
    test_difference difference = test_compare_pictures(a, b);
    sp_image_destroy(a);
    sp_image_destroy(b);
    return difference;
}

sp_image *test_load_picture(const char *path)
{
    sp_image *image = sp_image_load(path);
    assert_ok(image);
    return image;
}

uint32_t test_rgba_at(const sp_image *picture, int x, int y)
{
    assert_in_range(picture->format, SP_FORMAT_RGBA8, SP_FORMAT_RGBA8_SRGB);
    assert_in_range(x, 0, picture->width - 1);
    assert_in_range(y, 0, picture->height - 1);
    const uint8_t *texel = (const uint8_t *)picture->data + ((size_t)y * picture->width + x) * 4;
    return (uint32_t)texel[0] << 24 | texel[1] << 16 | texel[2] << 8 | texel[3];
}
