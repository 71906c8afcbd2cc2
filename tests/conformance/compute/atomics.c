// Every atomic, on every kind of memory. What is checked holds in whichever order threads run.
#include "conformance/compute/suite.h"

#include "atomics.hlsl.h"

#include <string.h>

enum {
    THREADS = 1000
};

enum {
    ADD,
    AND,
    OR,
    XOR,
    MIN,
    MAX,
    TICKET,
    EXCHANGE,
    COMPARE_EXCHANGE,
    COMPARE_STORE,
    CELLS,
};

static const uint32_t first_cells[CELLS] = {1, UINT32_MAX, 0, 3, UINT32_MAX, 0, 6, 7, 8, 9};
static const int32_t first_signed_cells[2] = {INT32_MAX, INT32_MIN};
static uint32_t source[THREADS];

static void check_totals(const uint32_t *cells, const int32_t *signed_cells)
{
    uint32_t expected[CELLS];
    memcpy(expected, first_cells, sizeof expected);
    int32_t least = INT32_MAX;
    int32_t most = INT32_MIN;
    for (int i = 0; i < THREADS; i++) {
        uint32_t value = source[i];
        expected[ADD] += value;
        expected[AND] &= ~(1u << value % 23);
        expected[OR] |= 1u << value % 19;
        expected[XOR] ^= value;
        expected[MIN] = value < expected[MIN] ? value : expected[MIN];
        expected[MAX] = value > expected[MAX] ? value : expected[MAX];
        expected[TICKET] += 3;
        least = (int32_t)value < least ? (int32_t)value : least;
        most = (int32_t)value > most ? (int32_t)value : most;
    }
    assert_memory_equal(cells, expected, EXCHANGE * sizeof *cells);
    assert_int_equal(cells[COMPARE_STORE], first_cells[COMPARE_STORE] + 0x10000);
    assert_int_equal(signed_cells[0], least);
    assert_int_equal(signed_cells[1], most);
}

// Each thread has three results: of an addition, an exchange and a comparing exchange.
static void check_results(const uint32_t *found, const uint32_t *cells)
{
    uint32_t actual[THREADS + 1];
    uint32_t expected[THREADS + 1];
    for (uint32_t i = 0; i < THREADS; i++) {
        actual[i] = found[3 * i];
        expected[i] = first_cells[TICKET] + 3 * i;
    }
    assert_same_set(actual, expected, THREADS);

    for (int i = 0; i <= THREADS; i++) {
        actual[i] = i < THREADS ? found[3 * i + 1] : cells[EXCHANGE];
        expected[i] = i < THREADS ? source[i] : first_cells[EXCHANGE];
    }
    assert_same_set(actual, expected, THREADS + 1);

    uint32_t winner = cells[COMPARE_EXCHANGE] - 100;
    assert_true(winner < THREADS);
    for (uint32_t i = 0; i < THREADS; i++) {
        assert_int_equal(found[3 * i + 2], (i == winner ? first_cells : cells)[COMPARE_EXCHANGE]);
    }
}

static const uint32_t *run_atomics(sp_device *device, job work)
{
    work.buffers[0] = make_random_words(device, source, THREADS);
    work.writables[2] = test_storage(device, NULL, sizeof(uint32_t[THREADS][3]), 12);
    run_job(device, work);
    return read_words(device, work.writables[2], 3 * THREADS);
}

static sp_buffer make_cells(sp_device *device, const void *data, size_t size, bool typed,
                            sp_format format)
{
    sp_buffer_desc desc = {SP_BUFFER_STORAGE, size, data, .typed = true, .format = format};
    return typed ? sp_buffer_create(device, &desc) : test_storage(device, data, size, 4);
}

static void check_buffers(sp_device *device, const sp_shader *shader, int groups, bool typed)
{
    sp_buffer words =
        make_cells(device, first_cells, sizeof first_cells, typed, SP_FORMAT_R32_UINT);
    sp_buffer signed_words =
        make_cells(device, first_signed_cells, sizeof first_signed_cells, typed, SP_FORMAT_R32_INT);
    const uint32_t *found = run_atomics(device, (job){shader, {groups}, {words, signed_words}});
    const uint32_t *cells = read_words(device, words, CELLS);
    check_totals(cells, test_read_buffer(device, signed_words, sizeof first_signed_cells));
    check_results(found, cells);
}

static void every_atomic_works_on_a_structured_buffer(void **state)
{
    check_buffers(*state, &atomics_Structured, 10, false);
}

static void every_atomic_works_on_a_raw_buffer(void **state)
{
    check_buffers(*state, &atomics_Raw, 10, false);
}

static void every_atomic_works_on_a_typed_buffer(void **state)
{
    check_buffers(*state, &atomics_Typed, 10, true);
}

static void every_atomic_works_on_group_memory(void **state)
{
    check_buffers(*state, &atomics_Group, 1, false);
}

static void every_atomic_works_on_a_texture(void **state)
{
    sp_image images[] = {{SP_FORMAT_R32_UINT, 5, 2, .data = (void *)first_cells},
                         {SP_FORMAT_R32_INT, 1, 2, .data = (void *)first_signed_cells}};
    job work = {&atomics_Texture, {10}};
    for (int i = 0; i < 2; i++) {
        work.writable_textures[i] =
            sp_texture_create(*state, &(sp_texture_desc){&images[i], .writable = true});
    }
    const uint32_t *found = run_atomics(*state, work);
    const uint32_t *cells = test_read(*state, work.writable_textures[0])->data;
    check_totals(cells, test_read(*state, work.writable_textures[1])->data);
    check_results(found, cells);
}

static void small_groups_count_apart_and_then_together(void **state)
{
    static uint32_t values[32 * 999];
    sp_buffer input = make_random_words(*state, values, SP_COUNT_OF(values));
    uint32_t expected[16] = {0};
    for (size_t i = 0; i < SP_COUNT_OF(values); i++) {
        expected[values[i] % 16]++;
    }
    sp_buffer bins = make_words(*state, 16, 0);
    run_job(*state, (job){&atomics_Histogram, {999}, {bins}, {input}});
    assert_words(*state, bins, expected, 16);
}

static void a_loop_of_comparing_exchanges_loses_nothing(void **state)
{
    sp_buffer sums = make_words(*state, 4, 0);
    run_job(*state, (job){&atomics_AddFloats, {THREADS / 50}, {sums}});
    const float *found = test_read_buffer(*state, sums, sizeof(float[4]));
    for (int cell = 0; cell < 4; cell++) {
        assert_near(found[cell], 2 * 249 * 250 + 250 * cell, 0);
    }
}

const struct CMUnitTest atomic_tests[] = {
    device_test(every_atomic_works_on_a_structured_buffer),
    device_test(every_atomic_works_on_a_raw_buffer),
    device_test(every_atomic_works_on_a_typed_buffer),
    device_test(every_atomic_works_on_group_memory),
    device_test(every_atomic_works_on_a_texture),
    device_test(small_groups_count_apart_and_then_together),
    device_test(a_loop_of_comparing_exchanges_loses_nothing),
    {0},
};
