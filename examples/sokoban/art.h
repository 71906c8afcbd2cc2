// The game's meshes, materials and light, all generated. The scene and the device own them.
#ifndef SOKOBAN_ART_H
#define SOKOBAN_ART_H

#include <southpaw/southpaw.h>

typedef struct art {
    sp_mesh block; // A unit cube with bevelled edges.
    sp_mesh box;
    sp_mesh ball;
    sp_mesh cone;
    sp_mesh ring;
    sp_material wood;
    sp_material glow;
} art;

bool art_create(art *kit, sp_scene *scene);

// Adds the player: a cat that stands on its origin and faces +Z.
sp_object art_add_cat(const art *kit, sp_scene *scene, sp_object parent);

#endif
