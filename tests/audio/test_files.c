// WAV and Ogg Vorbis files, loaded and streamed.
#include "audio/signals.h"

#include "base/file.h"
#include "base/memory.h"

#include <southpaw/files.h>

#include <string.h>

static const char path[] = "a sound é";
static test_bytes file;

static void save(size_t size)
{
    assert_ok(sp_file_write(path, file.data, size));
}

static void assert_refused(sp_audio *audio, size_t size, const char *cause)
{
    assert_false(sp_sound_load_memory(audio, file.data, size).id);
    assert_error_has(cause);
    save(size);
    for (int streamed = 0; streamed < 2; streamed++) {
        assert_false((streamed ? sp_sound_stream : sp_sound_load)(audio, path).id);
        assert_error_has(cause);
        assert_ptr_equal(strstr(sp_error(), path), sp_error());
    }
}

// Through several repeats, from the middle, and with two voices of the one file.
static void assert_streams_as_it_loads(sp_audio *audio)
{
    static float loaded[RATE][2];
    save(file.size);
    for (int streamed = 0; streamed < 2; streamed++) {
        sp_sound sound = (streamed ? sp_sound_stream : sp_sound_load)(audio, path);
        assert_ok(sound.id);
        play(audio, sound, (sp_voice_desc){.loop = true, .loop_start = 0.0731});
        play(audio, sound, (sp_voice_desc){.loop = true, .start = 0.11, .pitch = 1.5f});
        stereo_frames out = mix(audio, RATE);
        if (streamed) {
            assert_true(memcmp((const void *)out, (const void *)loaded, sizeof loaded) == 0);
        }
        assert_true(error_from_sine(out, LEFT, 0, RATE - 500, RATE) > 0.01);
        memcpy(loaded, out, sizeof loaded);
        sp_sound_destroy(audio, sound);
    }
}

// --- WAV ---

static void make_noise_wav(int frames)
{
    static int16_t samples[30000];
    uint64_t seed = 1;
    for (int i = 0; i < 2 * frames; i++) {
        samples[i] = (int16_t)test_random_between(&seed, -8000, 8000);
    }
    make_wav(&file, (wav_format){WAV_PCM, 16, 2, 44100}, samples, 4 * (size_t)frames);
}

static void each_wav_encoding_gives_its_samples(void **state)
{
    // Each holds -1, and then a half and its smallest step.
    static const struct {
        int tag;
        int bits;
        const char *bytes;
        double second;
    } cases[] = {
        {WAV_PCM, 8, "\0\xc1", 0.5 + 0x1p-7},
        {WAV_PCM, 12, "\0\x80\x10\x40", 0.5 + 0x1p-11},
        {WAV_PCM, 16, "\0\x80\1\x40", 0.5 + 0x1p-15},
        {WAV_PCM, 24, "\0\0\x80\1\0\x40", 0.5 + 0x1p-23},
        {WAV_PCM, 32, "\0\0\0\x80\x80\0\0\x40", 0.5 + 0x1p-24},
        {WAV_FLOAT, 32, "\0\0\x80\xbf\1\0\0\x3f", 0.5 + 0x1p-24},
        {WAV_FLOAT, 64, "\0\0\0\0\0\0\xf0\xbf\0\0\0\x20\0\0\xe0\x3f", 0.5 + 0x1p-24},
    };
    for (size_t i = 0; i < 4 * SP_COUNT_OF(cases); i++) {
        int channels = 1 + (int)(i % 2);
        wav_format format = {cases[i / 4].tag, cases[i / 4].bits, channels, RATE, i & 2};
        make_wav(&file, format, cases[i / 4].bytes, 2 * (size_t)((format.bits + 7) / 8));
        sp_sound sound = sp_sound_load_memory(*state, file.data, file.size);
        play(*state, sound, (sp_voice_desc){0});
        assert_int_equal(sp_sound_describe(*state, sound).frames, 2 / channels);
        stereo_frames out = mix(*state, 2);
        assert_near(out[0][LEFT], -1, 0);
        assert_near(out[2 - channels][RIGHT], cases[i / 4].second, 0);
    }
}

static void a_wav_that_was_written_to_a_pipe_runs_to_the_end(void **state)
{
    make_noise_wav(10);
    memset(file.data + 4, 0xff, 4);
    memset(file.data + file.size - 44, 0xff, 4);
    sp_sound sound = sp_sound_load_memory(*state, file.data, file.size);
    sp_sound_info info = sp_sound_describe(*state, sound);
    assert_int_equal(info.frames, 10);
    assert_int_equal(info.channels, 2);
    assert_int_equal(info.rate, 44100);
}

static void a_wav_streams_as_it_loads(void **state)
{
    make_noise_wav(12345);
    assert_streams_as_it_loads(*state);
}

static void a_stream_is_read_through_a_mount_and_outlives_it(void **state)
{
    make_wav(&file, (wav_format){WAV_PCM, 8, 1, RATE}, "\xc0\xc0\xc0", 3);
    assert_ok(sp_file_save("assets/hum.wav", file.data, file.size));
    sp_mount *mount = sp_mount_create(&(sp_mount_desc){.path = "assets", .at = "sounds"});
    assert_ok(mount);
    play(*state, sp_sound_stream(*state, "sounds/hum.wav"), (sp_voice_desc){.loop = true});
    sp_mount_destroy(mount);
    assert_near(mix(*state, 9000)[8999][LEFT], 0.5, 0);
}

static void a_wav_cut_anywhere_is_refused(void **state)
{
    make_noise_wav(2);
    for (size_t size = 4; size < file.size; size++) {
        assert_refused(*state, size, "cut short");
    }
    assert_refused(*state, 0, "the file is empty");
}

static void other_formats_are_refused_by_name(void **state)
{
    static const struct {
        wav_format format;
        const char *error;
    } cases[] = {
        {{2, 4, 1, RATE}, "Microsoft ADPCM"},
        {{7, 8, 1, RATE, true}, "mu-law"},
        {{0x1234, 8, 1, RATE}, "0x1234"},
        {{WAV_FLOAT, 16, 1, RATE}, "16-bit float"},
        {{WAV_PCM, 16, 6, RATE, true}, "6 channels"},
        {{WAV_PCM, 16, 0, RATE}, "0 channels"},
        {{WAV_PCM, 16, 1, 0}, "rate is 0"},
        {{WAV_FLOAT, 32, 1, RATE}, "a sample is"},
    };
    const float samples[] = {0, 0, NAN};
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        make_wav(&file, cases[i].format, samples, sizeof samples);
        assert_false(sp_sound_load_memory(*state, file.data, file.size).id);
        assert_error_has(cases[i].error);
    }
    static const char *const starts[][2] = {
        {"ID3\4", "MP3"},
        {"fLaC", "FLAC"},
        {"OggS........................OpusHead", "Opus"},
        {"RIFF....WEBP", "not a WAV"},
        {"hello", "not a WAV or Ogg"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(starts); i++) {
        file.size = 0;
        append_bytes(&file, starts[i][0], strlen(starts[i][0]));
        assert_refused(*state, file.size, starts[i][1]);
    }
    assert_false(sp_sound_stream(*state, "absent.ogg").id);
    assert_error_has("absent.ogg: ");
}

static void a_stream_that_fails_ends_alone_and_says_why(void **state)
{
    static float samples[10000];
    samples[9000] = INFINITY;
    make_wav(&file, (wav_format){WAV_FLOAT, 32, 1, RATE}, samples, sizeof samples);
    save(file.size);
    sp_sound sound = sp_sound_stream(*state, path);
    sp_voice broken = play(*state, sound, (sp_voice_desc){.loop = true});
    play(*state, make_constant(*state, 0.5f, RATE), (sp_voice_desc){0});
    assert_false(sp_audio_mix(*state, NULL, 10000));
    assert_error_has("a sound é: a sample is");
    assert_false(sp_voice_is_playing(*state, broken));
    assert_near(mix(*state, 1)[0][LEFT], 0.5, 0);

    make_noise_wav(10);
    save(file.size);
    assert_false(sp_sound_play(*state, sound, NULL).id);
    assert_error_has("the file has changed");
}

// --- Ogg Vorbis ---

#ifdef TEST_HAS_VORBIS
static void an_ogg_keeps_its_pitch_level_channels_and_length(void **state)
{
    // Vorbis is lossy. A shift of one frame would differ by 0.03 on the left.
    const double loss = 0.015;
    file.size = 0;
    append_ogg(&file, 2, 44100, 11025);
    append_bytes(&file, "TAG and a title", 15);
    sp_sound sound = sp_sound_load_memory(*state, file.data, file.size);
    play(*state, sound, (sp_voice_desc){0});
    assert_near(sp_sound_describe(*state, sound).seconds, 0.25, 0);
    stereo_frames out = mix(*state, 12000);
    assert_near(error_from_sine(out, LEFT, 440, 1000, 11000), 0, loss);
    assert_near(error_from_sine(out, RIGHT, 1000, 1000, 11000), 0, loss);
    assert_streams_as_it_loads(*state);
}

static void a_chain_of_oggs_plays_if_they_are_alike(void **state)
{
    file.size = 0;
    append_ogg(&file, 1, 22050, 3000);
    append_ogg(&file, 1, 22050, 4001);
    sp_sound sound = sp_sound_load_memory(*state, file.data, file.size);
    assert_int_equal(sp_sound_describe(*state, sound).frames, 7001);
    assert_streams_as_it_loads(*state);
    append_ogg(&file, 2, 22050, 3000);
    assert_refused(*state, file.size, "differ in rate or channels");
    file.size = 0;
    append_ogg(&file, 3, 44100, 3000);
    assert_refused(*state, file.size, "3 channels");
}

static void an_ogg_that_is_cut_or_damaged_anywhere_is_refused(void **state)
{
    file.size = 0;
    append_ogg(&file, 1, 22050, 9000);
    for (size_t size = 4; size < file.size; size++) {
        bool between_pages = memcmp(file.data + size, "OggS", 4) == 0;
        if (between_pages || size % 211 == 0 || size == file.size - 1) {
            assert_refused(*state, size, "cut short");
            file.data[size] ^= 1;
            assert_refused(*state, file.size, "damaged");
            file.data[size] ^= 1;
        }
    }
}

static size_t find_page(int number)
{
    size_t offset = 0;
    while (memcmp(file.data + offset, "OggS", 4) != 0 || number-- > 0) {
        offset++;
        assert_true(offset < file.size);
    }
    return offset;
}

static void an_ogg_that_lacks_a_page_is_refused(void **state)
{
    for (int page = 1; page < 5; page++) {
        file.size = 0;
        append_ogg(&file, 1, 22050, 9000);
        size_t start = find_page(page);
        size_t end = find_page(page + 1);
        memmove(file.data + start, file.data + end, file.size - end);
        assert_refused(*state, file.size - (end - start), "is missing");
    }
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        mixer_test(each_wav_encoding_gives_its_samples),
        mixer_test(a_wav_that_was_written_to_a_pipe_runs_to_the_end),
        mixer_test(a_wav_streams_as_it_loads),
        mixer_test(a_stream_is_read_through_a_mount_and_outlives_it),
        mixer_test(a_wav_cut_anywhere_is_refused),
        mixer_test(other_formats_are_refused_by_name),
        mixer_test(a_stream_that_fails_ends_alone_and_says_why),
#ifdef TEST_HAS_VORBIS
        mixer_test(an_ogg_keeps_its_pitch_level_channels_and_length),
        mixer_test(a_chain_of_oggs_plays_if_they_are_alike),
        mixer_test(an_ogg_that_is_cut_or_damaged_anywhere_is_refused),
        mixer_test(an_ogg_that_lacks_a_page_is_refused),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
