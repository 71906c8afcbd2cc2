// Reading the frames of a sound file, in any order. Errors do not name the file.
#ifndef SP_AUDIO_DECODER_H
#define SP_AUDIO_DECODER_H

#include "base/file.h"

// A file's bytes: from `reader`, or else from `memory`.
typedef struct sp_sound_bytes {
    sp_file_reader *reader;
    const uint8_t *memory;
    uint64_t size;
} sp_sound_bytes;

typedef struct sp_decoder sp_decoder;

struct sp_decoder {
    sp_sound_bytes bytes;
    int64_t frames;
    int channels;
    int rate;
    // Interleaved frames, all of which are below `frames`.
    bool (*read)(sp_decoder *decoder, int64_t first, int count, float *samples);
    void (*close)(void *state);
    void *state;
};

// Reads exactly `size` bytes.
bool sp_sound_bytes_read(const sp_sound_bytes *bytes, uint64_t offset, void *data, size_t size);

// Each fills in a decoder that has its bytes. The decoder is closed whatever the result.
bool sp_wav_open(sp_decoder *decoder);
bool sp_vorbis_open(sp_decoder *decoder);

// Reads a whole Ogg file, and fails if it is damaged or cut short.
bool sp_ogg_check(const sp_sound_bytes *bytes);

#endif
