// Copying and clearing textures, and making their mips.
#include "conformance/transfer/tests.h"

#include <math.h>
#include <string.h>

enum {
    MOST_BYTES = 1 << 15
};

typedef struct noisy_texture {
    sp_texture texture;
    sp_image image; // What it should hold.
    uint8_t bytes[MOST_BYTES];
} noisy_texture;

static void make_noisy(sp_device *device, sp_texture_kind kind, sp_image shape, uint64_t seed,
                       noisy_texture *made)
{
    made->image = shape;
    made->image.data = made->bytes;
    assert_in_range(sp_image_size(&made->image), 1, MOST_BYTES);
    random_bytes(&seed, made->bytes, sizeof made->bytes);
    made->texture = make_texture(device, (sp_texture_desc){&made->image, kind});
}

static void assert_holds(sp_device *device, sp_texture texture, const sp_image *image)
{
    sp_texture_info info = sp_texture_describe(device, texture);
    for (int mip = 0; mip < info.mips; mip++) {
        int slices = info.depth >> mip ? info.depth >> mip : 1;
        for (int layer = 0; layer < info.layers * slices; layer++) {
            sp_image level = sp_image_level(image, mip, layer);
            assert_memory_equal(test_read_level(device, texture, mip, layer)->data, level.data,
                                sp_image_size(&level));
        }
    }
}

static uint8_t *texel_at(const sp_image *image, sp_texture_origin origin, int row)
{
    sp_image level = sp_image_level(image, origin.mip, origin.layer);
    size_t index = (size_t)(origin.y + row) * (size_t)level.width + (size_t)origin.x;
    return (uint8_t *)level.data + index * (size_t)sp_format_describe(image->format)->block_bytes;
}

static void copy_both(sp_device *device, noisy_texture *to, const noisy_texture *from,
                      sp_texture_region region)
{
    assert_ok(sp_texture_copy(device, to->texture, from->texture, &region));
    sp_image source = sp_image_level(&from->image, region.from.mip, region.from.layer);
    int width = region.width ? region.width : source.width - region.from.x;
    int height = region.height ? region.height : source.height - region.from.y;
    for (int row = 0; row < height; row++) {
        memcpy(texel_at(&to->image, region.to, row), texel_at(&from->image, region.from, row),
               (size_t)width * (size_t)sp_format_describe(source.format)->block_bytes);
    }
}

void a_whole_copy_takes_every_level_of_every_kind(void **state)
{
    static const struct {
        sp_texture_kind kind;
        sp_image shape;
    } cases[] = {
        {SP_TEXTURE_2D, {SP_FORMAT_RGBA8, 13, 7, 4}},
        {SP_TEXTURE_2D, {SP_FORMAT_R8, 5, 3, 2}},
        {SP_TEXTURE_2D, {SP_FORMAT_RGB10A2, 3, 3}},
        {SP_TEXTURE_2D_ARRAY, {SP_FORMAT_RGBA32_UINT, 6, 5, 2, 3}},
        {SP_TEXTURE_CUBE, {SP_FORMAT_RG16, 4, 4, 3, .cube = true}},
        {SP_TEXTURE_1D, {SP_FORMAT_R16_INT, 9, 1, 4}},
        {SP_TEXTURE_1D_ARRAY, {SP_FORMAT_RG8, 9, 1, 2, 3}},
        {SP_TEXTURE_3D, {SP_FORMAT_RGBA8, 6, 4, 3, .depth = 5}},
    };
    static noisy_texture from;
    static noisy_texture to;
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        make_noisy(*state, cases[i].kind, cases[i].shape, 1, &from);
        make_noisy(*state, cases[i].kind, cases[i].shape, 2, &to);
        assert_ok(sp_texture_copy(*state, to.texture, from.texture, NULL));
        sp_texture_destroy(*state, from.texture);
        assert_holds(*state, to.texture, &from.image);
    }
}

void a_region_changes_only_its_texels(void **state)
{
    static noisy_texture array;
    static noisy_texture cube;
    make_noisy(*state, SP_TEXTURE_2D_ARRAY, (sp_image){SP_FORMAT_RGBA8, 21, 13, 3, 2}, 1, &array);
    make_noisy(*state, SP_TEXTURE_CUBE, (sp_image){SP_FORMAT_RGBA8_SRGB, 16, 16, 2, .cube = true},
               2, &cube);
    copy_both(*state, &array, &cube, (sp_texture_region){{3, 2, 0, 1}, {5, 9, 0, 4}, 7, 3});
    copy_both(*state, &cube, &array, (sp_texture_region){{1, 0, 1, 5}, {4, 1, 0, 1}, 7, 8});
    copy_both(*state, &cube, &array, (sp_texture_region){{9, 9, 0, 2}, {3, 2, 1, 0}});
    copy_both(*state, &array, &array, (sp_texture_region){{0, 0, 2, 0}, {16, 10, 0, 0}});
    copy_both(*state, &array, &array, (sp_texture_region){{.layer = 0}, {.x = 1, .layer = 1}});
    assert_holds(*state, array.texture, &array.image);
    assert_holds(*state, cube.texture, &cube.image);
}

void a_region_of_a_volume_is_of_one_slice(void **state)
{
    static noisy_texture first;
    static noisy_texture second;
    make_noisy(*state, SP_TEXTURE_3D, (sp_image){SP_FORMAT_R16, 8, 6, 2, .depth = 7}, 1, &first);
    make_noisy(*state, SP_TEXTURE_3D, (sp_image){SP_FORMAT_R16, 5, 5, .depth = 2}, 2, &second);
    copy_both(*state, &first, &second, (sp_texture_region){{2, 1, 0, 6}, {1, 0, 0, 1}, 3, 4});
    copy_both(*state, &second, &first, (sp_texture_region){{1, 1, 0, 0}, {0, 0, 1, 2}});
    copy_both(*state, &first, &first, (sp_texture_region){{0, 0, 1, 1}, {3, 2, 0, 6}, 4, 3});
    copy_both(*state, &first, &first, (sp_texture_region){{.layer = 2}, {.layer = 6}});
    assert_holds(*state, first.texture, &first.image);
    assert_holds(*state, second.texture, &second.image);
}

// Draws a texture into a 4x4 target with point filtering.
static const sp_image *show(sp_device *device, sp_texture texture)
{
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 4, 4);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured});
    use_sampler(device, 0, (sp_sampler_desc){SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT});
    assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, 0, texture));
    draw_box(device, (box){.color = WHITE, .across.x = 1, .down.y = 1});
    return end_target(device, target);
}

void compressed_blocks_are_copied_whole(void **state)
{
    // Each block is its first 5:6:5 colour throughout.
    uint16_t blocks[4][4] = {{0xf800}, {0x07e0}, {0x001f}, {0xffff}};
    sp_image image = {SP_FORMAT_BC1, 8, 8, .data = blocks};
    sp_texture from = make_texture(*state, (sp_texture_desc){&image});
    sp_texture to = make_texture(*state, (sp_texture_desc){&image});
    assert_pattern(show(*state, to), "rrgg rrgg bbww bbww ");
    assert_ok(sp_texture_copy(*state, to, from, &(sp_texture_region){{4, 0}, {0, 4}, 4, 4}));
    assert_ok(sp_texture_copy(*state, to, from, &(sp_texture_region){{0, 4}, {4, 0}, 4, 4}));
    assert_pattern(show(*state, to), "rrbb rrbb ggww ggww ");
}

static void paint(sp_device *device, sp_pass_desc pass, box shape)
{
    assert_ok(sp_pass_begin(device, &pass));
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, shape);
    assert_ok(sp_pass_end(device));
}

void a_copy_of_a_target_lies_between_the_passes_around_it(void **state)
{
    sp_device *device = *state;
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, 4, 4);
    sp_texture kept = make_texture(device, (sp_texture_desc){.width = 4, .height = 4});
    paint(device, (sp_pass_desc){{{target}}}, (box){{0, 0, 2, 1}, .color = RED});
    assert_ok(sp_texture_copy(device, kept, target, NULL));
    paint(device, (sp_pass_desc){{{target}}}, (box){{0, 1, 1, 1}, .color = GREEN});
    assert_ok(sp_texture_copy(device, target, kept, &(sp_texture_region){{2, 0}, {0}, 2, 1}));
    paint(device, (sp_pass_desc){{{target, .keep = true}}}, (box){{3, 0, 1, 2}, .color = BLUE});
    assert_pattern(show(device, kept), "rr ");
    assert_pattern(test_read(device, target), "..rb g..b ");
}

void copied_depth_and_stencil_test_later_draws(void **state)
{
    sp_device *device = *state;
    for (sp_format format = SP_FORMAT_D16; format <= SP_FORMAT_D32F; format++) {
        sp_texture color = test_target(device, SP_FORMAT_RGBA8, 4, 4);
        sp_texture from = test_target(device, format, 4, 4);
        sp_texture to = test_target(device, format, 4, 4);
        paint(device, (sp_pass_desc){{{color}}, {from, .clear_stencil = 9}},
              (box){{0, 0, 2, 4}, 0.25f});
        assert_ok(sp_texture_copy(device, to, from, NULL));
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{color}}, {to, .keep = true}}));
        use_pipeline(device, (sp_pipeline_desc){.stencil.front.compare = SP_COMPARE_EQUAL});
        assert_ok(sp_set_stencil_reference(device, 9));
        draw_box(device, (box){{0, 0, 4, 1}, 0.5f, GREEN});
        assert_pattern(end_target(device, color), "..gg ");
    }
}

void a_copy_keeps_each_sample(void **state)
{
    sp_device *device = *state;
    sp_texture_desc desc = {.format = SP_FORMAT_RGBA16F, .width = 4, .height = 4, .samples = 4};
    sp_texture from = make_texture(device, desc);
    sp_texture to = make_texture(device, desc);
    sp_texture resolved = test_target(device, desc.format, 4, 4);
    // The samples lie 2, 6, 10 and 14 sixteenths across the pixel.
    paint(device, (sp_pass_desc){{{from}}}, (box){{0, 0, 0.5f, 4}, .color = RED});
    assert_ok(sp_texture_copy(device, to, from, NULL));
    paint(device, (sp_pass_desc){{{to, .keep = true, .resolve = resolved}}},
          (box){{0, 0, 0.25f, 4}, .color = GREEN});
    assert_box(test_read(device, resolved), (sp_irect){0, 0, 1, 4}, sp_rgba(0.25f, 0.25f, 0, 0.5f),
               CLEAR);
}

void a_clear_sets_every_level_in_the_formats_own_terms(void **state)
{
    static const struct {
        sp_format format;
        sp_color color;
        uint32_t texel;
    } cases[] = {
        {SP_FORMAT_RGBA8, {0.2f, 2, -1, 0.6f}, 0x9900ff33},
        {SP_FORMAT_R32F, {-2.5f}, 0xc0200000},
        {SP_FORMAT_RG16F, {1, -2}, 0xc0003c00},
        {SP_FORMAT_R32_UINT, {INFINITY}, UINT32_MAX},
        {SP_FORMAT_R32_INT, {-7.9f}, (uint32_t)-7},
        {SP_FORMAT_RGBA8_UINT, {300, -1, 7.9f, NAN}, 0x000700ff},
        {SP_FORMAT_RG16_INT, {-40000, 40000}, 0x7fff8000},
    };
    static const sp_texture_desc shapes[] = {
        {.kind = SP_TEXTURE_2D_ARRAY, .width = 5, .height = 3, .mips = 2, .layers = 2},
        {.kind = SP_TEXTURE_3D, .width = 3, .height = 2, .mips = 2, .depth = 4},
        {.kind = SP_TEXTURE_1D, .width = 7, .height = 1, .mips = 3},
    };
    uint32_t texels[64];
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        if (!sp_device_format_support(*state, cases[i].format).writable) {
            continue;
        }
        sp_texture_desc desc = shapes[i % SP_COUNT_OF(shapes)];
        desc.format = cases[i].format;
        desc.writable = true;
        sp_texture texture = make_texture(*state, desc);
        assert_ok(sp_texture_clear(*state, texture, cases[i].color));
        for (size_t j = 0; j < SP_COUNT_OF(texels); j++) {
            texels[j] = cases[i].texel;
        }
        assert_holds(*state, texture,
                     &(sp_image){desc.format, desc.width, desc.height, desc.mips, desc.layers,
                                 .data = texels, .depth = desc.depth});
    }
}

void the_mips_of_a_target_average_what_was_drawn_in_each_layer(void **state)
{
    sp_device *device = *state;
    sp_texture texture = make_texture(device, (sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY,
                                                                .format = SP_FORMAT_RGBA16F,
                                                                .width = 8,
                                                                .height = 4,
                                                                .mips = 4,
                                                                .layers = 2,
                                                                .render_target = true});
    paint(device, (sp_pass_desc){{{texture}}}, (box){{0, 0, 1, 4}, .color = RED});
    paint(device, (sp_pass_desc){{{texture, .layer = 1}}}, (box){{4, 0, 4, 1}, .color = GREEN});
    assert_ok(sp_texture_generate_mips(device, texture));
    assert_box(test_read_level(device, texture, 1, 0), (sp_irect){0, 0, 1, 2},
               sp_rgba(0.5f, 0, 0, 0.5f), CLEAR);
    assert_box(test_read_level(device, texture, 2, 1), (sp_irect){1, 0, 1, 1},
               sp_rgba(0, 0.25f, 0, 0.25f), CLEAR);
    assert_filled(test_read_level(device, texture, 3, 0), sp_rgba(0.125f, 0, 0, 0.125f));
    assert_filled(test_read_level(device, texture, 3, 1), sp_rgba(0, 0.125f, 0, 0.125f));
}

void the_mips_of_an_srgb_target_are_averaged_in_linear_light(void **state)
{
    sp_texture_desc desc = {
        .width = 2, .height = 2, .mips = 2, .render_target = true, .srgb = true};
    sp_texture texture = make_texture(*state, desc);
    paint(*state, (sp_pass_desc){{{texture}}}, (box){{0, 0, 1, 2}, .color = WHITE});
    assert_ok(sp_texture_generate_mips(*state, texture));
    const uint8_t *texel = test_read_level(*state, texture, 1, 0)->data;
    // 0.5 encodes as 187.5 of 255, and alpha is not encoded.
    assert_in_range(texel[0], 187, 188);
    assert_in_range(texel[3], 127, 128);
}
