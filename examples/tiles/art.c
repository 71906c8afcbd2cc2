// Each picture is a function from a texel to its colour, as 0xRRGGBB.
#include "art.h"

enum {
    CLEAR = -1
};

static int speckle(int x, int y, int one_in)
{
    uint32_t hash = (uint32_t)(x * 7919 + y * 104729 + 1) * 2654435761u;
    return (hash ^ hash >> 15) * 2246822519u / 256 % (uint32_t)one_in == 0;
}

static float wave(int x, int period, float phase)
{
    return sp_sin(2 * SP_PI * (float)x / (float)period + phase);
}

static bool in_oval(int x, int y, float middle_x, float middle_y, float width, float height)
{
    sp_vec2 v = {((float)x + 0.5f - middle_x) / width, ((float)y + 0.5f - middle_y) / height};
    return sp_vec2_length(v) < 1;
}

static int earth(int x, int y)
{
    return speckle(x / 2, y / 2, 9) ? 0x6b4436 : speckle(x, y, 17) ? 0xa9795a : 0x85573f;
}

static int grass(int x, int y)
{
    int depth = 4 + speckle(x, 0, 2) + speckle(x / 2, 1, 3);
    return y < 1 ? 0xb4e06a : y < depth ? 0x6cb84e : y == depth ? 0x3f7a45 : earth(x, y);
}

static int leaves(int x, int y, float light)
{
    light += speckle(x / 2, y / 2, 4) ? 0.25f : 0;
    return light > 0.75f ? 0x8fce5c : light > 0.3f ? 0x55a24f : 0x357a4a;
}

static int coin(int x, int y, int frame)
{
    float width = (float[]){5, 3.5f, 1.5f, 3.5f}[frame];
    if (!in_oval(x, y, 8, 8, width, 5.5f)) {
        return CLEAR;
    }
    return !in_oval(x, y, 8, 8, width - 1, 4.5f) ? 0xc77f1e : x < 8 && y < 8 ? 0xfff3a8 : 0xffcd3c;
}

static int bird(int x, int y, int frame)
{
    float wing = (float[]){5, 8, 11, 8}[frame];
    return in_oval(x, y, 5.5f, wing, 3, frame % 2 ? 1.5f : 3) ? 0x9c2f45
           : x == 11 && y == 6                                ? 0x20182e
           : x > 12 && y > 6 && y < 9 - (x == 15)             ? 0xffcd3c
           : in_oval(x, y, 8, 8, 5.5f, 4)    ? (y > 8 && x > 6 ? 0xffe2c8 : 0xe8504f)
           : x < 4 && y > 4 + x / 2 && y < 8 ? 0x9c2f45
                                             : CLEAR;
}

static int tiles(int x, int y)
{
    int id = x / TILE;
    x %= TILE;
    if (id >= TILE_COIN) {
        return id >= TILE_BIRD ? bird(x, y, id - TILE_BIRD) : coin(x, y, id - TILE_COIN);
    }
    if (id >= TILE_WAVE) {
        float depth = (float)y - 5 - 1.4f * wave(x + 4 * (id - TILE_WAVE), TILE, 0);
        return depth < 0 ? CLEAR : depth < 1.5f ? 0xe6f8ff : depth < 5 ? 0x5ab8e8 : 0x3a8fd0;
    }
    switch (id) {
    case TILE_GRASS:
        return grass(x, y);
    case TILE_PLANK:
        return y > 4 ? CLEAR : y == 4 || x % 8 == 7 ? 0x6b4436 : y == 0 ? 0xe8bd84 : 0xc4915c;
    case TILE_BUSH:
        return in_oval(x, y, 6, 15, 6, 8) || in_oval(x, y, 11, 16, 5, 6)
                   ? leaves(x, y, (float)(17 - y) / 11)
                   : CLEAR;
    case TILE_DEEP:
        return speckle(x / 3, y, 23) ? 0x5ab8e8 : 0x3a8fd0;
    default:
        return earth(x, y);
    }
}

static int tree(int x, int y)
{
    if (in_oval(x, y, 24, 17, 16, 16) || in_oval(x, y, 13, 30, 12, 11) ||
        in_oval(x, y, 35, 29, 12, 12)) {
        return leaves(x, y, (float)(150 - 3 * y - x) / 126);
    }
    int spread = y > 60 ? y - 60 : 0;
    return y > 24 && x > 20 - spread && x < 27 + spread ? (x < 24 ? 0x85573f : 0x5c3a32) : CLEAR;
}

static int sky(int x, int y)
{
    static const int bands[] = {0x5b9fe3, 0x6fb0ea, 0x86c1ef, 0xa0d1f2, 0xbfe0f0, 0xe2eee4};
    for (int i = 0; i < 3; i++) {
        float middle = 50 + 110 * (float)i;
        int base = 44 + 37 * i % 50;
        if (y < base && (in_oval(x, y, middle, (float)base, 17, 15) ||
                         in_oval(x, y, middle + 5, (float)base, 36, 8))) {
            return y < base - 3 ? 0xffffff : 0xdcebf8;
        }
    }
    int band = (y + 3 * ((x + y) % 2)) / 26;
    return bands[band < 5 ? band : 5];
}

static int peaks(int x, int y)
{
    float ridge =
        62 - 44 * (1 - fabsf(wave(x, 256, 0))) + 12 * wave(x, 256, 1) + 2 * wave(x, 16, 0);
    bool lit = (x + (int)(3 * wave(y, 14, 0)) + 128) % 128 > 64;
    bool snow = (float)y < 40 + 3 * wave(x, 8, 0);
    return (float)y < ridge ? CLEAR
           : snow           ? (lit ? 0xffffff : 0xcfdcf2)
           : lit            ? 0x93a8d4
                            : 0x8498c8;
}

static int hills(int x, int y)
{
    float crest = 26 + 10 * wave(x, 192, 0) + 5 * wave(x, 64, 2);
    float firs = crest - 11 + 2.4f * fabsf((float)(x % 8) - 3.5f) + 4 * (float)speckle(x / 8, 0, 3);
    return (float)y > crest + 4 ? 0x62a58a : (float)y > firs ? 0x4c8c80 : CLEAR;
}

sp_image *art_paint(int picture)
{
    static const struct {
        int (*color)(int x, int y);
        int width, height;
    } pictures[] = {{tiles, TILE_COUNT * TILE, TILE},
                    {tree, 48, 64},
                    {sky, VIEW_WIDTH, VIEW_HEIGHT},
                    {peaks, 256, 170},
                    {hills, 192, 110}};
    int width = pictures[picture].width;
    sp_image *image =
        sp_image_create(&(sp_image){.width = width, .height = pictures[picture].height});
    for (int i = 0; image && i < width * image->height; i++) {
        int color = pictures[picture].color(i % width, i / width);
        uint8_t *texel = (uint8_t *)image->data + 4 * i;
        for (int channel = 0; color != CLEAR && channel < 4; channel++) {
            texel[channel] = channel < 3 ? (uint8_t)(color >> (16 - 8 * channel)) : 255;
        }
    }
    return image;
}
