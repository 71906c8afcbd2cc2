#include "conformance/textures/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const format_rule format_rules[FORMAT_COUNT] = {
    {SP_FORMAT_R8, UNORM, {8}},
    {SP_FORMAT_RG8, UNORM, {8, 8}},
    {SP_FORMAT_RGBA8, UNORM, {8, 8, 8, 8}},
    {SP_FORMAT_R16, UNORM, {16}},
    {SP_FORMAT_RG16, UNORM, {16, 16}},
    {SP_FORMAT_RGBA16, UNORM, {16, 16, 16, 16}},
    {SP_FORMAT_RGBA8_SRGB, SRGB, {8, 8, 8, 8}},
    {SP_FORMAT_RGB10A2, UNORM, {10, 10, 10, 2}},
    {SP_FORMAT_RG11B10F, FLOATING, {11, 11, 10}},
    {SP_FORMAT_R16F, FLOATING, {16}},
    {SP_FORMAT_RG16F, FLOATING, {16, 16}},
    {SP_FORMAT_RGBA16F, FLOATING, {16, 16, 16, 16}},
    {SP_FORMAT_R32F, FLOATING, {32}},
    {SP_FORMAT_RG32F, FLOATING, {32, 32}},
    {SP_FORMAT_RGBA32F, FLOATING, {32, 32, 32, 32}},
    {SP_FORMAT_R8_UINT, UNSIGNED, {8}},
    {SP_FORMAT_RG8_UINT, UNSIGNED, {8, 8}},
    {SP_FORMAT_RGBA8_UINT, UNSIGNED, {8, 8, 8, 8}},
    {SP_FORMAT_R16_UINT, UNSIGNED, {16}},
    {SP_FORMAT_RG16_UINT, UNSIGNED, {16, 16}},
    {SP_FORMAT_RGBA16_UINT, UNSIGNED, {16, 16, 16, 16}},
    {SP_FORMAT_R32_UINT, UNSIGNED, {32}},
    {SP_FORMAT_RG32_UINT, UNSIGNED, {32, 32}},
    {SP_FORMAT_RGBA32_UINT, UNSIGNED, {32, 32, 32, 32}},
    {SP_FORMAT_R8_INT, SIGNED, {8}},
    {SP_FORMAT_RG8_INT, SIGNED, {8, 8}},
    {SP_FORMAT_RGBA8_INT, SIGNED, {8, 8, 8, 8}},
    {SP_FORMAT_R16_INT, SIGNED, {16}},
    {SP_FORMAT_RG16_INT, SIGNED, {16, 16}},
    {SP_FORMAT_RGBA16_INT, SIGNED, {16, 16, 16, 16}},
    {SP_FORMAT_R32_INT, SIGNED, {32}},
    {SP_FORMAT_RG32_INT, SIGNED, {32, 32}},
    {SP_FORMAT_RGBA32_INT, SIGNED, {32, 32, 32, 32}},
};

const format_rule *rule_of(sp_format format)
{
    int i = 0;
    while (i + 1 < FORMAT_COUNT && format_rules[i].format != format) {
        i++;
    }
    assert_int_equal(format_rules[i].format, format);
    return &format_rules[i];
}

const char *hlsl_type(sp_format format)
{
    const sp_format_info *info = sp_format_describe(format);
    return info->signed_integer ? "int4" : info->integer ? "uint4" : "float4";
}

static double ones(int bits)
{
    return ldexp(1, bits) - 1;
}

// Halves, and the floats of 11 and 10 bits, have five bits of exponent. Only halves have a sign.
static int mantissa_bits(int bits)
{
    return bits == 32 ? 23 : bits == 16 ? 10 : bits - 5;
}

static int exponent_bits(int bits)
{
    return bits == 32 ? 8 : 5;
}

static double decode_float(uint32_t field, int bits)
{
    int mantissa = mantissa_bits(bits);
    int top = (1 << exponent_bits(bits)) - 1;
    int exponent = (int)(field >> mantissa) & top;
    double fraction = ldexp(field & ((1u << mantissa) - 1), -mantissa);
    double magnitude = exponent == top ? (fraction == 0 ? INFINITY : NAN)
                       : exponent      ? ldexp(1 + fraction, exponent - top / 2)
                                       : ldexp(fraction, 1 - top / 2);
    return field >> (mantissa + exponent_bits(bits)) ? -magnitude : magnitude;
}

static double to_srgb(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static double decode(const format_rule *rule, int channel, uint32_t field)
{
    int bits = rule->bits[channel];
    double unit = field / ones(bits);
    if (rule->kind == SRGB && channel < 3) {
        return unit <= 0.04045 ? unit / 12.92 : pow((unit + 0.055) / 1.055, 2.4);
    }
    switch (rule->kind) {
    case FLOATING:
        return decode_float(field, bits);
    case UNSIGNED:
        return field;
    case SIGNED:
        return unit > 0.5 ? field - ldexp(1, bits) : field;
    default:
        return unit;
    }
}

texel texel_at(const sp_image *image, int mip, int x, int y, int z)
{
    const format_rule *rule = rule_of(image->format);
    sp_image level = sp_image_level(image, mip, z);
    assert_true(level.data && x >= 0 && x < level.width && y >= 0 && y < level.height);
    size_t size = (size_t)sp_format_describe(image->format)->block_bytes;
    uint32_t words[4] = {0};
    memcpy(words, (const char *)level.data + (size_t)(y * level.width + x) * size, size);
    texel result = {{0, 0, 0, 1}};
    for (int c = 0, start = 0; c < 4 && rule->bits[c]; start += rule->bits[c++]) {
        uint32_t field = words[start / 32] >> start % 32 & (uint32_t)ones(rule->bits[c]);
        result.c[c] = decode(rule, c, field);
    }
    return result;
}

int size_at(int size, int mip)
{
    return size >> mip ? size >> mip : 1;
}

int layers_at(const sp_image *image, int mip)
{
    return image->depth ? size_at(image->depth, mip) : size_at(image->layers, 0);
}

bool is_inside(const sp_image *image, int mip, int x, int y, int z)
{
    return mip >= 0 && mip < size_at(image->mips, 0) && x >= 0 && x < size_at(image->width, mip) &&
           y >= 0 && y < size_at(image->height, mip) && z >= 0 && z < layers_at(image, mip);
}

// Never infinite, NaN or denormal.
static uint32_t random_float(int bits, bool unit, uint64_t *seed)
{
    int mantissa = mantissa_bits(bits);
    uint32_t bias = (1u << exponent_bits(bits)) / 2 - 1;
    uint32_t choice = test_random(seed);
    uint32_t exponent = unit ? bias - 1 - choice % 3 : 1 + choice % (2 * bias);
    uint32_t sign = !unit && bits >= 16 && choice >> 20 & 1 ? 1u << (bits - 1) : 0;
    return sign | exponent << mantissa | (test_random(seed) & ((1u << mantissa) - 1));
}

static sp_image *fill_image(const sp_image *shape, bool unit, uint64_t seed)
{
    const format_rule *rule = rule_of(shape->format);
    sp_image *image = sp_image_create(shape);
    assert_ok(image);
    size_t size = (size_t)sp_format_describe(image->format)->block_bytes;
    for (size_t at = 0; at < sp_image_size(image); at += size) {
        uint32_t words[4] = {0};
        for (int c = 0, start = 0; c < 4 && rule->bits[c]; start += rule->bits[c++]) {
            uint32_t field = rule->kind == FLOATING ? random_float(rule->bits[c], unit, &seed)
                                                    : test_random(&seed) >> (32 - rule->bits[c]);
            words[start / 32] |= field << start % 32;
        }
        memcpy((char *)image->data + at, words, size);
    }
    return image;
}

sp_image *random_image(sp_image shape, uint64_t seed)
{
    return fill_image(&shape, false, seed);
}

sp_image *random_unit_image(sp_image shape, uint64_t seed)
{
    return fill_image(&shape, true, seed);
}

static void assert_channel(sp_format format, int channel, double actual, double expected,
                           double tolerance, int where)
{
    if (actual != expected && !(fabs(actual - expected) <= tolerance)) {
        fail_msg("%s, at %d: channel %d is %.10g, not %.10g", sp_format_describe(format)->name,
                 where, channel, actual, expected);
    }
}

void assert_texel(sp_format format, texel actual, texel expected, double tolerance, int where)
{
    for (int c = 0; c < 4; c++) {
        assert_channel(format, c, actual.c[c], expected.c[c], tolerance, where);
    }
}

void assert_loaded(sp_format format, texel actual, texel expected, int where)
{
    number_kind kind = rule_of(format)->kind;
    for (int c = 0; kind == SRGB && c < 3; c++) {
        // Half a code [3.2.3.7].
        assert_channel(format, c, to_srgb(actual.c[c]), to_srgb(expected.c[c]), 0.5 / 255, where);
        actual.c[c] = expected.c[c];
    }
    assert_texel(format, actual, expected, kind <= SRGB ? 0x1p-22 : 0, where);
}

void assert_nothing_loaded(sp_format format, texel actual, int where)
{
    for (int c = 0; c < sp_format_describe(format)->channels; c++) {
        assert_channel(format, c, actual.c[c], 0, 0, where);
    }
}

// The value in the channel's range that is nearest to `value`.
static double saturate(number_kind kind, int bits, double value)
{
    if (kind == FLOATING) {
        double most = ldexp(2 - ldexp(1, -mantissa_bits(bits)), bits == 32 ? 127 : 15);
        return isinf(value) && (bits >= 16 || value > 0)
                   ? value
                   : fmin(fmax(value, bits >= 16 ? -most : 0), most);
    }
    double least = kind == SIGNED ? -ldexp(1, bits - 1) : 0;
    return fmin(fmax(value, least), kind <= SRGB ? 1 : least + ones(bits));
}

// In steps. Direct3D allows 0.6 [3.2.3.6]. Vulkan and OpenGL, on one of which Wine's Direct3D
// rests, promise only one of the two nearest codes.
static double unorm_tolerance(void)
{
    const char *name = getenv("SOUTHPAW_BACKEND");
    sp_backend backend = SP_BACKEND_CPU;
    assert_ok(!name || sp_backend_parse(name, &backend));
    return backend == SP_BACKEND_CPU ? 0.6 : 0.99;
}

void assert_stored(sp_format format, texel actual, texel written, int where)
{
    const format_rule *rule = rule_of(format);
    for (int c = 0; c < 4 && rule->bits[c]; c++) {
        int bits = rule->bits[c];
        double value = saturate(rule->kind, bits, written.c[c]);
        double tolerance = rule->kind <= SRGB ? unorm_tolerance() / ones(bits) : 0;
        if (rule->kind == FLOATING && bits < 32 && isfinite(value)) {
            // Hardware rounds toward zero or to nearest, so either neighbour will do.
            tolerance = ldexp(1 - 0x1p-24, ilogb(fmax(fabs(value), 0x1p-14)) - mantissa_bits(bits));
        }
        if (rule->kind == SRGB && c < 3) {
            assert_channel(format, c, to_srgb(actual.c[c]), to_srgb(value), tolerance, where);
        } else {
            assert_channel(format, c, actual.c[c], value, tolerance, where);
        }
    }
}

void assert_texture_is(sp_device *device, sp_texture texture, const sp_image *image)
{
    for (int mip = 0; mip < size_at(image->mips, 0); mip++) {
        for (int layer = 0; layer < layers_at(image, mip); layer++) {
            sp_image expected = sp_image_level(image, mip, layer);
            const sp_image *actual = test_read_level(device, texture, mip, layer);
            assert_int_equal(sp_image_size(actual), sp_image_size(&expected));
            if (memcmp(actual->data, expected.data, sp_image_size(actual)) != 0) {
                fail_msg("%s: mip %d of layer %d differs", sp_format_describe(image->format)->name,
                         mip, layer);
            }
        }
    }
}
