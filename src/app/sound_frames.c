// Sound as the frames time it, and --audio-out.
#include "app/app.h"

#include <string.h>

enum {
    PIECE_FRAMES = 1024,
    HEADER_SIZE = 44,
    FRAME_SIZE = 4,
};

static uint8_t *put(uint8_t *bytes, uint32_t value, int size)
{
    for (int i = 0; i < size; i++) {
        *bytes++ = (uint8_t)(value >> (8 * i));
    }
    return bytes;
}

static uint8_t *put_name(uint8_t *bytes, const char name[4])
{
    return (uint8_t *)memcpy(bytes, name, 4) + 4;
}

static void make_header(uint8_t header[HEADER_SIZE], int64_t frames)
{
    const uint32_t format_size = 16;
    const uint32_t pcm = 1;
    const uint32_t channels = 2;
    const uint32_t bits = 16;
    uint32_t data_size = (uint32_t)frames * FRAME_SIZE;
    uint8_t *next = put(put_name(header, "RIFF"), HEADER_SIZE - 8 + data_size, 4);
    next = put(put_name(put_name(next, "WAVE"), "fmt "), format_size, 4);
    next = put(put(next, pcm, 2), channels, 2);
    next = put(put(next, SP_APP_SOUND_RATE, 4), SP_APP_SOUND_RATE * FRAME_SIZE, 4);
    next = put(put(next, FRAME_SIZE, 2), bits, 2);
    put(put_name(next, "data"), data_size, 4);
}

static bool start_file(sp_app *app)
{
    if (app->sound.file) {
        return true;
    }
    uint8_t header[HEADER_SIZE];
    make_header(header, 0);
    app->sound.file = sp_file_writer_open(app->settings.audio_out);
    return app->sound.file && sp_file_writer_write(app->sound.file, header, sizeof header);
}

// The scale is the one that reading uses, so a 16-bit sound comes out as it went in.
static bool write_samples(sp_app *app, const float samples[], int frames)
{
    uint8_t bytes[PIECE_FRAMES * FRAME_SIZE];
    uint8_t *next = bytes;
    for (int i = 0; i < 2 * frames; i++) {
        next = put(next, (uint32_t)lroundf(fminf(samples[i] * 32768, INT16_MAX)), 2);
    }
    return start_file(app) && sp_file_writer_write(app->sound.file, bytes, (size_t)(next - bytes));
}

bool sp_app_advance_sound(sp_app *app)
{
    sp_app_sound *sound = &app->sound;
    const char *path = app->settings.audio_out;
    sound->seconds += app->dt;
    int64_t end = llround(sound->seconds * SP_APP_SOUND_RATE);
    if (path && end > (UINT32_MAX - HEADER_SIZE) / FRAME_SIZE) {
        return sp_fail("%s: the sound has outgrown a WAV file, which holds about 6 hours", path);
    }
    while (sound->frames < end && (path || sound->advance)) {
        float samples[2 * PIECE_FRAMES] = {0};
        int count = end - sound->frames < PIECE_FRAMES ? (int)(end - sound->frames) : PIECE_FRAMES;
        if (sound->advance) {
            sound->advance(app, samples, count);
        }
        if (path && !write_samples(app, samples, count)) {
            return false;
        }
        sound->frames += count;
    }
    sound->frames = end;
    return true;
}

bool sp_app_close_sound(sp_app *app)
{
    sp_app_sound *sound = &app->sound;
    if (sound->close) {
        sound->close(app);
    }
    uint8_t header[HEADER_SIZE];
    make_header(header, sound->frames);
    bool wanted = app->settings.audio_out && !app->failed;
    if (wanted && start_file(app) && sp_file_writer_patch(sound->file, 0, header, sizeof header)) {
        return sp_file_writer_commit(sound->file);
    }
    sp_file_writer_discard(sound->file);
    return !wanted;
}
