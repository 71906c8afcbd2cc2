// Writing, copying and clearing buffers, and their counters.
#include "conformance/transfer/tests.h"

#include <string.h>

enum {
    WORDS = 64,
    WORD = sizeof(uint32_t)
};

static sp_buffer make_sequence(sp_device *device, uint32_t first, uint32_t words[WORDS])
{
    for (uint32_t i = 0; i < WORDS; i++) {
        words[i] = first + i;
    }
    return test_storage(device, words, (size_t)WORDS * WORD, 0);
}

void a_storage_buffer_starts_as_its_data_or_as_zeros(void **state)
{
    uint32_t words[WORDS];
    static const uint32_t zeros[WORDS];
    sp_buffer given = make_sequence(*state, 7, words);
    sp_buffer blank = test_storage(*state, NULL, sizeof zeros, 0);
    assert_memory_equal(test_read_buffer(*state, given, sizeof words), words, sizeof words);
    assert_memory_equal(test_read_buffer(*state, blank, sizeof zeros), zeros, sizeof zeros);
    assert_int_equal(test_read_count(*state, given), 0);
    uint32_t last[2];
    assert_ok(sp_buffer_read(*state, given, sizeof words - sizeof last, last, sizeof last));
    assert_memory_equal(last, words + WORDS - 2, sizeof last);
}

void writes_copies_and_clears_take_effect_in_order(void **state)
{
    sp_device *device = *state;
    uint32_t words[2][WORDS];
    sp_buffer buffers[] = {make_sequence(device, 100, words[0]),
                           make_sequence(device, 200, words[1])};
    uint64_t seed = 1;
    for (int step = 0; step < 200; step++) {
        int to = (int)(test_random(&seed) % 2);
        size_t count = 1 + test_random(&seed) % 20;
        size_t first = test_random(&seed) % (WORDS - count + 1);
        size_t source = test_random(&seed) % (WORDS - count + 1);
        uint32_t *changed = words[to] + first;
        if (step % 50 == 9) {
            memset(words[to], step, sizeof words[to]);
            assert_ok(sp_buffer_clear(device, buffers[to], words[to][0]));
        } else if (step % 3) {
            memcpy(changed, words[!to] + source, count * WORD);
            assert_ok(sp_buffer_copy(device, buffers[to], first * WORD, buffers[!to], source * WORD,
                                     count * WORD));
        } else {
            random_bytes(&seed, changed, count * WORD);
            assert_ok(sp_buffer_write(device, buffers[to], first * WORD, changed, count * WORD));
        }
        if (step % 25 == 24) {
            assert_memory_equal(test_read_buffer(device, buffers[to], sizeof words[to]), words[to],
                                sizeof words[to]);
        }
    }
}

void a_clear_sets_every_word_and_leaves_the_counter(void **state)
{
    // Sizes on both sides of the 16 bytes to which the counter's place is aligned.
    for (size_t count = 1; count <= 5; count++) {
        sp_buffer buffer = test_storage(*state, NULL, count * WORD, count == 3 ? 12 : 0);
        assert_ok(sp_buffer_set_count(*state, buffer, 77));
        assert_ok(sp_buffer_clear(*state, buffer, 0x7fc01234));
        const uint32_t *words = test_read_buffer(*state, buffer, count * WORD);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(words[i], 0x7fc01234);
        }
        assert_int_equal(test_read_count(*state, buffer), 77);
    }
}

void a_counter_is_copied_as_it_stood(void **state)
{
    sp_device *device = *state;
    sp_buffer counted = test_storage(device, NULL, 40, 20);
    sp_buffer counts = test_storage(device, NULL, 16, 0);
    assert_ok(sp_buffer_set_count(device, counted, 5) &&
              sp_buffer_copy_count(device, counts, 12, counted));
    assert_ok(sp_buffer_set_count(device, counted, UINT32_MAX) &&
              sp_buffer_copy_count(device, counts, 4, counted));
    static const uint32_t expected[] = {0, UINT32_MAX, 0, 5};
    assert_memory_equal(test_read_buffer(device, counts, 16), expected, 16);
    assert_int_equal(test_read_count(device, counts), 0);
}

static void fill_with_nines(void *user, void *bytes)
{
    memset(bytes, 9, *(size_t *)user);
}

void a_storage_buffer_takes_updates_and_fills_of_any_size(void **state)
{
    sp_buffer buffer = test_storage(*state, NULL, 16, 0);
    size_t size = 7;
    assert_ok(sp_buffer_set_count(*state, buffer, 3));
    assert_ok(sp_buffer_update(*state, buffer, "sixteen of them", 16));
    assert_memory_equal(test_read_buffer(*state, buffer, 16), "sixteen of them", 16);
    assert_ok(sp_buffer_update(*state, buffer, "fifth", 5));
    assert_memory_equal(test_read_buffer(*state, buffer, 8), "fifth", 5);
    assert_ok(sp_buffer_fill(*state, buffer, size, fill_with_nines, &size));
    assert_memory_equal(test_read_buffer(*state, buffer, 8), "\t\t\t\t\t\t\t", size);
    assert_int_equal(test_read_count(*state, buffer), 3);
}

void buffers_of_every_kind_are_copied_to_and_from(void **state)
{
    sp_device *device = *state;
    uint32_t words[WORDS];
    static const uint32_t zeros[WORDS];
    sp_buffer previous = make_sequence(device, 1, words);
    for (sp_buffer_kind kind = SP_BUFFER_VERTEX; kind <= SP_BUFFER_STORAGE; kind++) {
        sp_buffer next = make_buffer(device, kind, zeros, sizeof zeros);
        assert_ok(sp_buffer_copy(device, next, 0, previous, 0, sizeof words));
        sp_buffer_destroy(device, previous);
        assert_memory_equal(test_read_buffer(device, next, sizeof words), words, sizeof words);
        previous = next;
    }
}

static void draw_tinted_column(sp_device *device, sp_buffer tint, sp_texture target, float x)
{
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target, .keep = true}}}));
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTinted});
    assert_ok(sp_set_constants(device, SP_STAGE_PIXEL, suite_Tint_slot, tint));
    draw_box(device, (box){{x, 0, 1, 1}, .color = WHITE});
    assert_ok(sp_pass_end(device));
}

void constants_that_are_copied_in_reach_only_later_draws(void **state)
{
    sp_device *device = *state;
    const sp_color colors[] = {RED, GREEN, BLUE};
    sp_buffer source = test_storage(device, colors, sizeof colors, 0);
    sp_buffer tint = make_buffer(device, SP_BUFFER_CONSTANT, &colors[0], sizeof(sp_color));
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, 4, 4);
    draw_tinted_column(device, tint, target, 0);
    assert_ok(sp_buffer_copy(device, tint, 0, source, 32, 16));
    draw_tinted_column(device, tint, target, 1);
    assert_ok(sp_buffer_copy(device, tint, 4, source, 20, 8));
    draw_tinted_column(device, tint, target, 2);
    assert_pattern(test_read(device, target), "rbg ");
}

void earlier_draws_keep_the_vertices_and_indices_that_a_write_replaces(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 4, 4);
    vertex corners[12];
    box_vertices(device, (box){{0, 0, 1, 1}, .color = RED}, corners);
    box_vertices(device, (box){{2, 0, 1, 1}, .color = BLUE}, corners + 6);
    static const uint16_t order[] = {0, 1, 2, 3, 4, 5};
    static const uint16_t later_order[] = {6, 7, 8, 9, 10, 11};
    sp_buffer vertices = test_storage(device, corners, sizeof corners, sizeof *corners);
    sp_draw_desc draw = {.count = 6, .indices = test_storage(device, order, sizeof order, 2)};
    use_pipeline(device, (sp_pipeline_desc){0});
    assert_ok(sp_set_vertices(device, 0, vertices, 0) && sp_draw(device, &draw));
    box_vertices(device, (box){{1, 0, 1, 1}, .color = GREEN}, corners);
    assert_ok(sp_buffer_write(device, vertices, 0, corners, sizeof corners / 2));
    assert_ok(sp_draw(device, &draw));
    assert_ok(sp_buffer_write(device, draw.indices, 0, later_order, sizeof later_order));
    assert_ok(sp_draw(device, &draw));
    assert_pattern(end_target(device, target), "rgb ");
}

void a_copied_counter_decides_an_indirect_draw(void **state)
{
    sp_device *device = *state;
    sp_buffer counted = test_storage(device, NULL, WORD, WORD);
    sp_buffer arguments =
        test_storage(device, &(sp_draw_arguments){.instances = 1}, sizeof(sp_draw_arguments), 0);
    assert_ok(sp_buffer_set_count(device, counted, 12));
    assert_ok(sp_buffer_copy_count(device, arguments, offsetof(sp_draw_arguments, count), counted));
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 4, 4);
    vertex corners[18];
    for (size_t i = 0; i < 3; i++) {
        box_vertices(device, (box){{(float)i, 0, 1, 1}, .color = GREEN}, corners + 6 * i);
    }
    use_pipeline(device, (sp_pipeline_desc){0});
    assert_ok(sp_set_vertices(device, 0, test_storage(device, corners, sizeof corners, 0), 0));
    assert_ok(sp_draw_indirect(device, arguments, 0));
    assert_pattern(end_target(device, target), "gg ");
}
