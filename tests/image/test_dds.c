// DDS files: ones made here word by word from the specification, and the outside collection.
#include "base/file.h"
#include "base/memory.h"
#include "image/image.h"
#include "support/pictures.h"
#include "support/table.h"

#include <stdlib.h>
#include <string.h>

// Positions in a file, in 32-bit words.
enum {
    HEADER_SIZE = 1,
    HEIGHT = 3,
    WIDTH,
    DEPTH = 6,
    MIPS,
    FORMAT_FLAGS = 20,
    FOURCC,
    BITS,
    MASKS,
    CAPS2 = 28,
    LEGACY_TEXELS = 32,
    DXGI_FORMAT = 32,
    DIMENSION,
    MISC_FLAGS,
    ARRAY_SIZE,
    ALPHA_MODE,
    DX10_TEXELS,
};

typedef struct dds {
    uint32_t words[128];
} dds;

static dds legacy_file(const char *fourcc, uint32_t width, uint32_t height)
{
    dds file = {{[HEADER_SIZE] = 124, [HEIGHT] = height, [WIDTH] = width, [FORMAT_FLAGS] = 4}};
    memcpy(file.words, (char[]){'D', 'D', 'S', ' '}, 4);
    memcpy(&file.words[FOURCC], fourcc, 4);
    return file;
}

static dds dx10_file(uint32_t format, uint32_t width, uint32_t height)
{
    dds file = legacy_file("DX10", width, height);
    file.words[DXGI_FORMAT] = format;
    file.words[DIMENSION] = 3;
    file.words[ARRAY_SIZE] = 1;
    return file;
}

static sp_image *load(const dds *file)
{
    sp_image *image = sp_image_load_memory(file, sizeof *file);
    assert_ok(image);
    return image;
}

static void assert_first_texel(const dds *file, sp_format format, sp_color expected)
{
    sp_image *image = load(file);
    assert_int_equal(image->format, format);
    sp_image *floats = sp_image_convert(image, SP_FORMAT_RGBA32F);
    const sp_color *texel = floats->data;
    assert_near(texel->r, expected.r, 1e-3);
    assert_near(texel->g, expected.g, 1e-3);
    assert_near(texel->b, expected.b, 1e-3);
    assert_near(texel->a, expected.a, 1e-3);
    sp_image_destroy(floats);
    sp_image_destroy(image);
}

static void a_mip_count_of_zero_is_one_level(void **state)
{
    (void)state;
    dds file = legacy_file("DXT1", 8, 8);
    sp_image *image = load(&file);
    assert_int_equal(image->mips, 1);
    sp_image_destroy(image);
}

static void small_mips_take_whole_blocks(void **state)
{
    (void)state;
    dds file = legacy_file("DXT1", 12, 12);
    file.words[MIPS] = 4;
    sp_image *image = sp_image_load_memory(&file, 128 + 72 + 32 + 8 + 8);
    assert_ok(image);
    const size_t sizes[] = {72, 32, 8, 8};
    for (int mip = 0; mip < 4; mip++) {
        sp_image level = sp_image_level(image, mip, 0);
        assert_int_equal(sp_image_size(&level), sizes[mip]);
    }
    sp_image_destroy(image);
}

static void a_file_that_lacks_its_last_byte_is_refused_by_name(void **state)
{
    (void)state;
    dds file = dx10_file(71, 12, 12);
    file.words[MIPS] = 4;
    assert_ok(sp_file_write("short.dds", &file, 148 + 119));
    assert_null(sp_image_load("short.dds"));
    assert_error_has("short.dds: the file is cut short: it has 267 bytes, but needs 268");
    for (size_t size = 4; size < 268; size++) {
        assert_null(sp_image_load_memory(&file, size));
        assert_error_has("cut short");
    }
}

static void an_unknown_format_is_refused_by_name(void **state)
{
    (void)state;
    dds file = legacy_file("ETC\n", 4, 4);
    assert_ok(sp_file_write("strange.dds", &file, sizeof file));
    assert_null(sp_image_load("strange.dds"));
    assert_error_has("strange.dds: unsupported DDS format: FourCC \"ETC?\"");
}

static void a_bad_header_is_refused_with_the_reason(void **state)
{
    (void)state;
    const struct {
        int word;
        uint32_t value;
        const char *reason;
    } cases[] = {
        {HEADER_SIZE, 0, "damaged"},
        {WIDTH, 0, "0x4"},
        {WIDTH, 16385, "width is 16385, beyond the limit of 16384"},
        {HEIGHT, 0xffffffff, "height is 4294967295"},
        {HEIGHT, 16384, "cut short"},
        {MIPS, 4, "4 mips"},
        {MIPS, 0x80000000, "mip count"},
        {ARRAY_SIZE, 2049, "layer count"},
        {DXGI_FORMAT, 103, "DXGI_FORMAT 103"},
        {FORMAT_FLAGS, 0x40, "0 bits"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        dds file = dx10_file(28, 4, 4);
        file.words[cases[i].word] = cases[i].value;
        assert_null(sp_image_load_memory(&file, sizeof file));
        assert_error_has(cases[i].reason);
    }
}

static void a_claim_of_terabytes_is_refused_before_allocating(void **state)
{
    (void)state;
    dds file = dx10_file(2, 16384, 16384);
    file.words[ARRAY_SIZE] = 2048;
    assert_null(sp_image_load_memory(&file, sizeof file));
    assert_error_has("needs 8796093022356");
}

static void a_cube_must_have_all_its_faces(void **state)
{
    (void)state;
    dds file = legacy_file("DXT1", 4, 4);
    file.words[CAPS2] = 0x7e00;
    assert_null(sp_image_load_memory(&file, sizeof file));
    assert_error_has("faces");
}

static void masks_of_any_arrangement_are_read(void **state)
{
    (void)state;
    const struct {
        uint32_t flags, bits, masks[4], texel;
        sp_format format;
        sp_color color;
    } cases[] = {
        {0x41,
         32,
         {0xff00, 0xff0000, 0xff000000, 0xff},
         0x336699cc,
         SP_FORMAT_RGBA8,
         {0.6f, 0.4f, 0.2f, 0.8f}},
        {0x40,
         32,
         {0xff0000, 0xff00, 0xff, 0xff000000},
         0x336699,
         SP_FORMAT_RGBA8,
         {0.2f, 0.4f, 0.6f, 1}},
        {0x40, 8, {0xe0, 0x1c, 0x3}, 0xe1, SP_FORMAT_RGBA8, {1, 0, 1 / 3.0f, 1}},
        {0x20001, 8, {0xf, 0, 0, 0xf0}, 0x36, SP_FORMAT_RGBA8, {0.4f, 0.4f, 0.4f, 0.2f}},
        {0x2, 8, {0, 0, 0, 0xff}, 0x33, SP_FORMAT_RGBA8, {0, 0, 0, 0.2f}},
        {0x20000, 16, {0xffff}, 0x3333, SP_FORMAT_R16, {0.2f, 0, 0, 1}},
        {0x40, 32, {0xffff, 0xffff0000}, 0x66663333, SP_FORMAT_RG16, {0.2f, 0.4f, 0, 1}},
        {0x80000, 16, {0xff, 0xff00}, 0x7f80, SP_FORMAT_RG16F, {-1, 1, 0, 1}},

        // Headers that mean other than they say, as Microsoft's DirectXTex reads them.
        {0x41,
         32,
         {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000},
         0xc00003ff,
         SP_FORMAT_RGB10A2,
         {1, 0, 0, 1}},
        {0x41,
         32,
         {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000},
         0xc00003ff,
         SP_FORMAT_RGBA16F,
         {0, 0, 1, 1}},
        {0x40, 32, {0x3ff00000, 0xffc00, 0x3ff}, 0x3ff, SP_FORMAT_RGBA16F, {1, 0, 0, 1}},
        {0x80001,
         32,
         {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000},
         0xc0000201,
         SP_FORMAT_RGBA16F,
         {-1, 0, 0, 1}},
        {0x40, 32, {0xffffffff}, 0xc0200000, SP_FORMAT_R32F, {-2.5f, 0, 0, 1}},
        {0x20001, 8, {0xff, 0, 0, 0xff00}, 0x3366, SP_FORMAT_RGBA8, {0.4f, 0.4f, 0.4f, 0.2f}},
        {0x41, 16, {0xff, 0, 0, 0xff00}, 0x3366, SP_FORMAT_RGBA8, {0.4f, 0.4f, 0.4f, 0.2f}},
        {0x40, 8, {0xff}, 0x66, SP_FORMAT_RGBA8, {0.4f, 0.4f, 0.4f, 1}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        dds file = legacy_file("none", 1, 1);
        file.words[FORMAT_FLAGS] = cases[i].flags;
        file.words[BITS] = cases[i].bits;
        memcpy(&file.words[MASKS], cases[i].masks, sizeof cases[i].masks);
        file.words[LEGACY_TEXELS] = cases[i].texel;
        assert_first_texel(&file, cases[i].format, cases[i].color);
    }
}

static void packed_dxgi_formats_keep_their_range(void **state)
{
    (void)state;
    const struct {
        uint32_t dxgi_format, texel[3];
        sp_format format;
        sp_color color;
    } cases[] = {
        {6, {0x3f800000, 0xc0000000, 0x40400000}, SP_FORMAT_RGBA32F, {1, -2, 3, 1}},
        {13, {0x7fff8000, 0xc0004000}, SP_FORMAT_RGBA32F, {-1, 1, 0.5f, -0.5f}},
        {24, {1023 | 341 << 20 | 2u << 30}, SP_FORMAT_RGB10A2, {1, 0, 1 / 3.0f, 2 / 3.0f}},
        {26, {15 << 6 | 17 << 17 | 16u << 27 | 16 << 22}, SP_FORMAT_RG11B10F, {1, 4, 3, 1}},
        {67, {1 | 2 << 9 | 511 << 18 | 25u << 27}, SP_FORMAT_RGBA16F, {2, 4, 1022, 1}},
        {30, {0xff030201}, SP_FORMAT_RGBA8_UINT, {1, 2, 3, 255}},
        {38, {0x0005fffe}, SP_FORMAT_RG16_INT, {-2, 5, 0, 1}},
        {42, {70000}, SP_FORMAT_R32_UINT, {70000, 0, 0, 1}},
        {91, {0xcc336699}, SP_FORMAT_RGBA8_SRGB, {0.2f, 0.4f, 0.6f, 0.8f}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        dds file = dx10_file(cases[i].dxgi_format, 1, 1);
        memcpy(&file.words[DX10_TEXELS], cases[i].texel, sizeof cases[i].texel);
        assert_first_texel(&file, cases[i].format, cases[i].color);
    }
}

static void premultiplied_files_load_with_straight_alpha(void **state)
{
    (void)state;
    dds file = dx10_file(28, 1, 1);
    file.words[ALPHA_MODE] = 2;
    file.words[DX10_TEXELS] = 0x33001133;
    assert_first_texel(&file, SP_FORMAT_RGBA8, sp_rgba(1, 1 / 3.0f, 0, 0.2f));
}

static void a_volume_keeps_the_slices_of_each_mip(void **state)
{
    (void)state;
    dds file = dx10_file(61, 2, 1);
    file.words[DIMENSION] = 4;
    file.words[DEPTH] = 4;
    file.words[MIPS] = 3;
    memcpy(&file.words[DX10_TEXELS], "aabbccddXYZ", 12);
    sp_image *image = load(&file);
    assert_int_equal(image->depth, 4);
    assert_int_equal(image->layers, 1);
    assert_int_equal(sp_image_size(image), 11);
    assert_memory_equal(image->data, "aabbccddXYZ", 11);
    sp_image *array = sp_image_volume_as_array(image);
    assert_int_equal(sp_image_size(array), 12);
    assert_memory_equal(array->data, "aaXbbXccYddY", 12);
    sp_image_destroy(array);
    sp_image_destroy(image);
}

static void a_1d_array_loads_as_layers_of_one_row(void **state)
{
    (void)state;
    for (uint32_t height = 0; height < 2; height++) {
        dds file = dx10_file(61, 3, height);
        file.words[DIMENSION] = 2;
        file.words[ARRAY_SIZE] = 2;
        memcpy(&file.words[DX10_TEXELS], "abcdef", 6);
        sp_image *image = load(&file);
        assert_int_equal(image->height, 1);
        assert_memory_equal(sp_image_level(image, 0, 1).data, "def", 3);
        sp_image_destroy(image);
    }
}

static void every_format_and_shape_survives_saving(void **state)
{
    (void)state;
    const sp_image shapes[] = {
        {.width = 5, .height = 7},
        {.width = 9, .height = 2, .mips = 3, .layers = 3},
        {.width = 4, .height = 4, .mips = 3, .cube = true},
        {.width = 2, .height = 2, .layers = 12, .cube = true},
        {.width = 3, .height = 2, .mips = 4, .depth = 9},
    };
    uint64_t seed = 1;
    for (size_t i = 0; sp_format_describe(i / SP_COUNT_OF(shapes)); i++) {
        sp_image shape = shapes[i % SP_COUNT_OF(shapes)];
        shape.format = i / SP_COUNT_OF(shapes);
        if (sp_format_describe(shape.format)->depth) {
            continue;
        }
        sp_image *image = sp_image_create(&shape);
        size_t size = sp_image_size(image);
        for (size_t byte = 0; byte < size; byte++) {
            ((uint8_t *)image->data)[byte] = (uint8_t)test_random(&seed);
        }
        assert_ok(sp_image_save(image, "saved.DDS"));
        sp_image *loaded = test_load_picture("saved.DDS");
        assert_memory_equal(loaded, image, offsetof(sp_image, cube) + sizeof(bool));
        assert_int_equal(loaded->depth, image->depth);
        assert_memory_equal(loaded->data, image->data, size);
        sp_image_destroy(loaded);
        sp_image_destroy(image);
    }
}

static sp_image *load_reference(const char *name, const char *extension)
{
    char relative[256];
    snprintf(relative, sizeof relative, "dds/%.*s%s", (int)strlen(name) - 4, name, extension);
    return test_load_picture(test_data_path(relative));
}

static void assert_faces_match(const sp_image *cube, const char *name)
{
    sp_image *faces = load_reference(name, ".faces.png");
    faces->height /= 6;
    faces->layers = 6;
    for (int face = 0; face < 6; face++) {
        sp_image actual = sp_image_level(cube, 0, face);
        sp_image expected = sp_image_level(faces, 0, face);
        assert_in_range(test_compare_pictures(&actual, &expected).largest, 0, 1);
    }
    sp_image_destroy(faces);
}

static void outside_files_match_their_reference_pictures(void **state)
{
    (void)state;
    test_table index;
    int count = 0;
    for (test_table_open(&index, "dds/index.tsv"); test_table_next(&index); count++) {
        int layers = test_table_int(&index, "faces") * test_table_int(&index, "array") *
                     test_table_int(&index, "depth");
        int mips = test_table_int(&index, "mips");
        const char *name = test_table_text(&index, "file");
        sp_image *image = load_reference(name, ".dds");
        sp_image *expected = load_reference(name, ".png");
        int largest = test_compare_pictures(image, expected).largest;
        if (largest > 1 || image->mips != mips || sp_image_layers_at(image, 0) != layers) {
            fail_msg("%s: off by %d, %d mips, %d layers", name, largest, image->mips,
                     image->layers);
        }
        if (image->cube) {
            assert_faces_match(image, name);
        }
        sp_image_destroy(image);
        sp_image_destroy(expected);
    }
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mip_count_of_zero_is_one_level),
        cmocka_unit_test(small_mips_take_whole_blocks),
        cmocka_unit_test(a_file_that_lacks_its_last_byte_is_refused_by_name),
        cmocka_unit_test(an_unknown_format_is_refused_by_name),
        cmocka_unit_test(a_bad_header_is_refused_with_the_reason),
        cmocka_unit_test(a_claim_of_terabytes_is_refused_before_allocating),
        cmocka_unit_test(a_cube_must_have_all_its_faces),
        cmocka_unit_test(masks_of_any_arrangement_are_read),
        cmocka_unit_test(packed_dxgi_formats_keep_their_range),
        cmocka_unit_test(premultiplied_files_load_with_straight_alpha),
        cmocka_unit_test(a_volume_keeps_the_slices_of_each_mip),
        cmocka_unit_test(a_1d_array_loads_as_layers_of_one_row),
        cmocka_unit_test(every_format_and_shape_survives_saving),
        cmocka_unit_test(outside_files_match_their_reference_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
