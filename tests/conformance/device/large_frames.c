// Passes too large for a back end to hold at once, whose order must survive being cut in pieces.
#include "conformance/device/suite.h"

static const sp_blend_equation toggle = {SP_FACTOR_INV_DST_COLOR, SP_FACTOR_ZERO};

static void twenty_thousand_draws_all_land_in_order(void **state)
{
    enum {
        PIXELS = 100,
        DRAWS = 200 * PIXELS + PIXELS / 2
    };
    sp_device *device = *state;
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, PIXELS, 1);
    use_pipeline(device,
                 (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS, .blend[0] = {toggle, toggle}});
    vertex points[PIXELS];
    for (int x = 0; x < PIXELS; x++) {
        points[x] = vertex_at(device, (float)x + 0.5f, 0.5f, 0, WHITE);
    }
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, points, sizeof points), 0);
    for (int i = 0; i < DRAWS; i++) {
        sp_draw(device, &(sp_draw_desc){.count = 1, .first = i % PIXELS});
    }
    assert_box(end_target(device, target), (sp_irect){0, 0, PIXELS / 2, 1}, WHITE, CLEAR);
}

// Draws `layers` boxes over an area in one call, each nearer than the last. Only the last is green.
static void draw_layers(sp_device *device, sp_pipeline_desc desc, sp_rect area, int layers)
{
    static instance instances[1 << 18];
    for (int i = 0; i < layers; i++) {
        instances[i] =
            (instance){.shift.z = -(float)i / (1 << 19), .shade = i == layers - 1 ? GREEN : RED};
    }
    vertex corners[6];
    box_vertices(device, (box){area, 0.75f, WHITE}, corners);
    desc.vertex_shader = &suite_VSInstanced;
    desc.pixel_shader = &suite_PSColor;
    use_pipeline(device, desc);
    sp_mat4 identity = sp_mat4_identity();
    use_constants(device, SP_STAGE_VERTEX, suite_Transform_slot, &identity, sizeof identity);
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, corners, sizeof corners), 0);
    sp_set_vertices(
        device, 1, make_buffer(device, SP_BUFFER_VERTEX, instances, layers * sizeof *instances), 0);
    assert_ok(sp_draw_instanced(device, &(sp_draw_desc){.count = 6}, layers));
}

static void hundreds_of_opaque_layers_show_only_the_nearest(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    draw_layers(device, (sp_pipeline_desc){0}, (sp_rect){1, 2, 61, 59}, 300);
    assert_box(end_screen(device), (sp_irect){1, 2, 61, 59}, GREEN, CLEAR);
}

// The boxes stand where four of the CPU back end's tiles meet, and overflow its bins. Red ends on
// only if each of the odd number of red ones is drawn once, and depth lets them by only in order.
static void half_a_million_triangles_in_one_draw_are_each_drawn_once(void **state)
{
    const sp_blend_equation exclusive = {SP_FACTOR_INV_DST_COLOR, SP_FACTOR_INV_SRC_COLOR};
    sp_device *device = *state;
    assert_ok(sp_device_resize(device, 128, 128));
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth.discard = true}));
    draw_layers(device, (sp_pipeline_desc){.blend[0].color = exclusive}, (sp_rect){63, 63, 2, 2},
                1 << 18);
    assert_box(end_screen(device), (sp_irect){63, 63, 2, 2}, sp_rgb(1, 1, 0), CLEAR);
}

const struct CMUnitTest large_frame_tests[] = {
    device_test(twenty_thousand_draws_all_land_in_order),
    device_test(hundreds_of_opaque_layers_show_only_the_nearest),
    device_test(half_a_million_triangles_in_one_draw_are_each_drawn_once),
    {0},
};
