// What the records of meshes and materials have in common.
#ifndef SP_SCENE_SHARED_H
#define SP_SCENE_SHARED_H

#include <southpaw/scene.h>

// The start of a record that objects share. It outlives its handle while any of them uses it.
typedef struct sp_shared {
    uint32_t users;
    uint32_t first_user; // Of a mesh: an object's slot, from which the others are linked.
    bool destroyed;
} sp_shared;

#endif
