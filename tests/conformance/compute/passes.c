// Indirect work, and the order among dispatches, draws and copies.
#include "conformance/compute/suite.h"

#include "passes.hlsl.h"

#include <string.h>

enum {
    WORDS = 2048
};

static void mix(uint32_t *words, uint32_t added)
{
    uint32_t before[WORDS];
    memcpy(before, words, sizeof before);
    for (int i = 0; i < WORDS; i++) {
        words[i] = before[i] * 3 + before[(i + 1001) % WORDS] + added;
    }
}

static void each_dispatch_sees_the_one_before_and_its_own_constants(void **state)
{
    sp_device *device = *state;
    uint32_t words[WORDS];
    sp_buffer buffers[] = {make_random_words(device, words, WORDS), make_words(device, WORDS, 0)};
    sp_buffer constants =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, 16, .dynamic = true});
    assert_ok(sp_compute_begin(device, "mixing"));
    bind_job(device, &(job){&passes_Mix});
    assert_ok(sp_set_constants(device, SP_STAGE_COMPUTE, 0, constants));
    for (uint32_t turn = 0; turn < 40; turn++) {
        assert_ok(sp_buffer_update(device, constants, (uint32_t[4]){turn}, 16));
        assert_ok(sp_set_buffer(device, SP_STAGE_COMPUTE, 0, buffers[turn % 2]));
        assert_ok(sp_set_writable_buffer(device, 0, buffers[1 - turn % 2]));
        assert_ok(sp_dispatch(device, WORDS / 64, 1, 1));
        mix(words, turn);
    }
    assert_ok(sp_pass_end(device));
    assert_int_equal(sp_device_stats(device).dispatches, 40);
    assert_words(device, buffers[0], words, WORDS);
}

static void writes_and_copies_take_their_turn_among_dispatches(void **state)
{
    sp_device *device = *state;
    uint32_t words[WORDS];
    sp_buffer input = make_random_words(device, words, WORDS);
    sp_buffer output = make_words(device, WORDS, 0);
    assert_ok(sp_compute_begin(device, NULL));
    bind_job(device, &(job){&passes_Mix, .writables = {output}, .buffers = {input}});
    for (uint32_t turn = 0; turn < 4; turn++) {
        words[turn] = turn;
        assert_ok(sp_buffer_write(device, input, turn * sizeof turn, &turn, sizeof turn));
        assert_ok(sp_dispatch(device, WORDS / 64, 1, 1));
        assert_ok(sp_buffer_copy(device, input, 0, output, 0, sizeof words));
        mix(words, 0);
    }
    assert_ok(sp_pass_end(device));
    assert_words(device, input, words, WORDS);
}

// The result is the count of threads, and the groups along each axis.
static void check_indirect(sp_device *device, uint32_t x, uint32_t y, uint32_t z,
                           const uint32_t expected[4])
{
    sp_buffer arguments = test_storage(device, NULL, 16, 0);
    sp_buffer result = make_words(device, 4, 0);
    assert_ok(sp_compute_begin(device, NULL));
    bind_job(device,
             &(job){&passes_WriteNumbers, .writables = {arguments}, .constants = {9, x, y, z}});
    assert_ok(sp_dispatch(device, 1, 1, 1));
    bind_job(device, &(job){&passes_Count, .writables = {result}});
    assert_ok(sp_dispatch_indirect(device, arguments, 4));
    assert_ok(sp_pass_end(device));
    assert_words(device, result, expected, 4);
}

static void a_shader_decides_the_size_of_the_next_dispatch(void **state)
{
    check_indirect(*state, 7, 5, 3, (uint32_t[]){2 * 7 * 5 * 3, 7, 5, 3});
    check_indirect(*state, 1, SP_MAX_DISPATCH_GROUPS, 1,
                   (uint32_t[]){2 * SP_MAX_DISPATCH_GROUPS, 1, SP_MAX_DISPATCH_GROUPS, 1});
}

static void an_empty_or_oversized_indirect_dispatch_does_nothing(void **state)
{
    check_indirect(*state, 3, 0, 3, (uint32_t[4]){0});
    check_indirect(*state, SP_MAX_DISPATCH_GROUPS + 1, 1, 1, (uint32_t[4]){0});
    check_indirect(*state, 1, 1, SP_MAX_DISPATCH_GROUPS + 1, (uint32_t[4]){0});
}

static void one_buffer_serves_as_vertices_indices_and_arguments(void **state)
{
    sp_device *device = *state;
    sp_buffer quad = test_storage(device, NULL, 80, 0);
    run_job(device, (job){&passes_MakeQuad, .writables = {quad}});
    sp_pipeline pipeline = sp_pipeline_create(
        device, &(sp_pipeline_desc){&passes_PlaceVS, &passes_GreenPS,
                                    .layout.elements = {{"POSITION", SP_VERTEX_FLOAT2}}});
    assert_ok(sp_pass_begin(device, NULL));
    assert_ok(sp_set_pipeline(device, pipeline));
    assert_ok(sp_set_vertices(device, 0, quad, 48));
    assert_ok(sp_draw_indexed_indirect(device, quad, quad, 0));
    assert_ok(sp_pass_end(device));
    // The draw must be over before this takes its arguments away.
    run_job(device, (job){&passes_WriteNumbers, .writables = {quad}});
    const sp_image *image = test_read(device, sp_device_screen(device));
    for (int y = 0; y < TEST_SCREEN_SIZE; y++) {
        for (int x = 0; x < TEST_SCREEN_SIZE; x++) {
            float covered = x < TEST_SCREEN_SIZE / 2;
            assert_pixel(image, x, y, 0, (sp_color){0, covered, 0, covered});
        }
    }
}

static void draws_and_dispatches_see_each_other(void **state)
{
    sp_device *device = *state;
    uint32_t words[64];
    for (uint32_t i = 0; i < 64; i++) {
        words[i] = i;
    }
    sp_buffer buffer = test_storage(device, words, sizeof words, 4);
    sp_texture target = test_target(device, SP_FORMAT_RGBA32F, 64, 1);
    sp_pipeline show =
        sp_pipeline_create(device, &(sp_pipeline_desc){&passes_CoverVS, &passes_ShowPS});
    for (int turn = 0; turn < 3; turn++) {
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target}));
        assert_ok(sp_set_pipeline(device, show));
        assert_ok(sp_set_buffer(device, SP_STAGE_PIXEL, 0, buffer));
        assert_ok(sp_draw(device, &(sp_draw_desc){.count = 3}));
        assert_ok(sp_pass_end(device));
        run_job(device, (job){&passes_ReadPicture, .writables = {buffer}, .textures = {target}});
    }
    for (uint32_t i = 0; i < 64; i++) {
        words[i] = (63 - i) * 8 + 7;
    }
    assert_words(device, buffer, words, 64);
}

const struct CMUnitTest pass_tests[] = {
    device_test(each_dispatch_sees_the_one_before_and_its_own_constants),
    device_test(writes_and_copies_take_their_turn_among_dispatches),
    device_test(a_shader_decides_the_size_of_the_next_dispatch),
    device_test(an_empty_or_oversized_indirect_dispatch_does_nothing),
    device_test(one_buffer_serves_as_vertices_indices_and_arguments),
    device_test(draws_and_dispatches_see_each_other),
    {0},
};
