// Structured, raw and typed buffers, within their ranges and outside.
#include "conformance/compute/suite.h"

#include "buffers.hlsl.h"

// It has no padding, unlike a struct in a cbuffer.
typedef struct record {
    float place[3];
    int32_t age;
    uint32_t tags[3];
    float turn[2][2];
} record;

static sp_buffer make_typed(sp_device *device, sp_format format, const void *data, size_t size)
{
    sp_buffer_desc desc = {SP_BUFFER_STORAGE, size, data, .typed = true, .format = format};
    sp_buffer buffer = sp_buffer_create(device, &desc);
    assert_ok(buffer.id);
    return buffer;
}

static void structures_are_packed_and_change_whole_or_by_member(void **state)
{
    enum {
        COUNT = 1000 // The last group reaches past them.
    };
    static record records[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float f = (float)i;
        uint32_t u = (uint32_t)i;
        records[i] = (record){{f, f + 0.5f, -f}, -i, {u, 3 * u, ~u}, {{1, f}, {2 * f, 4}}};
    }
    sp_buffer input = test_storage(*state, records, sizeof records, sizeof(record));
    sp_buffer output = test_storage(*state, NULL, sizeof records, sizeof(record));
    run_job(*state, (job){&buffers_ChangeRecords, {32}, {output}, {input}});
    const record *found = test_read_buffer(*state, output, sizeof records);
    for (int i = 0; i < COUNT; i++) {
        float f = (float)i;
        uint32_t u = (uint32_t)i;
        record expected = {{-f, f, f + 0.5f}, 3 - i, {u, 3 * u, ~u}, {{1, 2 * f}, {f, 4}}};
        expected.tags[i % 3] += records[i].tags[(i + 1) % 3];
        assert_memory_equal(&found[i], &expected, sizeof expected);
    }
}

static void raw_buffers_move_one_to_four_words_at_any_word(void **state)
{
    static const int sources[] = {6, 7, 8, 9, 3, 4, 5, 1, 2, 0, 7};
    static uint32_t words[640 * 11];
    static uint32_t expected[SP_COUNT_OF(words)];
    sp_buffer input = make_random_words(*state, words, SP_COUNT_OF(words));
    sp_buffer output = make_words(*state, SP_COUNT_OF(words), 5);
    for (int i = 0; i < (int)SP_COUNT_OF(words); i++) {
        expected[i] = words[i - i % 11 + sources[i % 11]] + (i % 11 == 10 ? 5 : 0);
    }
    run_job(*state, (job){&buffers_MoveBytes, {20}, {output}, {input}});
    assert_words(*state, output, expected, SP_COUNT_OF(expected));
}

static void each_word_of_a_raw_access_is_in_range_or_not_by_itself(void **state)
{
    const uint32_t words[] = {10, 20, 30, 40, 50, 60};
    sp_buffer input = test_storage(*state, words, sizeof words, 0);
    sp_buffer output = make_words(*state, 7, UNTOUCHED);
    run_job(*state, (job){&buffers_Straddle, {2}, {output}, {input}});
    assert_words(*state, output, (uint32_t[]){21, 31, 41, 51, 61, 1, 1}, 7);
}

static void typed_buffers_convert_their_texels(void **state)
{
    uint8_t colors[64][4];
    int16_t pairs[64][2];
    for (int i = 0; i < 256; i++) {
        colors[i / 4][i % 4] = (uint8_t)i;
        pairs[i / 4][i % 2] = (int16_t)(i * 250 - 32000);
    }
    sp_buffer new_colors = make_typed(*state, SP_FORMAT_RGBA8, NULL, sizeof colors);
    sp_buffer new_pairs = make_typed(*state, SP_FORMAT_RGBA32_INT, NULL, sizeof(int32_t[64][4]));
    run_job(*state,
            (job){&buffers_ConvertTexels, .writables = {new_colors, new_pairs},
                  .buffers = {make_typed(*state, SP_FORMAT_RGBA8, colors, sizeof colors),
                              make_typed(*state, SP_FORMAT_RG16_INT, pairs, sizeof pairs)}});
    const uint8_t *bytes = test_read_buffer(*state, new_colors, sizeof colors);
    const int32_t *words = test_read_buffer(*state, new_pairs, sizeof(int32_t[64][4]));
    for (int i = 0; i < 256; i++) {
        int doubled = 2 * colors[i / 4][3 - i % 4];
        assert_int_equal(bytes[i], doubled < 255 ? doubled : 255);
        assert_int_equal(words[i],
                         i % 4 < 2 ? pairs[i / 4][i % 2] : pairs[i / 4][3 - i % 4] * 1000);
    }
}

// A structured, a raw and a typed buffer, each of `count` elements whose words are `value`.
static void make_each_kind(sp_device *device, size_t count, uint32_t value, sp_buffer *buffers)
{
    buffers[0] = test_storage(device, NULL, count * 16, 16);
    buffers[1] = test_storage(device, NULL, count * 4, 0);
    buffers[2] = make_typed(device, SP_FORMAT_R32_UINT, NULL, count * 4);
    for (int i = 0; i < 3; i++) {
        assert_ok(sp_buffer_clear(device, buffers[i], value));
    }
}

static void buffers_know_their_sizes(void **state)
{
    job work = {&buffers_Measure, .writables[3] = make_words(*state, 8, UNTOUCHED)};
    make_each_kind(*state, 7, 0, work.buffers);
    make_each_kind(*state, 13, 0, work.writables);
    run_job(*state, work);
    assert_words(*state, work.writables[3], (uint32_t[]){7, 16, 28, 7, 13, 16, 52, 13}, 8);
}

// Times their stride, the larger indices wrap around to the first elements.
static void out_of_range_reads_give_zero_and_writes_vanish(void **state)
{
    const uint32_t indices[] = {4, 5, 6, 8, 1 << 28, (1 << 30) + 1, 1u << 31, UINT32_MAX};
    job work = {&buffers_ReachOutside, .writables[3] = make_words(*state, 48, UNTOUCHED),
                .buffers[3] = test_storage(*state, indices, sizeof indices, 4)};
    make_each_kind(*state, 5, 7, work.buffers);
    make_each_kind(*state, 5, 9, work.writables);
    run_job(*state, work);
    assert_words(*state, work.writables[3], (uint32_t[48]){7, 7, 7, 9, 9, 9}, 48);
    const uint32_t quads[] = {9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 2, 1, 1, 1};
    assert_words(*state, work.writables[0], quads, SP_COUNT_OF(quads));
    for (int i = 1; i < 3; i++) {
        assert_words(*state, work.writables[i], (uint32_t[]){9, 9, 9, 9, 2}, 5);
        assert_int_equal(test_read_count(*state, work.writables[i]), 0);
    }
}

static void unbound_buffers_read_as_zeros_even_after_writes(void **state)
{
    for (int i = 0; i < 2; i++) {
        sp_buffer result = make_words(*state, 2, UNTOUCHED);
        run_job(*state, (job){&buffers_ReadUnbound, .writables[3] = result});
        assert_words(*state, result, (uint32_t[]){0, 0}, 2);
    }
}

const struct CMUnitTest buffer_tests[] = {
    device_test(structures_are_packed_and_change_whole_or_by_member),
    device_test(raw_buffers_move_one_to_four_words_at_any_word),
    device_test(each_word_of_a_raw_access_is_in_range_or_not_by_itself),
    device_test(typed_buffers_convert_their_texels),
    device_test(buffers_know_their_sizes),
    device_test(out_of_range_reads_give_zero_and_writes_vanish),
    device_test(unbound_buffers_read_as_zeros_even_after_writes),
    {0},
};
