#include "conformance/device/rules.h"

#include "conformance/harness.h"

int64_t rule_area(point a, point b, point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool rule_covers(const point corners[3], point sample)
{
    int64_t area = rule_area(corners[0], corners[1], corners[2]);
    for (int i = 0; i < 3; i++) {
        point from = corners[area > 0 ? i : (i + 1) % 3];
        point to = corners[area > 0 ? (i + 1) % 3 : i];
        bool top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
        int64_t side = rule_area(from, to, sample);
        if (side < 0 || (side == 0 && !top_or_left)) {
            return false;
        }
    }
    return area != 0;
}

point rule_sample_position(int x, int y, int sample, int samples)
{
    static const point sixteenths[4] = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
    point offset = samples == 4 ? sixteenths[sample] : (point){0, 0};
    return (point){x * SUBPIXELS + SUBPIXELS / 2 + offset.x * SUBPIXELS / 16,
                   y * SUBPIXELS + SUBPIXELS / 2 + offset.y * SUBPIXELS / 16};
}

bool rule_compare(sp_compare compare, double incoming, double stored)
{
    const bool results[] = {
        [SP_COMPARE_NEVER] = false,
        [SP_COMPARE_LESS] = (incoming < stored),
        [SP_COMPARE_EQUAL] = incoming == stored,
        [SP_COMPARE_LESS_EQUAL] = incoming <= stored,
        [SP_COMPARE_GREATER] = (incoming > stored),
        [SP_COMPARE_NOT_EQUAL] = incoming != stored,
        [SP_COMPARE_GREATER_EQUAL] = incoming >= stored,
        [SP_COMPARE_ALWAYS] = true,
    };
    return results[compare];
}

uint8_t rule_stencil(sp_stencil_op op, uint8_t stored, uint8_t reference)
{
    const int results[] = {
        [SP_STENCIL_KEEP] = stored,
        [SP_STENCIL_ZERO] = 0,
        [SP_STENCIL_REPLACE] = reference,
        [SP_STENCIL_INCREMENT_CLAMP] = stored + (stored < 255),
        [SP_STENCIL_DECREMENT_CLAMP] = stored - (stored > 0),
        [SP_STENCIL_INVERT] = ~stored,
        [SP_STENCIL_INCREMENT_WRAP] = stored + 1,
        [SP_STENCIL_DECREMENT_WRAP] = stored - 1,
    };
    return (uint8_t)results[op];
}

static float channel(sp_color color, int index)
{
    return (float[]){color.r, color.g, color.b, color.a}[index];
}

static float blend_channel(sp_blend_equation equation, int index, sp_color source,
                           sp_color destination, sp_color constant)
{
    float s = channel(source, index);
    float d = channel(destination, index);
    const float factors[] = {
        [SP_FACTOR_ZERO] = 0,
        [SP_FACTOR_ONE] = 1,
        [SP_FACTOR_SRC_COLOR] = s,
        [SP_FACTOR_INV_SRC_COLOR] = 1 - s,
        [SP_FACTOR_SRC_ALPHA] = source.a,
        [SP_FACTOR_INV_SRC_ALPHA] = 1 - source.a,
        [SP_FACTOR_DST_COLOR] = d,
        [SP_FACTOR_INV_DST_COLOR] = 1 - d,
        [SP_FACTOR_DST_ALPHA] = destination.a,
        [SP_FACTOR_INV_DST_ALPHA] = 1 - destination.a,
        [SP_FACTOR_SRC_ALPHA_SATURATE] = index == 3 ? 1 : fminf(source.a, 1 - destination.a),
        [SP_FACTOR_CONSTANT] = channel(constant, index),
        [SP_FACTOR_INV_CONSTANT] = 1 - channel(constant, index),
    };
    float from_source = s * factors[equation.src ? equation.src : SP_FACTOR_ONE];
    float from_destination = d * factors[equation.dst ? equation.dst : SP_FACTOR_ZERO];
    const float results[] = {
        [SP_BLEND_OP_ADD] = from_source + from_destination,
        [SP_BLEND_OP_SUBTRACT] = from_source - from_destination,
        [SP_BLEND_OP_REVERSE_SUBTRACT] = from_destination - from_source,
        [SP_BLEND_OP_MIN] = fminf(s, d),
        [SP_BLEND_OP_MAX] = fmaxf(s, d),
    };
    return results[equation.op];
}

sp_color rule_blend(const sp_blend_state *blend, sp_color source, sp_color destination,
                    sp_color constant)
{
    float result[4];
    for (int i = 0; i < 4; i++) {
        result[i] = blend->keep_channels >> i & 1
                        ? channel(destination, i)
                        : blend_channel(i < 3 ? blend->color : blend->alpha, i, source, destination,
                                        constant);
    }
    return (sp_color){result[0], result[1], result[2], result[3]};
}

static float store_byte(float value, bool srgb)
{
    double clamped = value > 0 ? fmin(value, 1) : 0;
    if (srgb) {
        clamped = clamped <= 0.0031308 ? clamped * 12.92 : 1.055 * pow(clamped, 1 / 2.4) - 0.055;
    }
    return (float)floor(clamped * 255 + 0.5) / 255;
}

sp_color rule_store(sp_format format, sp_color color)
{
    const sp_format_info *info = sp_format_describe(format);
    if (info->block_bytes == info->channels) {
        color = (sp_color){store_byte(color.r, info->srgb), store_byte(color.g, info->srgb),
                           store_byte(color.b, info->srgb), store_byte(color.a, false)};
    }
    return (sp_color){color.r, info->channels > 1 ? color.g : 0, info->channels > 2 ? color.b : 0,
                      info->channels > 3 ? color.a : 1};
}

static float decode_srgb(double value)
{
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

sp_color rule_load(sp_format format, sp_color stored)
{
    if (!sp_format_describe(format)->srgb) {
        return stored;
    }
    return (sp_color){decode_srgb(stored.r), decode_srgb(stored.g), decode_srgb(stored.b),
                      stored.a};
}

// -1 for the border.
static int address(sp_address mode, int index, int size)
{
    int mirrored = index < 0 ? -1 - index : index;
    switch (mode) {
    case SP_ADDRESS_WRAP:
        return (index % size + size) % size;
    case SP_ADDRESS_CLAMP:
        return index < 0 ? 0 : index < size ? index : size - 1;
    case SP_ADDRESS_MIRROR:
        return mirrored / size % 2 ? size - 1 - mirrored % size : mirrored % size;
    case SP_ADDRESS_MIRROR_ONCE:
        return mirrored < size ? mirrored : size - 1;
    default:
        return index >= 0 && index < size ? index : -1;
    }
}

static sp_color fetch(const sp_image *level, const sp_sampler_desc *sampler, int x, int y)
{
    static const sp_color borders[] = {{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 1}};
    x = address(sampler->address_u, x, level->width);
    y = address(sampler->address_v, y, level->height);
    return x < 0 || y < 0 ? borders[sampler->border]
                          : rule_load(level->format, test_pixel(level, x, y));
}

static sp_color sample_level(sp_image level, const sp_sampler_desc *sampler, sp_filter filter,
                             double u, double v)
{
    if (filter == SP_FILTER_POINT) {
        return fetch(&level, sampler, (int)floor(u * level.width), (int)floor(v * level.height));
    }
    double x = u * level.width - 0.5;
    double y = v * level.height - 0.5;
    int left = (int)floor(x);
    int top = (int)floor(y);
    sp_color rows[2];
    for (int row = 0; row < 2; row++) {
        rows[row] = sp_color_lerp(fetch(&level, sampler, left, top + row),
                                  fetch(&level, sampler, left + 1, top + row), (float)(x - left));
    }
    return sp_color_lerp(rows[0], rows[1], (float)(y - top));
}

sp_color rule_sample(const sp_image *image, int layer, const sp_sampler_desc *sampler, double u,
                     double v, double lod)
{
    int last_allowed = sampler->mip_count ? sampler->first_mip + sampler->mip_count - 1 : 99;
    lod = fmin(fmax(lod + sampler->lod_bias, sampler->first_mip), last_allowed);
    sp_filter filter = lod <= 0 ? sampler->mag_filter : sampler->min_filter;
    lod = fmin(lod, image->mips ? image->mips - 1 : 0);
    if (sampler->mip_filter == SP_FILTER_POINT) {
        lod = floor(lod + 0.5);
    }
    return sp_color_lerp(
        sample_level(sp_image_level(image, (int)floor(lod), layer), sampler, filter, u, v),
        sample_level(sp_image_level(image, (int)ceil(lod), layer), sampler, filter, u, v),
        (float)(lod - floor(lod)));
}

sp_vec3 rule_cube_direction(int face, float u, float v)
{
    float s = 2 * u - 1;
    float t = 2 * v - 1;
    const sp_vec3 directions[6] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                   {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    return directions[face];
}
