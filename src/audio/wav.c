// RIFF WAVE files, with the fields of Windows' WAVEFORMATEX and WAVEFORMATEXTENSIBLE.
#include "audio/decoder.h"
#include "audio/sound.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAG_PCM = 1,
    TAG_FLOAT = 3,
    TAG_EXTENSIBLE = 0xfffe,
    RIFF_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    PLAIN_FORMAT_SIZE = 16,
    EXTENSIBLE_FORMAT_SIZE = 40,
    SUBFORMAT_OFFSET = 24,
};

typedef struct chunk {
    uint64_t offset; // Of its contents; 0 if there is no such chunk.
    uint64_t size;
} chunk;

typedef struct wav_state {
    uint64_t data_offset;
    int sample_size;
    bool is_float;
} wav_state;

static const struct {
    unsigned tag;
    const char *name;
} other_encodings[] = {
    {0x02, "Microsoft ADPCM"}, {0x06, "A-law"},  {0x07, "mu-law"}, {0x11, "IMA ADPCM"},
    {0x31, "GSM 6.10"},        {0x50, "MPEG"},   {0x55, "MP3"},    {0x161, "WMA"},
    {0x166, "XMA2"},           {0x2000, "AC-3"},
};

// --- Samples ---

// Integers fill their bytes from the top, so the count of valid bits does not matter.
static float to_sample(const wav_state *wav, const uint8_t *bytes)
{
    uint64_t bits = sp_read_number(bytes, wav->sample_size);
    if (wav->is_float && wav->sample_size == sizeof(double)) {
        double wide;
        memcpy(&wide, &bits, sizeof wide);
        return (float)wide;
    }
    if (wav->is_float) {
        float narrow;
        memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
        return narrow;
    }
    // Only 8-bit samples are unsigned.
    uint64_t half = UINT64_C(1) << (8 * wav->sample_size - 1);
    uint64_t biased = wav->sample_size == 1 ? bits : bits ^ half;
    return (float)((int64_t)biased - (int64_t)half) / (float)half;
}

static bool read_frames(sp_decoder *decoder, int64_t first, int count, float *samples)
{
    const wav_state *wav = decoder->state;
    uint8_t piece[8192];
    size_t size = (size_t)wav->sample_size;
    size_t left = (size_t)count * (size_t)decoder->channels;
    uint64_t offset = wav->data_offset + (uint64_t)(first * decoder->channels) * size;
    while (left > 0) {
        size_t taken = left < sizeof piece / size ? left : sizeof piece / size;
        if (!sp_sound_bytes_read(&decoder->bytes, offset, piece, taken * size)) {
            return false;
        }
        for (size_t i = 0; i < taken; i++) {
            *samples++ = to_sample(wav, piece + i * size);
        }
        offset += taken * size;
        left -= taken;
    }
    return true;
}

// --- The header ---

// The size in the RIFF header is often wrong, and is not needed.
static bool find_chunks(const sp_sound_bytes *bytes, chunk *format, chunk *data)
{
    uint64_t offset = RIFF_HEADER_SIZE;
    while (!format->offset || !data->offset) {
        uint8_t header[CHUNK_HEADER_SIZE];
        if (offset + sizeof header > bytes->size) {
            return sp_fail("the file is cut short: it has no \"%s\" chunk",
                           format->offset ? "data" : "fmt ");
        }
        if (!sp_sound_bytes_read(bytes, offset, header, sizeof header)) {
            return false;
        }
        chunk found = {offset + sizeof header, sp_read_number(header + 4, 4)};
        uint64_t left = bytes->size - found.offset;
        if (memcmp(header, "data", 4) == 0) {
            // A program that writes to a pipe cannot go back to fill in the size.
            found.size = found.size == UINT32_MAX ? left : found.size;
            *data = found;
        } else if (memcmp(header, "fmt ", 4) == 0) {
            *format = found;
        } else if (sp_read_number(header, 4) == 0) {
            return sp_fail("the file is damaged: a chunk at byte %" PRIu64 " has no name", offset);
        }
        if (found.size > left) {
            return sp_fail("the file is cut short: a chunk claims %" PRIu64 " bytes, and %" PRIu64
                           " are left",
                           found.size, left);
        }
        offset = found.offset + found.size + found.size % 2;
    }
    return true;
}

static bool find_tag(const uint8_t *format, uint64_t size, unsigned *tag)
{
    // The rest of each GUID that stands for a tag.
    static const uint8_t tail[] = {0, 0, 0, 0, 0x10, 0, 0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71};
    *tag = (unsigned)sp_read_number(format, 2);
    if (size < (*tag == TAG_EXTENSIBLE ? EXTENSIBLE_FORMAT_SIZE : PLAIN_FORMAT_SIZE)) {
        return sp_fail("the \"fmt \" chunk is too short, at %" PRIu64 " bytes", size);
    }
    if (*tag == TAG_EXTENSIBLE) {
        *tag = (unsigned)sp_read_number(format + SUBFORMAT_OFFSET, 2);
        return memcmp(format + SUBFORMAT_OFFSET + 2, tail, sizeof tail) == 0 ||
               sp_fail("the extensible WAV's subformat is not supported; use PCM or float");
    }
    return true;
}

static bool check_encoding(unsigned tag, int bits)
{
    if (tag == TAG_PCM) {
        return (bits >= 1 && bits <= 32) || sp_fail("%d-bit PCM is not supported", bits);
    }
    if (tag == TAG_FLOAT) {
        return bits == 32 || bits == 64 || sp_fail("%d-bit float is not supported", bits);
    }
    for (size_t i = 0; i < SP_COUNT_OF(other_encodings); i++) {
        if (other_encodings[i].tag == tag) {
            return sp_fail("WAV in %s is not supported; use PCM or float", other_encodings[i].name);
        }
    }
    return sp_fail("WAV in encoding 0x%04x is not supported; use PCM or float", tag);
}

static bool read_format(sp_decoder *decoder, chunk format, chunk data, wav_state *wav)
{
    uint8_t fields[EXTENSIBLE_FORMAT_SIZE] = {0};
    size_t size = format.size < sizeof fields ? (size_t)format.size : sizeof fields;
    unsigned tag;
    if (!sp_sound_bytes_read(&decoder->bytes, format.offset, fields, size) ||
        !find_tag(fields, format.size, &tag)) {
        return false;
    }
    int channels = (int)sp_read_number(fields + 2, 2);
    int64_t rate = (int64_t)sp_read_number(fields + 4, 4);
    int frame_size = (int)sp_read_number(fields + 12, 2);
    int bits = (int)sp_read_number(fields + 14, 2);
    *wav = (wav_state){data.offset, (bits + 7) / 8, tag == TAG_FLOAT};
    if (!check_encoding(tag, bits)) {
        return false;
    }
    if (frame_size == 0 || frame_size != channels * wav->sample_size) {
        return sp_fail("the file is damaged: frames of %d bytes do not fit %d channels of %d bits",
                       frame_size, channels, bits);
    }
    decoder->frames = (int64_t)data.size / frame_size;
    decoder->channels = channels;
    decoder->rate = (int)rate;
    return sp_sound_check_format(decoder->frames, channels, rate);
}

bool sp_wav_open(sp_decoder *decoder)
{
    char header[RIFF_HEADER_SIZE];
    if (!sp_sound_bytes_read(&decoder->bytes, 0, header, sizeof header)) {
        return false;
    }
    if (memcmp(header + 8, "WAVE", 4) != 0) {
        return sp_fail("this RIFF file is not a WAV");
    }
    chunk format = {0};
    chunk data = {0};
    decoder->read = read_frames;
    decoder->close = free;
    decoder->state = sp_alloc(1, sizeof(wav_state));
    return decoder->state && find_chunks(&decoder->bytes, &format, &data) &&
           read_format(decoder, format, data, decoder->state);
}
