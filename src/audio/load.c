// Sounds from files: decoded whole, or streamed.
#include "audio/decoder.h"
#include "audio/sound.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    START_SIZE = 40,
    PIECE_FRAMES = 1 << 16,
};

typedef struct signature {
    size_t offset;
    const char *bytes;
    const char *name;
} signature;

// An Ogg file's first packet names its codec, and starts after 28 bytes.
static const signature unsupported[] = {
    {0, "ID3", "MP3"},
    {0, "\xff\xfb", "MP3"},
    {0, "\xff\xf3", "MP3"},
    {0, "fLaC", "FLAC"},
    {8, "AIF", "AIFF"},
    {4, "ftyp", "MP4"},
    {0, "MThd", "MIDI"},
    {0, "RF64", "RF64"},
    {0, "RIFX", "big-endian WAV"},
    {28, "OpusHead", "Opus"},
    {29, "FLAC", "Ogg FLAC"},
    {28, "Speex", "Speex"},
#ifndef SP_HAS_VORBIS
    {0, "OggS", "Ogg (Southpaw was built without libvorbisfile)"},
#endif
};

bool sp_sound_bytes_read(const sp_sound_bytes *bytes, uint64_t offset, void *data, size_t size)
{
    size_t count = 0;
    if (offset <= bytes->size && size <= bytes->size - offset) {
        if (!bytes->reader) {
            memcpy(data, bytes->memory + offset, size);
            return true;
        }
        bool there = sp_file_reader_tell(bytes->reader) == offset;
        if (!(there || sp_file_reader_seek(bytes->reader, offset)) ||
            !sp_file_reader_read(bytes->reader, data, size, &count)) {
            return false;
        }
    }
    return count == size || sp_fail("the file is cut short");
}

// --- Decoders ---

static bool start_decoder(sp_decoder *decoder, bool check_all)
{
    char start[START_SIZE] = {0};
    size_t size = decoder->bytes.size < START_SIZE ? (size_t)decoder->bytes.size : START_SIZE;
    if (size == 0) {
        return sp_fail("the file is empty");
    }
    if (!sp_sound_bytes_read(&decoder->bytes, 0, start, size)) {
        return false;
    }
    if (memcmp(start, "RIFF", 4) == 0) {
        return sp_wav_open(decoder);
    }
    for (size_t i = 0; i < SP_COUNT_OF(unsupported); i++) {
        const signature *other = &unsupported[i];
        if (memcmp(start + other->offset, other->bytes, strlen(other->bytes)) == 0) {
            return sp_fail("%s is not supported", other->name);
        }
    }
#ifdef SP_HAS_VORBIS
    if (memcmp(start, "OggS", 4) == 0) {
        return (!check_all || sp_ogg_check(&decoder->bytes)) && sp_vorbis_open(decoder);
    }
#else
    (void)check_all;
#endif
    return sp_fail("not a WAV or Ogg Vorbis file");
}

static void close_decoder(sp_decoder *decoder)
{
    if (decoder->state) {
        decoder->close(decoder->state);
    }
    sp_file_reader_close(decoder->bytes.reader);
}

// The reader's own errors name the file already.
static bool name_the_file(const char *path)
{
    size_t length = strlen(path);
    bool named = strncmp(sp_error(), path, length) == 0 && sp_error()[length] == ':';
    return !named && sp_fail("%s: %s", path, sp_error());
}

static bool open_file(sp_decoder *decoder, const char *path, bool check_all)
{
    decoder->bytes.reader = sp_file_reader_open(path);
    if (!decoder->bytes.reader) {
        return false;
    }
    decoder->bytes.size = sp_file_reader_size(decoder->bytes.reader);
    return start_decoder(decoder, check_all) || name_the_file(path);
}

static bool decode(sp_decoder *decoder, int64_t first, int count, float *samples)
{
    return decoder->read(decoder, first, count, samples) &&
           sp_sound_check_samples(samples, (size_t)count * (size_t)decoder->channels);
}

// --- Whole sounds ---

// Memory grows with what is really decoded, whatever length the file claims.
static bool decode_all(sp_decoder *decoder, sp_sound_data *data)
{
    *data = (sp_sound_data){decoder->frames, decoder->channels, decoder->rate};
    if (!sp_sound_check_size(data->frames, data->channels)) {
        return false;
    }
    size_t channels = (size_t)data->channels;
    size_t capacity = 0;
    for (int64_t first = 0; first < data->frames; first += PIECE_FRAMES) {
        int count =
            data->frames - first < PIECE_FRAMES ? (int)(data->frames - first) : PIECE_FRAMES;
        if (!SP_RESERVE(data->samples, capacity, (size_t)(first + count) * channels) ||
            !decode(decoder, first, count, data->samples + (size_t)first * channels)) {
            free(data->samples);
            return false;
        }
    }
    return true;
}

sp_sound sp_sound_load(sp_audio *audio, const char *path)
{
    sp_decoder decoder = {0};
    sp_sound_data data = {0};
    bool loaded = audio && open_file(&decoder, path, true) &&
                  (decode_all(&decoder, &data) || name_the_file(path));
    close_decoder(&decoder);
    return loaded ? sp_sound_add(audio, data) : (sp_sound){0};
}

sp_sound sp_sound_load_memory(sp_audio *audio, const void *data, size_t size)
{
    sp_decoder decoder = {.bytes = {.memory = data, .size = data ? size : 0}};
    sp_sound_data decoded = {0};
    bool loaded = audio && start_decoder(&decoder, true) && decode_all(&decoder, &decoded);
    close_decoder(&decoder);
    return loaded ? sp_sound_add(audio, decoded) : (sp_sound){0};
}

// --- Streams ---

static void close_stream(void *stream)
{
    close_decoder(stream);
    free(stream);
}

static void *open_stream(const sp_sound_data *sound)
{
    sp_decoder *decoder = sp_alloc(1, sizeof *decoder);
    if (!decoder) {
        return NULL;
    }
    if (open_file(decoder, sound->path, false)) {
        if (decoder->frames == sound->frames && decoder->channels == sound->channels &&
            decoder->rate == sound->rate) {
            return decoder;
        }
        sp_fail("%s: the file has changed since sp_sound_stream()", sound->path);
    }
    close_stream(decoder);
    return NULL;
}

static bool read_stream(const sp_sound_data *sound, void *stream, int64_t first, int count,
                        float *samples)
{
    return decode(stream, first, count, samples) || name_the_file(sound->path);
}

sp_sound sp_sound_stream(sp_audio *audio, const char *path)
{
    static const sp_stream_calls calls = {open_stream, read_stream, close_stream};
    sp_decoder decoder = {0};
    char *copy = audio && open_file(&decoder, path, true) ? sp_copy_text(path) : NULL;
    close_decoder(&decoder);
    sp_sound_data data = {decoder.frames, decoder.channels, decoder.rate, NULL, copy, &calls};
    return copy ? sp_sound_add(audio, data) : (sp_sound){0};
}
