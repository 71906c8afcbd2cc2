// What the back end adds to shaders, and to draws, to give them Direct3D's meaning.
#include "inside.h"

#include "linking.hlsl.h"

enum {
    PATCHES = 32, // At factor 64 they have over 65,535 vertices.
    INSTANCES = 2,
    FIRST = 3,
};

typedef bool patch_draw(sp_device *device);

// `vertex_step` and `first_vertex` give the SV_VertexID of each patch's one control point.
static void check_patches(sp_device *device, patch_draw *draw, int first_vertex, int vertex_step)
{
    test_need_features(device, SP_FEATURE_TESSELLATION | SP_FEATURE_GEOMETRY_SHADERS);
    sp_pipeline pipeline = sp_pipeline_create(
        device,
        &(sp_pipeline_desc){&linking_Number, &linking_Show, .raster.cull = SP_CULL_NONE,
                            .hull_shader = &linking_Keep, .domain_shader = &linking_Spread});
    sp_texture target = begin_target(device, SP_FORMAT_RGBA32_UINT, PATCHES, INSTANCES);
    assert_ok(pipeline.id && sp_set_pipeline(device, pipeline) && draw(device));
    const uint32_t *found = end_target(device, target)->data;
    for (int i = 0; i < PATCHES * INSTANCES; i++, found += 4) {
        int patch = i % PATCHES;
        assert_int_equal(found[0], first_vertex + vertex_step * patch);
        assert_int_equal(found[1], i / PATCHES);
        assert_int_equal(found[2], patch);
        assert_int_equal(found[3], 1);
    }
}

static bool draw_directly(sp_device *device)
{
    return sp_draw_instanced(device, &(sp_draw_desc){PATCHES, FIRST, .first_instance = 5},
                             INSTANCES);
}

static bool draw_indexed_indirectly(sp_device *device)
{
    uint32_t indices[FIRST + PATCHES];
    for (uint32_t i = 0; i < SP_COUNT_OF(indices); i++) {
        indices[i] = 2 * i;
    }
    sp_draw_indexed_arguments arguments = {PATCHES, INSTANCES, FIRST, 100, 5};
    sp_buffer held = test_storage(device, indices, sizeof indices, 4);
    return sp_draw_indexed_indirect(device, held,
                                    test_storage(device, &arguments, sizeof arguments, 0), 0);
}

static void a_long_draw_of_patches_keeps_its_numbers(void **state)
{
    check_patches(*state, draw_directly, 0, 1);
}

static void a_long_indexed_indirect_draw_of_patches_keeps_its_numbers(void **state)
{
    check_patches(*state, draw_indexed_indirectly, 2 * FIRST, 2);
}

static void one_pipeline_writes_whatever_formats_are_bound(void **state)
{
    static const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA16F, SP_FORMAT_RGBA32F,
                                        SP_FORMAT_RGBA32F};
    const sp_color colors[] = {RED, GREEN, BLUE, WHITE};
    sp_device *device = *state;
    sp_texture textures[SP_COUNT_OF(formats)];
    sp_pipeline swap =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = &linking_Swap});
    assert_ok(sp_compute_begin(device, NULL) && sp_set_pipeline(device, swap));
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        textures[i] = make_texture(
            device,
            (sp_texture_desc){.format = formats[i], .width = 1, .height = 1, .writable = true});
        assert_ok(sp_texture_clear(device, textures[i], colors[i]));
    }
    for (size_t i = 1; i < SP_COUNT_OF(formats); i++) {
        assert_ok(sp_set_writable_texture(device, 0, textures[i - 1]) &&
                  sp_set_writable_texture(device, 1, textures[i]) && sp_dispatch(device, 1, 1, 1));
    }
    assert_ok(sp_pass_end(device));
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        assert_filled(test_read(device, textures[i]), colors[(i + 1) % SP_COUNT_OF(colors)]);
    }
}

static void without_robust_access_an_indirect_draw_stops_at_its_last_index(void **state)
{
    static const uint16_t indices[] = {0, 1, 2, 3, 4, 5};
    static const sp_draw_indexed_arguments draws[] = {{UINT32_MAX, 1}, {6, 1, UINT32_MAX}};
    sp_device *device = *state;
    inside(device)->features.robust_indices = false;
    vertex vertices[6];
    begin_screen(device);
    box_vertices(device, (box){.color = GREEN}, vertices);
    use_pipeline(device, (sp_pipeline_desc){0});
    sp_buffer held = make_buffer(device, SP_BUFFER_INDEX16, indices, sizeof indices);
    sp_buffer arguments = test_storage(device, draws, sizeof draws, 0);
    assert_ok(sp_set_vertices(device, 0, test_storage(device, vertices, sizeof vertices, 0), 0) &&
              sp_draw_indexed_indirect(device, held, arguments, 0) &&
              sp_draw_indexed_indirect(device, held, arguments, sizeof draws[0]));
    assert_filled(end_screen(device), GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_long_draw_of_patches_keeps_its_numbers),
        device_test(a_long_indexed_indirect_draw_of_patches_keeps_its_numbers),
        device_test(one_pipeline_writes_whatever_formats_are_bound),
        device_test(without_robust_access_an_indirect_draw_stops_at_its_last_index),
    };
    return run_device_tests(tests);
}
