// Which frame shows when.
#include "canvas.h"

static const sp_sprite_frame frames[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};

// Looks at every tenth of a second, at the very moment that the frame should change.
static void assert_plays(sp_sprite_animation animation, const char *expected)
{
    char shown[32] = "";
    for (int i = 0; expected[i]; i++) {
        shown[i] = sp_sprite_animation_frame(&animation, i / 10.0)->name[0];
    }
    assert_string_equal(shown, expected);
}

static void each_direction_loops_in_its_order(void **state)
{
    (void)state;
    assert_plays((sp_sprite_animation){"", frames, 3}, "abcabcabca");
    assert_plays((sp_sprite_animation){"", frames, 3, SP_PLAY_REVERSE}, "cbacbacbac");
    assert_plays((sp_sprite_animation){"", frames, 3, SP_PLAY_PING_PONG}, "abcbabcbab");
    assert_plays((sp_sprite_animation){"", frames, 3, SP_PLAY_PING_PONG_REVERSE}, "cbabcbabcb");
    assert_plays((sp_sprite_animation){"", frames, 1, SP_PLAY_PING_PONG}, "aaa");
}

static void a_repeat_counts_sweeps_and_then_holds(void **state)
{
    (void)state;
    assert_plays((sp_sprite_animation){"", frames, 3, .repeat = 2}, "abcabcccc");
    sp_sprite_animation bounce = {"", frames, 3, SP_PLAY_PING_PONG, .repeat = 2};
    assert_plays(bounce, "abcbaaaaa");
    assert_near(sp_sprite_animation_duration(&bounce), 0.5, 1e-6);
    bounce.repeat = INT32_MAX;
    assert_near(sp_sprite_animation_duration(&bounce) / INT32_MAX, 0.2, 1e-6);
}

static void frames_last_their_own_time_unless_it_is_overridden(void **state)
{
    (void)state;
    const sp_sprite_frame timed[] = {{"a", .duration = 0.3f}, {"b"}, {"c", .duration = 0.2f}};
    sp_sprite_animation animation = {"", timed, 3, SP_PLAY_PING_PONG};
    assert_plays(animation, "aaabccbaaab");
    assert_near(sp_sprite_animation_duration(&animation), 0.7, 1e-6);
    animation.frame_duration = 0.2f;
    assert_plays(animation, "aabbccbbaa");
}

static void any_time_gives_a_frame_and_no_frames_give_none(void **state)
{
    (void)state;
    sp_sprite_animation animation = {"", frames, 3};
    assert_ptr_equal(sp_sprite_animation_frame(&animation, -1), frames);
    assert_ptr_equal(sp_sprite_animation_frame(&animation, NAN), frames);
    assert_non_null(sp_sprite_animation_frame(&animation, INFINITY));
    assert_null(sp_sprite_animation_frame(NULL, 0));
    assert_null(sp_sprite_animation_frame(&(sp_sprite_animation){"", frames, 0}, 0));
    assert_error_has("no frames");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_direction_loops_in_its_order),
    cmocka_unit_test(a_repeat_counts_sweeps_and_then_holds),
    cmocka_unit_test(frames_last_their_own_time_unless_it_is_overridden),
    cmocka_unit_test(any_time_gives_a_frame_and_no_frames_give_none),
};
TEST_LIST(animation_tests, tests);
