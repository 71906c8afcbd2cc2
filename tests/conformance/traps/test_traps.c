// Where glslc, or Vulkan, differs from Direct3D 11. Offsets and results are Direct3D's.
#include "conformance/harness.h"

#include "traps.hlsl.h"

#include <math.h>

enum {
    WIDTH = 8
};

#define assert_result(image, x, ...) assert_pixel(image, x, 0, 1e-5f, (sp_color){__VA_ARGS__})

static sp_texture begin(sp_device *device, const sp_pipeline_desc *desc)
{
    sp_texture target = test_target(device, SP_FORMAT_RGBA32F, WIDTH, 1);
    sp_pipeline pipeline = sp_pipeline_create(device, desc);
    assert_ok(pipeline.id);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target}));
    assert_ok(sp_set_pipeline(device, pipeline));
    return target;
}

static sp_texture begin_row(sp_device *device, const sp_shader *vertex, const sp_shader *pixel)
{
    return begin(device, &(sp_pipeline_desc){.vertex_shader = vertex, .pixel_shader = pixel});
}

static const sp_image *finish_row(sp_device *device, sp_texture target)
{
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = 3}));
    assert_ok(sp_pass_end(device));
    return test_read(device, target);
}

static sp_buffer make_buffer(sp_device *device, sp_buffer_kind kind, const void *data, size_t size)
{
    sp_buffer buffer = sp_buffer_create(device, &(sp_buffer_desc){kind, size, data});
    assert_ok(buffer.id);
    return buffer;
}

static void bind_constants(sp_device *device, int slot, const void *data, size_t size)
{
    assert_ok(sp_set_constants(device, SP_STAGE_PIXEL, slot,
                               make_buffer(device, SP_BUFFER_CONSTANT, data, size)));
}

static const traps_Tight tight = {
    .a = {{1}, {2}},
    .a_last = 3,
    .b = {4, 5, 6},
    .c = 7,
    .rotation = {{{8, 9, 10}}, {{11, 12, 13}}},
    .rotation_last = {14, 15, 16},
    .after_matrix = 17,
    .items = {{.range = {18, 19}}, {.direction = {20, 21, 22}, .range = {23, 24}}},
    .item.range = {25, 26},
    .after_struct = {27, 28},
    .whole = -29,
    .flag = 256,
    .last = 30,
};

static void test_structs_have_direct3d_offsets(void **state)
{
    (void)state;
    assert_int_equal(offsetof(traps_Tight, b), 36);
    assert_int_equal(offsetof(traps_Tight, c), 48);
    assert_int_equal(offsetof(traps_Tight, rotation), 64);
    assert_int_equal(offsetof(traps_Tight, after_matrix), 108);
    assert_int_equal(offsetof(traps_Tight, items[1].range), 160);
    assert_int_equal(offsetof(traps_Tight, item), 176);
    assert_int_equal(offsetof(traps_Tight, after_struct), 200);
    assert_int_equal(offsetof(traps_Tight, last), 216);
    assert_int_equal(sizeof(traps_Tight), 224);
    assert_int_equal(offsetof(traps_Matrices, columns), 64);
    assert_int_equal(sizeof(traps_Matrices), 112);
    assert_int_equal(offsetof(traps_Placed, beside), 24);
    assert_int_equal(offsetof(traps_Placed, late), 60);
}

static void test_members_are_read_where_direct3d_packs_them(void **state)
{
    sp_device *device = *state;
    const float placed[16] = {1, 2, 0, 0, 3, 4, 5, 6, [15] = 7};
    const traps_Globals globals = {.loose = {31, 32}};
    sp_texture target = begin_row(device, &traps_Cover, &traps_Packing);
    bind_constants(device, traps_Tight_slot, &tight, sizeof tight);
    bind_constants(device, traps_Placed_slot, placed, sizeof placed);
    bind_constants(device, traps_Globals_slot, &globals, sizeof globals);
    const sp_image *row = finish_row(device, target);
    assert_result(row, 0, 1, 2, 3, 4);
    assert_result(row, 1, 5, 6, 7, 17);
    assert_result(row, 2, 14, 15, 16, 9);
    assert_result(row, 3, 22, 23, 24, 26);
    assert_result(row, 4, 27, 28, -29, 1);
    assert_result(row, 5, 30, 31, 32, 7);
    assert_result(row, 6, 3, 2, 5, 6);
}

static void test_matrices_are_row_major_unless_declared_otherwise(void **state)
{
    sp_device *device = *state;
    const traps_Matrices same_twice = {
        .rows = {{{1, 2, 3}}, {{4, 5, 6}}, {{7, 8, 9}}, {{0, 1, 2}}},
        .columns = {{1, 4, 7, 0}, {2, 5, 8, 1}, {3, 6, 9, 2}},
    };
    sp_texture target = begin_row(device, &traps_Cover, &traps_Majors);
    bind_constants(device, traps_Matrices_slot, &same_twice, sizeof same_twice);
    const sp_image *row = finish_row(device, target);
    assert_result(row, 0, 741, 1852, 2963, 2963);
    assert_result(row, 1, 741, 1852, 2963, 2963);
    assert_result(row, 2, 7, 8, 9, 1);
    assert_result(row, 3, 7, 8, 9, 1);
}

static void test_an_index_out_of_range_reads_the_last_element(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_row(device, &traps_Cover, &traps_OutOfRange);
    bind_constants(device, traps_Tight_slot, &tight, sizeof tight);
    const sp_image *row = finish_row(device, target);
    assert_result(row, 0, 3, 3, 6, 23);
    assert_result(row, 1, 1, 1, 4, 18);
    assert_result(row, 2, 3, 3, 6, 23);
}

static const sp_image *draw_arithmetic(sp_device *device)
{
    const traps_Operands operands = {{-1.5f, 1, NAN, 1e20f}, {-7, 3, 0, 33}};
    sp_texture target = begin_row(device, &traps_Cover, &traps_Arithmetic);
    bind_constants(device, traps_Operands_slot, &operands, sizeof operands);
    return finish_row(device, target);
}

static void test_remainders_take_the_sign_of_the_dividend(void **state)
{
    const sp_image *row = draw_arithmetic(*state);
    assert_result(row, 0, -0.5f, 0.5f, -0.5f, 0);
    assert_result(row, 1, -0.5f, -0.5f, -0.5f, 0.5f);
    assert_result(row, 2, -1, 1, -3, -2);
    assert_result(row, 3, -1, -1, -3, 11);
}

static void test_what_spirv_leaves_undefined_has_direct3d_results(void **state)
{
    const sp_image *row = draw_arithmetic(*state);
    assert_result(row, 4, 0, 0, 1, 0);
    assert_result(row, 5, 1, 1, 2, -4);
    assert_result(row, 6, -2, -2, 1, 0);
}

static void test_only_mul_is_a_matrix_product(void **state)
{
    const traps_Operands operands = {{1, 2, 3, 4}, {16777217, 3, 1, -16777216}};
    sp_texture target = begin_row(*state, &traps_Cover, &traps_Products);
    bind_constants(*state, traps_Operands_slot, &operands, sizeof operands);
    const sp_image *row = finish_row(*state, target);
    assert_result(row, 0, 5, 12, 21, 32);
    assert_result(row, 1, 19, 22, 43, 50);
    assert_result(row, 2, 611, 1420, 5325, 8248);
    assert_result(row, 3, 1, 1, 8, 1);
    assert_result(row, 4, 6, 16, 1, -16777213);
    assert_result(row, 5, 25, 36, 21, 32);
}

static void test_matrix_swizzles_read_and_write(void **state)
{
    const traps_Matrices matrices = {.rows = {{{1, 2, 3}}, {{4, 5, 6}}, {{7, 8, 9}}, {{0, 1, 2}}}};
    sp_texture target = begin_row(*state, &traps_Cover, &traps_Swizzles);
    bind_constants(*state, traps_Matrices_slot, &matrices, sizeof matrices);
    const sp_image *row = finish_row(*state, target);
    assert_result(row, 0, 7, 8, 9, 0);
    assert_result(row, 1, 1, 5, 9, 1);
    assert_result(row, 2, 8, 4, -6, -12);
    assert_result(row, 3, 10, 12, 20, 21);
}

static sp_texture filled_texture(sp_device *device, float value)
{
    sp_texture texture = test_target(device, SP_FORMAT_R16F, 2, 1);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0] = {texture, .clear = {value}}}));
    assert_ok(sp_pass_end(device));
    return texture;
}

static void test_each_letter_has_its_own_registers(void **state)
{
    sp_device *device = *state;
    assert_int_equal(traps_Operands_slot + traps_first_slot + traps_point_sampler_slot, 0);
    assert_int_equal(traps_pair_slot, 1);
    sp_texture textures[3];
    for (int i = 0; i < 3; i++) {
        textures[i] = filled_texture(device, (float)i + 2);
    }
    const traps_Operands operands = {.real.y = 1};
    sp_texture target = begin_row(device, &traps_Cover, &traps_Registers);
    bind_constants(device, 0, &operands, sizeof operands);
    for (int i = 0; i < 3; i++) {
        assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, i, textures[i]));
    }
    sp_sampler sampler = sp_sampler_create(
        device, &(sp_sampler_desc){SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT});
    assert_ok(sp_set_sampler(device, SP_STAGE_PIXEL, 0, sampler));
    assert_result(finish_row(device, target), 0, 1, 2, 3, 4);
}

static void test_stages_are_linked_by_semantic(void **state)
{
    sp_texture target = begin_row(*state, &traps_Writer, &traps_Reader);
    assert_result(finish_row(*state, target), 3, 13, 11, 8, 2);
}

static void test_a_pixel_position_has_clip_w(void **state)
{
    sp_texture target = begin_row(*state, &traps_Writer, &traps_Position);
    assert_result(finish_row(*state, target), 3, 3.5f, 0.5f, 0, 4);
}

static void test_ids_leave_out_their_bases(void **state)
{
    sp_device *device = *state;
    const float columns[WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
    const float tags[] = {10, 11, 12, 13, 14};
    const uint16_t indices[] = {0, 2};
    sp_texture target = begin(device, &(sp_pipeline_desc){
                                          .vertex_shader = &traps_Points,
                                          .pixel_shader = &traps_ShowIds,
                                          .layout.elements = {{"COLUMN", SP_VERTEX_FLOAT1},
                                                              {"TAG", SP_VERTEX_FLOAT1, 0, 1}},
                                          .layout.slots[1].per_instance = true,
                                          .topology = SP_TOPOLOGY_POINTS,
                                      });
    assert_ok(sp_set_vertices(device, 0,
                              make_buffer(device, SP_BUFFER_VERTEX, columns, sizeof columns), 0));
    assert_ok(
        sp_set_vertices(device, 1, make_buffer(device, SP_BUFFER_VERTEX, tags, sizeof tags), 0));
    assert_ok(
        sp_draw_instanced(device, &(sp_draw_desc){.count = 2, .first = 1, .first_instance = 3}, 2));
    sp_buffer index_buffer = make_buffer(device, SP_BUFFER_INDEX16, indices, sizeof indices);
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = 1,
                                              .first = 1,
                                              .indices = index_buffer,
                                              .base_vertex = 4,
                                              .first_instance = 2}));
    assert_ok(sp_pass_end(device));
    const sp_image *row = test_read(device, target);
    assert_result(row, 1, 0, 1, 14, 1);
    assert_result(row, 2, 1, 1, 14, 1);
    assert_result(row, 6, 2, 0, 12, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_structs_have_direct3d_offsets),
        device_test(test_members_are_read_where_direct3d_packs_them),
        device_test(test_matrices_are_row_major_unless_declared_otherwise),
        device_test(test_an_index_out_of_range_reads_the_last_element),
        device_test(test_remainders_take_the_sign_of_the_dividend),
        device_test(test_what_spirv_leaves_undefined_has_direct3d_results),
        device_test(test_only_mul_is_a_matrix_product),
        device_test(test_matrix_swizzles_read_and_write),
        device_test(test_each_letter_has_its_own_registers),
        device_test(test_stages_are_linked_by_semantic),
        device_test(test_a_pixel_position_has_clip_w),
        device_test(test_ids_leave_out_their_bases),
    };
    return run_device_tests(tests);
}
