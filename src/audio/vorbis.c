// Ogg Vorbis, through libvorbisfile.
#include "audio/decoder.h"
#include "audio/sound.h"
#include "base/error.h"
#include "base/memory.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct vorbis_state {
    OggVorbis_File file;
    sp_sound_bytes bytes;
    uint64_t offset;
    bool unreadable; // sp_error() says why.
    int64_t next_frame;
} vorbis_state;

static size_t bytes_left(const sp_sound_bytes *bytes, uint64_t offset, size_t wanted)
{
    return bytes->size - offset < wanted ? (size_t)(bytes->size - offset) : wanted;
}

// --- Checking the pages ---

typedef struct page_history {
    bool skipped; // Bytes that are no page. They may only follow the last, as a tag does.
    bool finished;
    int serial;
    uint32_t next_number;
} page_history;

static bool check_buffered_pages(ogg_sync_state *sync, page_history *history)
{
    ogg_page page;
    for (long taken; (taken = ogg_sync_pageseek(sync, &page)) != 0;) {
        if (taken < 0) {
            history->skipped = true;
            continue;
        }
        if (history->skipped) {
            return sp_fail("the file is damaged: an Ogg page fails its checksum");
        }
        int serial = ogg_page_serialno(&page);
        uint32_t number = (uint32_t)ogg_page_pageno(&page);
        if (!ogg_page_bos(&page) && serial == history->serial && number != history->next_number) {
            return sp_fail("the file is damaged: Ogg page %" PRIu32 " is missing",
                           history->next_number);
        }
        *history = (page_history){false, ogg_page_eos(&page), serial, number + 1};
    }
    return true;
}

static bool check_pages(const sp_sound_bytes *bytes, ogg_sync_state *sync)
{
    const size_t piece = 1 << 16;
    page_history history = {0};
    for (uint64_t offset = 0; offset < bytes->size; offset += piece) {
        size_t size = bytes_left(bytes, offset, piece);
        char *buffer = ogg_sync_buffer(sync, (long)size);
        if (!buffer) {
            return sp_fail("out of memory");
        }
        if (!sp_sound_bytes_read(bytes, offset, buffer, size)) {
            return false;
        }
        ogg_sync_wrote(sync, (long)size);
        if (!check_buffered_pages(sync, &history)) {
            return false;
        }
    }
    return history.finished ||
           sp_fail("the file is cut short: its last Ogg page is missing or damaged");
}

// libvorbisfile takes a file that is cut short for a shorter sound, and passes over some damage.
bool sp_ogg_check(const sp_sound_bytes *bytes)
{
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    bool whole = check_pages(bytes, &sync);
    ogg_sync_clear(&sync);
    return whole;
}

// --- What the library calls ---

static size_t read_bytes(void *data, size_t size, size_t count, void *source)
{
    vorbis_state *vorbis = source;
    size_t taken = bytes_left(&vorbis->bytes, vorbis->offset, size * count);
    vorbis->unreadable |= !sp_sound_bytes_read(&vorbis->bytes, vorbis->offset, data, taken);
    // This is how it tells a failure from the end.
    errno = vorbis->unreadable ? EIO : 0;
    vorbis->offset += taken;
    return vorbis->unreadable ? 0 : taken / size;
}

static int seek_bytes(void *source, ogg_int64_t offset, int whence)
{
    vorbis_state *vorbis = source;
    uint64_t from = whence == SEEK_END ? vorbis->bytes.size : 0;
    uint64_t target = (whence == SEEK_CUR ? vorbis->offset : from) + (uint64_t)offset;
    if (target > vorbis->bytes.size) {
        return -1;
    }
    vorbis->offset = target;
    return 0;
}

static long tell_bytes(void *source)
{
    const vorbis_state *vorbis = source;
    return (long)vorbis->offset;
}

// --- Decoding ---

static bool fail_at(const vorbis_state *vorbis, int64_t frame)
{
    return !vorbis->unreadable &&
           sp_fail("the file is damaged: its Vorbis data breaks off at frame %" PRId64, frame);
}

static bool read_frames(sp_decoder *decoder, int64_t first, int count, float *samples)
{
    vorbis_state *vorbis = decoder->state;
    if (first != vorbis->next_frame && ov_pcm_seek(&vorbis->file, first) != 0) {
        return fail_at(vorbis, first);
    }
    vorbis->next_frame = first;
    while (count > 0) {
        float **channels;
        long decoded = ov_read_float(&vorbis->file, &channels, count, NULL);
        if (decoded <= 0) {
            return fail_at(vorbis, vorbis->next_frame);
        }
        for (long i = 0; i < decoded; i++) {
            for (int channel = 0; channel < decoder->channels; channel++) {
                *samples++ = channels[channel][i];
            }
        }
        vorbis->next_frame += decoded;
        count -= (int)decoded;
    }
    return true;
}

static void close_state(void *state)
{
    vorbis_state *vorbis = state;
    ov_clear(&vorbis->file);
    free(vorbis);
}

// A file may be a chain of several, end to end.
static bool read_format(sp_decoder *decoder, OggVorbis_File *file)
{
    // Years of sound, and far from overflowing a position.
    const int64_t most_frames = INT64_C(1) << 42;
    const vorbis_info *first = ov_info(file, 0);
    for (int link = 0; link < ov_streams(file); link++) {
        const vorbis_info *info = ov_info(file, link);
        if (info->channels != first->channels || info->rate != first->rate) {
            return sp_fail(
                "a chain of Ogg streams that differ in rate or channels is not supported");
        }
        int64_t frames = ov_pcm_total(file, link);
        if (frames < 0 || frames > most_frames - decoder->frames) {
            return sp_fail("the file is damaged: it claims %" PRId64 " frames", frames);
        }
        decoder->frames += frames;
    }
    decoder->channels = first->channels;
    decoder->rate = (int)first->rate;
    return sp_sound_check_format(decoder->frames, first->channels, first->rate);
}

bool sp_vorbis_open(sp_decoder *decoder)
{
    // The library tells offsets in a long, which has 32 bits on Windows.
    if (decoder->bytes.size > INT32_MAX) {
        return sp_fail("an Ogg file must be smaller than 2 GiB");
    }
    vorbis_state *vorbis = sp_alloc(1, sizeof *vorbis);
    if (!vorbis) {
        return false;
    }
    vorbis->bytes = decoder->bytes;
    decoder->state = vorbis;
    decoder->read = read_frames;
    decoder->close = close_state;
    ov_callbacks calls = {read_bytes, seek_bytes, NULL, tell_bytes};
    int result = ov_open_callbacks(vorbis, &vorbis->file, NULL, 0, calls);
    if (result != 0) {
        return !vorbis->unreadable &&
               sp_fail("%s", result == OV_ENOTVORBIS ? "this Ogg file holds no Vorbis sound"
                                                     : "the file is damaged: bad Vorbis headers");
    }
    return read_format(decoder, &vorbis->file);
}
