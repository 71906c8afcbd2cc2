// Comparing pictures. Each is the first level of an image, as sp_image_preview() shows it.
#ifndef SP_TESTS_PICTURES_H
#define SP_TESTS_PICTURES_H

#include "support/support.h"

#include <southpaw/image.h>

// How two pictures of one size differ, in steps of 1/255.
typedef struct test_difference {
    int largest;   // In any channel, alpha included.
    size_t pixels; // How many differ at all.
    double psnr;   // Of red, green and blue, in decibels; infinite if they are equal.
} test_difference;

// Fails if a picture is NULL, or if the sizes differ.
test_difference test_compare_pictures(const sp_image *actual, const sp_image *expected);

// The same for two image files.
test_difference test_compare_picture_files(const char *actual, const char *expected);

// Loads an image, which the caller destroys, or fails.
sp_image *test_load_picture(const char *path);

// The bytes of a pixel of an RGBA8 picture, as 0xRRGGBBAA.
uint32_t test_rgba_at(const sp_image *picture, int x, int y);

#endif
