// The sound device, through SDL, which converts to whatever format the hardware wants.
#include "app/sdl.h"
#include "app/sound.h"
#include "audio/mixer.h"
#include "base/memory.h"

#include <stdlib.h>

enum {
    FRAME_SIZE = 2 * sizeof(float),
    BUFFER_FRAMES = 512,
    CUSHION_BUFFERS = 5,
    MOST_QUEUED_FRAMES = SP_APP_SOUND_RATE * 3 / 10,
};

struct sp_speaker {
    SDL_AudioDeviceID device;
};

static void SDLCALL fill_buffer(void *mixer, Uint8 *buffer, int size)
{
    sp_audio_render(mixer, (float *)buffer, size / FRAME_SIZE);
}

sp_speaker *sp_speaker_open(sp_audio *mixer)
{
    sp_speaker *speaker = sp_alloc(1, sizeof *speaker);
    if (!speaker) {
        return NULL;
    }
    SDL_AudioSpec wanted = {
        .freq = SP_APP_SOUND_RATE,
        .format = AUDIO_F32SYS,
        .channels = 2,
        .samples = BUFFER_FRAMES,
        .callback = mixer ? fill_buffer : NULL,
        .userdata = mixer,
    };
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    speaker->device = started ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    if (speaker->device) {
        SDL_PauseAudioDevice(speaker->device, 0);
        return speaker;
    }
    sp_fail("there is no sound device (%s), so nothing will be heard", SDL_GetError());
    SDL_QuitSubSystem(started ? SDL_INIT_AUDIO : 0);
    free(speaker);
    return NULL;
}

void sp_speaker_close(sp_speaker *speaker)
{
    if (speaker) {
        SDL_CloseAudioDevice(speaker->device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        free(speaker);
    }
}

// Frames come unevenly, so a queue that has run dry starts again behind some silence. When they
// come too fast, as with no vsync, the sound skips rather than lags.
void sp_speaker_queue(sp_speaker *speaker, const float samples[], int frames)
{
    static const float silence[2 * BUFFER_FRAMES];
    Uint32 queued = SDL_GetQueuedAudioSize(speaker->device) / FRAME_SIZE;
    for (int i = 0; queued == 0 && i < CUSHION_BUFFERS; i++) {
        SDL_QueueAudio(speaker->device, silence, sizeof silence);
    }
    if (queued < MOST_QUEUED_FRAMES) {
        SDL_QueueAudio(speaker->device, samples, (Uint32)frames * FRAME_SIZE);
    }
}
