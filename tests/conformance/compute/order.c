// The CPU back end's one order, as docs/compute.md gives it, at several counts of threads.
#include "conformance/compute/suite.h"

#include "order.hlsl.h"

#include <southpaw/runtime/batch.h>

#include <stdio.h>
#include <string.h>

enum {
    BATCH = 256,
    GROUPS = 512,
    THREADS = 100 * GROUPS,
    PLACES = 4096,
};

static uint32_t source[THREADS];
static uint32_t expected[THREADS + 100];

static void on_each_team(sp_device *device, void (*check)(sp_device *device))
{
    need_cpu(device);
    check(device);
    check(test_device((sp_device_desc){.threads = 2}));
    check(test_device((sp_device_desc){.threads = 7}));
}

static void check_appends(sp_device *device)
{
    sp_buffer input = make_random_words(device, source, THREADS);
    uint32_t count = 0;
    for (uint32_t first = 0; first < THREADS; first += BATCH) {
        for (uint32_t id = first; id < first + BATCH; id++) {
            expected[count] = id;
            count += source[id] % 3 == 0;
        }
        for (uint32_t id = first; id < first + BATCH; id++) {
            expected[count] = ~id;
            count += source[id] % 5 == 0;
        }
    }
    sp_buffer list = make_words(device, count, UNTOUCHED);
    run_job(device, (job){&order_AppendTwice, {GROUPS}, {list}, {input}});
    assert_words(device, list, expected, count);
}

static void appends_go_by_batch_then_statement_then_thread(void **state)
{
    on_each_team(*state, check_appends);
}

static void check_chains(sp_device *device)
{
    sp_buffer input = make_random_words(device, source, THREADS);
    uint32_t heads[64] = {0};
    for (uint32_t id = 0; id < THREADS; id++) {
        expected[id] = heads[source[id] % 64];
        heads[source[id] % 64] = id;
    }
    sp_buffer found = make_words(device, THREADS, UNTOUCHED);
    run_job(device, (job){&order_Chain, {GROUPS}, {make_words(device, 64, 0), found}, {input}});
    assert_words(device, found, expected, THREADS);
}

static void an_atomic_gives_what_the_thread_before_left(void **state)
{
    on_each_team(*state, check_chains);
}

static void check_scatter(sp_device *device)
{
    sp_buffer input = make_random_words(device, source, THREADS);
    for (uint32_t first = 0; first < THREADS; first += BATCH) {
        for (uint32_t i = 0; i < 40; i++) {
            for (uint32_t id = first; id < first + BATCH; id++) {
                expected[(source[id] + i * i) % PLACES] = id * 64 + i;
            }
        }
    }
    sp_buffer words = make_words(device, PLACES, UNTOUCHED);
    sp_texture_desc desc = {
        .format = SP_FORMAT_R32_UINT, .width = 64, .height = 64, .writable = true};
    sp_texture texels = sp_texture_create(device, &desc);
    run_job(device,
            (job){&order_Scatter, {GROUPS}, {words}, {input}, .writable_textures[1] = texels});
    assert_words(device, words, expected, PLACES);
    assert_memory_equal(test_read(device, texels)->data, expected, PLACES * sizeof *expected);
}

static void of_writes_to_one_place_the_last_stays(void **state)
{
    on_each_team(*state, check_scatter);
}

static void check_reads(sp_device *device)
{
    sp_buffer words = make_random_words(device, expected, THREADS + 100);
    for (int first = 0; first < THREADS; first += BATCH) {
        // Going down, no thread sees the write of another in its batch.
        for (int id = first + BATCH - 1; id >= first; id--) {
            expected[id + 100] += expected[id];
        }
    }
    run_job(device, (job){&order_ReadEarlier, {GROUPS}, {words}});
    assert_words(device, words, expected, THREADS + 100);

    words = make_random_words(device, expected, 300);
    for (uint32_t row = 0; row < 200; row++) {
        for (int id = 0; id < 300; id++) {
            expected[id] = expected[id] * 3 + row;
        }
    }
    run_job(device, (job){&order_ShareColumns, {3, 200}, {words}});
    assert_words(device, words, expected, 300);
}

static void a_read_sees_the_writes_of_all_earlier_batches(void **state)
{
    on_each_team(*state, check_reads);
}

static void check_groups(sp_device *device)
{
    for (uint32_t id = 0; id < 48 * GROUPS; id++) {
        expected[id] = id;
    }
    sp_buffer words = make_words(device, 48 * GROUPS, UNTOUCHED);
    run_job(device, (job){&order_Reserve, {GROUPS}, {words}});
    assert_words(device, words, expected, 48 * GROUPS);
}

static void groups_that_meet_keep_the_same_order(void **state)
{
    on_each_team(*state, check_groups);
}

// Batches take no turns at such elements, so a wrong yes would show only now and then.
static void only_elements_that_no_two_threads_share_are_private(void **state)
{
    need_cpu(*state);
    static const struct {
        const char *code;
        int axes;
    } cases[] = {
        {"words[id.x] += 1;", 1},
        {"words[group.x * 64 + index] += 1;", 1},
        {"words[id.x * 4 + (id.x & 3)] += words[id.x * 4];", 1},
        {"quads[id.x].yz += quads[id.x].w;", 1},
        {"bytes.Store4(id.x * 16, bytes.Load4(id.x * 16) + 1);", 1},
        {"image[id.xy] += 1;", 2},
        {"image[uint2(id.x, 0)] += 1;", 1},
        {"words[index] += 1;", 0},
        {"words[group.x * 63 + index] += 1;", 0},
        {"words[id.x] += words[id.x + 1];", 0},
        {"words[id.x] += words[id.x - 1];", 0},
        {"words[id.x] += words[id.x * 2];", 0},
        {"words[id.x * 4 + (id.x & 4)] += 1;", 0},
        {"words[id.x << 24] += 1;", 0},
        {"words[min(id.x, 3000000)] += 1;", 0},
        {"quads[min(id.x, 3000000)] += 1;", 0},
        {"bytes.Store(id.x * 2, 1);", 0},
        {"bytes.Store4(id.x * 12, 1);", 0},
        {"image[id.xy] += image[id.yx];", 0},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "RWStructuredBuffer<uint> words : register(u0);"
                 "RWStructuredBuffer<uint4> quads : register(u0);"
                 "RWByteAddressBuffer bytes : register(u0); RWTexture2D<uint> image : register(u0);"
                 "[numthreads(64, 1, 1)] void CS(uint3 id : SV_DispatchThreadID,"
                 "uint3 group : SV_GroupID, uint index : SV_GroupIndex) { %s }",
                 cases[i].code);
        sp_shader *shader = sp_shader_create(&(sp_shader_desc){.source = text});
        assert_ok(shader);
        int simd = 0;
        while (!shader->cpu[simd]) {
            simd++;
        }
        int axes = shader->cpu[simd]->private_axes[0];
        sp_shader_destroy(shader);
        if (axes != cases[i].axes) {
            fail_msg("%s has %d private axes", cases[i].code, axes);
        }
    }
}

enum {
    LOG_SIZE = 512
};

static void keep_line(void *user, sp_log_level level, const char *message)
{
    (void)level;
    char *log = user;
    const char *thread = strstr(message, "thread ");
    snprintf(log + strlen(log), LOG_SIZE - strlen(log), "%s\n", thread ? thread : message);
}

static void the_largest_groups_print_by_row_and_then_column(void **state)
{
    need_cpu(*state);
    char log[LOG_SIZE] = "";
    sp_device *device = sp_device_create(&(sp_device_desc){
        SP_BACKEND_CPU, .threads = 3, .logger = {.write = keep_line, .user = log}});
    assert_ok(device);
    run_job(device, (job){&order_Print, {2}});
    sp_device_destroy(device);
    assert_string_equal(log, "thread 1,0,0: 0 of 2\n"
                             "thread 31,0,0: 0 of 32\n"
                             "thread 29,29,0: 0 of 928\n"
                             "thread 29,29,0: 1 of 928\n"
                             "thread 59,29,0: 0 of 958\n"
                             "thread 59,29,0: 1 of 958\n");
}

const struct CMUnitTest order_tests[] = {
    device_test(appends_go_by_batch_then_statement_then_thread),
    device_test(an_atomic_gives_what_the_thread_before_left),
    device_test(of_writes_to_one_place_the_last_stays),
    device_test(a_read_sees_the_writes_of_all_earlier_batches),
    device_test(groups_that_meet_keep_the_same_order),
    device_test(only_elements_that_no_two_threads_share_are_private),
    device_test(the_largest_groups_print_by_row_and_then_column),
    {0},
};
