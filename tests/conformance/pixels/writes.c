// Pixel shaders that write to `u` registers.
#include "conformance/pixels/suite.h"

#include "writes.hlsl.h"

#include <southpaw/trace.h>

enum {
    WIDTH = 131,
    HEIGHT = 67,
    RECTANGLES = 32,
};

static sp_texture make_counts(sp_device *device, int width, int height)
{
    test_need_features(device, SP_FEATURE_PIXEL_WRITES);
    return sp_texture_create(device, &(sp_texture_desc){.format = SP_FORMAT_R32_UINT,
                                                        .width = width,
                                                        .height = height,
                                                        .writable = true});
}

static void use_counts(sp_device *device, const sp_shader *shader, sp_texture counts)
{
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = shader});
    assert_ok(sp_set_writable_texture(device, 1, counts));
}

static void assert_counts(sp_device *device, sp_texture counts, sp_irect area, uint32_t inside,
                          uint32_t outside)
{
    const sp_image *image = test_read(device, counts);
    for (int i = 0; i < image->width * image->height; i++) {
        int x = i % image->width - area.x;
        int y = i / image->width - area.y;
        bool within = x >= 0 && x < area.width && y >= 0 && y < area.height;
        assert_int_equal(((const uint32_t *)image->data)[i], within ? inside : outside);
    }
}

static void a_pass_with_no_targets_runs_its_shader_once_for_each_pixel(void **state)
{
    sp_texture counts = make_counts(*state, WIDTH, HEIGHT);
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.width = WIDTH, .height = HEIGHT}));
    use_counts(*state, &writes_Count, counts);
    draw_everywhere(*state, 0.5f, RED);
    draw_rectangle(*state, (sp_rect){3, 5, 99, 61}, 0.75f, RED);
    assert_ok(sp_pass_end(*state));
    assert_counts(*state, counts, (sp_irect){3, 5, 99, 61}, 2, 1);
}

static void pixels_outside_the_triangle_or_the_target_write_nothing(void **state)
{
    test_need_features(*state, SP_FEATURE_PIXEL_WRITES);
    sp_buffer total = test_storage(*state, NULL, 4, 0);
    sp_texture target = test_target(*state, SP_FORMAT_RGBA8, WIDTH, HEIGHT);
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0].texture = target}));
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &writes_CountAll});
    assert_ok(sp_set_writable_buffer(*state, 3, total));
    draw_everywhere(*state, 0.5f, RED);
    draw_rectangle(*state, (sp_rect){3, 5, 7, 9}, 0.5f, GREEN);
    assert_area(end_target(*state, target), (sp_irect){3, 5, 7, 9}, GREEN, RED);
    assert_int_equal(*(const uint32_t *)test_read_buffer(*state, total, 4), WIDTH * HEIGHT + 63);
}

static void a_shader_for_each_sample_writes_for_each(void **state)
{
    test_need_features(*state, SP_FEATURE_PIXEL_WRITES | SP_FEATURE_SAMPLE_SHADING);
    sp_buffer total = test_storage(*state, NULL, 16, 0);
    begin_target(*state, 16, 16, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &writes_CountAllSamples});
    assert_ok(sp_set_writable_buffer(*state, 3, total));
    draw_rectangle(*state, (sp_rect){0, 0, 4.5f, 10}, 0.5f, GREEN);
    assert_ok(sp_pass_end(*state));
    assert_memory_equal(test_read_buffer(*state, total, 16), ((uint32_t[]){50, 40, 50, 40}), 16);
}

// One draw has a near rectangle, and then a far one and a nearer one that cover everything.
static void hidden_pixels_write_unless_the_tests_come_early(void **state)
{
    for (uint32_t early = 0; early < 2; early++) {
        sp_texture counts = make_counts(*state, WIDTH, HEIGHT);
        sp_texture target = begin_target(*state, WIDTH, HEIGHT, 1);
        use_counts(*state, early ? &writes_CountVisible : &writes_Count, counts);
        vertex vertices[18];
        make_rectangle(*state, (sp_rect){3, 5, 99, 61}, 0.25f, RED, vertices);
        make_rectangle(*state, (sp_rect){0, 0, WIDTH, HEIGHT}, 0.75f, WHITE, vertices + 6);
        make_rectangle(*state, (sp_rect){0, 0, WIDTH, HEIGHT}, 0.5f, GREEN, vertices + 12);
        draw_vertices(*state, vertices, 18);
        assert_area(end_target(*state, target), (sp_irect){3, 5, 99, 61}, RED, GREEN);
        assert_counts(*state, counts, (sp_irect){3, 5, 99, 61}, early ? 1 : 3, 2);
    }
}

static void a_discard_keeps_the_writes_before_it_and_stops_those_after(void **state)
{
    sp_texture counts = make_counts(*state, WIDTH, HEIGHT);
    sp_texture target = begin_target(*state, WIDTH, HEIGHT, 1);
    use_counts(*state, &writes_CountAroundDiscard, counts);
    draw_everywhere(*state, 0.5f, RED);
    assert_area(end_target(*state, target), (sp_irect){0, 0, 8, HEIGHT}, RED, CLEAR);
    assert_counts(*state, counts, (sp_irect){0, 0, 8, HEIGHT}, 11, 1);
}

static void a_draw_reads_what_the_one_before_it_wrote_anywhere(void **state)
{
    sp_texture counts = make_counts(*state, 128, 128);
    sp_texture target = begin_target(*state, 128, 128, 1);
    use_counts(*state, &writes_Count, counts);
    draw_rectangle(*state, (sp_rect){70, 5, 20, 100}, 0.5f, RED);
    use_counts(*state, &writes_ShowCount, counts);
    draw_everywhere(*state, 0.25f, RED);
    assert_area(end_target(*state, target), (sp_irect){6, 5, 20, 100}, WHITE, CLEAR);
}

// --- Linked lists ---

typedef struct lists {
    const uint32_t *heads;
    const uint32_t *nodes; // A value and a link each. Every other one is skipped.
    size_t node_bytes;
    uint32_t total;
} lists;

static sp_irect rectangle_number(int n)
{
    return (sp_irect){n * 7 % 50, n * 5 % 23, 31 + n * 11 % 50, 1 + n * 13 % 44};
}

static uint32_t count_fragments(void)
{
    uint32_t count = 0;
    for (int n = 0; n < RECTANGLES; n++) {
        count += (uint32_t)(rectangle_number(n).width * rectangle_number(n).height);
    }
    return count;
}

static lists build_lists(sp_device *device, bool blends)
{
    lists result = {.node_bytes = (size_t)count_fragments() * 16};
    sp_texture heads = make_counts(device, WIDTH, HEIGHT);
    sp_buffer nodes = test_storage(device, NULL, result.node_bytes, 8);
    sp_buffer total = test_storage(device, NULL, 4, 0);
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, WIDTH, HEIGHT);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target}));
    sp_pipeline_desc desc = {.pixel_shader = &writes_Link};
    if (blends) {
        desc.blend[0] = ADDITIVE;
    }
    use_pipeline(device, desc);
    assert_ok(sp_set_writable_texture(device, 1, heads) &&
              sp_set_writable_buffer(device, 2, nodes) && sp_set_writable_buffer(device, 3, total));
    vertex vertices[6 * RECTANGLES];
    for (int n = 0; n < RECTANGLES; n++) {
        sp_irect area = rectangle_number(n);
        make_rectangle(
            device, (sp_rect){(float)area.x, (float)area.y, (float)area.width, (float)area.height},
            0.5f, (sp_color){(float)n}, &vertices[6 * n]);
    }
    draw_vertices(device, vertices, 6 * RECTANGLES);
    assert_ok(sp_pass_end(device));
    assert_int_equal(test_read_count(device, nodes), 2 * count_fragments());
    result.heads = test_read(device, heads)->data;
    result.nodes = test_read_buffer(device, nodes, result.node_bytes);
    result.total = *(const uint32_t *)test_read_buffer(device, total, 4);
    return result;
}

static void each_pixels_linked_list_holds_each_of_its_fragments_once(void **state)
{
    lists built = build_lists(*state, false);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t expected = 0;
        for (int n = 0; n < RECTANGLES; n++) {
            sp_irect area = rectangle_number(n);
            int x = i % WIDTH - area.x;
            int y = i / WIDTH - area.y;
            expected |= (uint32_t)(x >= 0 && x < area.width && y >= 0 && y < area.height) << n;
        }
        for (uint32_t link = built.heads[i]; link; link = built.nodes[2 * link - 1]) {
            assert_in_range(link, 1, 2 * count_fragments());
            uint32_t value = built.nodes[2 * link - 2];
            assert_true(value < RECTANGLES && (expected >> value & 1));
            expected ^= 1u << value;
        }
        assert_int_equal(expected, 0);
    }
}

static void the_cpu_writes_in_one_order_at_any_thread_count_and_while_tracing(void **state)
{
    need_cpu(*state);
    for (int blends = 0; blends < 2; blends++) {
        lists first = build_lists(*state, blends);
        for (int threads = 1; threads <= 7; threads += 3) {
            sp_device *device = test_device((sp_device_desc){.threads = threads});
            assert_ok(threads != 4 || sp_trace_begin(device, 50, 20));
            lists other = build_lists(device, blends);
            assert_memory_equal(other.heads, first.heads, sizeof(uint32_t[WIDTH * HEIGHT]));
            assert_memory_equal(other.nodes, first.nodes, first.node_bytes);
            assert_int_equal(other.total, first.total);
        }
    }
}

static const uint32_t *scribble(sp_device *device, const uint32_t **words)
{
    sp_texture texels = make_counts(device, 8, 8);
    sp_buffer buffer = test_storage(device, NULL, sizeof(uint32_t[64]), 0);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.width = 256, .height = 256}));
    use_counts(device, &writes_Scribble, texels);
    assert_ok(sp_set_writable_buffer(device, 3, buffer));
    draw_everywhere(device, 0.5f, RED);
    assert_ok(sp_pass_end(device));
    *words = test_read_buffer(device, buffer, sizeof(uint32_t[64]));
    return test_read(device, texels)->data;
}

// On the CPU the last tile's pixels win, and always the same ones.
static void one_of_the_pixels_that_write_to_a_place_wins(void **state)
{
    const uint32_t *words;
    const uint32_t *texels = scribble(*state, &words);
    bool cpu = sp_device_describe(*state).backend == SP_BACKEND_CPU;
    for (uint32_t i = 0; i < 64; i++) {
        assert_int_equal(texels[i] & 0x0707, i / 8 * 256 + i % 8);
        assert_int_equal((words[i] / 256 + words[i] % 256) % 64, i);
        assert_true(!cpu || (texels[i] & words[i] & 0xc0c0) == 0xc0c0);
    }
    if (cpu) {
        const uint32_t *other_words;
        const uint32_t *others =
            scribble(test_device((sp_device_desc){.threads = 5}), &other_words);
        assert_memory_equal(others, texels, sizeof(uint32_t[64]));
        assert_memory_equal(other_words, words, sizeof(uint32_t[64]));
    }
}

const struct CMUnitTest write_tests[] = {
    device_test(a_pass_with_no_targets_runs_its_shader_once_for_each_pixel),
    device_test(pixels_outside_the_triangle_or_the_target_write_nothing),
    device_test(a_shader_for_each_sample_writes_for_each),
    device_test(hidden_pixels_write_unless_the_tests_come_early),
    device_test(a_discard_keeps_the_writes_before_it_and_stops_those_after),
    device_test(a_draw_reads_what_the_one_before_it_wrote_anywhere),
    device_test(each_pixels_linked_list_holds_each_of_its_fragments_once),
    device_test(the_cpu_writes_in_one_order_at_any_thread_count_and_while_tracing),
    device_test(one_of_the_pixels_that_write_to_a_place_wins),
    {0},
};
