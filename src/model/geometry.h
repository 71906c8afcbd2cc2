// Finishing the triangles that a reader has gathered.
#ifndef SP_MODEL_GEOMETRY_H
#define SP_MODEL_GEOMETRY_H

#include "base/arena.h"

#include <southpaw/geometry.h>

// What a triangle's corner gets if its vertex has a normal of zero.
typedef enum sp_missing_normals {
    SP_NORMALS_FLAT,    // The triangle's own, also in each morph target, as glTF asks.
    SP_NORMALS_CREASED, // One that is smooth over gentle bends, and split at creases.
} sp_missing_normals;

// Replaces every array of a list of clockwise triangles with a new one in the arena, in which
// normals have unit length, equal vertices are joined and unused ones are gone. The result has
// indices. The old arrays are only read, and may lie anywhere.
bool sp_model_finish_triangles(sp_geometry *geometry, sp_missing_normals missing, sp_arena *arena);

#endif
