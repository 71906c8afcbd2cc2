// WAV files: whatever is read must play, within range.
#include "fuzz/fuzz.h"

#include "audio/signals.h"

enum {
    FRAMES = 64
};

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    // Filling a mixer's filter takes longer than all the rest.
    static sp_audio *audio;
    audio = audio ? audio : sp_audio_create(NULL);
    sp_sound sound = sp_sound_load_memory(audio, data, size);
    if (!sound.id) {
        return false;
    }
    FUZZ_REQUIRE(sp_sound_play(audio, sound, &(sp_voice_desc){.loop = true}).id);
    float samples[2 * FRAMES];
    FUZZ_REQUIRE(sp_audio_mix(audio, samples, FRAMES));
    for (int i = 0; i < 2 * FRAMES; i++) {
        FUZZ_REQUIRE(fabsf(samples[i]) <= 1);
    }
    sp_sound_destroy(audio, sound);
    return true;
}

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    static const wav_format formats[] = {
        {WAV_PCM, 8, 1, 8000},     {WAV_PCM, 16, 2, 44100},         {WAV_PCM, 24, 2, 96000, true},
        {WAV_FLOAT, 32, 1, 48000}, {WAV_FLOAT, 64, 1, 22050, true},
    };
    static const float samples[] = {0, 0.5f, -1, 0.25f, 1, -0.125f};
    static test_bytes wav;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        make_wav(&wav, formats[i], samples, sizeof samples);
        add(wav.data, wav.size);
    }
}
