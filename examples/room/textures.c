#include "textures.h"

#include <stdio.h>

enum {
    SIZE = 512,
    PATH_SIZE = 4096
};

// The colour at (u, v), each from 0 to 1.
typedef sp_vec3 painter(float u, float v);

// A number from 0 to 1 that looks random.
static float scatter(int x, int y)
{
    uint32_t bits = (uint32_t)x * 0x8da6b343u + (uint32_t)y * 0xd8163841u + 0x9e3779b9u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(bits >> 8) / (1 << 24);
}

static float ramp(float value, float from, float to)
{
    float t = sp_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static float fraction(float value)
{
    return value - (float)(int)value;
}

// How far a value is from the nearest whole number.
static float to_joint(float value)
{
    return 0.5f - fabsf(fraction(value) - 0.5f);
}

// Smooth noise from -0.5 to 0.5 that tiles, with a power of two of bumps each way.
static float noise(float u, float v, int across, int down)
{
    float x = u * (float)across;
    float y = v * (float)down;
    int left = (int)x & (across - 1);
    int top = (int)y & (down - 1);
    int right = (left + 1) & (across - 1);
    int bottom = (top + 1) & (down - 1);
    float t = ramp(fraction(x), 0, 1);
    return sp_lerp(sp_lerp(scatter(left, top), scatter(right, top), t),
                   sp_lerp(scatter(left, bottom), scatter(right, bottom), t),
                   ramp(fraction(y), 0, 1)) -
           0.5f;
}

// A board whose grain runs with `along`. `edge` is the distance to its nearest side.
static sp_vec3 wood(float along, float across, int board, float edge)
{
    along += scatter(board, 1);
    across += 1 + scatter(board, 2) + 0.035f * noise(along, across + 1, 4, 8);
    float grain = 0.5f * noise(along, across, 4, 64) + 0.35f * noise(along, across, 16, 256);
    float tone = 0.5f + grain + 0.35f * (scatter(board, 3) - 0.5f);
    sp_vec3 color =
        sp_vec3_lerp((sp_vec3){0.55f, 0.35f, 0.17f}, (sp_vec3){0.86f, 0.66f, 0.4f}, tone);
    return sp_vec3_scale(color, 0.35f + 0.65f * ramp(edge, -0.001f, 0.007f));
}

// Puts a nail's head on a surface, at an offset from the point being painted.
static sp_vec3 nail(sp_vec3 surface, float x, float y)
{
    float distance = sp_vec2_length((sp_vec2){x, y});
    sp_vec3 iron = sp_vec3_scale((sp_vec3){0.3f, 0.3f, 0.33f}, 1.3f - 70 * distance);
    return sp_vec3_lerp(iron, surface, ramp(distance, 0.008f, 0.012f));
}

// Upright planks behind a frame and a diagonal brace.
static sp_vec3 paint_crate(float u, float v)
{
    const float frame = 0.13f;
    float x = to_joint(u);
    float y = to_joint(v);
    float brace = fabsf(u + v - 1) * 0.7071f - frame / 2;
    if (y < frame) {
        sp_vec3 rail = wood(u, v, 10 + (v < 0.5f), fminf(fminf(x, y), frame - y));
        return nail(rail, fabsf(x - frame / 2) - 0.025f, y - frame / 2);
    }
    if (x < frame) {
        sp_vec3 post = wood(v, u, 12 + (u < 0.5f), fminf(fminf(x, frame - x), y - frame));
        return nail(post, x - frame / 2, y - 1.4f * frame);
    }
    float inset = fminf(x, y) - frame;
    if (brace < 0) {
        return wood((u - v + 1) / 2, (u + v) * 0.7071f, 14, fminf(-brace, inset));
    }
    float shade = 0.5f + 0.36f * ramp(fminf(brace, inset), -0.01f, 0.045f);
    return sp_vec3_scale(wood(v, u, (int)(u * 7), to_joint(u * 7) / 7), shade);
}

// Staves, bound by four iron hoops.
static sp_vec3 paint_barrel(float u, float v)
{
    float y = to_joint(v);
    float hoop = fminf(fabsf(y - 0.05f), fabsf(y - 0.3f)) - 0.035f;
    sp_vec3 stave = wood(v, u * 2, (int)(u * 16), fminf(to_joint(u * 16) / 8, hoop / 2));
    sp_vec3 iron = sp_vec3_scale((sp_vec3){0.3f, 0.31f, 0.34f}, 1 + 0.4f * noise(u, v, 64, 32));
    return hoop > 0 ? stave : nail(iron, to_joint(u * 8) * 0.42f, hoop + 0.035f);
}

// Flagstones of two shades.
static sp_vec3 paint_floor(float u, float v)
{
    int column = (int)(u * 4);
    int row = (int)(v * 4);
    float shift = scatter(column, row);
    float mottle = 0.16f * noise(u + shift, v + shift, 16, 16) + 0.09f * noise(u, v, 64, 64) +
                   0.07f * noise(u, v, 256, 256) + 0.12f * (shift - 0.5f);
    sp_vec3 stone =
        (column + row) % 2 ? (sp_vec3){0.5f, 0.48f, 0.43f} : (sp_vec3){0.33f, 0.36f, 0.37f};
    float edge = fminf(to_joint(u * 4), to_joint(v * 4)) + 0.04f * mottle;
    return sp_vec3_scale(stone, (1 + mottle) * (0.45f + 0.55f * ramp(edge, 0.004f, 0.03f)));
}

// Bricks in running bond, lit a little from above.
static sp_vec3 paint_wall(float u, float v)
{
    int row = (int)(v * 16);
    float x = u * 5 + 0.5f * (float)(row % 2);
    int column = (int)x % 5;
    float rough = 0.6f * noise(u, v, 64, 64) + 0.5f * noise(u, v, 256, 256);
    sp_vec3 clay = sp_vec3_lerp((sp_vec3){0.58f, 0.25f, 0.18f}, (sp_vec3){0.8f, 0.45f, 0.3f},
                                scatter(column, row) + 0.6f * noise(u, v, 16, 32));
    float relief = 1.1f - 0.1f * ramp(fraction(v * 16), 0.1f, 0.25f) -
                   0.25f * ramp(fraction(v * 16), 0.75f, 0.95f);
    float edge = fminf(to_joint(x) * 2.4f, to_joint(v * 16)) + 0.04f * rough;
    sp_vec3 color = sp_vec3_lerp((sp_vec3){0.66f, 0.62f, 0.55f}, sp_vec3_scale(clay, relief),
                                 ramp(edge, 0.04f, 0.09f));
    return sp_vec3_scale(color, 1 + 0.22f * rough);
}

static uint8_t to_byte(float value)
{
    return (uint8_t)lrintf(sp_clamp(value, 0, 1) * 255);
}

static bool paint(sp_device *device, painter *color_at, int size, sp_texture *texture)
{
    sp_image *image = sp_image_create(&(sp_image){.width = size, .height = size});
    if (!image) {
        return false;
    }
    uint8_t *bytes = image->data;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            sp_vec3 color =
                color_at(((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size);
            *bytes++ = to_byte(color.x);
            *bytes++ = to_byte(color.y);
            *bytes++ = to_byte(color.z);
            *bytes++ = 255;
        }
    }
    *texture = sp_texture_create(device, &(sp_texture_desc){.image = image, .generate_mips = true});
    sp_image_destroy(image);
    return texture->id != 0;
}

static bool load(sp_device *device, const char *folder, const char *name, sp_texture *texture)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    *texture = sp_texture_load(device, path);
    return texture->id != 0;
}

bool room_textures_create(sp_device *device, const char *folder, room_textures *textures)
{
    if (!paint(device, paint_barrel, SIZE / 2, &textures->barrel)) {
        return false;
    }
    if (folder) {
        return load(device, folder, "WoodCrate.dds", &textures->crate) &&
               load(device, folder, "floor.dds", &textures->floor) &&
               load(device, folder, "brick.dds", &textures->wall);
    }
    return paint(device, paint_crate, SIZE, &textures->crate) &&
           paint(device, paint_floor, SIZE, &textures->floor) &&
           paint(device, paint_wall, SIZE, &textures->wall);
}
