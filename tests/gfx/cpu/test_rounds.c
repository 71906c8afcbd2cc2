// A draw with more triangles than the bins hold takes several rounds. No write, count or trace may
// show where threads made them end.
#include "conformance/harness.h"
#include "gfx/cpu/work.h"

#include <southpaw/trace.h>

#include <stdio.h>
#include <string.h>

enum {
    SIDE = 128,
    LAYERS = SP_BIN_BYTES / sizeof(sp_cpu_triangle) / (SIDE * SIDE) + 2,
    COUNT = SIDE * SIDE * LAYERS,
};

// Instance n takes pixel n, again and again, and appends its number.
static const char source[] =
    "AppendStructuredBuffer<uint> list : register(u1);\n"
    "struct Corner { float4 position : SV_Position; uint number : NUMBER; };\n"
    "Corner VS(uint id : SV_VertexID, uint n : SV_InstanceID) {\n"
    "    float2 at = float2(n % 128, n / 128 % 128) + 1.25 * float2(id == 1, id == 2);\n"
    "    Corner corner = {float4(at.x / 64 - 1, 1 - at.y / 64, 0, 1), n};\n"
    "    return corner;\n"
    "}\n"
    "void PS(Corner corner) { list.Append(corner.number); }\n";

static const uint32_t *append_all(sp_device *device)
{
    sp_shader *vertex = sp_shader_create(&(sp_shader_desc){.source = source, .entry = "VS"});
    sp_shader *pixel = sp_shader_create(
        &(sp_shader_desc){.source = source, .entry = "PS", .stage = SP_STAGE_PIXEL});
    assert_ok(vertex && pixel);
    sp_pipeline pipeline = sp_pipeline_create(device, &(sp_pipeline_desc){vertex, pixel});
    sp_shader_destroy(vertex);
    sp_shader_destroy(pixel);
    sp_buffer list = test_storage(device, NULL, sizeof(uint32_t[COUNT]), sizeof(uint32_t));
    sp_query query = sp_query_create(device, SP_QUERY_OCCLUSION);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.width = SIDE, .height = SIDE}) &&
              sp_set_pipeline(device, pipeline) && sp_set_writable_buffer(device, 1, list) &&
              sp_query_begin(device, query) &&
              sp_draw_instanced(device, &(sp_draw_desc){.count = 3}, COUNT) && sp_pass_end(device));
    uint64_t samples = 0;
    assert_ok(sp_query_result(device, query, &samples));
    assert_int_equal(samples, COUNT);
    assert_int_equal(test_read_count(device, list), COUNT);
    return test_read_buffer(device, list, sizeof(uint32_t[COUNT]));
}

static sp_device *device_with(int threads)
{
    return test_device((sp_device_desc){.backend = SP_BACKEND_CPU, .threads = threads});
}

static void every_triangle_appends_once_in_one_order_at_any_thread_count(void **state)
{
    (void)state;
    const uint32_t *alone = append_all(device_with(1));
    static bool seen[COUNT];
    for (int i = 0; i < COUNT; i++) {
        assert_true(alone[i] < COUNT && !seen[alone[i]]);
        seen[alone[i]] = true;
    }
    assert_true(memcmp(append_all(device_with(5)), alone, sizeof(uint32_t[COUNT])) == 0);
}

static void a_trace_lists_each_triangle_once(void **state)
{
    (void)state;
    sp_device *device = device_with(3);
    assert_ok(sp_trace_begin(device, 100, 90));
    append_all(device);
    const char *history = sp_trace_end(device);
    for (int layer = 0; layer < LAYERS; layer++) {
        char line[64];
        int number = (layer * SIDE + 90) * SIDE + 100;
        snprintf(line, sizeof line, "triangle 0 of instance %d,", number);
        history = strstr(history, "triangle ");
        assert_non_null(history);
        assert_memory_equal(history, line, strlen(line));
        snprintf(line, sizeof line, "in NUMBER0 = %d\n", number);
        history = strstr(history, "in NUMBER0");
        assert_non_null(history);
        assert_memory_equal(history, line, strlen(line));
    }
    assert_null(strstr(history, "triangle "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(every_triangle_appends_once_in_one_order_at_any_thread_count),
        device_test(a_trace_lists_each_triangle_once),
    };
    return run_device_tests(tests);
}
