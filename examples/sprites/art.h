// The example's pictures, painted with shapes into textures as it starts.
#ifndef SPRITES_ART_H
#define SPRITES_ART_H

#include <southpaw/southpaw.h>

// The textures go with the device; the atlas is the caller's to destroy.
typedef struct art {
    sp_texture badge;
    sp_texture rock;
    sp_texture sky;
    sp_texture mountains; // These three tile from left to right.
    sp_texture forest;
    sp_texture meadow;
    sp_atlas *actors; // With the animations "fox" and "slime".
} art;

bool art_paint(art *pictures, sp_device *device, sp_sprite_batch *batch);

// A number from `low` to `high` that depends only on the seed.
float scatter(int seed, float low, float high);

#endif
