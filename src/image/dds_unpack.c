// Turns the texels of a DDS file into those of an sp_format.
#include "base/bytes.h"
#include "image/dds.h"
#include "image/image.h"
#include "image/texel.h"

enum {
    RUN_LENGTH = 256
};

// The bits under a mask.
typedef struct channel {
    int shift;
    uint32_t range; // 0 if the channel is absent.
} channel;

static void find_channels(const sp_dds_layout *layout, channel channels[4])
{
    for (int i = 0; i < 4; i++) {
        uint64_t mask = layout->masks[layout->packing == SP_DDS_LUMINANCE && i < 3 ? 0 : i];
        int shift = 0;
        while (mask && !(mask >> shift & 1)) {
            shift++;
        }
        channels[i] = (channel){shift, (uint32_t)(mask >> shift)};
    }
}

static sp_color unpack_masked(uint64_t texel, const channel channels[4], bool is_signed)
{
    float values[4] = {0, 0, 0, 1};
    for (int i = 0; i < 4; i++) {
        int64_t range = channels[i].range;
        int64_t value = (int64_t)(texel >> channels[i].shift & channels[i].range);
        // The two bits of alpha in A2W10V10U10 have no sign.
        if (is_signed && !(i == 3 && range == 3)) {
            value -= value > range / 2 ? range + 1 : 0;
            range /= 2;
        }
        if (range) {
            values[i] = sp_clamp((float)value / (float)range, -1, 1);
        }
    }
    return sp_rgba(values[0], values[1], values[2], values[3]);
}

static sp_color unpack_shared_exponent(uint64_t texel)
{
    float scale = (float)(1u << (texel >> 27)) * 0x1p-24f;
    return sp_rgb((texel & 511) * scale, (texel >> 9 & 511) * scale, (texel >> 18 & 511) * scale);
}

static sp_color unpack_texel(const sp_dds_layout *layout, const channel channels[4],
                             const uint8_t *bytes)
{
    if (layout->packing == SP_DDS_RGB32F) {
        float values[3];
        memcpy(values, bytes, sizeof values);
        return sp_rgb(values[0], values[1], values[2]);
    }
    uint64_t texel = sp_read_number(bytes, layout->texel_bytes);
    return layout->packing == SP_DDS_RGB9E5
               ? unpack_shared_exponent(texel)
               : unpack_masked(texel, channels, layout->packing == SP_DDS_SNORM);
}

static bool are_whole_bytes(const channel channels[4])
{
    for (int i = 0; i < 4; i++) {
        if (channels[i].range && (channels[i].range != 255 || channels[i].shift % 8)) {
            return false;
        }
    }
    return true;
}

// BGRA and its kin, which most uncompressed files are, need no floats.
static void shuffle_bytes(const uint8_t *texels, int texel_bytes, const channel channels[4],
                          uint8_t *restrict rgba, size_t count)
{
    static const uint8_t ABSENT[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < count; i++, texels += texel_bytes, rgba += 4) {
        for (int c = 0; c < 4; c++) {
            rgba[c] = channels[c].range ? texels[channels[c].shift >> 3] : ABSENT[c];
        }
    }
}

uint64_t sp_dds_level_size(const sp_dds_layout *layout, int width, int height)
{
    if (layout->packing == SP_DDS_NATIVE) {
        return sp_image_size(&(sp_image){layout->format, width, height});
    }
    return (uint64_t)width * height * layout->texel_bytes;
}

void sp_dds_unpack(const sp_dds_layout *layout, const uint8_t *texels, const sp_image *level)
{
    if (layout->packing == SP_DDS_NATIVE) {
        memcpy(level->data, texels, sp_image_size(level));
        return;
    }
    channel channels[4];
    find_channels(layout, channels);
    sp_format format = sp_format_without_srgb(level->format);
    size_t count = (size_t)level->width * level->height;
    if (format == SP_FORMAT_RGBA8 && are_whole_bytes(channels)) {
        shuffle_bytes(texels, layout->texel_bytes, channels, level->data, count);
        return;
    }
    size_t target_bytes = sp_format_describe(format)->block_bytes;
    sp_color colors[RUN_LENGTH];
    for (size_t done = 0; done < count; done += RUN_LENGTH) {
        size_t length = count - done < RUN_LENGTH ? count - done : RUN_LENGTH;
        for (size_t i = 0; i < length; i++, texels += layout->texel_bytes) {
            colors[i] = unpack_texel(layout, channels, texels);
        }
        sp_texels_write(format, (uint8_t *)level->data + done * target_bytes, colors, length);
    }
}
