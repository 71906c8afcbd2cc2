// The room's textures, painted by formulas or read from files.
#ifndef ROOM_TEXTURES_H
#define ROOM_TEXTURES_H

#include <southpaw/southpaw.h>

typedef struct room_textures {
    sp_texture crate;
    sp_texture floor;
    sp_texture wall;
    sp_texture barrel; // Always painted.
} room_textures;

// Reads WoodCrate.dds, floor.dds and brick.dds from `folder` or, if that is NULL, paints them.
bool room_textures_create(sp_device *device, const char *folder, room_textures *textures);

#endif
