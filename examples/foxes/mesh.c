// The fox's skin: smooth tubes through rings, each of which follows one joint.
#include "fox.h"

#include <stdlib.h>

enum {
    AROUND = 20,
    STEPS = 6, // From one ring to the next.
    MOST_RINGS = 10,
    MOST_VERTICES = 8192
};

typedef enum fur {
    RED,
    CREAM,
    DARK
} fur;

static const sp_color FURS[] = {
    {0.85f, 0.2f, 0.025f, 1}, {0.95f, 0.88f, 0.76f, 1}, {0.045f, 0.025f, 0.02f, 1}};

typedef struct ring {
    sp_vec3 center;
    sp_vec2 radii;
    fox_joint joint;
    fur back;
    fur belly;
    float breath;
} ring;

typedef struct tube {
    int count;
    bool paired; // It is on the left, and has a twin.
    ring rings[MOST_RINGS];
} tube;

static const tube TUBES[] = {
    {8,
     false,
     {{{0, 0.62f, -0.56f}, {0, 0}, HIPS},
      {{0, 0.61f, -0.5f}, {0.12f, 0.12f}, HIPS},
      {{0, 0.6f, -0.3f}, {0.17f, 0.17f}, HIPS, RED, CREAM},
      {{0, 0.59f, -0.02f}, {0.165f, 0.17f}, SPINE, RED, CREAM, 0.015f},
      {{0, 0.59f, 0.26f}, {0.19f, 0.21f}, CHEST, RED, CREAM, 0.02f},
      {{0, 0.72f, 0.46f}, {0.16f, 0.185f}, NECK, RED, CREAM},
      {{0, 0.9f, 0.56f}, {0.125f, 0.125f}, HEAD, RED, CREAM},
      {{0, 0.98f, 0.6f}, {0, 0}, HEAD}}},
    {8,
     false,
     {{{0, 0.97f, 0.42f}, {0, 0}, HEAD},
      {{0, 0.97f, 0.47f}, {0.13f, 0.115f}, HEAD},
      {{0, 0.96f, 0.6f}, {0.215f, 0.17f}, HEAD, RED, CREAM},
      {{0, 0.94f, 0.73f}, {0.15f, 0.13f}, HEAD, RED, CREAM},
      {{0, 0.905f, 0.83f}, {0.07f, 0.066f}, HEAD, RED, CREAM},
      {{0, 0.9f, 0.94f}, {0.04f, 0.038f}, HEAD, RED, CREAM},
      {{0, 0.9f, 0.965f}, {0.03f, 0.027f}, HEAD, DARK, DARK},
      {{0, 0.9f, 0.99f}, {0, 0}, HEAD, DARK, DARK}}},
    {7,
     false,
     {{{0, 0.64f, -0.44f}, {0.05f, 0.05f}, HIPS},
      {{0, 0.66f, -0.58f}, {0.07f, 0.07f}, TAIL},
      {{0, 0.66f, -0.78f}, {0.135f, 0.135f}, TAIL_MIDDLE},
      {{0, 0.66f, -1}, {0.155f, 0.155f}, TAIL_MIDDLE},
      {{0, 0.66f, -1.07f}, {0.145f, 0.145f}, TAIL_TIP, CREAM, CREAM},
      {{0, 0.66f, -1.22f}, {0.09f, 0.09f}, TAIL_TIP, CREAM, CREAM},
      {{0, 0.66f, -1.38f}, {0, 0}, TAIL_TIP, CREAM, CREAM}}},
    {4,
     true,
     {{{-0.09f, 1, 0.57f}, {0.07f, 0.05f}, HEAD},
      {{-0.125f, 1.13f, 0.57f}, {0.085f, 0.035f}, EAR, RED, CREAM},
      {{-0.155f, 1.24f, 0.57f}, {0.052f, 0.022f}, EAR, DARK, CREAM},
      {{-0.18f, 1.34f, 0.58f}, {0, 0}, EAR, DARK, DARK}}},
    {7,
     true,
     {{{-0.08f, 0.72f, 0.28f}, {0, 0}, CHEST},
      {{-0.115f, 0.55f, 0.29f}, {0.08f, 0.105f}, SHOULDER},
      {{-0.12f, 0.36f, 0.29f}, {0.052f, 0.058f}, SHOULDER},
      {{-0.12f, 0.22f, 0.29f}, {0.04f, 0.043f}, ELBOW, DARK, DARK},
      {{-0.12f, 0.09f, 0.29f}, {0.037f, 0.04f}, ELBOW, DARK, DARK},
      {{-0.12f, 0.035f, 0.33f}, {0.05f, 0.04f}, FORE_PAW, DARK, DARK},
      {{-0.12f, 0.025f, 0.41f}, {0, 0}, FORE_PAW, DARK, DARK}}},
    {7,
     true,
     {{{-0.06f, 0.74f, -0.36f}, {0, 0}, HIPS},
      {{-0.115f, 0.56f, -0.34f}, {0.09f, 0.145f}, THIGH},
      {{-0.125f, 0.38f, -0.36f}, {0.06f, 0.085f}, THIGH},
      {{-0.125f, 0.23f, -0.44f}, {0.04f, 0.047f}, HOCK, DARK, DARK},
      {{-0.125f, 0.09f, -0.42f}, {0.037f, 0.04f}, HOCK, DARK, DARK},
      {{-0.125f, 0.035f, -0.38f}, {0.05f, 0.04f}, HIND_PAW, DARK, DARK},
      {{-0.125f, 0.025f, -0.3f}, {0, 0}, HIND_PAW, DARK, DARK}}},
};

typedef struct builder {
    sp_vertex vertices[MOST_VERTICES];
    sp_color colors[MOST_VERTICES];
    sp_influence influences[MOST_VERTICES];
    sp_vec3 breath[MOST_VERTICES];
    uint32_t indices[6 * MOST_VERTICES];
    int vertex_count;
    int index_count;
} builder;

// Catmull and Rom's curve, between the middle two of four numbers.
static float curve(float a, float b, float c, float d, float t)
{
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
}

static sp_vec3 curve3(sp_vec3 a, sp_vec3 b, sp_vec3 c, sp_vec3 d, float t)
{
    return (sp_vec3){curve(a.x, b.x, c.x, d.x, t), curve(a.y, b.y, c.y, d.y, t),
                     curve(a.z, b.z, c.z, d.z, t)};
}

static sp_color mix(sp_color a, sp_color b, float t)
{
    return sp_rgb(sp_lerp(a.r, b.r, t), sp_lerp(a.g, b.g, t), sp_lerp(a.b, b.b, t));
}

static uint16_t joint_of(const ring *at, bool right)
{
    return (uint16_t)(at->joint + (right && at->joint >= EAR));
}

// Adds the vertices that lie `t` of the way from a tube's ring to the next.
static void add_circle(builder *to, const tube *from, bool right, int index, float t)
{
    const ring *b = &from->rings[index];
    const ring *c = b + 1;
    const ring *a = index ? b - 1 : b;
    const ring *d = index + 2 < from->count ? c + 1 : c;
    sp_vec3 center = curve3(a->center, b->center, c->center, d->center, t);
    sp_vec3 ahead = curve3(a->center, b->center, c->center, d->center, t + 0.01f);
    sp_vec3 up =
        sp_vec3_normalize(sp_vec3_cross(sp_vec3_subtract(ahead, center), (sp_vec3){1, 0, 0}));
    float width = curve(a->radii.x, b->radii.x, c->radii.x, d->radii.x, t);
    float height = curve(a->radii.y, b->radii.y, c->radii.y, d->radii.y, t);
    center.x *= right ? -1 : 1;
    for (int i = 0; i < AROUND; i++) {
        float angle = 2 * SP_PI * (float)i / AROUND;
        float across = sp_cos(angle);
        float rise = sp_sin(angle);
        sp_vec3 offset = {across * width, up.y * rise * height, up.z * rise * height};
        int vertex = to->vertex_count++;
        to->vertices[vertex].position = sp_vec3_add(center, offset);
        to->influences[vertex] =
            (sp_influence){{joint_of(b, right), joint_of(c, right)}, {1 - t, t}};
        to->breath[vertex] =
            sp_vec3_scale(sp_vec3_normalize(offset), sp_lerp(b->breath, c->breath, t));
        to->colors[vertex] =
            mix(mix(FURS[b->back], FURS[c->back], t), mix(FURS[b->belly], FURS[c->belly], t),
                sp_clamp(-0.6f - 3 * rise, 0, 1));
    }
}

static void add_tube(builder *to, const tube *from, bool right)
{
    add_circle(to, from, right, 0, 0);
    for (int step = 0; step < (from->count - 1) * STEPS; step++) {
        uint32_t last = (uint32_t)to->vertex_count - AROUND;
        add_circle(to, from, right, step / STEPS, (float)(step % STEPS + 1) / STEPS);
        for (uint32_t i = 0; i < AROUND; i++) {
            uint32_t a = last + i;
            uint32_t b = last + (i + 1) % AROUND;
            const uint32_t corners[6] = {a, b, b + AROUND, a, b + AROUND, a + AROUND};
            for (int k = 0; k < 6; k++) {
                to->indices[to->index_count++] = corners[k];
            }
        }
    }
}

sp_mesh fox_create_mesh(sp_scene *scene)
{
    builder *parts = calloc(1, sizeof *parts);
    if (!parts) {
        return (sp_mesh){0};
    }
    for (size_t i = 0; i < sizeof TUBES / sizeof TUBES[0]; i++) {
        add_tube(parts, &TUBES[i], false);
        if (TUBES[i].paired) {
            add_tube(parts, &TUBES[i], true);
        }
    }
    sp_geometry geometry = {
        .vertices = parts->vertices,
        .vertex_count = parts->vertex_count,
        .indices = parts->indices,
        .index_count = parts->index_count,
        .colors = parts->colors,
        .influences = parts->influences,
        .targets = &(sp_morph_target){parts->breath},
        .target_count = 1,
    };
    sp_geometry_compute_normals(&geometry);
    sp_mesh mesh = sp_mesh_create(scene, &geometry);
    free(parts);
    return mesh;
}
