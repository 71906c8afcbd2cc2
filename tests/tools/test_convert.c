// southpaw convert
#include "base/file.h"
#include "base/memory.h"
#include "support/table.h"
#include "tools/command.h"

#include <stdlib.h>
#include <string.h>

// Saves an image of random bytes, and returns it.
static sp_image *save_noise(const char *path, sp_image shape)
{
    sp_image *image = sp_image_create(&shape);
    uint64_t seed = 1;
    for (size_t i = sp_image_size(image); i-- > 0;) {
        ((uint8_t *)image->data)[i] = (uint8_t)(test_random(&seed) >> 24);
    }
    assert_ok(sp_image_save(image, path));
    return image;
}

static void assert_file_shows(const char *path, sp_image expected)
{
    sp_image *image = test_load_picture(path);
    assert_int_equal(test_compare_pictures(image, &expected).largest, 0);
    sp_image_destroy(image);
}

static void assert_shape(const char *path, sp_format format, int mips, int layers)
{
    sp_image *image = test_load_picture(path);
    assert_int_equal(image->format, format);
    assert_int_equal(image->mips, mips);
    assert_int_equal(image->layers, layers);
    sp_image_destroy(image);
}

static void a_png_gets_the_top_mip_of_the_first_face_unless_told(void **state)
{
    (void)state;
    sp_image *cubes = save_noise(
        "cubes.dds", (sp_image){SP_FORMAT_BC3, 8, 8, .mips = 4, .layers = 12, .cube = true});
    assert_southpaw(0, "convert", "cubes.dds", "out.png");
    assert_file_shows("out.png", sp_image_level(cubes, 0, 0));
    assert_southpaw(0, "convert", "cubes.dds", "out.png", "--face", "-y", "--mip", "1", "--layer",
                    "1");
    assert_file_shows("out.png", sp_image_level(cubes, 1, 9));
    assert_southpaw(1, "convert", "cubes.dds", "out.png", "--mip", "4");
    assert_has(last_errors(), "cubes.dds: there is no mip 4; the last is 3");
    sp_image_destroy(cubes);
}

static void a_volume_gives_a_slice_or_is_kept_whole(void **state)
{
    (void)state;
    sp_image *volume =
        save_noise("volume.dds", (sp_image){SP_FORMAT_RGBA16, 4, 4, .mips = 2, .depth = 6});
    assert_southpaw(0, "convert", "volume.dds", "out.dds");
    assert_has(last_errors(), "only the first layer was written");
    assert_southpaw(1, "convert", "volume.dds", "out.png", "--mip", "1", "--layer", "3");
    assert_has(last_errors(), "there is no layer 3; the last is 2");
    assert_southpaw(0, "convert", "volume.dds", "out.dds", "--keep-format");
    sp_image *kept = test_load_picture("out.dds");
    assert_int_equal(kept->depth, 6);
    assert_int_equal(sp_image_size(kept), sp_image_size(volume));
    assert_memory_equal(kept->data, volume->data, sp_image_size(volume));
    sp_image_destroy(kept);
    sp_image_destroy(volume);
}

static void a_dds_gets_a_full_chain_of_mips(void **state)
{
    (void)state;
    write_texture("four.png", 0x000000ff, 0x400000ff, 0x008000ff, 0x0000c0ff);
    assert_southpaw(0, "convert", "four.png", "four.dds");
    assert_string_equal(last_errors(), "");
    sp_image *image = test_load_picture("four.dds");
    sp_image last = sp_image_level(image, 1, 0);
    assert_int_equal(test_rgba_at(image, 1, 0), 0x400000ff);
    assert_int_equal(test_rgba_at(&last, 0, 0), 0x102030ff);
    sp_image_destroy(image);
}

static void a_dds_changes_format_only_with_a_warning(void **state)
{
    (void)state;
    sp_image_destroy(
        save_noise("blocks.dds", (sp_image){SP_FORMAT_BC1, 8, 8, .mips = 4, .cube = true}));
    assert_southpaw(0, "convert", "blocks.dds", "out.dds");
    assert_string_equal(last_errors(), "");
    assert_shape("out.dds", SP_FORMAT_BC1, 4, 6);

    sp_image_destroy(save_noise("array.dds", (sp_image){SP_FORMAT_RG8, 5, 3, .layers = 2}));
    assert_southpaw(0, "convert", "array.dds", "out.dds");
    assert_has(last_errors(), "RG8 was written as RGBA8");
    assert_has(last_errors(), "only the first layer");
    assert_shape("out.dds", SP_FORMAT_RGBA8, 3, 1);
    assert_southpaw(0, "convert", "array.dds", "out.dds", "--keep-format");
    assert_string_equal(last_errors(), "");
    assert_shape("out.dds", SP_FORMAT_RG8, 3, 2);
}

static void imagemagick_opens_what_is_written_from_each_kind_of_image(void **state)
{
    (void)state;
    const sp_image shapes[] = {
        {SP_FORMAT_RGBA8, 7, 5},
        {SP_FORMAT_RGBA8_SRGB, 4, 4, .cube = true},
        {SP_FORMAT_R8, 3, 9, .layers = 2},
        {SP_FORMAT_BC1, 8, 8},
        {SP_FORMAT_BC3_SRGB, 8, 8, .mips = 4},
        {SP_FORMAT_BC5_SNORM, 8, 8, .mips = 4},
        {SP_FORMAT_BC6H_UF16, 8, 8},
        {SP_FORMAT_BC7, 5, 7, .mips = 3},
    };
    for (size_t i = 0; i < SP_COUNT_OF(shapes); i++) {
        sp_image *original = save_noise("in.dds", shapes[i]);
        assert_southpaw(0, "convert", "in.dds", "out.dds");
        assert_int_equal(run("convert", "out.dds[0]", "PNG32:opened.png"), 0);
        sp_image *opened = test_load_picture("opened.png");
        // ImageMagick truncates twice in decoding a block's palette.
        int tolerance = shapes[i].format == SP_FORMAT_BC3_SRGB ? 2 : 0;
        assert_in_range(test_compare_pictures(opened, original).largest, 0, tolerance);
        sp_image_destroy(opened);
        sp_image_destroy(original);
    }
}

static void a_png_of_16_bits_keeps_them(void **state)
{
    (void)state;
    uint16_t heights[] = {1, 0x1234, 0xfffe};
    assert_ok(sp_image_save_precise(&(sp_image){SP_FORMAT_R16, 3, 1, .data = heights}, "in.png"));
    assert_southpaw(0, "convert", "in.png", "between.dds", "--keep-format");
    assert_southpaw(0, "convert", "between.dds", "out.png");
    assert_int_equal(run("convert", "out.png", "-endian", "LSB", "gray:heights.raw"), 0);
    size_t size;
    void *read = sp_file_read("heights.raw", sizeof heights, &size);
    assert_ok(read && size == sizeof heights);
    assert_memory_equal(read, heights, size);
    free(read);
}

static void run_length_bitmaps_from_imagemagick_convert(void **state)
{
    (void)state;
    assert_int_equal(run("convert", "-size", "33x17", "gradient:red-blue", "-depth", "8", "-type",
                         "Palette", "-compress", "RLE", "-orient", "TopLeft", "-write", "in.tga",
                         "-write", "BMP3:old.bmp", "in.bmp"),
                     0);
    const char *const inputs[] = {"in.bmp", "old.bmp", "in.tga"};
    for (size_t i = 0; i < SP_COUNT_OF(inputs); i++) {
        assert_southpaw(0, "convert", inputs[i], "out.png");
        assert_int_equal(run("convert", inputs[i], "PNG24:in.png"), 0);
        assert_int_equal(test_compare_picture_files("out.png", "in.png").largest, 0);
    }
}

static void a_jpeg_from_imagemagick_converts(void **state)
{
    (void)state;
    assert_int_equal(run("convert", "-size", "33x17", "gradient:red-blue", "-write", "in.png",
                         "-interlace", "Plane", "-quality", "98", "in.jpg"),
                     0);
    assert_southpaw(0, "convert", "in.jpg", "out.png");
    assert_true(test_compare_picture_files("out.png", "in.png").psnr > 40);
}

static void a_failure_leaves_no_file_and_an_existing_one_as_it_was(void **state)
{
    (void)state;
    write_text("short.dds", "DDS and no more");
    write_text("kept.png", "precious");
    assert_southpaw(1, "convert", "short.dds", "kept.png");
    assert_has(last_errors(), "short.dds");
    assert_southpaw(1, "convert", "short.dds", "never.png");
    assert_int_equal(count_files("never*"), 0);

    // The picture is larger than the one block that `ulimit -f 1` lets a file have.
    sp_image_destroy(save_noise("noise.dds", (sp_image){.width = 64, .height = 64}));
    assert_int_equal(
        run("sh", "-c", "ulimit -f 1 && exec \"$0\" convert noise.dds kept.png", SP_COMMAND), 1);
    assert_has(last_errors(), "kept.png");
    assert_int_equal(count_files("kept*"), 1);
    assert_int_equal(run("cat", "kept.png"), 0);
    assert_string_equal(last_output(), "precious");
}

static void outside_files_convert_to_their_reference_pictures(void **state)
{
    (void)state;
    test_table index;
    int count = 0;
    for (test_table_open(&index, "dds/index.tsv"); test_table_next(&index); count++) {
        char relative[256];
        int length =
            snprintf(relative, sizeof relative, "dds/%.200s", test_table_text(&index, "file"));
        assert_southpaw(0, "convert", test_data_path(relative), "out.png");
        memcpy(relative + length - 3, "png", sizeof "png");
        assert_in_range(test_compare_picture_files("out.png", test_data_path(relative)).largest, 0,
                        1);
    }
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_gets_the_top_mip_of_the_first_face_unless_told),
        cmocka_unit_test(a_volume_gives_a_slice_or_is_kept_whole),
        cmocka_unit_test(a_dds_gets_a_full_chain_of_mips),
        cmocka_unit_test(a_dds_changes_format_only_with_a_warning),
        cmocka_unit_test(imagemagick_opens_what_is_written_from_each_kind_of_image),
        cmocka_unit_test(a_png_of_16_bits_keeps_them),
        cmocka_unit_test(run_length_bitmaps_from_imagemagick_convert),
        cmocka_unit_test(a_jpeg_from_imagemagick_converts),
        cmocka_unit_test(a_failure_leaves_no_file_and_an_existing_one_as_it_was),
        cmocka_unit_test(outside_files_convert_to_their_reference_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
