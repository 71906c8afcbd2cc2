// Phong materials, as the programs that write OBJ, FBX and the like mean them.
#ifndef SP_MODEL_CLASSIC_H
#define SP_MODEL_CLASSIC_H

#include <southpaw/pbr.h>

// A surface as such a file gives it. Zero is black and solid.
typedef struct sp_classic_surface {
    sp_color diffuse; // The alpha of these three is unused.
    sp_color specular;
    sp_color emissive;
    float shininess; // Up to 1, there is no highlight.
    float opacity;
} sp_classic_surface;

// A double-sided material in linear light. Once the builder has its maps, they replace its colour
// and its emission, and the colour map's alpha cuts holes if it seems meant to.
sp_material_desc sp_classic_material(const sp_classic_surface *surface);

// The nearest Phong material to a physically based one, without its maps.
sp_material_desc sp_phong_from_pbr(const sp_pbr_desc *pbr);

#endif
