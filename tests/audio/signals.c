#include "audio/signals.h"

#include <stdlib.h>
#include <string.h>

int create_mixer(void **state)
{
    *state = sp_audio_create(NULL);
    return !*state;
}

int destroy_mixer(void **state)
{
    sp_audio_destroy(*state);
    return 0;
}

sp_voice play(sp_audio *audio, sp_sound sound, sp_voice_desc desc)
{
    sp_voice voice = sp_sound_play(audio, sound, &desc);
    assert_ok(voice.id);
    return voice;
}

double sine_at(double cycles, int64_t index)
{
    return 0.5 * sin(2 * 3.141592653589793 * cycles * (double)index);
}

static sp_sound make_sound(sp_audio *audio, float offset, double cycles, int rate, int frames)
{
    float *samples = calloc((size_t)frames, sizeof *samples);
    assert_non_null(samples);
    for (int i = 0; i < frames; i++) {
        samples[i] = offset + (float)sine_at(cycles, i);
    }
    sp_sound sound = sp_sound_create(audio, &(sp_sound_desc){samples, frames, .rate = rate});
    free(samples);
    assert_ok(sound.id);
    return sound;
}

sp_sound make_sine(sp_audio *audio, double hertz, int rate, int frames)
{
    return make_sound(audio, 0, hertz / rate, rate, frames);
}

sp_sound make_constant(sp_audio *audio, float value, int frames)
{
    return make_sound(audio, value, 0, 0, frames);
}

stereo_frames mix(sp_audio *audio, int frames)
{
    static float samples[2 * RATE];
    assert_in_range(frames, 0, RATE);
    assert_ok(sp_audio_mix(audio, samples, frames));
    return (stereo_frames)(const void *)samples;
}

double error_from_sine(stereo_frames frames, int channel, double hertz, int first, int end)
{
    double largest = 0;
    for (int i = first; i < end; i++) {
        assert_true(isfinite(frames[i][channel]));
        largest = fmax(largest, fabs(frames[i][channel] - sine_at(hertz / RATE, i)));
    }
    return largest;
}

void append_bytes(test_bytes *bytes, const void *data, size_t size)
{
    assert_true(size <= sizeof bytes->data - bytes->size);
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

static void append_number(test_bytes *bytes, int value, int size)
{
    for (int i = 0; i < size; i++) {
        append_bytes(bytes, &(uint8_t){(uint8_t)((uint32_t)value >> (8 * i))}, 1);
    }
}

void make_wav(test_bytes *wav, wav_format format, const void *samples, size_t size)
{
    int format_size = format.extensible ? 40 : 16;
    int frame_size = format.channels * ((format.bits + 7) / 8);
    wav->size = 0;
    append_bytes(wav, "RIFF", 4);
    append_number(wav, 4 + 8 + format_size + 12 + 8 + (int)size, 4);
    append_bytes(wav, "WAVEfmt ", 8);
    append_number(wav, format_size, 4);
    append_number(wav, format.extensible ? 0xfffe : format.tag, 2);
    append_number(wav, format.channels, 2);
    append_number(wav, format.rate, 4);
    append_number(wav, format.rate * frame_size, 4);
    append_number(wav, frame_size, 2);
    append_number(wav, format.bits, 2);
    if (format.extensible) {
        append_number(wav, 22, 2);
        append_number(wav, format.bits, 2);
        append_number(wav, 0, 4);
        append_number(wav, format.tag, 4);
        append_bytes(wav, "\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 12);
    }
    append_bytes(wav, "JUNK\3\0\0\0odd\0data", 16);
    append_number(wav, (int)size, 4);
    append_bytes(wav, samples, size);
}
