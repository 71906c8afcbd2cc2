// Averaging the light of a whole sphere over lobes.
#ifndef SP_SCENE_ENVIRONMENT_FILTER_H
#define SP_SCENE_ENVIRONMENT_FILTER_H

#include <southpaw/image.h>

// The light of a sphere, in a quadtree on each face of a cube.
typedef struct sp_light_tree sp_light_tree;

// `size` is the leaves along a face's side: a power of two from 8 to 128. Released with free().
sp_light_tree *sp_light_tree_create(int size);

// Adds the light of a small patch, around a direction of unit length.
void sp_light_tree_add(sp_light_tree *tree, sp_vec3 direction, sp_vec3 radiance, float solid_angle);

// Ends the adding, and returns the unit in which sp_light_tree_filter() will give light: a power
// of two near the average, so that halves can hold a sky of any brightness.
float sp_light_tree_finish(sp_light_tree *tree);

// The lobe of a surface that is seen head on, times the cosine.
typedef struct sp_lobe {
    float roughness; // Above 0. GGX at 1 is the cosine alone. Sheen is at 0.5 or at 1.
    bool sheen;
} sp_lobe;

// One mip of an RGBA16F cube, whose side there is a multiple of 8.
typedef struct sp_filtered_mip {
    const sp_image *cube;
    int mip;
    sp_lobe lobe;
} sp_filtered_mip;

// Fills them, with `threads` as in sp_share_jobs().
void sp_light_tree_filter(const sp_light_tree *tree, const sp_filtered_mip *mips, int count,
                          int threads);

// Stores light as an RGBA16F texel. What is too bright for that is dimmed.
void sp_store_light(uint16_t *texel, sp_vec3 light);

#endif
