// Texels on their way to, from and between textures, with no shader to convert them.
#include "conformance/textures/suite.h"

#include <string.h>

static void every_format_and_kind_reads_back_as_it_was_given(void **state)
{
    for (int i = 0; i < FORMAT_COUNT * SHAPE_COUNT; i++) {
        const texture_shape *shape = &texture_shapes[i % SHAPE_COUNT];
        sp_image *image =
            random_image(image_like(shape, format_rules[i / SHAPE_COUNT].format, 3), i);
        assert_texture_is(*state, make_texture(*state, (sp_texture_desc){image, shape->kind}),
                          image);
        sp_image_destroy(image);
    }
}

static void every_format_and_kind_is_copied_whole(void **state)
{
    for (int i = 0; i < FORMAT_COUNT; i++) {
        const texture_shape *shape = &texture_shapes[i % SHAPE_COUNT];
        sp_image *image = random_image(image_like(shape, format_rules[i].format, 3), i);
        sp_texture from = make_texture(*state, (sp_texture_desc){image, shape->kind});
        sp_texture to = make_blank(*state, *image, (sp_texture_desc){.kind = shape->kind});
        assert_ok(sp_texture_copy(*state, to, from, NULL));
        assert_texture_is(*state, to, image);
        sp_image_destroy(image);
    }
}

static void copy_region(sp_image *to, const sp_image *from, sp_texture_region region)
{
    size_t size = (size_t)sp_format_describe(to->format)->block_bytes;
    sp_image target = sp_image_level(to, region.to.mip, region.to.layer);
    sp_image source = sp_image_level(from, region.from.mip, region.from.layer);
    for (int y = 0; y < region.height; y++) {
        memcpy((char *)target.data +
                   (size_t)((region.to.y + y) * target.width + region.to.x) * size,
               (char *)source.data +
                   (size_t)((region.from.y + y) * source.width + region.from.x) * size,
               (size_t)region.width * size);
    }
}

static void a_region_changes_only_its_own_texels(void **state)
{
    static const sp_texture_region regions[SHAPE_COUNT] = {
        {{3, 0, 1, 0}, {11, 0, 0, 0}, 6, 1}, {{7, 0, 0, 2}, {1, 0, 1, 1}, 3, 1},
        {{2, 1, 1, 0}, {9, 3, 0, 0}, 7, 2},  {{4, 3, 0, 0}, {0, 0, 1, 2}, 3, 2},
        {{2, 2, 0, 8}, {1, 0, 1, 3}, 2, 1},
    };
    for (int i = 0; i < SHAPE_COUNT * TYPICAL_COUNT; i++) {
        const texture_shape *shape = &texture_shapes[i % SHAPE_COUNT];
        sp_texture_region region = regions[i % SHAPE_COUNT];
        sp_image *images[2];
        sp_texture textures[2];
        for (int n = 0; n < 2; n++) {
            images[n] = random_image(image_like(shape, typical_formats[i / SHAPE_COUNT], 2), n);
            textures[n] = make_texture(*state, (sp_texture_desc){images[n], shape->kind});
        }
        // The second copy is within one texture.
        for (int n = 0; n < 2; n++) {
            assert_ok(sp_texture_copy(*state, textures[n], textures[1], &region));
            copy_region(images[n], images[1], region);
            assert_texture_is(*state, textures[n], images[n]);
        }
        sp_image_destroy(images[0]);
        sp_image_destroy(images[1]);
    }
}

static void an_update_lands_in_one_slice_of_a_volume(void **state)
{
    sp_image *image = random_image((sp_image){SP_FORMAT_RGB10A2, 8, 6, 2, .depth = 6}, 1);
    sp_image *patch = random_image((sp_image){SP_FORMAT_RGB10A2, 3, 2}, 2);
    sp_texture volume = make_texture(*state, (sp_texture_desc){image});
    sp_texture_region region = {.to = {1, 1, 1, 2}, .width = 3, .height = 2};
    assert_ok(sp_texture_update(*state, volume, patch, &region.to));
    copy_region(image, patch, region);
    assert_texture_is(*state, volume, image);
    sp_image_destroy(patch);
    sp_image_destroy(image);
}

static void a_copy_between_srgb_twins_keeps_the_bytes(void **state)
{
    sp_image *image = random_image((sp_image){SP_FORMAT_RGBA8, 300, 4}, 3);
    sp_texture plain = make_texture(*state, (sp_texture_desc){image});
    sp_texture twin = make_blank(*state, *image, (sp_texture_desc){.srgb = true});
    sp_texture back = make_blank(*state, *image, (sp_texture_desc){0});
    assert_ok(sp_texture_copy(*state, twin, plain, NULL) &&
              sp_texture_copy(*state, back, twin, NULL));
    assert_texture_is(*state, twin, image);
    assert_texture_is(*state, back, image);
    sp_image_destroy(image);
}

static void a_copy_is_filtered_across_its_edges(void **state)
{
    uint8_t texels[] = {0, 0, 0, 200};
    sp_image image = {SP_FORMAT_R8, 4, 1, .data = texels};
    sp_texture from = make_texture(*state, (sp_texture_desc){&image});
    probe job = {"Texture2D", "t.SampleLevel(s, p.xy, 0)",
                 make_blank(*state, image, (sp_texture_desc){0})};
    assert_ok(sp_texture_copy(*state, job.texture, from, NULL));
    run_probe(*state, &job);
    assert_near(job.results[0].c[0] * 255, 100, 1);
}

static void depth_and_stencil_are_copied_together(void **state)
{
    sp_texture from = test_target(*state, SP_FORMAT_D24S8, 70, 9);
    sp_texture to = test_target(*state, SP_FORMAT_D24S8, 70, 9);
    sp_texture color = test_target(*state, SP_FORMAT_RGBA8, 70, 9);
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.depth = {from, .clear_stencil = 9}}));
    draw_code(*state,
              "float main(float4 p : SV_Position) : SV_Depth { return p.x < 30 ? 0.25 : 0.75; }",
              (sp_pipeline_desc){0});
    assert_ok(sp_pass_end(*state) && sp_texture_copy(*state, to, from, NULL));

    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0].texture = color,
                                                    .depth = {to, .keep = true}}) &&
              sp_set_stencil_reference(*state, 9));
    draw_code(*state, "float4 main() : SV_Target { return 1; }",
              (sp_pipeline_desc){.stencil.front.compare = SP_COMPARE_EQUAL});
    assert_ok(sp_pass_end(*state));
    const sp_image *picture = test_read(*state, color);
    assert_pixel(picture, 29, 8, 0, (sp_color){0, 0, 0, 0});
    assert_pixel(picture, 69, 8, 0, (sp_color){1, 1, 1, 1});
}

static void a_multisampled_copy_keeps_each_sample(void **state)
{
    sp_texture_desc desc = {.width = 5, .height = 3, .samples = 4};
    sp_texture from = make_texture(*state, desc);
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0].texture = from}));
    draw_code(
        *state,
        "float4 main(out uint coverage : SV_Coverage) : SV_Target { coverage = 6; return 1; }",
        (sp_pipeline_desc){0});
    probe job = {"Texture2DMS", "t.Load(int2(4, 2), n.x)", make_texture(*state, desc),
                 .inputs = {{0}, {1}, {2}, {3}}};
    assert_ok(sp_pass_end(*state) && sp_texture_copy(*state, job.texture, from, NULL));
    run_probe(*state, &job);
    for (int i = 0; i < 4; i++) {
        assert_near(job.results[i].c[0], 6 >> i & 1, 0);
    }
}

static void a_late_read_has_the_texels_of_its_own_moment(void **state)
{
    sp_image *image = random_image(image_like(shape_of(SP_TEXTURE_3D), SP_FORMAT_RG16_INT, 2), 4);
    sp_texture volume = make_texture(*state, (sp_texture_desc){image, .writable = true});
    sp_readback readback = sp_texture_read_later(*state, volume, 1, 3);
    assert_ok(readback.id && sp_texture_clear(*state, volume, (sp_color){0}));
    const sp_image *actual = sp_readback_image(*state, readback);
    assert_ok(actual);
    sp_image expected = sp_image_level(image, 1, 3);
    assert_int_equal(sp_image_size(actual), sp_image_size(&expected));
    assert_memory_equal(actual->data, expected.data, sp_image_size(actual));
    sp_image_destroy(image);
}

static void a_clear_reaches_every_level_of_every_writable_format(void **state)
{
    for (int i = 0; i < FORMAT_COUNT; i++) {
        const format_rule *rule = &format_rules[i];
        const texture_shape *shape = &texture_shapes[i % SHAPE_COUNT];
        if (!sp_device_format_support(*state, rule->format).writable) {
            continue;
        }
        sp_image image = image_like(shape, rule->format, 2);
        sp_texture texture =
            make_blank(*state, image, (sp_texture_desc){.kind = shape->kind, .writable = true});
        bool whole = rule->kind >= UNSIGNED;
        float red = whole ? INFINITY : 0.3f;
        assert_ok(sp_texture_clear(*state, texture, (sp_color){red, -2.75f, 7.5f, 0.75f}));
        texel written = {{red, whole ? -2 : -2.75, whole ? 7 : 7.5, whole ? 0 : 0.75}};
        for (int mip = 0; mip < 2; mip++) {
            const sp_image *level =
                test_read_level(*state, texture, mip, layers_at(&image, mip) - 1);
            assert_stored(rule->format, texel_at(level, 0, level->width - 1, level->height - 1, 0),
                          written, mip);
        }
    }
}

const struct CMUnitTest copy_tests[] = {
    device_test(every_format_and_kind_reads_back_as_it_was_given),
    device_test(every_format_and_kind_is_copied_whole),
    device_test(a_region_changes_only_its_own_texels),
    device_test(an_update_lands_in_one_slice_of_a_volume),
    device_test(a_copy_between_srgb_twins_keeps_the_bytes),
    device_test(a_copy_is_filtered_across_its_edges),
    device_test(depth_and_stencil_are_copied_together),
    device_test(a_multisampled_copy_keeps_each_sample),
    device_test(a_late_read_has_the_texels_of_its_own_moment),
    device_test(a_clear_reaches_every_level_of_every_writable_format),
    {0},
};
