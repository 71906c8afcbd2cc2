// Vertex formats and layouts, instancing, and the bases of a draw.
#include "conformance/device/suite.h"

#include <string.h>

typedef struct format_case {
    sp_vertex_format format;
    union {
        float floats[4];
        uint32_t words[4];
        int32_t signed_words[4];
        uint16_t shorts[4];
        int16_t signed_shorts[4];
        uint8_t bytes[4];
        int8_t signed_bytes[4];
    };
    sp_color expected;
} format_case;

static const format_case real_cases[] = {
    {SP_VERTEX_FLOAT1, .floats = {1.5f, 9, 9, 9}, {1.5f, 0, 0, 1}},
    {SP_VERTEX_FLOAT2, .floats = {1.5f, -2, 9, 9}, {1.5f, -2, 0, 1}},
    {SP_VERTEX_FLOAT3, .floats = {1.5f, -2, 3, 9}, {1.5f, -2, 3, 1}},
    {SP_VERTEX_FLOAT4, .floats = {1.5f, -2, 3, 0.25f}, {1.5f, -2, 3, 0.25f}},
    {SP_VERTEX_HALF2, .shorts = {0x3e00, 0xc000, 0x3c00, 0x4000}, {1.5f, -2, 0, 1}},
    {SP_VERTEX_HALF4, .shorts = {0x3e00, 0xc000, 0x0200, 0x3400}, {1.5f, -2, 0x1p-15f, 0.25f}},
    {SP_VERTEX_UNORM8X4, .bytes = {0, 51, 204, 255}, {0, 0.2f, 0.8f, 1}},
    {SP_VERTEX_SNORM8X4, .signed_bytes = {-127, -64, 0, 127}, {-1, -64 / 127.0f, 0, 1}},
    {SP_VERTEX_UNORM16X2, .shorts = {13107, 65535, 9, 9}, {0.2f, 1, 0, 1}},
    {SP_VERTEX_UNORM16X4, .shorts = {13107, 65535, 0, 52428}, {0.2f, 1, 0, 0.8f}},
    {SP_VERTEX_SNORM16X2, .signed_shorts = {-32767, 32767, 9, 9}, {-1, 1, 0, 1}},
    {SP_VERTEX_SNORM16X4, .signed_shorts = {-4681, 32767, 0, 9362}, {-1 / 7.0f, 1, 0, 2 / 7.0f}},
    {SP_VERTEX_SNORM8X4, .signed_bytes = {-128, 0, 0, 0}, {-1, 0, 0, 0}},
    {SP_VERTEX_SNORM16X2, .signed_shorts = {-32768, 0}, {-1, 0, 0, 1}},
};

static const format_case natural_cases[] = {
    {SP_VERTEX_UINT8X4, .bytes = {1, 128, 255, 0}, {1, 128, 255, 0}},
    {SP_VERTEX_UINT16X2, .shorts = {7, 65535, 9, 9}, {7, 65535, 0, 1}},
    {SP_VERTEX_UINT16X4, .shorts = {7, 65535, 32768, 9}, {7, 65535, 32768, 9}},
    {SP_VERTEX_UINT1, .words = {0x80000000u, 9, 9, 9}, {0x1p31f, 0, 0, 1}},
    {SP_VERTEX_UINT2, .words = {1, 16777215, 9, 9}, {1, 16777215, 0, 1}},
    {SP_VERTEX_UINT3, .words = {1, 2, 3, 9}, {1, 2, 3, 1}},
    {SP_VERTEX_UINT4, .words = {1, 2, 3, 4}, {1, 2, 3, 4}},
};

static const format_case whole_cases[] = {
    {SP_VERTEX_INT1, .signed_words = {INT32_MIN, 9, 9, 9}, {-0x1p31f, 0, 0, 1}},
    {SP_VERTEX_INT2, .signed_words = {-1, 16777215, 9, 9}, {-1, 16777215, 0, 1}},
    {SP_VERTEX_INT3, .signed_words = {-1, 2, -3, 9}, {-1, 2, -3, 1}},
    {SP_VERTEX_INT4, .signed_words = {-1, 2, -3, 4}, {-1, 2, -3, 4}},
};

// Draws a point at (x, 0) that reads one element of each type.
static void draw_formats(sp_device *device, int x, const format_case *const cases[3])
{
    static const char *const semantics[] = {"REAL", "natural", "Whole0"};
    sp_pipeline_desc desc = {
        .vertex_shader = &suite_VSFormats,
        .pixel_shader = &suite_PSTargets,
        .layout.elements[0] = {"POSITION", SP_VERTEX_FLOAT4},
        .topology = SP_TOPOLOGY_POINTS,
    };
    uint32_t words[16];
    vertex place = vertex_at(device, (float)x + 0.5f, 0.5f, 0, CLEAR);
    memcpy(words, &place.position, sizeof place.position);
    for (int i = 0; i < 3; i++) {
        desc.layout.elements[i + 1] =
            (sp_vertex_element){semantics[i], cases[i]->format, 48 - 16 * i};
        memcpy(&words[12 - 4 * i], cases[i]->words, sizeof cases[i]->words);
    }
    use_pipeline(device, desc);
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, words, sizeof words), 0);
    sp_draw(device, &(sp_draw_desc){.count = 1});
}

static void every_vertex_format_is_decoded_and_padded_with_0_0_1(void **state)
{
    sp_device *device = *state;
    const format_case *cases[SP_COUNT_OF(real_cases)][3];
    sp_pass_desc pass = begin_targets(device, SP_FORMAT_RGBA32F, 16, 2);
    for (size_t x = 0; x < SP_COUNT_OF(cases); x++) {
        cases[x][0] = &real_cases[x];
        cases[x][1] = &natural_cases[x % SP_COUNT_OF(natural_cases)];
        cases[x][2] = &whole_cases[x % SP_COUNT_OF(whole_cases)];
        draw_formats(device, (int)x, cases[x]);
    }
    assert_ok(sp_pass_end(device));
    for (int type = 0; type < 3; type++) {
        const sp_image *picture = test_read(device, pass.colors[type].texture);
        for (size_t x = 0; x < SP_COUNT_OF(cases); x++) {
            assert_pixel(picture, (int)x, 0, 1e-6f, cases[x][type]->expected);
        }
    }
}

static void elements_come_from_their_own_slots_strides_and_offsets(void **state)
{
    sp_device *device = *state;
    // Three floats are skipped by the binding, and each position is followed by a spare one.
    const float positions[] = {9, 9, 9, -1, 1, 9, -0.75f, 1, 9, -1, 0.5f, 9, -0.75f, 0.5f};
    const uint8_t colors[4][12] = {{[9] = 255, [11] = 255},
                                   {[9] = 255, [11] = 255},
                                   {[9] = 255, [11] = 255},
                                   {[9] = 255, [11] = 255}};
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){
                             .layout.elements = {{"color", SP_VERTEX_UNORM8X4, 8, 7},
                                                 {"UNUSED", SP_VERTEX_FLOAT4, 0, 5},
                                                 {"TEXCOORD0", SP_VERTEX_HALF2, 0, 7},
                                                 {"POSITION", SP_VERTEX_FLOAT2, 0, 2}},
                             .layout.slots[2].stride = 12,
                             .topology = SP_TOPOLOGY_TRIANGLE_STRIP,
                         });
    sp_set_vertices(device, 2, make_buffer(device, SP_BUFFER_VERTEX, positions, sizeof positions),
                    12);
    sp_set_vertices(device, 7, make_buffer(device, SP_BUFFER_VERTEX, colors, sizeof colors), 0);
    sp_draw(device, &(sp_draw_desc){.count = 4});
    assert_box(end_screen(device), (sp_irect){0, 0, 8, 16}, GREEN, CLEAR);
}

// Instance n is moved n pixels right on a grid of the pass's width, and shaded with colors[n % 4].
static void use_instances(sp_device *device, sp_pipeline_desc desc, int count)
{
    const sp_color colors[] = {RED, GREEN, BLUE, WHITE};
    sp_pass_info pass = sp_pass_describe(device);
    instance *instances = test_calloc((size_t)count, sizeof *instances);
    for (int i = 0; i < count; i++) {
        int row = i / pass.width;
        instances[i] = (instance){
            {2.0f * (float)(i % pass.width) / pass.width, -2.0f * (float)row / pass.height},
            colors[i % 4]};
    }
    sp_buffer buffer = make_buffer(device, SP_BUFFER_VERTEX, instances, count * sizeof *instances);
    test_free(instances);
    desc.vertex_shader = &suite_VSInstanced;
    use_pipeline(device, desc);
    sp_mat4 identity = sp_mat4_identity();
    use_constants(device, SP_STAGE_VERTEX, suite_Transform_slot, &identity, sizeof identity);
    sp_set_vertices(device, 1, buffer, 0);
}

static void instances_step_their_own_data_and_each_starts_a_new_strip(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_instances(device,
                  (sp_pipeline_desc){.pixel_shader = &suite_PSColor,
                                     .topology = SP_TOPOLOGY_TRIANGLE_STRIP,
                                     .raster.cull = SP_CULL_NONE},
                  8);
    const vertex corners[] = {
        vertex_at(device, 0, 0, 0, WHITE), vertex_at(device, 0.75f, 0, 0, WHITE),
        vertex_at(device, 0, 2, 0, WHITE), vertex_at(device, 0.75f, 2, 0, WHITE)};
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, corners, sizeof corners), 0);
    sp_draw_instanced(device, &(sp_draw_desc){.count = 4, .first_instance = 2}, 5);
    sp_draw(device, &(sp_draw_desc){.count = 4});
    assert_pattern(end_screen(device), "r.bwrgb "
                                       "r.bwrgb ");
}

static void seventy_thousand_instances_all_land(void **state)
{
    sp_device *device = *state;
    const sp_color colors[] = {RED, GREEN, BLUE, WHITE};
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 350, 200);
    use_instances(device, (sp_pipeline_desc){.pixel_shader = &suite_PSColor}, 70000);
    vertex corners[6];
    box_vertices(device, (box){{0, 0, 1, 1}, .color = WHITE}, corners);
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, corners, sizeof corners), 0);
    sp_draw_instanced(device, &(sp_draw_desc){.count = 6}, 70000);
    const sp_image *picture = end_target(device, target);
    for (int i = 0; i < 70000; i++) {
        assert_pixel(picture, i % 350, i / 350, 0, colors[i % 4]);
    }
}

static void vertex_and_instance_ids_leave_out_the_bases(void **state)
{
    sp_device *device = *state;
    sp_pass_desc pass = begin_targets(device, SP_FORMAT_RGBA32F, 8, 8);
    use_instances(
        device,
        (sp_pipeline_desc){.pixel_shader = &suite_PSTargets, .topology = SP_TOPOLOGY_POINTS}, 8);
    vertex column[8];
    for (int y = 0; y < 8; y++) {
        column[y] = vertex_at(device, 0.5f, (float)y + 0.5f, 0, WHITE);
        column[y].coords.x = 1;
    }
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, column, sizeof column), 0);
    sp_draw_instanced(device, &(sp_draw_desc){.count = 2, .first = 1, .first_instance = 3}, 2);
    const uint16_t indices[] = {0, 4, 2};
    sp_draw_instanced(
        device,
        &(sp_draw_desc){.count = 2,
                        .first = 1,
                        .base_vertex = 3,
                        .first_instance = 5,
                        .indices = make_buffer(device, SP_BUFFER_INDEX16, indices, sizeof indices)},
        2);
    const sp_image *ids = end_target(device, pass.colors[3].texture);
    for (int i = 0; i < 2; i++) {
        assert_pixel(ids, 3 + i, 1, 0, (sp_color){1, 0, 0, (float)i});
        assert_pixel(ids, 3 + i, 2, 0, (sp_color){1, 0, 1, (float)i});
        assert_pixel(ids, 5 + i, 7, 0, (sp_color){1, 0, 4, (float)i});
        assert_pixel(ids, 5 + i, 5, 0, (sp_color){1, 0, 2, (float)i});
    }
}

static void a_mesh_with_more_than_65536_vertices_draws_whole(void **state)
{
    enum {
        SIDE = 257,
        ROW_INDICES = SIDE * 2 + 1
    };
    static vertex vertices[SIDE * SIDE];
    static uint32_t indices[SIDE - 1][ROW_INDICES];
    sp_device *device = *state;
    begin_screen(device);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            vertices[y * SIDE + x] = vertex_at(device, (float)x / 4, (float)y / 4, 0, BLUE);
        }
    }
    for (int y = 0; y < SIDE - 1; y++) {
        for (int i = 0; i < ROW_INDICES - 1; i++) {
            indices[y][i] = (uint32_t)((y + 1 - i % 2) * SIDE + i / 2);
        }
        indices[y][ROW_INDICES - 1] = UINT32_MAX;
    }
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_TRIANGLE_STRIP});
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, vertices, sizeof vertices), 0);
    sp_buffer index_buffer = make_buffer(device, SP_BUFFER_INDEX32, indices, sizeof indices);
    sp_draw(device, &(sp_draw_desc){.count = (SIDE - 1) * ROW_INDICES, .indices = index_buffer});
    assert_filled(end_screen(device), BLUE);
}

const struct CMUnitTest vertex_tests[] = {
    device_test(every_vertex_format_is_decoded_and_padded_with_0_0_1),
    device_test(elements_come_from_their_own_slots_strides_and_offsets),
    device_test(instances_step_their_own_data_and_each_starts_a_new_strip),
    device_test(seventy_thousand_instances_all_land),
    device_test(vertex_and_instance_ids_leave_out_the_bases),
    device_test(a_mesh_with_more_than_65536_vertices_draws_whole),
    {0},
};
