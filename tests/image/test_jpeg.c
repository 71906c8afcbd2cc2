// JPEG files: every kind of colour and scan, damage that matters and damage that does not.
#include "base/file.h"
#include "base/memory.h"
#include "image/jpeg.h"
#include "image/samples.h"

#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

enum {
    START_OF_FRAME = 0xc0,
    FIRST_RESTART = 0xd0,
    START_OF_SCAN = 0xda,
    QUANTIZATION_TABLE = 0xdb,
    PICTURE_SIZE = 4 * JPEG_WIDTH * JPEG_HEIGHT,
};

static const jpeg_desc KINDS[] = {
    {JPEG_YCBCR},
    {JPEG_YCBCR, 2, 1, .restarts = true},
    {JPEG_YCBCR, 1, 2},
    {JPEG_YCBCR, 2, 2},
    {JPEG_YCBCR, 2, 2, .progressive = true},
    {JPEG_YCBCR, 4, 1},
    {JPEG_GREY},
    {JPEG_RGB},
    {JPEG_CMYK},
    {JPEG_YCCK, .progressive = true},
};

static sp_image *load(const sample *file)
{
    sp_image *image = sp_image_load_memory(file->bytes, file->size);
    assert_ok(image);
    assert_true(image->width == JPEG_WIDTH && image->height == JPEG_HEIGHT);
    return image;
}

static size_t find_marker(const sample *file, int marker)
{
    size_t at = 0;
    for (; file->bytes[at] != 0xff || file->bytes[at + 1] != marker; at++) {
        assert_true(at < file->size);
    }
    return at;
}

static sample splice(const sample *file, size_t start, size_t end, const char *bytes, size_t size)
{
    sample spliced = {0};
    sample_add(&spliced, file->bytes, start);
    sample_add(&spliced, bytes, size);
    sample_add(&spliced, file->bytes + end, file->size - end);
    return spliced;
}

#ifndef _WIN32
static void decode_noise(uint8_t (*pictures)[PICTURE_SIZE])
{
    for (size_t i = 0; i < SP_COUNT_OF(KINDS); i++) {
        jpeg_desc desc = KINDS[i];
        desc.noise = true;
        sample file = jpeg_make(&desc);
        sp_image *image = load(&file);
        memcpy(pictures[i], image->data, PICTURE_SIZE);
        sp_image_destroy(image);
    }
}

// libjpeg-turbo chooses its instructions on first use, so this test must run first.
static void vector_code_gives_the_bytes_that_plain_c_does(void **state)
{
    (void)state;
    static uint8_t pictures[SP_COUNT_OF(KINDS)][PICTURE_SIZE];
    const char *const switches[] = {"JSIMD_FORCENONE", "JSIMD_FORCESSE2"};
    for (size_t i = 0; i < SP_COUNT_OF(switches); i++) {
        if (fork() == 0) {
            setenv(switches[i], "1", 1);
            decode_noise(pictures);
            _exit(!sp_file_write(switches[i], pictures, sizeof pictures));
        }
        int status = -1;
        wait(&status);
        assert_int_equal(status, 0);
    }
    decode_noise(pictures);
    for (size_t i = 0; i < SP_COUNT_OF(switches); i++) {
        size_t size;
        void *theirs = sp_file_read(switches[i], sizeof pictures, &size);
        assert_ok(theirs);
        assert_memory_equal(theirs, pictures, sizeof pictures);
        free(theirs);
    }
}
#endif

static void each_kind_shows_what_was_encoded(void **state)
{
    (void)state;
    for (size_t i = 0; i < SP_COUNT_OF(KINDS); i++) {
        sample file = jpeg_make(&KINDS[i]);
        sp_image *image = load(&file);
        const uint8_t *texel = image->data;
        double lightness = KINDS[i].colors >= JPEG_CMYK ? jpeg_gradient(0, 0, 3) / 255.0 : 1;
        for (int at = 0; at < JPEG_WIDTH * JPEG_HEIGHT; at++, texel += 4) {
            for (int channel = 0; channel < 3; channel++) {
                int encoded = jpeg_gradient(at % JPEG_WIDTH, at / JPEG_WIDTH,
                                            KINDS[i].colors == JPEG_GREY ? 0 : channel);
                // Blue is Y + 1.772 Cb, and each may be a step out. Shared colour adds the slope.
                assert_near(texel[channel], encoded * lightness, KINDS[i].across ? 5 : 3);
            }
            assert_int_equal(texel[3], 255);
        }
        sp_image_destroy(image);
    }
}

static void data_that_stops_early_or_is_left_over_is_refused(void **state)
{
    (void)state;
    const sample whole = jpeg_make(&(jpeg_desc){.noise = true});
    sample file = splice(&whole, whole.size - 100, whole.size - 2, BYTES(""));
    assert_sample_refused(&file, "premature end");
    file = splice(&whole, whole.size - 2, whole.size - 2, BYTES("more than the blocks need"));
    assert_sample_refused(&file, "extraneous bytes");

    file = jpeg_make(&(jpeg_desc){.restarts = true});
    file.bytes[find_marker(&file, FIRST_RESTART) + 1]++;
    assert_sample_refused(&file, "RST0");

    file = jpeg_make(&(jpeg_desc){.progressive = true});
    for (file.size--; file.size >= 2; file.size--) {
        assert_null(sp_image_load_memory(file.bytes, file.size));
    }
}

static void codings_that_are_not_read_are_named(void **state)
{
    (void)state;
    sample file = jpeg_make(&(jpeg_desc){0});
    file.bytes[find_marker(&file, START_OF_FRAME) + 1] = 0xc9;
    assert_sample_refused(&file, "arithmetic");
}

static void endless_scans_are_refused(void **state)
{
    (void)state;
    // Of one block each: a scan of the first coefficient, whose difference is zero.
    sample file = {.size = 71, .bytes = {0xff, 0xd8, 0xff, QUANTIZATION_TABLE, 0, 67, 0, 1}};
    sample_add(&file, BYTES("\xff\xc2\0\x0b\x08\0\x08\0\x08\1\1\x11\0"));
    sample_add(&file, (uint8_t[22]){0xff, 0xc4, 0, 20, 0, 1}, 22);
    for (int i = 0; i < 300; i++) {
        sample_add(&file, BYTES("\xff\xda\0\x08\1\1\0\0\0\0\x7f"));
    }
    sample_add(&file, BYTES("\xff\xd9"));
    assert_sample_refused(&file, "256 scans");
}

static void padding_and_orientation_leave_the_pixels_alone(void **state)
{
    (void)state;
    const sample whole = jpeg_make(&(jpeg_desc){0});
    size_t table = find_marker(&whole, QUANTIZATION_TABLE);
    size_t last_coefficient = find_marker(&whole, START_OF_SCAN) + 12;
    const sample files[] = {
        splice(&whole, whole.size, whole.size, BYTES("trailing bytes")),
        splice(&whole, table, table, BYTES("between segments")),
        splice(&whole, whole.size - 2, whole.size - 2, (char[32]){0}, 32),
        splice(&whole, last_coefficient, last_coefficient + 1, BYTES("\0")),
        splice(&whole, table, table,
               BYTES("\xff\xe1\0\x22"
                     "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0")),
    };
    sp_image *expected = load(&whole);
    for (size_t i = 0; i < SP_COUNT_OF(files); i++) {
        sp_image *image = load(&files[i]);
        assert_memory_equal(image->data, expected->data, PICTURE_SIZE);
        sp_image_destroy(image);
    }
    sp_image_destroy(expected);
}

static void a_build_without_libjpeg_says_so(void **state)
{
    (void)state;
    assert_sample_refused(&(sample){4, {0xff, 0xd8, 0xff, 0xe0}}, "without libjpeg-turbo");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
#ifndef _WIN32
        cmocka_unit_test(vector_code_gives_the_bytes_that_plain_c_does),
#endif
        cmocka_unit_test(each_kind_shows_what_was_encoded),
        cmocka_unit_test(data_that_stops_early_or_is_left_over_is_refused),
        cmocka_unit_test(codings_that_are_not_read_are_named),
        cmocka_unit_test(endless_scans_are_refused),
        cmocka_unit_test(padding_and_orientation_leave_the_pixels_alone),
    };
    const struct CMUnitTest without[] = {cmocka_unit_test(a_build_without_libjpeg_says_so)};
    return sp_has_jpeg() ? cmocka_run_group_tests(tests, NULL, NULL)
                         : cmocka_run_group_tests(without, NULL, NULL);
}
