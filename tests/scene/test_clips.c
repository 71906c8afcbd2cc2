// Sampling, playing and blending clips.
#include "puppet.h"

enum {
    JOINTS = 7 // In a chain, named "0" and on. They fill more than one block of four.
};

typedef struct chain {
    sp_scene *scene;
    sp_object root;
    sp_object joints[JOINTS];
} chain;

// Each joint rests at (0, 0, 5).
static chain make_chain(sp_scene *scene, const sp_clip *clips, int clip_count)
{
    chain made = {scene, stage_object(scene, (sp_object_desc){.name = "chain"})};
    for (int i = 0; i < JOINTS; i++) {
        sp_object_desc desc = {.parent = i ? made.joints[i - 1] : made.root,
                               .position = {0, 0, 5},
                               .name = (char[]){(char)('0' + i), 0}};
        made.joints[i] = stage_object(scene, desc);
    }
    sp_rig_desc rig = {made.joints, JOINTS, .clips = clips, .clip_count = clip_count};
    assert_ok(sp_object_set_rig(scene, made.root, &rig));
    return made;
}

static sp_clip make_clip(sp_scene *scene, const char *name, const sp_track *tracks, int count)
{
    sp_clip clip = sp_clip_create(scene, &(sp_clip_desc){name, tracks, count});
    assert_ok(clip.id);
    return clip;
}

static chain chain_with_track(sp_scene *scene, sp_track track)
{
    sp_clip clip = make_clip(scene, NULL, &track, 1);
    return make_chain(scene, &clip, 1);
}

// It moves every joint evenly from one position to another in two seconds.
static sp_clip make_slide(sp_scene *scene, const char *name, sp_vec3 from, sp_vec3 to)
{
    const float times[] = {0, 2};
    const float values[] = {from.x, from.y, from.z, to.x, to.y, to.z};
    sp_track tracks[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        tracks[i] = (sp_track){i, SP_TRACK_POSITION, SP_CURVE_LINEAR, 2, times, values};
    }
    return make_clip(scene, name, tracks, JOINTS);
}

// "Go" runs from x = 0 to x = 2. "X" holds (8, 0, 0), and "Y" holds (0, 8, 0).
static chain make_player(sp_scene *scene)
{
    sp_clip clips[3] = {make_slide(scene, "Go", (sp_vec3){0}, (sp_vec3){2, 0, 0})};
    clips[1] = make_slide(scene, "X", (sp_vec3){8, 0, 0}, (sp_vec3){8, 0, 0});
    clips[2] = make_slide(scene, "Y", (sp_vec3){0, 8, 0}, (sp_vec3){0, 8, 0});
    return make_chain(scene, clips, 3);
}

static sp_vec3 row_of(const chain *from, int joint, int row)
{
    sp_mat4 m = sp_object_describe(from->scene, from->joints[joint]).transform;
    return (sp_vec3){m.m[row][0], m.m[row][1], m.m[row][2]};
}

#define assert_at(from, joint, x, y, z) assert_vec3(row_of(from, joint, 3), x, y, z, 1e-5)

static void play(const chain *on, const char *clip, sp_play_desc desc, float seconds)
{
    assert_ok(sp_clip_play(on->scene, on->root, clip, &desc) &&
              sp_scene_animate(on->scene, seconds));
}

static float x_at(const chain *on, float time)
{
    assert_ok(sp_clip_seek(on->scene, on->root, NULL, time));
    return row_of(on, 0, 3).x;
}

static void step_and_linear_keys_hold_their_ends(void **state)
{
    const float times[] = {1, 1.5f, 1.5f, 5};
    const float values[] = {2, 0, 0, 4, 0, 0, 10, 0, 0, 17, 0, 0};
    chain linear = chain_with_track(
        *state, (sp_track){0, SP_TRACK_POSITION, SP_CURVE_LINEAR, 4, times, values});
    chain step =
        chain_with_track(*state, (sp_track){0, SP_TRACK_POSITION, SP_CURVE_STEP, 4, times, values});
    const float cases[][3] = {{0, 2, 2},   {1.25f, 3, 2}, {1.5f, 10, 10},
                              {4, 15, 10}, {5, 17, 17},   {9, 17, 17}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_near(x_at(&linear, cases[i][0]), cases[i][1], 1e-5);
        assert_near(x_at(&step, cases[i][0]), cases[i][2], 0);
    }
    assert_at(&linear, 1, 0, 0, 5);
}

// Hermite's curve through the values and slopes of t^3 is t^3.
static void cubic_keys_follow_their_slopes(void **state)
{
    const float times[] = {1, 3};
    const float values[] = {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0};
    chain cubic = chain_with_track(
        *state, (sp_track){0, SP_TRACK_POSITION, SP_CURVE_CUBIC, 2, times, values});
    assert_near(x_at(&cubic, 0), 1, 0);
    assert_near(x_at(&cubic, 1.5f), 3.375, 1e-5);
    assert_near(x_at(&cubic, 2.5f), 15.625, 1e-5);
    assert_near(x_at(&cubic, 3), 27, 0);

    // With no slopes, halfway between no turn and half a turn is a quarter, once of unit length.
    const float turns[24] = {[7] = 1, [18] = 1};
    chain turning =
        chain_with_track(*state, (sp_track){0, SP_TRACK_ROTATION, SP_CURVE_CUBIC, 2, times, turns});
    x_at(&turning, 2);
    assert_vec3(row_of(&turning, 0, 0), 0, 1, 0, 1e-6);
}

static void rotations_go_the_short_way_at_an_even_speed(void **state)
{
    const float angles[] = {1e-4f, 0.3f, 1.5f, 3.1f, 5};
    for (size_t i = 0; i < sizeof angles / sizeof angles[0]; i++) {
        sp_quat keys[] = {sp_quat_from_euler(0, 0, 1), sp_quat_from_euler(0, 0, 1 + angles[i])};
        chain on = chain_with_track(*state, (sp_track){5, SP_TRACK_ROTATION, SP_CURVE_LINEAR, 2,
                                                       (float[]){0, 1}, (float *)keys});
        for (int tenths = 0; tenths <= 10; tenths++) {
            float time = (float)tenths / 10;
            float angle = 1 + time * (angles[i] > SP_PI ? angles[i] - 2 * SP_PI : angles[i]);
            x_at(&on, time);
            assert_vec3(row_of(&on, 5, 0), sp_cos(angle), sp_sin(angle), 0,
                        angles[i] > 3 ? 3e-5 : 2e-6);
        }
        assert_at(&on, 5, 0, 0, 5);
    }
}

static void neighbours_may_have_other_times_and_curves(void **state)
{
    const float line[] = {0, 0, 0, 4, 0, 0};
    sp_track tracks[] = {
        {2, SP_TRACK_POSITION, SP_CURVE_STEP, 2, (float[]){0, 2}, line},
        {0, SP_TRACK_POSITION, SP_CURVE_LINEAR, 2, (float[]){0, 2}, line},
        {1, SP_TRACK_POSITION, SP_CURVE_LINEAR, 2, (float[]){0, 4}, line},
        {1, SP_TRACK_SCALE, SP_CURVE_LINEAR, 1, (float[]){0}, (float[]){2, 3, 4}},
        {2, SP_TRACK_POSITION, SP_CURVE_STEP, 1, (float[]){0}, (float[]){0, 7, 0}},
    };
    sp_clip clip = make_clip(*state, NULL, tracks, 5);
    chain on = make_chain(*state, &clip, 1);
    assert_ok(sp_object_set_position(*state, on.joints[3], (sp_vec3){6, 6, 6}));
    assert_near(x_at(&on, 1), 2, 1e-6);
    assert_at(&on, 1, 1, 0, 0);
    assert_vec3(row_of(&on, 1, 1), 0, 3, 0, 0);
    assert_vec3(row_of(&on, 0, 1), 0, 1, 0, 0);
    assert_at(&on, 2, 0, 7, 0);
    assert_at(&on, 3, 6, 6, 6);
    assert_near(sp_clip_at(*state, on.root, 0).duration, 4, 0);
}

static void a_clip_loops_or_holds_its_end(void **state)
{
    chain on = make_player(*state);
    play(&on, "Go", (sp_play_desc){0}, 4.5f);
    assert_at(&on, 6, 0.5f, 0, 0);
    play(&on, "Go", (sp_play_desc){.speed = -2}, 0.5f);
    assert_at(&on, 6, 1.5f, 0, 0);
    assert_false(sp_clip_find(*state, on.root, "Go").finished);
    play(&on, "Go", (sp_play_desc){.once = true}, 3);
    assert_at(&on, 6, 2, 0, 0);
    assert_true(sp_clip_find(*state, on.root, "0").finished);
    play(&on, "Go", (sp_play_desc){.once = true}, 0.25f);
    assert_at(&on, 6, 0.25f, 0, 0);
    assert_ok(sp_clip_set_speed(*state, on.root, "Go", 0) && sp_scene_animate(*state, 1));
    assert_at(&on, 6, 0.25f, 0, 0);

    assert_ok(sp_clip_stop(*state, on.root, NULL, 0) && sp_scene_animate(*state, 0));
    assert_at(&on, 6, 0, 0, 5);
    assert_false(sp_clip_find(*state, on.root, "Go").playing);
}

static void a_cross_fade_keeps_its_pace_though_asked_for_every_frame(void **state)
{
    chain on = make_player(*state);
    play(&on, "X", (sp_play_desc){0}, 0);
    for (int frame = 1; frame <= 4; frame++) {
        play(&on, "Y", (sp_play_desc){.fade = 1}, 0.25f);
        assert_at(&on, 4, (float)(8 - 2 * frame), (float)(2 * frame), 0);
    }
    assert_false(sp_clip_find(*state, on.root, "X").playing);

    // One that is interrupted never lets the rest pose, with its z, show through.
    play(&on, "X", (sp_play_desc){.fade = 1}, 0.5f);
    play(&on, "Go", (sp_play_desc){.fade = 2}, 1);
    assert_at(&on, 4, 2.5f, 2, 0);
    assert_ok(sp_clip_stop(*state, on.root, "Go", 1) && sp_scene_animate(*state, 1));
    assert_at(&on, 4, 0, 0, 5);
}

static void weights_average_clips_and_the_rest_makes_them_up(void **state)
{
    chain on = make_player(*state);
    play(&on, "X", (sp_play_desc){.weight = 0.25f}, 0);
    assert_at(&on, 0, 2, 0, 3.75f);
    play(&on, "Y", (sp_play_desc){.weight = 3, .blend = true}, 0);
    assert_ok(sp_clip_set_weight(*state, on.root, "X", 1) && sp_scene_animate(*state, 0));
    assert_at(&on, 0, 2, 6, 0);
}

// The second rotation has its sign reversed. A clip that leaves a property alone has no say in it.
static void rotations_blend_the_short_way_and_each_property_by_itself(void **state)
{
    sp_quat first = sp_quat_from_euler(0, 0, 0.5f);
    sp_quat second = sp_quat_from_euler(0, 0, 1.5f - 2 * SP_PI);
    const float time = 0;
    sp_track tracks[] = {
        {0, SP_TRACK_ROTATION, SP_CURVE_LINEAR, 1, &time, (float *)&first},
        {0, SP_TRACK_ROTATION, SP_CURVE_STEP, 1, &time, (float *)&second},
        {0, SP_TRACK_POSITION, SP_CURVE_LINEAR, 1, &time, (float[]){3, 0, 0}},
    };
    sp_clip clips[2] = {make_clip(*state, "a", tracks, 1)};
    clips[1] = make_clip(*state, "b", tracks + 1, 2);
    chain on = make_chain(*state, clips, 2);
    play(&on, "a", (sp_play_desc){0}, 1);
    play(&on, "b", (sp_play_desc){.blend = true}, 1);
    assert_vec3(row_of(&on, 0, 0), sp_cos(1), sp_sin(1), 0, 1e-6);
    assert_at(&on, 0, 3, 0, 0);
}

static void a_part_lies_over_the_whole_and_under_a_smaller_part(void **state)
{
    chain on = make_player(*state);
    play(&on, "Y", (sp_play_desc){.part = "6", .weight = 0.5f}, 0);
    play(&on, "X", (sp_play_desc){.part = "3"}, 0);
    play(&on, "Go", (sp_play_desc){0}, 1);
    assert_at(&on, 2, 1, 0, 0);
    assert_at(&on, 3, 8, 0, 0);
    assert_at(&on, 5, 8, 0, 0);
    assert_at(&on, 6, 4, 4, 0);

    chain copy = {*state, sp_object_clone(*state, on.root)};
    copy.joints[3] = sp_scene_find(*state, copy.root, "3");
    play(&copy, "Y", (sp_play_desc){.part = "3", .fade = 1}, 0.5f);
    assert_at(&copy, 3, 4, 4, 0);
    assert_at(&on, 3, 8, 0, 0);
    assert_ok(sp_clip_stop(*state, on.root, "X", 0) && sp_scene_animate(*state, 0));
    assert_at(&on, 3, 1.5f, 0, 0);
}

static void morph_weights_blend_and_go_back_to_rest(void **state)
{
    puppet doll = puppet_create(*state, (sp_material){0});
    float weights[3] = {0};
    assert_ok(sp_clip_play(*state, doll.root, "Grow", &(sp_play_desc){.fade = 2}));
    assert_ok(sp_scene_animate(*state, 1));
    assert_int_equal(sp_object_weights(*state, doll.body, weights, 3), 2);
    assert_true(weights[0] == 0.25f && weights[1] == 0.125f);
    assert_ok(sp_clip_play(*state, doll.root, "Slide", NULL) && sp_scene_animate(*state, 1));
    assert_bounds(sp_scene_bounds(*state, doll.root), 0, -1, 2, 1);
}

static void any_number_of_changes_fit_between_two_frames(void **state)
{
    chain on = make_player(*state);
    for (int i = 0; i < 5 * SP_MAX_PLAYING_CLIPS; i++) {
        assert_ok(sp_clip_play(*state, on.root, i % 2 ? "Y" : "X", NULL));
    }
    assert_ok(sp_scene_animate(*state, 0));
    assert_at(&on, 0, 0, 8, 0);
}

static void mistakes_are_refused_by_name(void **state)
{
    chain on = make_player(*state);
    assert_false(sp_clip_play(*state, on.root, "Run", NULL));
    assert_error_has(
        "object \"chain\": no clip is named \"Run\"; it has 0 \"Go\", 1 \"X\", 2 \"Y\"");
    assert_false(sp_clip_play(*state, on.root, "3", NULL));
    assert_false(sp_clip_play(*state, on.joints[0], NULL, NULL));
    assert_error_has("it has no clips");
    assert_false(sp_clip_play(*state, on.root, "X", &(sp_play_desc){.part = "tail"}));
    assert_error_has("part: no object is named \"tail\"");
    assert_false(sp_clip_set_weight(*state, on.root, "X", 1));
    assert_error_has("\"X\" is not playing");
    assert_false(sp_scene_animate(*state, NAN) || sp_clip_play(NULL, on.root, NULL, NULL));

    sp_track track = {JOINTS, SP_TRACK_SCALE, SP_CURVE_STEP, 2, (float[]){1, 0}, (float[6]){0}};
    assert_false(sp_clip_create(*state, &(sp_clip_desc){"Bad", &track, 1}).id);
    assert_error_has("clip \"Bad\": track 0: times[1] is 0");
    sp_track huge = {0, SP_TRACK_WEIGHTS, SP_CURVE_STEP, 2, track.times, track.values, INT32_MAX};
    assert_false(sp_clip_create(*state, &(sp_clip_desc){"Huge", &huge, 1}).id);
    assert_error_has("more than 67108864 values");
    track.key_count = 1;
    sp_clip beyond = make_clip(*state, "Far", &track, 1);
    assert_false(
        sp_object_set_rig(*state, on.root, &(sp_rig_desc){on.joints, JOINTS, NULL, &beyond, 1}));
    assert_error_has("\"Far\" moves object 7, but there are 7");
    assert_int_equal(sp_clip_count(*state, on.root), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(step_and_linear_keys_hold_their_ends),
        scene_test(cubic_keys_follow_their_slopes),
        scene_test(rotations_go_the_short_way_at_an_even_speed),
        scene_test(neighbours_may_have_other_times_and_curves),
        scene_test(a_clip_loops_or_holds_its_end),
        scene_test(a_cross_fade_keeps_its_pace_though_asked_for_every_frame),
        scene_test(weights_average_clips_and_the_rest_makes_them_up),
        scene_test(rotations_blend_the_short_way_and_each_property_by_itself),
        scene_test(a_part_lies_over_the_whole_and_under_a_smaller_part),
        scene_test(morph_weights_blend_and_go_back_to_rest),
        scene_test(any_number_of_changes_fit_between_two_frames),
        scene_test(mistakes_are_refused_by_name),
    };
    return run_device_tests(tests);
}
