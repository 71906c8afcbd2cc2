// Pitch, level and timing, against arithmetic.
#include "audio/signals.h"

#include "base/memory.h"

// 74 dB below the test sine.
static const double inaudible = 1e-4;

static sp_voice play_level(sp_audio *audio, sp_voice_desc desc)
{
    desc.loop = true;
    return play(audio, make_constant(audio, 0.5f, 100), desc);
}

// Mixes until any change is over, and checks the levels then and each step on the way.
static void assert_glides(sp_audio *audio, double from_left, double left, double right)
{
    stereo_frames out = mix(audio, 1000);
    for (int i = 0; i < 1000; i++) {
        assert_near(out[i][LEFT], i ? out[i - 1][LEFT] : from_left,
                    fabs(left - from_left) / DECLICK_FRAMES + 1e-6);
    }
    assert_near(out[999][LEFT], left, 1e-6);
    assert_near(out[999][RIGHT], right, 1e-6);
}

// --- Pitch ---

static void a_sound_at_the_mixers_rate_comes_out_unchanged_and_then_ends(void **state)
{
    const float samples[] = {0.25f, -0.5f, 1, -1, 0.125f, 0.75f};
    sp_sound sound = sp_sound_create(*state, &(sp_sound_desc){samples, 3, .channels = 2});
    assert_near(sp_sound_describe(*state, sound).seconds, 3.0 / RATE, 0);
    sp_voice voice = sp_sound_play(*state, sound, NULL);
    assert_memory_equal(mix(*state, 2), samples, 4 * sizeof(float));
    assert_true(sp_voice_is_playing(*state, voice));
    assert_memory_equal(mix(*state, 1), samples + 4, 2 * sizeof(float));
    assert_false(sp_voice_is_playing(*state, voice));
    assert_near(mix(*state, 1)[0][LEFT], 0, 0);
}

static void any_rate_and_pitch_give_the_right_sine_for_the_right_time(void **state)
{
    static const struct {
        int rate;
        float pitch;
        double hertz;
    } cases[] = {
        {44100, 1, 440},      {44100, 1, 18000},    {8000, 1, 3000},    {22050, 1.5f, 1000},
        {96000, 1, 19000},    {48000, 2, 5000},     {48000, 0.5f, 880}, {48000, 1.25f, 15000},
        {192000, 16, 1000.5}, {1000, 0.0625f, 100}, {384000, 1, 12000},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        const int length = cases[i].pitch < 0.1f ? 38400 : 2560;
        double step = (double)cases[i].rate * cases[i].pitch / RATE;
        sp_sound sound =
            make_sine(*state, cases[i].hertz, cases[i].rate, (int)lround(length * step));
        sp_voice voice = play(*state, sound, (sp_voice_desc){.pitch = cases[i].pitch});
        int frames = (int)ceil(round(length * step) / step - 1e-9);
        int edge = (int)(17 / fmin(step, 1));
        double error = error_from_sine(mix(*state, frames - 1), RIGHT,
                                       cases[i].hertz * cases[i].pitch, edge, frames - edge);
        assert_near(error, 0, inaudible);
        assert_true(sp_voice_is_playing(*state, voice));
        mix(*state, 1);
        assert_false(sp_voice_is_playing(*state, voice));
    }
}

static void what_is_raised_past_hearing_does_not_alias(void **state)
{
    for (int hertz = 7200; hertz < 24000; hertz += 1370) {
        play(*state, make_sine(*state, hertz, RATE, 4000), (sp_voice_desc){.pitch = 4});
        assert_near(error_from_sine(mix(*state, 1000), LEFT, 0, 20, 980), 0, inaudible);
    }
}

static void a_change_of_pitch_keeps_the_phase(void **state)
{
    sp_voice voice = play(*state, make_sine(*state, 480, RATE, RATE), (sp_voice_desc){0});
    mix(*state, 3000);
    assert_ok(sp_voice_set_pitch(*state, voice, 16));
    assert_near(error_from_sine(mix(*state, 1000), LEFT, 480 * 16, 0, 1000), 0, inaudible);
    assert_near(sp_voice_time(*state, voice), (3000.0 + 16000) / RATE, 1e-12);
}

// --- Loops ---

static void a_resampled_loop_has_no_seam(void **state)
{
    play(*state, make_sine(*state, 441, 44100, 300), (sp_voice_desc){.loop = true});
    assert_near(error_from_sine(mix(*state, 20000), LEFT, 441, 20, 20000), 0, inaudible);
}

static void a_loop_repeats_from_after_its_introduction(void **state)
{
    const float samples[] = {0.125f, 0.25f, 0.375f, 0.5f, 0.625f};
    sp_sound sound = sp_sound_create(*state, &(sp_sound_desc){samples, 5});
    sp_voice voice = play(*state, sound, (sp_voice_desc){.loop = true, .loop_start = 2.0 / RATE});
    stereo_frames out = mix(*state, 9000);
    for (int i = 0; i < 9000; i++) {
        assert_near(out[i][LEFT], samples[i < 2 ? i : 2 + (i - 2) % 3], 0);
    }
    assert_near(sp_voice_time(*state, voice), 3.0 / RATE, 1e-12);
}

static void a_start_in_the_middle_is_eased_in(void **state)
{
    play(*state, make_sine(*state, 100, RATE, RATE), (sp_voice_desc){.start = 0.5025});
    stereo_frames out = mix(*state, 500);
    for (int i = 0; i < 500; i++) {
        double gain = fmin((double)i / DECLICK_FRAMES, 1);
        assert_near(out[i][LEFT], gain * sine_at(100.0 / RATE, 24120 + i), 1e-6);
    }
}

// --- Levels ---

static void volumes_multiply_and_hold_from_the_first_frame(void **state)
{
    assert_ok(sp_audio_set_volume(*state, 0.5f));
    play_level(*state, (sp_voice_desc){.volume = 0.5f, .group = 3, .pan = 0.75f});
    play_level(*state, (sp_voice_desc){.silent = true});
    assert_ok(sp_voice_set_volume(*state, play_level(*state, (sp_voice_desc){0}), 0, 0));
    assert_ok(sp_audio_set_group_volume(*state, 3, 3, 0));
    assert_ok(sp_audio_set_group_volume(*state, 4, 0, 0));
    assert_glides(*state, 0.375 * 0.25, 0.375 * 0.25, 0.375);
}

static void no_change_clicks(void **state)
{
    sp_audio *audio = *state;
    sp_voice voice = play_level(audio, (sp_voice_desc){.group = 1});
    mix(audio, 10);
    assert_ok(sp_voice_set_volume(audio, voice, 2, 0));
    assert_glides(audio, 0.5, 1, 1);
    assert_ok(sp_audio_set_group_volume(audio, 1, 0.5f, 0));
    assert_glides(audio, 1, 0.5, 0.5);
    assert_ok(sp_audio_set_volume(audio, 0.5f));
    assert_glides(audio, 0.5, 0.25, 0.25);
    assert_ok(sp_voice_set_pan(audio, voice, 1));
    assert_glides(audio, 0.25, 0, 0.25);
    assert_ok(sp_voice_set_pan(audio, voice, -1));
    assert_glides(audio, 0, 0.25, 0);
    assert_ok(sp_voice_set_paused(audio, voice, true));
    assert_glides(audio, 0.25, 0, 0);
    assert_ok(sp_voice_set_paused(audio, voice, false));
    assert_glides(audio, 0, 0.25, 0);
    assert_ok(sp_voice_stop(audio, voice, 0));
    assert_false(sp_voice_is_playing(audio, voice));
    assert_glides(audio, 0.25, 0, 0);
}

static void fades_are_straight_and_end_on_time(void **state)
{
    sp_voice voice = play_level(*state, (sp_voice_desc){.fade_in = 0.25f});
    stereo_frames out = mix(*state, 13000);
    for (int i = 0; i < 13000; i += 50) {
        assert_near(out[i][LEFT], 0.5 * fmin(i / 12000.0, 1), 1e-6);
    }
    for (int i = 0; i < 6000; i += 100) {
        assert_ok(sp_voice_stop(*state, voice, 0.125f));
        assert_near(mix(*state, 100)[0][LEFT], 0.5 * (1 - i / 6000.0), 1e-6);
    }
    assert_false(sp_voice_is_playing(*state, voice));
}

static void asking_again_for_a_volume_does_not_put_it_off(void **state)
{
    sp_voice voice = play_level(*state, (sp_voice_desc){0});
    for (int i = 0; i < 7000; i += 100) {
        assert_ok(sp_voice_set_volume(*state, voice, 2, 0.125f));
        assert_ok(sp_audio_set_group_volume(*state, 0, 0.5f, 0.125f));
        double part = fmin(i / 6000.0, 1);
        assert_near(mix(*state, 100)[0][LEFT], 0.5 * (1 + part) * (1 - part / 2), 1e-6);
    }
}

static void a_loud_mix_is_clipped_after_its_sum(void **state)
{
    play_level(*state, (sp_voice_desc){.volume = 6});
    assert_near(mix(*state, 1)[0][LEFT], 1, 0);
    play(*state, make_constant(*state, -2.5f, 1), (sp_voice_desc){0});
    assert_near(mix(*state, 1)[0][LEFT], 0.5, 0);
    play(*state, make_constant(*state, -9, 1), (sp_voice_desc){0});
    assert_near(mix(*state, 1)[0][LEFT], -1, 0);
}

static void a_group_pauses_and_stops_only_its_own(void **state)
{
    sp_sound sound = make_constant(*state, 0.25f, RATE);
    sp_voice inside = play(*state, sound, (sp_voice_desc){.group = 2});
    sp_voice outside = play(*state, sound, (sp_voice_desc){0});
    mix(*state, 100);
    for (int i = 0; i < 10; i++) {
        assert_ok(sp_audio_set_group_paused(*state, 2, true));
        mix(*state, 100);
    }
    sp_voice later = play(*state, sound, (sp_voice_desc){.group = 2});
    sp_voice held = play(*state, sound, (sp_voice_desc){.group = 2, .paused = true});
    assert_glides(*state, 0.25, 0.25, 0.25);
    assert_near(sp_voice_time(*state, inside), (100.0 + DECLICK_FRAMES) / RATE, 1e-12);
    assert_ok(sp_audio_set_group_paused(*state, 2, false));
    assert_near(mix(*state, 480)[479][LEFT], 0.75, 1e-6);
    assert_near(sp_voice_time(*state, later), 0.01, 1e-12);
    assert_near(sp_voice_time(*state, held), 0, 0);

    assert_ok(sp_audio_stop_group(*state, 2, 0.01f));
    assert_false(sp_voice_is_playing(*state, held));
    assert_glides(*state, 0.75, 0.25, 0.25);
    assert_false(sp_voice_is_playing(*state, inside));
    assert_true(sp_voice_is_playing(*state, outside));
}

// --- Positions ---

static void the_listener_is_left_handed(void **state)
{
    sp_voice voice = play_level(*state, (sp_voice_desc){.positioned = true, .position = {2, 0, 0}});
    assert_glides(*state, 0, 0, 0.25);
    // A quarter turn about +Y looks along +X, with -Z to the right.
    sp_quat turned = sp_quat_from_axis((sp_vec3){0, 1, 0}, SP_PI / 2);
    assert_ok(sp_audio_set_listener(*state, (sp_vec3){1, 0, 0}, turned));
    assert_glides(*state, 0, 0.5, 0.5);
    assert_ok(sp_voice_set_position(*state, voice, (sp_vec3){5, 0, 3}));
    assert_glides(*state, 0.5, 0.1, 0.1 * (1 - 0.6));
    assert_ok(sp_audio_set_listener(*state, (sp_vec3){5, 0, 3}, (sp_quat){0}));
    assert_glides(*state, 0.1, 0.5, 0.5);
}

static void distance_lowers_a_voice_which_is_heard_in_mono(void **state)
{
    sp_sound sound = sp_sound_create(*state, &(sp_sound_desc){(float[]){1, 0}, 1, .channels = 2});
    sp_voice_desc desc = {.positioned = true, .near_distance = 2, .far_distance = 10};
    const float levels[][2] = {{1, 1}, {2, 1}, {4, 0.5f * 0.75f}, {8, 0.25f * 0.25f}, {11, 0}};
    for (size_t i = 0; i < SP_COUNT_OF(levels); i++) {
        desc.position.z = levels[i][0];
        play(*state, sound, desc);
        assert_near(mix(*state, 1)[0][RIGHT], 0.5 * levels[i][1], 1e-6);
    }
}

// --- Voices ---

static void at_the_limit_the_oldest_plain_voice_gives_way(void **state)
{
    sp_sound sound = make_constant(*state, 1.0f / 256, RATE);
    sp_voice voices[SP_MAX_VOICES];
    for (int i = 0; i < SP_MAX_VOICES; i++) {
        voices[i] = play(*state, sound, (sp_voice_desc){.loop = i != 5 && i != 9});
    }
    mix(*state, 1);
    play(*state, sound, (sp_voice_desc){.loop = true, .silent = true});
    for (int i = 0; i < SP_MAX_VOICES; i++) {
        assert_int_equal(sp_voice_is_playing(*state, voices[i]), i != 5);
    }
    assert_glides(*state, 0.5, 127.0 / 256, 127.0 / 256);
    play(*state, sound, (sp_voice_desc){.loop = true});
    assert_false(sp_sound_play(*state, sound, NULL).id);
    assert_error_has("all 128 voices are taken");
}

static void stale_handles_touch_nothing(void **state)
{
    sp_sound sound = make_constant(*state, 1, 100);
    sp_voice stale = sp_sound_play(*state, sound, NULL);
    sp_sound_destroy(*state, sound);
    sp_sound_destroy(*state, sound);
    play_level(*state, (sp_voice_desc){0});
    assert_false(sp_sound_play(*state, sound, NULL).id);
    for (int i = 0; i < 2; i++) {
        sp_audio *audio = i ? *state : NULL;
        assert_false(sp_voice_stop(audio, stale, 0) || sp_voice_set_volume(audio, stale, 0, 0) ||
                     sp_voice_set_pitch(audio, stale, 2) || sp_voice_set_pan(audio, stale, 1) ||
                     sp_voice_set_position(audio, stale, (sp_vec3){0}) ||
                     sp_voice_set_paused(audio, stale, true) || sp_voice_is_playing(audio, stale));
    }
    assert_error_has("the sound is destroyed");
    assert_glides(*state, 0.5, 0.5, 0.5);
}

static void bad_values_are_refused_by_name(void **state)
{
    static const struct {
        sp_voice_desc desc;
        const char *error;
    } cases[] = {
        {{.volume = -1}, "the volume is -1"},
        {{.pitch = 17}, "the pitch is 17"},
        {{.pitch = 9}, "over 64 times"},
        {{.pan = NAN}, "the pan is"},
        {{.group = 16}, "the group is 16"},
        {{.fade_in = INFINITY}, "the fade's length"},
        {{.start = 1}, "start is 1, and the sound lasts 0.001 seconds"},
        {{.loop = true, .loop_start = -1}, "loop_start is -1"},
        {{.position = {1, 0, 0}}, "needs `positioned`"},
        {{.positioned = true, .position = {0, NAN, 0}}, "the position's y"},
        {{.positioned = true, .far_distance = 1}, "above near_distance"},
    };
    sp_sound sound = make_sine(*state, 0, 384000, 384);
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_false(sp_sound_play(*state, sound, &cases[i].desc).id);
        assert_error_has(cases[i].error);
    }
    assert_false(sp_sound_create(*state, &(sp_sound_desc){(float[]){NAN}, 1}).id);
    assert_error_has("a sample is");
    assert_false(sp_sound_create(*state, &(sp_sound_desc){(float[]){0}, INT64_MAX}).id);
    assert_error_has("the limit in memory");
    assert_false(sp_audio_set_listener(*state, (sp_vec3){0}, (sp_quat){NAN, 0, 0, 1}));
    assert_error_has("the listener's rotation");
    assert_null(sp_audio_create(&(sp_audio_desc){.rate = 100}));
    assert_error_has("the mixer's rate is 100");
}

enum {
    ROUNDS = 40,
    ROUND_FRAMES = 500
};

static void mix_a_random_piece(int longest_call, float *out)
{
    uint64_t seed = 7;
    uint64_t splitting = 8;
    sp_audio *audio = sp_audio_create(NULL);
    sp_sound sound = make_sine(audio, 300, 44100, 5000);
    sp_voice voices[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        float pitch = test_random_between(&seed, 0.5f, 3);
        voices[round] =
            play(audio, sound, (sp_voice_desc){0.1f, .pitch = pitch, .loop = round % 5 == 0});
        sp_voice_set_pan(audio, voices[round / 2], test_random_between(&seed, -1, 1));
        sp_voice_stop(audio, voices[round / 3], test_random_between(&seed, 0, 0.1f));
        sp_voice_set_paused(audio, voices[round * 3 / 4], round % 2);
        assert_ok(sp_audio_set_group_volume(audio, 0, pitch, 0.02f));
        for (int left = ROUND_FRAMES, count; left > 0; left -= count, out += 2 * (size_t)count) {
            count = longest_call ? (int)(test_random(&splitting) % (uint32_t)longest_call) : left;
            count = count < left ? count : left;
            assert_ok(sp_audio_mix(audio, out, count));
        }
    }
    sp_audio_destroy(audio);
}

static void the_samples_do_not_depend_on_how_time_is_split(void **state)
{
    (void)state;
    static float whole[ROUNDS * ROUND_FRAMES * 2];
    static float split[ROUNDS * ROUND_FRAMES * 2];
    mix_a_random_piece(0, whole);
    mix_a_random_piece(70, split);
    assert_true(whole[SP_COUNT_OF(whole) - 1] != 0);
    assert_memory_equal(whole, split, sizeof whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        mixer_test(a_sound_at_the_mixers_rate_comes_out_unchanged_and_then_ends),
        mixer_test(any_rate_and_pitch_give_the_right_sine_for_the_right_time),
        mixer_test(what_is_raised_past_hearing_does_not_alias),
        mixer_test(a_change_of_pitch_keeps_the_phase),
        mixer_test(a_resampled_loop_has_no_seam),
        mixer_test(a_loop_repeats_from_after_its_introduction),
        mixer_test(a_start_in_the_middle_is_eased_in),
        mixer_test(volumes_multiply_and_hold_from_the_first_frame),
        mixer_test(no_change_clicks),
        mixer_test(fades_are_straight_and_end_on_time),
        mixer_test(asking_again_for_a_volume_does_not_put_it_off),
        mixer_test(a_loud_mix_is_clipped_after_its_sum),
        mixer_test(a_group_pauses_and_stops_only_its_own),
        mixer_test(the_listener_is_left_handed),
        mixer_test(distance_lowers_a_voice_which_is_heard_in_mono),
        mixer_test(at_the_limit_the_oldest_plain_voice_gives_way),
        mixer_test(stale_handles_touch_nothing),
        mixer_test(bad_values_are_refused_by_name),
        mixer_test(the_samples_do_not_depend_on_how_time_is_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
