// The app's mixer, and what drives it.
#include "app/app.h"
#include "audio/mixer.h"

// One bad file of music should not end a game, but it does fail the run.
static void log_failure(sp_app *app)
{
    if (!sp_audio_report_failure(app->sound.mixer)) {
        sp_log(&app->settings.device.logger, SP_LOG_ERROR, "%s", sp_error());
    }
}

static void advance(sp_app *app, float samples[], int frames)
{
    const sp_app_sound *sound = &app->sound;
    if (sound->follows_frames) {
        bool wanted = sound->speaker || app->settings.audio_out;
        sp_audio_render(sound->mixer, wanted ? samples : NULL, frames);
        if (sound->speaker) {
            sp_speaker_queue(sound->speaker, samples, frames);
        }
    }
    log_failure(app);
}

static void close_sound(sp_app *app)
{
    sp_speaker_close(app->sound.speaker);
    log_failure(app);
    sp_audio_destroy(app->sound.mixer);
}

sp_audio *sp_app_audio(sp_app *app)
{
    if (!app || app->sound.mixer) {
        return app ? app->sound.mixer : NULL;
    }
    sp_app_sound *sound = &app->sound;
    sound->mixer = sp_audio_create(&(sp_audio_desc){.rate = SP_APP_SOUND_RATE});
    if (!sound->mixer) {
        return NULL;
    }
    sound->advance = advance;
    sound->close = close_sound;
    // A program may act on a voice's end, so a recording and its replay must agree on the frame.
    bool repeatable = app->script || app->settings.record;
    if (app->window && !app->settings.audio_out) {
        sound->speaker = sp_speaker_open(repeatable ? NULL : sound->mixer);
        if (!sound->speaker) {
            sp_log(&app->settings.device.logger, SP_LOG_WARNING, "%s", sp_error());
        }
    }
    sound->follows_frames = repeatable || !sound->speaker;
    return sound->mixer;
}
