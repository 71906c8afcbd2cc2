// Threads' IDs, group memory and barriers.
#include "conformance/compute/suite.h"

#include "groups.hlsl.h"

enum {
    MAX_WORDS = 1 << 17
};

static uint32_t source[MAX_WORDS];
static uint32_t expected[MAX_WORDS];

static void split(uint32_t number, const uint32_t sizes[3], uint32_t id[3])
{
    id[0] = number % sizes[0];
    id[1] = number / sizes[0] % sizes[1];
    id[2] = number / sizes[0] / sizes[1];
}

static uint32_t pack(const uint32_t id[3])
{
    return id[0] | id[1] << 10 | id[2] << 20;
}

static void check_ids(sp_device *device, const sp_shader *shader, const uint32_t size[3],
                      const uint32_t groups[3])
{
    uint32_t threads = size[0] * size[1] * size[2];
    uint32_t words = 0;
    for (uint32_t i = 0; i < threads * groups[0] * groups[1] * groups[2]; i++) {
        uint32_t group[3];
        uint32_t thread[3];
        uint32_t id[3];
        split(i / threads, groups, group);
        split(i % threads, size, thread);
        for (int axis = 0; axis < 3; axis++) {
            id[axis] = group[axis] * size[axis] + thread[axis];
        }
        expected[words++] = pack(id);
        expected[words++] = pack(group);
        expected[words++] = pack(thread);
    }
    while (words % 1024) {
        expected[words++] = UNTOUCHED;
    }
    sp_buffer result = make_words(device, words, UNTOUCHED);
    run_job(device, (job){shader,
                          {(int)groups[0], (int)groups[1], (int)groups[2]},
                          {result},
                          .constants = {groups[0], groups[1], groups[2]}});
    assert_words(device, result, expected, words);
}

static void each_thread_runs_once_with_its_own_ids(void **state)
{
    check_ids(*state, &groups_NameOne, (uint32_t[]){1, 1, 1}, (uint32_t[]){1, 1, 1});
    check_ids(*state, &groups_NameOne, (uint32_t[]){1, 1, 1}, (uint32_t[]){13, 7, 11});
    check_ids(*state, &groups_NameOdd, (uint32_t[]){5, 3, 2}, (uint32_t[]){9, 11, 7});
    check_ids(*state, &groups_NameMost, (uint32_t[]){8, 8, 16}, (uint32_t[]){3, 2, 2});
}

// Runs a shader that has a word of `result` for each thread.
static void check(sp_device *device, const sp_shader *shader, int groups, sp_buffer input,
                  size_t words)
{
    sp_buffer result = make_words(device, words, UNTOUCHED);
    run_job(device, (job){shader, {groups}, {result}, {input}});
    assert_words(device, result, expected, words);
}

static void groups_of_any_size_add_up_through_their_memory(void **state)
{
    static const struct {
        const sp_shader *shader;
        int size;
        int groups;
    } cases[] = {
        {&groups_Scan3, 3, 101},   {&groups_Scan64, 64, 23},    {&groups_Scan270, 270, 5},
        {&groups_Scan601, 601, 5}, {&groups_Scan1024, 1024, 5},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        size_t size = (size_t)cases[i].size;
        size_t words = size * (size_t)cases[i].groups;
        sp_buffer input = make_random_words(*state, source, words);
        for (size_t k = 0; k < words; k++) {
            expected[k] = source[k] + (k % size ? expected[k - 1] : 0);
        }
        check(*state, cases[i].shader, cases[i].groups, input, words);
    }
}

static void barriers_in_loops_let_a_group_sort(void **state)
{
    sp_buffer input = make_random_words(*state, expected, 7 * 512);
    for (int group = 0; group < 7; group++) {
        sort_words(&expected[group * 512], 512);
    }
    check(*state, &groups_Sort, 7, input, 7 * 512);
}

static void each_group_takes_its_own_path_through_the_barriers(void **state)
{
    sp_buffer input = make_random_words(*state, source, 70 * 8);
    for (int i = 0; i < 70 * 8; i++) {
        int group = i / 8;
        expected[i] = group % 5 == 4 ? UNTOUCHED : source[group * 8 + (i + group) % 8];
    }
    check(*state, &groups_Rotate, 70, input, 70 * 8);
}

static void each_thread_of_a_large_group_has_its_own_arrays(void **state)
{
    sp_buffer input = make_random_words(*state, source, 3 * 600);
    for (int i = 0; i < 3 * 600; i++) {
        uint32_t count = 0;
        uint32_t sum = 0;
        for (int k = 0; k < 20; k++) {
            uint32_t other = source[i / 600 * 600 + (i + k) % 600];
            count += other % 50 == source[i] % 50;
            sum += other % 50 == source[i] % 50 ? other : 0;
        }
        expected[i] = count ^ sum;
    }
    check(*state, &groups_Tally, 3, input, 3 * 600);
}

static void each_group_has_32_kib_to_itself(void **state)
{
    for (uint32_t i = 0; i < 10 * 4; i++) {
        expected[i] = 0;
        for (uint32_t k = 0; k < 2048; k++) {
            expected[i] = expected[i] * 31 + (k * 4 + i % 4) * (i / 4 + 1);
        }
    }
    check(*state, &groups_FillMemory, 10, (sp_buffer){0}, 10 * 4);
}

static void group_memory_holds_structs_and_scalars(void **state)
{
    for (uint32_t i = 0; i < 20 * 16; i++) {
        uint32_t other = 15 - i % 16;
        uint32_t list[3] = {100, 200 + i / 16 * 16 + other, 300};
        expected[i] = i / 16 * 1000 + (other % 3 ? 0 : 50) + 2 * other + list[i % 16 % 3];
    }
    check(*state, &groups_ShareStructs, 20, (sp_buffer){0}, 20 * 16);
}

static void a_device_barrier_shows_a_group_its_own_writes(void **state)
{
    sp_buffer input = make_random_words(*state, source, 9 * 400);
    for (int i = 0; i < 9 * 400; i++) {
        expected[i] = source[i / 400 * 400 + 399 - i % 400];
    }
    check(*state, &groups_ReverseInPlace, 9, input, 9 * 400);
}

static void the_largest_group_loads_samples_and_stores_texels(void **state)
{
    static uint8_t texels[64][64][4];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof texels; i++) {
        ((uint8_t *)texels)[i] = (uint8_t)test_random(&seed);
    }
    sp_image image = {SP_FORMAT_RGBA8, 64, 64, .data = texels};
    sp_texture picture = sp_texture_create(*state, &(sp_texture_desc){&image});
    sp_texture turned =
        sp_texture_create(*state, &(sp_texture_desc){.width = 64, .height = 64, .writable = true});
    run_job(
        *state,
        (job){&groups_Transpose, {2, 2}, .writable_textures[1] = turned, .textures[1] = picture});
    const uint8_t *found = test_read(*state, turned)->data;
    for (size_t i = 0; i < 64 * 64; i++) {
        assert_memory_equal(found + 4 * i, texels[i % 64][i / 64], 4);
    }
}

// What a texel of the next test's picture adds to a sum.
static int weigh(int x)
{
    return x < 0 || x >= 1800 ? 0 : x + 2 * (x % 7) + 3 * (x % 11);
}

static void a_few_threads_fetch_for_the_whole_group(void **state)
{
    static sp_color texels[1800];
    for (int x = 0; x < 1800; x++) {
        texels[x] = (sp_color){(float)x, (float)(x % 7), (float)(x % 11)};
    }
    sp_image image = {SP_FORMAT_RGBA32F, 1800, 1, .data = texels};
    sp_texture picture = sp_texture_create(*state, &(sp_texture_desc){&image});
    for (int size = 50; size <= 600; size += 550) {
        for (int x = 0; x < 1800; x++) {
            expected[x] = (uint32_t)(weigh(x - 20) + weigh(x + 20) + weigh(x - x % size + 10));
        }
        sp_buffer result = make_words(*state, 1800, UNTOUCHED);
        run_job(*state, (job){size == 50 ? &groups_Neighbours50 : &groups_Neighbours600,
                              {1800 / size},
                              {result},
                              .textures[1] = picture});
        assert_words(*state, result, expected, 1800);
    }
}

static void on_the_cpu_group_memory_starts_as_zeros_and_ignores_stray_indices(void **state)
{
    need_cpu(*state);
    const uint32_t strays[] = {4, 7, UINT32_MAX, 0x40000001};
    for (int i = 0; i < 300 * 4; i++) {
        expected[i] = 1 + 2;
    }
    check(*state, &groups_Stray, 300, test_storage(*state, strays, sizeof strays, 4), 300 * 4);
}

const struct CMUnitTest group_tests[] = {
    device_test(each_thread_runs_once_with_its_own_ids),
    device_test(groups_of_any_size_add_up_through_their_memory),
    device_test(barriers_in_loops_let_a_group_sort),
    device_test(each_group_takes_its_own_path_through_the_barriers),
    device_test(each_thread_of_a_large_group_has_its_own_arrays),
    device_test(each_group_has_32_kib_to_itself),
    device_test(group_memory_holds_structs_and_scalars),
    device_test(a_device_barrier_shows_a_group_its_own_writes),
    device_test(the_largest_group_loads_samples_and_stores_texels),
    device_test(a_few_threads_fetch_for_the_whole_group),
    device_test(on_the_cpu_group_memory_starts_as_zeros_and_ignores_stray_indices),
    {0},
};
