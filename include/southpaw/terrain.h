// Land from a height map.
#ifndef SOUTHPAW_TERRAIN_H
#define SOUTHPAW_TERRAIN_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_TERRAIN_SAMPLES 4097 // Along each side.

// A terrain: a grid of samples, centred on its origin in X and Z. As on a map, each row runs along
// +X, and the first is the farthest toward +Z. The functions are given places within the terrain,
// are called once for each sample, and must not change the scene.
typedef struct sp_terrain_desc {
    // Set one of these four.
    const sp_image *image;     // Its first channel. sp_image_load_precise() keeps a PNG's 16 bits.
    const uint16_t *heights16; // 65535 stands for 1.
    const float *heights;
    float (*height)(void *user, float x, float z);
    int columns; // Of samples, from 2. An image has its own.
    int rows;

    // Its width, what its heights are multiplied by, and its depth. By default, samples are 1 apart
    // and heights are as given.
    sp_vec3 size;
    sp_material material;
    sp_vec2 repeat; // How many times the texture repeats along +X and -Z. Each defaults to 1.
    sp_color (*color)(void *user, sp_vec3 position, sp_vec3 normal); // Of a vertex. Default white.
    void *user;

    int piece_size; // The most cells along the side of a piece, from 8 to 128. Default 32.
    float detail;   // Multiplies the distances at which pieces get coarser. Default 1.
    bool no_levels; // They never do.
} sp_terrain_desc;

// Adds a terrain: a group whose children are its pieces. Move, turn, clone and destroy it as any
// other object. Nothing in the descriptor is kept.
SP_API sp_object sp_terrain_create(sp_scene *scene, const sp_terrain_desc *desc);

// The height of a terrain's finest triangles at (x, z), all in the world. Beyond its edge, that of
// the edge. It fails, and gives 0, if the terrain has been tilted.
SP_API float sp_terrain_height(sp_scene *scene, sp_object terrain, float x, float z);

// The unit normal of the triangle there, which points upward. On failure it is zero.
SP_API sp_vec3 sp_terrain_normal(sp_scene *scene, sp_object terrain, float x, float z);

#ifdef __cplusplus
}
#endif

#endif
