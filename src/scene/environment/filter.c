// Sampling a lobe at random misses a small sun, or hits it and leaves a speck. Here every part of
// the sphere counts, each time: finely where the lobe changes quickly, and in large patches where
// it does not, as in Barnes and Hut's sum of gravity. A patch stands at the centre of its light, so
// a sun keeps its place within even the largest.
#include "scene/environment/filter.h"

#include "base/memory.h"
#include "base/threads.h"
#include "image/texel.h"
#include "scene/environment/cube.h"

enum {
    ROOT_SIZE = 8,
    MOST_LEVELS = 5,
    TILE_SIZE = 8,
    TILE_TEXELS = TILE_SIZE * TILE_SIZE,
};

#define GREATEST_HALF 65504.0f

typedef struct patch {
    sp_vec3 flux;
    float solid_angle;
    sp_vec3 center; // Until the tree is finished, a sum of directions times their weights.
    float weight;
} patch;

struct sp_light_tree {
    int level_count;
    patch *levels[MOST_LEVELS]; // From the roots down.
    patch patches[];
};

// Texels that share one walk through the tree. The loops over them are made for vectorizing.
typedef struct tile {
    sp_lobe lobe;
    // A patch is split if it is nearer than this many of its widths, unless the lobe is wider.
    float opening;
    float narrowness; // Of GGX: (1 / alpha^2 - 1) / 2.
    sp_vec3 center;
    float radius;
    float x[TILE_TEXELS], y[TILE_TEXELS], z[TILE_TEXELS];
    float red[TILE_TEXELS], green[TILE_TEXELS], blue[TILE_TEXELS], total[TILE_TEXELS];
} tile;

static int patch_count(int level)
{
    return SP_CUBE_FACES * (ROOT_SIZE << level) * (ROOT_SIZE << level);
}

// The faces are stacked, so `row` runs through all six.
static patch *patch_at(const sp_light_tree *tree, int level, int column, int row)
{
    return &tree->levels[level][row * (ROOT_SIZE << level) + column];
}

sp_light_tree *sp_light_tree_create(int size)
{
    int level_count = 0;
    size_t count = 0;
    while (ROOT_SIZE << level_count <= size) {
        count += (size_t)patch_count(level_count++);
    }
    sp_light_tree *tree = sp_alloc(1, sizeof *tree + count * sizeof(patch));
    if (tree) {
        tree->level_count = level_count;
        patch *next = tree->patches;
        for (int level = 0; level < level_count; level++) {
            tree->levels[level] = next;
            next += patch_count(level);
        }
    }
    return tree;
}

static void merge(patch *sum, const patch *part)
{
    sum->flux = sp_vec3_add(sum->flux, part->flux);
    sum->solid_angle += part->solid_angle;
    sum->center = sp_vec3_add(sum->center, part->center);
    sum->weight += part->weight;
}

void sp_light_tree_add(sp_light_tree *tree, sp_vec3 direction, sp_vec3 radiance, float solid_angle)
{
    int level = tree->level_count - 1;
    int size = ROOT_SIZE << level;
    sp_cube_place place = sp_cube_find(direction);
    int column = (int)sp_clamp(place.u * (float)size, 0, (float)size - 1);
    int row = (int)sp_clamp(place.v * (float)size, 0, (float)size - 1);

    // The small addition gives a black patch a centre too.
    float weight = (radiance.x + radiance.y + radiance.z + 1e-20f) * solid_angle;
    patch part = {sp_vec3_scale(radiance, solid_angle), solid_angle,
                  sp_vec3_scale(direction, weight), weight};
    merge(patch_at(tree, level, column, place.face * size + row), &part);
}

static float choose_unit(const sp_light_tree *tree)
{
    patch all = {0};
    for (int i = 0; i < patch_count(0); i++) {
        merge(&all, &tree->levels[0][i]);
    }
    int exponent;
    frexpf(all.weight / (3 * all.solid_angle), &exponent);
    return ldexpf(1, exponent);
}

float sp_light_tree_finish(sp_light_tree *tree)
{
    for (int level = tree->level_count - 1; level > 0; level--) {
        int size = ROOT_SIZE << level;
        for (int row = 0; row < SP_CUBE_FACES * size; row++) {
            for (int column = 0; column < size; column++) {
                merge(patch_at(tree, level - 1, column / 2, row / 2),
                      patch_at(tree, level, column, row));
            }
        }
    }
    float unit = choose_unit(tree);
    for (int level = 0; level < tree->level_count; level++) {
        for (int i = 0; i < patch_count(level); i++) {
            patch *part = &tree->levels[level][i];
            if (part->weight > 0) {
                sp_vec3 center = sp_vec3_scale(part->center, 1 / part->weight);
                part->center = sp_vec3_scale(center, 1 / sqrtf(sp_vec3_dot(center, center)));
                part->flux = sp_vec3_scale(part->flux, 1 / unit);
            }
        }
    }
    return unit;
}

static inline float cosine_at(const tile *texels, int i, const patch *part)
{
    return texels->x[i] * part->center.x + texels->y[i] * part->center.y +
           texels->z[i] * part->center.z;
}

// Factors that are the same all over a lobe are left out, since each sum is divided by its total.
static inline void add_light(tile *texels, int i, const patch *part, float weight)
{
    texels->red[i] += weight * part->flux.x;
    texels->green[i] += weight * part->flux.y;
    texels->blue[i] += weight * part->flux.z;
    texels->total[i] += weight * part->solid_angle;
}

// With the eye along the normal, the squared sine of the half vector is (1 - cosine) / 2.
static void gather(tile *restrict texels, const patch *restrict part)
{
    if (texels->lobe.sheen) {
        for (int i = 0; i < TILE_TEXELS; i++) {
            float cosine = cosine_at(texels, i, part);
            float away = fabsf(1 - cosine);
            float charlie = texels->lobe.roughness < 1 ? away * away : sqrtf(away);
            add_light(texels, i, part, (cosine + fabsf(cosine)) * charlie);
        }
        return;
    }
    float narrowness = texels->narrowness;
    for (int i = 0; i < TILE_TEXELS; i++) {
        float cosine = cosine_at(texels, i, part);
        float spread = 1 + (1 - cosine) * narrowness;
        add_light(texels, i, part, (cosine + fabsf(cosine)) / (spread * spread));
    }
}

static void visit(const sp_light_tree *tree, tile *texels, int level, int column, int row)
{
    const patch *part = patch_at(tree, level, column, row);
    float cosine = sp_vec3_dot(part->center, texels->center);
    if (part->weight == 0 || cosine < -texels->radius) {
        return;
    }
    float reach = texels->opening * 2 / (float)(ROOT_SIZE << level);
    float lobe_radius = 2 * texels->lobe.roughness * texels->lobe.roughness;
    float near = reach + texels->radius;
    if (level + 1 == tree->level_count || reach < lobe_radius || 2 - 2 * cosine > near * near) {
        gather(texels, part);
        return;
    }
    for (int child = 0; child < 4; child++) {
        visit(tree, texels, level + 1, 2 * column + child % 2, 2 * row + child / 2);
    }
}

static void aim(tile *texels, int face, int left, int top, int size)
{
    texels->center =
        sp_cube_direction(sp_cube_texel(face, left / TILE_SIZE, top / TILE_SIZE, size / TILE_SIZE));
    for (int i = 0; i < TILE_TEXELS; i++) {
        sp_vec3 direction =
            sp_cube_direction(sp_cube_texel(face, left + i % TILE_SIZE, top + i / TILE_SIZE, size));
        texels->x[i] = direction.x;
        texels->y[i] = direction.y;
        texels->z[i] = direction.z;
        texels->radius = fmaxf(texels->radius, sp_vec3_distance(direction, texels->center));
    }
}

static void filter_tile(const sp_light_tree *tree, sp_lobe lobe, const sp_image *level, int face,
                        int left, int top)
{
    // The narrowest lobe has the most texels, and little of its weight far from its middle.
    tile texels = {.lobe = lobe, .opening = lobe.roughness < 0.25f ? 1.8f : 2.8f};
    float alpha = lobe.roughness * lobe.roughness;
    texels.narrowness = (1 / (alpha * alpha) - 1) / 2;
    aim(&texels, face, left, top, level->width);
    for (int root = 0; root < patch_count(0); root++) {
        visit(tree, &texels, 0, root % ROOT_SIZE, root / ROOT_SIZE);
    }
    for (int i = 0; i < TILE_TEXELS; i++) {
        int index = (top + i / TILE_SIZE) * level->width + left + i % TILE_SIZE;
        sp_vec3 sum = {texels.red[i], texels.green[i], texels.blue[i]};
        sp_store_light((uint16_t *)level->data + (size_t)index * 4,
                       sp_vec3_scale(sum, 1 / texels.total[i]));
    }
}

typedef struct filtering {
    const sp_light_tree *tree;
    const sp_filtered_mip *mips;
} filtering;

static void filter_face(void *context, int index, int member)
{
    (void)member;
    const filtering *all = context;
    const sp_filtered_mip *wanted = &all->mips[index / SP_CUBE_FACES];
    int face = index % SP_CUBE_FACES;
    sp_image level = sp_image_level(wanted->cube, wanted->mip, face);
    for (int top = 0; top < level.height; top += TILE_SIZE) {
        for (int left = 0; left < level.width; left += TILE_SIZE) {
            filter_tile(all->tree, wanted->lobe, &level, face, left, top);
        }
    }
}

void sp_light_tree_filter(const sp_light_tree *tree, const sp_filtered_mip *mips, int count,
                          int threads)
{
    sp_share_jobs(count * SP_CUBE_FACES, threads, filter_face, &(filtering){tree, mips});
}

void sp_store_light(uint16_t *texel, sp_vec3 light)
{
    texel[0] = sp_float_to_half(sp_clamp(light.x, 0, GREATEST_HALF));
    texel[1] = sp_float_to_half(sp_clamp(light.y, 0, GREATEST_HALF));
    texel[2] = sp_float_to_half(sp_clamp(light.z, 0, GREATEST_HALF));
    texel[3] = 0x3c00; // 1
}
