// The conversions are those of the Direct3D 11.3 functional specification, 3.2.2 and 3.2.3.
#include "image/fields.h"

#include "base/bytes.h"
#include "image/texel.h"

enum {
    EXPONENT_BITS = 5,
    HALF_MAGNITUDE_BITS = 15,
};

sp_texel_layout sp_texel_layout_of(sp_format format)
{
    if (format == SP_FORMAT_RGB10A2) {
        return (sp_texel_layout){SP_ENCODE_UNORM, {10, 10, 10, 2}};
    }
    if (format == SP_FORMAT_RG11B10F) {
        return (sp_texel_layout){SP_ENCODE_FLOAT, {11, 11, 10}};
    }
    const sp_format_info *info = sp_format_describe(format);
    bool floats = format >= SP_FORMAT_R16F && format <= SP_FORMAT_RGBA32F;
    sp_texel_layout layout = {info->signed_integer ? SP_ENCODE_INT
                              : info->integer      ? SP_ENCODE_UINT
                              : floats             ? SP_ENCODE_FLOAT
                                                   : SP_ENCODE_UNORM};
    for (int c = 0; c < info->channels; c++) {
        layout.bits[c] = 8 * info->block_bytes / info->channels;
    }
    return layout;
}

static int64_t all_ones(int bits)
{
    return (INT64_C(1) << bits) - 1;
}

static void split(const sp_texel_layout *layout, const uint8_t *texel, size_t size,
                  int64_t fields[4])
{
    uint32_t words[4] = {0};
    memcpy(words, texel, size);
    for (int c = 0, start = 0; c < 4 && layout->bits[c]; start += layout->bits[c++]) {
        int64_t ones = all_ones(layout->bits[c]);
        fields[c] = words[start / 32] >> start % 32 & ones;
        if (layout->encoding == SP_ENCODE_INT && fields[c] > ones / 2) {
            fields[c] -= ones + 1;
        }
    }
}

// Saturates each field.
static void join(const sp_texel_layout *layout, uint8_t *texel, size_t size,
                 const int64_t fields[4])
{
    uint32_t words[4] = {0};
    for (int c = 0, start = 0; c < 4 && layout->bits[c]; start += layout->bits[c++]) {
        int64_t ones = all_ones(layout->bits[c]);
        int64_t least = layout->encoding == SP_ENCODE_INT ? -(ones + 1) / 2 : 0;
        int64_t most = least + ones;
        int64_t field = fields[c] < least ? least : fields[c] > most ? most : fields[c];
        words[start / 32] |= (uint32_t)(field & ones) << start % 32;
    }
    memcpy(texel, words, size);
}

// The nearest, with ties to even. What is negative becomes zero, and what is finite stays so.
static int64_t to_small_float(float value, int bits)
{
    int mantissa_bits = bits - EXPONENT_BITS;
    int64_t infinity = all_ones(EXPONENT_BITS) << mantissa_bits;
    if (isnan(value) || value == INFINITY) {
        return isnan(value) ? all_ones(bits) : infinity;
    }
    value = sp_clamp(value, 0, 0x1p16f);
    int exponent = value < 0x1p-14f ? -14 : ilogbf(value);
    int64_t field = ((int64_t)(exponent + 14) << mantissa_bits) +
                    lrintf(ldexpf(value, mantissa_bits - exponent));
    return field < infinity ? field : infinity - 1;
}

static float decode(sp_encoding encoding, int bits, int64_t field)
{
    if (encoding == SP_ENCODE_FLOAT) {
        return sp_half_to_float((uint16_t)(field << (HALF_MAGNITUDE_BITS - bits)));
    }
    return encoding == SP_ENCODE_UNORM ? (float)field / (float)all_ones(bits) : (float)field;
}

static int64_t encode(sp_encoding encoding, int bits, float value)
{
    if (encoding == SP_ENCODE_FLOAT) {
        return to_small_float(value, bits);
    }
    if (isnan(value)) {
        return 0;
    }
    if (encoding == SP_ENCODE_UNORM) {
        return (int64_t)(sp_clamp(value, 0, 1) * (double)all_ones(bits) + 0.5);
    }
    return (int64_t)sp_clamp(value, -0x1p32f, 0x1p32f);
}

void sp_fields_read(sp_format format, const void *texels, sp_color *colors, size_t count)
{
    sp_texel_layout layout = sp_texel_layout_of(format);
    size_t size = sp_format_describe(format)->block_bytes;
    for (size_t i = 0; i < count; i++) {
        int64_t fields[4] = {0};
        split(&layout, (const uint8_t *)texels + i * size, size, fields);
        float values[4] = {0, 0, 0, 1};
        for (int c = 0; c < 4 && layout.bits[c]; c++) {
            values[c] = decode(layout.encoding, layout.bits[c], fields[c]);
        }
        colors[i] = sp_rgba(values[0], values[1], values[2], values[3]);
    }
}

void sp_fields_write(sp_format format, void *texels, const sp_color *colors, size_t count)
{
    sp_texel_layout layout = sp_texel_layout_of(format);
    size_t size = sp_format_describe(format)->block_bytes;
    for (size_t i = 0; i < count; i++) {
        const float values[4] = {colors[i].r, colors[i].g, colors[i].b, colors[i].a};
        int64_t fields[4] = {0};
        for (int c = 0; c < 4 && layout.bits[c]; c++) {
            fields[c] = encode(layout.encoding, layout.bits[c], values[c]);
        }
        join(&layout, (uint8_t *)texels + i * size, size, fields);
    }
}

void sp_integers_read(sp_format format, const void *texels, int64_t *numbers, size_t count)
{
    sp_texel_layout layout = sp_texel_layout_of(format);
    size_t size = sp_format_describe(format)->block_bytes;
    for (size_t i = 0; i < count; i++, numbers += 4) {
        numbers[1] = numbers[2] = 0;
        numbers[3] = 1;
        split(&layout, (const uint8_t *)texels + i * size, size, numbers);
    }
}

void sp_integers_write(sp_format format, void *texels, const int64_t *numbers, size_t count)
{
    sp_texel_layout layout = sp_texel_layout_of(format);
    size_t size = sp_format_describe(format)->block_bytes;
    for (size_t i = 0; i < count; i++) {
        join(&layout, (uint8_t *)texels + i * size, size, numbers + 4 * i);
    }
}
