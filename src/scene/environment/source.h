// Reading the light of a panorama or a cube.
#ifndef SP_SCENE_ENVIRONMENT_SOURCE_H
#define SP_SCENE_ENVIRONMENT_SOURCE_H

#include "scene/environment/filter.h"

// --- shrink.c ---

// Fills the first mip of each layer of `target`, which is RGBA32F or RGBA16F and no larger than
// `source`, with the average light that each texel covers, over `unit`. Colours of 8 bits are
// decoded from sRGB, and what is negative or not a number is black. Both images are checked ones.
bool sp_shrink_light(const sp_image *source, const sp_image *target, float unit);

// Fills the other mips of an RGBA16F image from its first.
bool sp_shrink_light_mips(const sp_image *image);

// --- source.c, whose sources are RGBA32F ---

void sp_source_fill_tree(const sp_image *source, sp_light_tree *tree, int tree_size);

// Fills the first mip of an RGBA16F cube, in units of `unit`.
void sp_source_fill_cube(const sp_image *source, const sp_image *cube, float unit);

// --- studio.c ---

// The built-in studio, as an RGBA32F cube.
sp_image *sp_studio_image(int size);

#endif
