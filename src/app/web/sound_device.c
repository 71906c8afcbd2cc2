// The sound device in a page, through page/speaker.js. A page that is not isolated has no second
// thread to mix on, so the page asks for samples while the program rests between frames.
#include "app/sound.h"
#include "audio/mixer.h"
#include "base/error.h"
#include "base/memory.h"

#include <emscripten.h>
#include <stdlib.h>

enum {
    PIECE_FRAMES = 1024
};

struct sp_speaker {
    sp_audio *mixer;
    float samples[2 * PIECE_FRAMES];
};

void sp_speaker_mix(sp_speaker *speaker);

// clang-format off
EM_JS(bool, sp_page_open_speaker, (int rate, sp_speaker *mixing),
      { return Module.page.openSpeaker(rate, mixing ? () => _sp_speaker_mix(mixing) : null); })
EM_JS(void, sp_page_close_speaker, (void), { Module.page.speaker.close(); })
EM_JS(void, sp_page_play, (const float *samples, int count),
      { Module.page.speaker.play(HEAPF32.subarray(samples >>> 2, (samples >>> 2) + count)); })
// clang-format on

EMSCRIPTEN_KEEPALIVE void sp_speaker_mix(sp_speaker *speaker)
{
    sp_audio_render(speaker->mixer, speaker->samples, PIECE_FRAMES);
    sp_speaker_queue(speaker, speaker->samples, PIECE_FRAMES);
}

sp_speaker *sp_speaker_open(sp_audio *mixer)
{
    sp_speaker *speaker = sp_alloc(1, sizeof *speaker);
    if (!speaker) {
        return NULL;
    }
    speaker->mixer = mixer;
    if (sp_page_open_speaker(SP_APP_SOUND_RATE, mixer ? speaker : NULL)) {
        return speaker;
    }
    sp_fail("the browser has no sound device, so nothing will be heard");
    free(speaker);
    return NULL;
}

void sp_speaker_close(sp_speaker *speaker)
{
    if (speaker) {
        sp_page_close_speaker();
        free(speaker);
    }
}

void sp_speaker_queue(sp_speaker *speaker, const float samples[], int frames)
{
    (void)speaker;
    sp_page_play(samples, 2 * frames);
}
