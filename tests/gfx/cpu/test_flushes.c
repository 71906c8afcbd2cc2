// The CPU back end draws a pass in pieces when its memory fills. No picture may show where.
#include "conformance/device/drawing.h"
#include "gfx/cpu/work.h"

#include <stdlib.h>
#include <string.h>

static const sp_blend_state additive = {{SP_FACTOR_ONE, SP_FACTOR_ONE},
                                        {SP_FACTOR_ONE, SP_FACTOR_ONE}};

static void use_instances(sp_device *device, const vertex triangle[3], const instance *instances,
                          int count)
{
    sp_mat4 identity = sp_mat4_identity();
    use_constants(device, SP_STAGE_VERTEX, 0, &identity, sizeof identity);
    size_t size = (size_t)count * sizeof *instances;
    assert_ok(sp_set_vertices(
        device, 0, make_buffer(device, SP_BUFFER_VERTEX, triangle, sizeof(vertex[3])), 0));
    assert_ok(
        sp_set_vertices(device, 1, make_buffer(device, SP_BUFFER_VERTEX, instances, size), 0));
}

// Red counts the triangles on a pixel, and alpha keeps the number of the last.
static void more_triangles_than_the_bins_hold_are_each_drawn_once_and_in_order(void **state)
{
    enum {
        SIDE = 128,
        LAYERS = SP_BIN_BYTES / sizeof(sp_cpu_triangle) / (SIDE * SIDE) + 4,
        COUNT = SIDE * SIDE * LAYERS,
    };
    sp_device *device = *state;
    instance *instances = test_malloc(COUNT * sizeof *instances);
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE % SIDE;
        int layer = i / (SIDE * SIDE);
        instances[i] = (instance){{(float)(i % SIDE) * 2 / SIDE, (float)row * -2 / SIDE, 0, 0},
                                  {STEP, 0, 0, (float)layer * STEP}};
    }
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, SIDE, SIDE);
    use_pipeline(device, (sp_pipeline_desc){&suite_VSInstanced, &suite_PSColor,
                                            .blend[0].color = additive.color});
    const vertex triangle[3] = {vertex_at(device, 0, 0, 0, WHITE),
                                vertex_at(device, 1.25f, 0, 0, WHITE),
                                vertex_at(device, 0, 1.25f, 0, WHITE)};
    use_instances(device, triangle, instances, COUNT);
    test_free(instances);
    assert_ok(sp_draw_instanced(device, &(sp_draw_desc){.count = 3}, COUNT));
    assert_filled(end_target(device, target), sp_rgba(LAYERS * STEP, 0, 0, (LAYERS - 1) * STEP));
}

// Each sliver crosses every tile, but covers only the last pixels of two rows. The triangles
// behind the eye make the draw large, so that its jobs are too.
static void a_job_that_alone_overfills_the_bins_is_split(void **state)
{
    enum {
        WIDTH = SP_MAX_TEXTURE_SIZE,
        TILES = 2 * WIDTH / SP_TILE_SIZE,
        SLIVERS = SP_BIN_BYTES / sizeof(sp_cpu_bin_entry) / TILES,
        COUNT = 20 * SLIVERS,
    };
    (void)state;
    sp_device *device = test_device((sp_device_desc){.threads = 2, .width = 1, .height = 1});
    instance *instances = test_malloc(COUNT * sizeof *instances);
    for (int i = 0; i < COUNT; i++) {
        instances[i] = (instance){{0, 0, i < SLIVERS ? 0 : -1, 0}, WHITE};
    }
    sp_texture target = begin_target(device, SP_FORMAT_R32F, WIDTH, 2 * SP_TILE_SIZE);
    use_pipeline(device,
                 (sp_pipeline_desc){&suite_VSInstanced, &suite_PSColor, .blend[0] = additive});
    assert_ok(sp_set_scissor(device, (sp_irect){0, SP_TILE_SIZE - 1, WIDTH, 2}));
    const vertex triangle[3] = {vertex_at(device, 0, SP_TILE_SIZE, 0, WHITE),
                                vertex_at(device, WIDTH, SP_TILE_SIZE - 0.50390625f, 0, WHITE),
                                vertex_at(device, WIDTH, SP_TILE_SIZE + 0.50390625f, 0, WHITE)};
    use_instances(device, triangle, instances, COUNT);
    test_free(instances);
    assert_ok(sp_draw_instanced(device, &(sp_draw_desc){.count = 3}, COUNT));
    const sp_image *picture = end_target(device, target);
    for (int y = SP_TILE_SIZE - 1; y <= SP_TILE_SIZE; y++) {
        assert_pixel(picture, WIDTH - 1, y, 0, sp_rgb(SLIVERS, 0, 0));
        assert_pixel(picture, WIDTH / 2, y, 0, sp_rgb(0, 0, 0));
    }
}

static void more_draws_than_may_wait_are_each_drawn_once(void **state)
{
    enum {
        DRAWS = 70000
    };
    sp_device *device = *state;
    sp_texture target = begin_target(device, SP_FORMAT_R32F, 1, 1);
    use_pipeline(device, (sp_pipeline_desc){.blend[0] = additive});
    sp_buffer buffer = make_dynamic_buffer(device, SP_BUFFER_VERTEX, sizeof(vertex[6]));
    assert_ok(sp_set_vertices(device, 0, buffer, 0));
    for (int i = 0; i < DRAWS; i++) {
        vertex vertices[6];
        box_vertices(device, (box){.color = {(float)(i % 2 + 1), 0, 0, 1}}, vertices);
        assert_ok(sp_buffer_update(device, buffer, vertices, sizeof vertices));
        assert_ok(sp_draw(device, &(sp_draw_desc){.count = 6}));
    }
    assert_pixel(end_target(device, target), 0, 0, 0, sp_rgb(DRAWS * 1.5f, 0, 0));
}

typedef struct targets {
    sp_format color;
    sp_format depth;
    int samples;
} targets;

// Destroying a buffer that a waiting draw reads makes the back end store and load every tile.
static const sp_image *draw_layers(sp_device *device, targets formats, bool interrupted)
{
    sp_texture_desc desc = {
        .format = formats.color, .width = 70, .height = 67, .render_target = true};
    sp_texture result = make_texture(device, desc);
    desc.samples = formats.samples;
    sp_pass_desc pass = {.colors[0] = {make_texture(device, desc), .clear = {0.3f, 0.1f, 0.7f, 1}},
                         .depth.discard = true};
    pass.colors[0].resolve = formats.samples > 1 ? result : (sp_texture){0};
    desc.format = formats.depth;
    pass.depth.texture = make_texture(device, desc);
    assert_ok(sp_pass_begin(device, &pass));

    uint64_t seed = 5;
    vertex corners[3];
    for (int i = 0; i < 24; i++) {
        // An odd draw repeats the one before, and shows only where the stored depth is exact.
        sp_stencil_face counting = {SP_COMPARE_GREATER, .pass = SP_STENCIL_INCREMENT_WRAP};
        use_pipeline(device,
                     (sp_pipeline_desc){
                         .raster.cull = SP_CULL_NONE,
                         .depth.compare = i % 2 ? SP_COMPARE_EQUAL : SP_COMPARE_LESS,
                         .stencil = {counting, counting},
                         .blend[0].color = {SP_FACTOR_SRC_ALPHA,
                                            i % 4 ? SP_FACTOR_INV_SRC_ALPHA : SP_FACTOR_ZERO}});
        assert_ok(sp_set_stencil_reference(device, 5));
        for (int corner = 0; i % 2 == 0 && corner < 3; corner++) {
            sp_color place = random_color(&seed);
            corners[corner] = vertex_at(device, place.r * 110 - 20, place.g * 110 - 20, place.b,
                                        random_color(&seed));
        }
        sp_buffer buffer = make_buffer(device, SP_BUFFER_VERTEX, corners, sizeof corners);
        assert_ok(sp_set_vertices(device, 0, buffer, 0) &&
                  sp_draw(device, &(sp_draw_desc){.count = 3}));
        if (interrupted) {
            sp_buffer_destroy(device, buffer);
        }
    }
    return end_target(device, formats.samples > 1 ? result : pass.colors[0].texture);
}

static void a_pass_gives_the_same_bytes_however_often_it_is_interrupted(void **state)
{
    static const sp_format colors[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA8_SRGB, SP_FORMAT_RG8,
                                       SP_FORMAT_RGBA16F, SP_FORMAT_RGBA32F};
    static const sp_format depths[] = {SP_FORMAT_D24S8, SP_FORMAT_D16, SP_FORMAT_D32F};
    for (size_t i = 0; i < 2 * SP_COUNT_OF(colors); i++) {
        targets formats = {colors[i / 2], depths[i % 3], i % 2 ? 4 : 1};
        const sp_image *whole = draw_layers(*state, formats, false);
        const sp_image *pieces = draw_layers(*state, formats, true);
        assert_memory_equal(whole->data, pieces->data, sp_image_size(whole));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(more_triangles_than_the_bins_hold_are_each_drawn_once_and_in_order),
        device_test(a_job_that_alone_overfills_the_bins_is_split),
        device_test(more_draws_than_may_wait_are_each_drawn_once),
        device_test(a_pass_gives_the_same_bytes_however_often_it_is_interrupted),
    };
    return run_device_tests(tests);
}
