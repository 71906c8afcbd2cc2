// An app's sound. The frame loop knows only this, so that a program with none links no mixer.
#ifndef SP_APP_SOUND_H
#define SP_APP_SOUND_H

#include "base/file.h"

#include <southpaw/app.h>

enum {
    SP_APP_SOUND_RATE = 48000
};

typedef struct sp_speaker sp_speaker;

typedef struct sp_app_sound {
    // These are set by sp_app_audio().
    sp_audio *mixer;
    sp_speaker *speaker; // NULL if nothing is heard.
    bool follows_frames; // Otherwise the speaker's thread mixes.
    void (*advance)(sp_app *app, float samples[], int frames);
    void (*close)(sp_app *app);

    double seconds; // Of the app's finished frames.
    int64_t frames; // The same, in frames of sound.
    sp_file_writer *file;
} sp_app_sound;

// --- sound_frames.c ---

// Lets the frame that has just ended pass for the sound.
bool sp_app_advance_sound(sp_app *app);

// Finishes --audio-out, unless the app has failed, and frees everything.
bool sp_app_close_sound(sp_app *app);

// --- sound_device.c: stereo floats at SP_APP_SOUND_RATE ---

// With a mixer, the speaker calls it from a thread of its own. With NULL, it plays what is queued.
sp_speaker *sp_speaker_open(sp_audio *mixer);
void sp_speaker_close(sp_speaker *speaker);

void sp_speaker_queue(sp_speaker *speaker, const float samples[], int frames);

#endif
