#include "art.h"

enum {
    POSES = 8,
    TILE_WIDTH = 400
};

// Draws a picture; an animated one at a phase from 0 to 2 pi.
typedef void painter(sp_sprite_batch *batch, float phase);

float scatter(int seed, float low, float high)
{
    uint32_t bits = (uint32_t)(seed + 1) * 0x9e3779b9u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return sp_lerp(low, high, (float)(bits >> 8) / (1 << 24));
}

static void dot(sp_sprite_batch *batch, float x, float y, float radius, uint32_t rgb)
{
    sp_draw_circle(batch, (sp_vec2){x, y}, radius, sp_color_from_hex(rgb), NULL);
}

// A brush stroke that goes from one radius to another.
static void stroke(sp_sprite_batch *batch, sp_vec3 from, sp_vec3 to, uint32_t rgb)
{
    for (int i = 0; i <= 16; i++) {
        sp_vec3 at = sp_vec3_lerp(from, to, i / 16.0f);
        dot(batch, at.x, at.y, at.z, rgb);
    }
}

static void paint_badge(sp_sprite_batch *batch, float phase)
{
    (void)phase;
    for (int radius = 63; radius > 48; radius--) {
        sp_draw_circle(batch, (sp_vec2){64, 64}, radius, sp_rgba(1, 0.6f, 0.2f, 0.04f), NULL);
    }
    dot(batch, 64, 64, 50, 0xffd9a0);
    dot(batch, 64, 64, 46, 0xe8622c);
    dot(batch, 62, 61, 42, 0xf57f36);
    for (int side = -1; side <= 1; side += 2) {
        stroke(batch, (sp_vec3){64, 71, 12}, (sp_vec3){64 + 11 * side, 83, 10}, 0xfff4e0);
        stroke(batch, (sp_vec3){64 + 10 * side, 48, 8}, (sp_vec3){64 + 11 * side, 41, 7}, 0xfff4e0);
        stroke(batch, (sp_vec3){64 + 25 * side, 63, 7}, (sp_vec3){64 + 28 * side, 57, 6}, 0xfff4e0);
    }
}

static void paint_rock(sp_sprite_batch *batch, float phase)
{
    (void)phase;
    static const uint32_t shades[] = {0x2b2633, 0x7d7480, 0xa89ea3, 0xc4bab8};
    for (int shade = 0; shade < 4; shade++) {
        for (int lump = 0; lump < 7; lump++) {
            sp_vec2 at = sp_vec2_rotate((sp_vec2){scatter(lump, 6, 14), 0}, 0.9f * lump);
            dot(batch, 32 + at.x - shade, 32 + at.y - shade, 17 - 3 * shade, shades[shade]);
        }
    }
    static const sp_vec3 craters[] = {{24, 26, 5}, {39, 36, 6}, {26, 41, 3}, {37, 21, 2.5f}};
    for (int i = 0; i < 4; i++) {
        dot(batch, craters[i].x, craters[i].y, craters[i].z, 0x675f6d);
        dot(batch, craters[i].x + 1, craters[i].y + 1, craters[i].z - 1.5f, 0x8d848d);
    }
}

static void paint_sky(sp_sprite_batch *batch, float phase)
{
    (void)phase;
    static const uint32_t bands[] = {0x232152, 0x3d3070, 0x7a4587, 0xc9648a, 0xf79a78, 0xffd08a};
    for (int i = 0; i < 6; i++) {
        sp_draw_rect(batch, (sp_rect){0, i, 1, 1}, sp_color_from_hex(bands[i]), NULL);
    }
}

// From 0 to 1 and back, `count` times across a tile.
static float zigzag(float x, int count, float shift)
{
    return fabsf(2 * fmodf(x / TILE_WIDTH * count + shift, 1) - 1);
}

// A column of one texel, with a soft top.
static void fill_below(sp_sprite_batch *batch, int x, float top, uint32_t rgb)
{
    sp_color color = sp_color_from_hex(rgb);
    sp_draw_rect(batch, (sp_rect){x, ceilf(top), 1, 999}, color, NULL);
    color.a = ceilf(top) - top;
    sp_draw_rect(batch, (sp_rect){x, floorf(top), 1, 1}, color, NULL);
}

static void paint_mountains(sp_sprite_batch *batch, float phase)
{
    (void)phase;
    for (int x = 0; x < TILE_WIDTH; x++) {
        fill_below(batch, x,
                   4 + 60 * zigzag(x, 1, 0) + 45 * zigzag(x, 2, 0.3f) + 7 * zigzag(x, 7, 0),
                   0xa05f8f);
        fill_below(batch, x, 66 + 45 * zigzag(x, 1, 0.5f) + 22 * zigzag(x, 3, 0.1f), 0x744a84);
    }
}

static void paint_forest(sp_sprite_batch *batch, float phase)
{
    (void)phase;
    for (int tree = 0; tree < 2 * 24; tree++) {
        // Each is painted twice, a tile apart, so that those on the seam join up.
        int seed = tree / 2;
        float x = seed * TILE_WIDTH / 24.0f + scatter(seed, 0, 12) - tree % 2 * TILE_WIDTH;
        x += x < -TILE_WIDTH + 30 ? 2 * TILE_WIDTH : 0;
        for (int tier = 0; tier < 6; tier++) {
            float y = scatter(seed + 50, 4, 50) + 11 * tier;
            for (int side = -1; side <= 1; side++) {
                stroke(batch, (sp_vec3){x, y + 6 * side * side, 1 + tier},
                       (sp_vec3){x + side * (5 + 2.5f * tier), y + 18, side ? 1 : 4}, 0x34375e);
            }
        }
    }
    sp_draw_rect(batch, (sp_rect){0, 76, TILE_WIDTH, 99}, sp_color_from_hex(0x34375e), NULL);
}

static void paint_meadow(sp_sprite_batch *batch, float phase)
{
    (void)phase;
    for (int y = 0; y < 240; y++) {
        sp_color color =
            sp_color_lerp(sp_color_from_hex(0x3f6b66), sp_color_from_hex(0x22454a), y / 240.0f);
        sp_draw_rect(batch, (sp_rect){0, y, TILE_WIDTH, 1}, color, NULL);
    }
    for (int tuft = 0; tuft < 46; tuft++) {
        float x = scatter(3 * tuft, 10, TILE_WIDTH - 10);
        float y = scatter(3 * tuft + 1, 14, 238);
        float height = 5 + y / 24;
        for (int blade = -1; blade <= 1; blade++) {
            stroke(batch, (sp_vec3){x + 2 * blade, y, 1},
                   (sp_vec3){x + 5 * blade, y - height, 0.4f}, 0x54867a);
        }
        if (tuft % 4 == 0) {
            dot(batch, x, y - height - 1, 2.5f, tuft % 8 ? 0xffd08a : 0xf2a0b8);
        }
    }
}

static void paint_leg(sp_sprite_batch *batch, sp_vec2 hip, float phase, uint32_t rgb)
{
    sp_vec3 foot = {hip.x - 11 * sp_cos(phase), 92 - 7 * fmaxf(sp_sin(phase), 0), 3.2f};
    sp_vec3 knee = {(hip.x + foot.x) / 2 - 2, (hip.y + foot.y) / 2 + 2, 3.6f};
    stroke(batch, knee, foot, 0x3a2530);
    stroke(batch, (sp_vec3){hip.x, hip.y, 7}, knee, rgb);
}

static void paint_fox(sp_sprite_batch *batch, float phase)
{
    float y = 58 + 1.5f * sp_sin(2 * phase);
    float wag = 4 * sp_sin(phase);
    paint_leg(batch, (sp_vec2){52, y + 4}, phase + SP_PI, 0xb84e26);
    paint_leg(batch, (sp_vec2){86, y + 4}, phase, 0xb84e26);
    stroke(batch, (sp_vec3){46, y - 4, 5}, (sp_vec3){24, y - 12 + wag / 2, 11}, 0xe86f30);
    stroke(batch, (sp_vec3){18, y - 16 + wag / 2, 8}, (sp_vec3){6, y - 26 + wag, 2}, 0xfff4e0);
    stroke(batch, (sp_vec3){54, y, 13}, (sp_vec3){84, y - 1, 14}, 0xf57f36);
    paint_leg(batch, (sp_vec2){52, y + 4}, phase, 0xf57f36);
    paint_leg(batch, (sp_vec2){84, y + 4}, phase + SP_PI, 0xf57f36);
    stroke(batch, (sp_vec3){96, y - 10, 8}, (sp_vec3){93, y + 4, 5}, 0xfff4e0);
    stroke(batch, (sp_vec3){102, y - 27, 6}, (sp_vec3){104, y - 44, 1}, 0xb84e26);
    stroke(batch, (sp_vec3){92, y - 27, 7}, (sp_vec3){89, y - 45, 1}, 0xf57f36);
    stroke(batch, (sp_vec3){92, y - 30, 3}, (sp_vec3){90, y - 39, 1}, 0x3a2530);
    stroke(batch, (sp_vec3){98, y - 14, 10}, (sp_vec3){119, y - 14, 2.5f}, 0xfff4e0);
    stroke(batch, (sp_vec3){96, y - 21, 11}, (sp_vec3){119, y - 16, 2}, 0xf57f36);
    dot(batch, 121, y - 16, 2.8f, 0x3a2530);
    dot(batch, 103, y - 22, 2.2f, 0x3a2530);
}

static void paint_slime(sp_sprite_batch *batch, float phase)
{
    float squash = 4 * sp_cos(phase);
    float lift = 16 * fmaxf(-sp_cos(phase), 0);
    sp_rect body = {41 - squash, 56 + 2 * squash - lift, 46 + 2 * squash, 39 - 2 * squash};
    sp_draw_rect(batch, body, sp_rgba(0.55f, 0.9f, 0.95f, 0.9f), &(sp_pen){.corner_radius = 17});
    sp_draw_rect(batch, body, sp_rgb(0.85f, 1, 1), &(sp_pen){2, .corner_radius = 17});
    stroke(batch, (sp_vec3){70, body.y + 7, 2}, (sp_vec3){77, body.y + 11, 2.5f}, 0xffffff);
    for (int x = 52; x <= 66; x += 14) {
        stroke(batch, (sp_vec3){x, body.y + 16, 2.6f}, (sp_vec3){x, body.y + 20, 2.6f}, 0x232152);
    }
}

static sp_image *paint(sp_device *device, sp_sprite_batch *batch, int width, int height,
                       painter *draw, float phase)
{
    sp_texture target = sp_texture_create(
        device, &(sp_texture_desc){.width = width, .height = height, .render_target = true});
    sp_image *image = NULL;
    if (target.id && sp_sprite_batch_begin(batch, &(sp_view2d){.target = target})) {
        draw(batch, phase);
        image = sp_sprite_batch_end(batch) ? sp_texture_read(device, target, 0, 0) : NULL;
    }
    sp_texture_destroy(device, target);
    return image;
}

// Takes over a painted image.
static bool make_texture(sp_device *device, sp_texture *texture, sp_image *image)
{
    sp_texture_desc desc = {.image = image, .generate_mips = true, .premultiplied = true};
    *texture = image ? sp_texture_create(device, &desc) : (sp_texture){0};
    sp_image_destroy(image);
    return texture->id != 0;
}

static sp_atlas *paint_actors(sp_device *device, sp_sprite_batch *batch)
{
    sp_image *images[2 * POSES];
    sp_atlas_entry entries[2 * POSES];
    for (int i = 0; i < 2 * POSES; i++) {
        bool fox = i < POSES;
        images[i] = paint(device, batch, 128, 96, fox ? paint_fox : paint_slime,
                          2 * SP_PI * (i % POSES) / POSES);
        entries[i] = (sp_atlas_entry){.image = images[i],
                                      .animation = fox ? "fox" : "slime",
                                      .duration = fox ? 0.07f : 0.09f,
                                      .pivot = {0.5f, 1}};
    }
    sp_atlas *atlas =
        sp_atlas_create(device, &(sp_atlas_desc){entries, 2 * POSES, .premultiplied = true});
    for (int i = 0; i < 2 * POSES; i++) {
        sp_image_destroy(images[i]);
    }
    return atlas;
}

bool art_paint(art *pictures, sp_device *device, sp_sprite_batch *batch)
{
    const struct {
        sp_texture *texture;
        int width, height;
        painter *draw;
    } jobs[] = {
        {&pictures->badge, 128, 128, paint_badge},
        {&pictures->rock, 64, 64, paint_rock},
        {&pictures->sky, 1, 6, paint_sky},
        {&pictures->mountains, TILE_WIDTH, 200, paint_mountains},
        {&pictures->forest, TILE_WIDTH, 110, paint_forest},
        {&pictures->meadow, TILE_WIDTH, 240, paint_meadow},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof jobs[0]; i++) {
        sp_image *image = paint(device, batch, jobs[i].width, jobs[i].height, jobs[i].draw, 0);
        if (!make_texture(device, jobs[i].texture, image)) {
            return false;
        }
    }
    pictures->actors = paint_actors(device, batch);
    return pictures->actors != NULL;
}
