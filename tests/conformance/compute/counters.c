// Append, Consume and the counters under them, in whichever order threads run.
#include "conformance/compute/suite.h"

#include "counters.hlsl.h"

enum {
    COUNT = 3200
};

static uint32_t source[COUNT];
static uint32_t expected[2 * COUNT];

static void append_adds_to_what_the_counter_covers(void **state)
{
    sp_buffer input = make_random_words(*state, source, COUNT);
    sp_buffer kept = make_words(*state, COUNT, UNTOUCHED);
    assert_ok(sp_buffer_set_count(*state, kept, 2));
    run_job(*state, (job){&counters_KeepOdd, {COUNT / 64}, {kept}, {input}});
    uint32_t count = 0;
    for (int i = 0; i < COUNT; i++) {
        expected[count] = source[i];
        count += source[i] & 1;
    }
    assert_int_equal(test_read_count(*state, kept), 2 + count);
    const uint32_t *found = read_words(*state, kept, COUNT);
    assert_same_set(found + 2, expected, count);
    assert_true(found[0] == UNTOUCHED && found[1] == UNTOUCHED && found[2 + count] == UNTOUCHED);
}

static void append_to_a_full_buffer_only_counts(void **state)
{
    sp_buffer kept = make_words(*state, 5, UNTOUCHED);
    run_job(*state, (job){&counters_KeepOdd, {10}, {kept}, {make_words(*state, 640, 3)}});
    assert_int_equal(test_read_count(*state, kept), 640);
    assert_words(*state, kept, (uint32_t[]){3, 3, 3, 3, 3}, 5);
}

static void consume_takes_from_the_end_and_counters_outlast_a_pass(void **state)
{
    sp_buffer waiting = make_random_words(*state, source, COUNT);
    sp_buffer kept = make_words(*state, COUNT, UNTOUCHED);
    assert_ok(sp_buffer_set_count(*state, waiting, 3000));
    for (uint32_t pass = 1; pass <= 2; pass++) {
        run_job(*state, (job){&counters_Move, {100}, {kept, waiting}});
        assert_int_equal(test_read_count(*state, waiting), 3000 - 1000 * pass);
        assert_int_equal(test_read_count(*state, kept), 1000 * pass);
        for (uint32_t i = 0; i < 1000; i++) {
            expected[i] = ~source[3000 - 1000 * pass + i];
        }
        assert_same_set(read_words(*state, kept, COUNT) + 1000 * (pass - 1), expected, 1000);
    }
}

static void structures_appended_in_a_loop_stay_whole(void **state)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < 4 * 640; i++) {
        expected[count] = i;
        count += i % 4 < i / 4 % 4;
    }
    sp_buffer pairs = test_storage(*state, NULL, count * sizeof(uint32_t[2]), 8);
    run_job(*state, (job){&counters_AppendInLoop, {10}, {pairs}});
    assert_int_equal(test_read_count(*state, pairs), count);
    const uint32_t *found = read_words(*state, pairs, 2 * count);
    for (uint32_t i = 0; i < count; i++) {
        source[i] = found[2 * i];
        assert_int_equal(found[2 * i + 1], ~found[2 * i]);
    }
    assert_same_set(source, expected, count);
}

static void increment_gives_the_old_count_and_decrement_the_new(void **state)
{
    sp_buffer rising = make_words(*state, 1000, UNTOUCHED);
    sp_buffer falling = make_words(*state, 1000, UNTOUCHED);
    assert_ok(sp_buffer_set_count(*state, rising, 7));
    assert_ok(sp_buffer_set_count(*state, falling, 1007));
    run_job(*state, (job){&counters_Step, {20}, {rising, falling}});
    for (uint32_t i = 0; i < 1000; i++) {
        expected[i] = 7 + i;
    }
    assert_same_set(read_words(*state, rising, 1000), expected, 1000);
    assert_same_set(read_words(*state, falling, 1000), expected, 1000);
    assert_int_equal(test_read_count(*state, rising), 1007);
    assert_int_equal(test_read_count(*state, falling), 7);
}

static void a_count_is_copied_into_a_buffer_and_outlasts_a_clear(void **state)
{
    sp_buffer counted = make_words(*state, 1, 0);
    sp_buffer copy = make_words(*state, 3, UNTOUCHED);
    run_job(*state, (job){&counters_OnlyCount, {300}, {counted}});
    assert_ok(sp_buffer_clear(*state, counted, 1));
    assert_ok(sp_buffer_copy_count(*state, copy, 4, counted));
    assert_words(*state, copy, (uint32_t[]){UNTOUCHED, 3000, UNTOUCHED}, 3);
}

const struct CMUnitTest counter_tests[] = {
    device_test(append_adds_to_what_the_counter_covers),
    device_test(append_to_a_full_buffer_only_counts),
    device_test(consume_takes_from_the_end_and_counters_outlast_a_pass),
    device_test(structures_appended_in_a_loop_stay_whole),
    device_test(increment_gives_the_old_count_and_decrement_the_new),
    device_test(a_count_is_copied_into_a_buffer_and_outlasts_a_clear),
    {0},
};
