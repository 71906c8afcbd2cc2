// The app's mixer: --audio-out, silence, and the device as SDL's stand-in drivers give it.
#include "launch.h"

#include "audio/signals.h"
#include "base/file.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_SIZE = 44,
    TICK = RATE / 60,
};

static const sp_app_desc small = {.width = 16, .height = 8};

static sp_app *launch_window(const char *driver, const char *line)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, driver, SDL_HINT_OVERRIDE);
    sp_app *app = launch(&small, line);
    assert_ok(app);
    return app;
}

// Both channels of out.wav must hold `value` in so many frames from `first`, and else be silent.
static void assert_wrote(int frames, int first, int count, int value)
{
    size_t size;
    uint8_t *wav = sp_file_read("out.wav", 1 << 20, &size);
    assert_ok(wav);
    assert_int_equal(size, HEADER_SIZE + 4 * frames);
    assert_memory_equal(wav, "RIFF", 4);
    assert_memory_equal(wav + 4, &(uint32_t){(uint32_t)size - 8}, 4);
    assert_memory_equal(wav + 8, "WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0data",
                        32);
    assert_memory_equal(wav + 40, &(uint32_t){(uint32_t)size - HEADER_SIZE}, 4);
    const int16_t *samples = (const int16_t *)(wav + HEADER_SIZE);
    for (int i = 0; i < 2 * frames; i++) {
        assert_int_equal(samples[i], i / 2 >= first && i / 2 < first + count ? value : 0);
    }
    free(wav);
}

// Plays a constant in frame 2, and returns the frame in which the program saw that it had ended.
static int64_t run(sp_app *app, float value, int frames)
{
    sp_voice voice = {0};
    int64_t ended = 0;
    while (sp_app_frame(app)) {
        int64_t frame = sp_app_describe(app).frame;
        if (frame == 2) {
            sp_audio *audio = sp_app_audio(app);
            voice = play(audio, make_constant(audio, value, frames), (sp_voice_desc){0});
        }
        if (frame >= 2 && !ended && !sp_voice_is_playing(sp_app_audio(app), voice)) {
            ended = frame;
        }
    }
    assert_int_equal(sp_app_destroy(app), 0);
    return ended;
}

static void a_sound_is_written_from_the_start_of_its_frame(void **state)
{
    (void)state;
    const char *line = "--headless --frames 6 --audio-out out.wav";
    assert_int_equal(run(launch(&small, line), -0.25f, 1000), 4);
    assert_wrote(6 * TICK, 2 * TICK, 1000, -8192);
    assert_int_equal(run(launch(&small, line), 3, TICK), 3);
    assert_wrote(6 * TICK, 2 * TICK, TICK, INT16_MAX);
}

static void a_replay_times_the_sound_by_its_own_steps(void **state)
{
    (void)state;
    write_script("steps.input", "0 dt 0.01\n1 dt 0.05\n3 dt 0.001\n4 end\n");
    sp_app *app = launch(&small, "--headless --replay steps.input --audio-out out.wav");
    assert_int_equal(run(app, 0.5f, 2410), 4);
    assert_wrote(480 + 2 * 2400 + 2 * 48, 480 + 2400, 2410, 16384);
}

static void a_program_with_no_sound_writes_silence_up_to_where_it_left(void **state)
{
    (void)state;
    sp_app *app = launch(&small, "--headless --frames 9 --audio-out out.wav");
    assert_true(sp_app_frame(app) && sp_app_frame(app));
    assert_int_equal(sp_app_destroy(app), 0);
    assert_wrote(2 * TICK, 0, 0, 0);

    app = launch(&small, "--headless --frames 9 --audio-out out.wav");
    assert_true(sp_app_frame(app) && sp_app_frame(app) && sp_app_frame(app));
    sp_app_check(app, false);
    assert_int_equal(sp_app_destroy(app), 1);
    assert_wrote(2 * TICK, 0, 0, 0);
}

static void a_file_that_cannot_be_written_ends_the_run(void **state)
{
    (void)state;
    sp_app *app = launch(&small, "--headless --frames 9 --audio-out absent/out.wav");
    assert_true(sp_app_frame(app));
    assert_false(sp_app_frame(app));
    assert_int_equal(sp_app_destroy(app), 1);
    assert_said("absent/out.wav: ");
}

static void voices_end_in_silence_when_headless_or_with_no_device(void **state)
{
    (void)state;
    assert_int_equal(run(launch(&small, "--headless --frames 9"), 1, 3 * TICK), 5);
    assert_string_equal(launch_messages(), "");
    assert_int_equal(run(launch_window("none", "--frames 4"), 1, 1), 3);
    assert_said("there is no sound device");
}

static void a_recording_and_its_replay_see_a_voice_end_in_the_same_frame(void **state)
{
    (void)state;
    int64_t ended = run(launch_window("dummy", "--frames 12 --record run.input"), 1, 3 * TICK);
    assert_true(ended > 2);
    assert_int_equal(run(launch_window("dummy", "--replay run.input"), 1, 3 * TICK), ended);
    assert_int_equal(run(launch(&small, "--headless --replay run.input"), 1, 3 * TICK), ended);
}

static void a_failed_stream_is_logged_and_fails_the_run(void **state)
{
    (void)state;
    static test_bytes wav;
    static float samples[5000];
    samples[4999] = NAN;
    make_wav(&wav, (wav_format){WAV_FLOAT, 32, 1, RATE}, samples, sizeof samples);
    assert_ok(sp_file_write("music.wav", wav.data, wav.size));
    sp_app *app = launch(&small, "--headless --frames 9");
    play(sp_app_audio(app), sp_sound_stream(sp_app_audio(app), "music.wav"), (sp_voice_desc){0});
    while (sp_app_frame(app)) {
    }
    assert_int_equal(sp_app_describe(app).frame, 8);
    assert_int_equal(sp_app_destroy(app), 1);
    assert_said("music.wav: a sample is");
}

// The disk driver writes what a device would have been given.
static void the_device_is_opened_on_demand_and_plays_between_frames(void **state)
{
    (void)state;
    sp_app *app = launch_window("disk", "");
    assert_true(sp_app_frame(app));
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    sp_audio *audio = sp_app_audio(app);
    assert_string_equal(launch_messages(), "");
    sp_voice voice = play(audio, make_constant(audio, 0.5f, 3000), (sp_voice_desc){.pan = 0.5f});
    for (int i = 0; i < 30000 && sp_voice_is_playing(audio, voice); i++) {
        sp_sound other = make_sine(audio, 440, 44100, 100);
        play(audio, other, (sp_voice_desc){.silent = true, .loop = true});
        SDL_Delay(1);
        sp_sound_destroy(audio, other);
    }
    assert_int_equal(sp_app_destroy(app), 0);
    assert_false(SDL_WasInit(0));

    size_t size;
    float *samples = sp_file_read("sdlaudio.raw", 1 << 26, &size);
    assert_ok(samples);
    int heard = 0;
    for (size_t i = 0; i + 1 < size / sizeof *samples; i += 2) {
        heard += samples[i] == 0.25f && samples[i + 1] == 0.5f;
    }
    free(samples);
    assert_int_equal(heard, 3000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_is_written_from_the_start_of_its_frame),
        cmocka_unit_test(a_replay_times_the_sound_by_its_own_steps),
        cmocka_unit_test(a_program_with_no_sound_writes_silence_up_to_where_it_left),
        cmocka_unit_test(a_file_that_cannot_be_written_ends_the_run),
        cmocka_unit_test(voices_end_in_silence_when_headless_or_with_no_device),
        cmocka_unit_test(a_recording_and_its_replay_see_a_voice_end_in_the_same_frame),
        cmocka_unit_test(a_failed_stream_is_logged_and_fails_the_run),
        cmocka_unit_test(the_device_is_opened_on_demand_and_plays_between_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
