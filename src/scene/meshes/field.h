// A terrain's samples, and where they are within it.
#ifndef SP_SCENE_MESHES_FIELD_H
#define SP_SCENE_MESHES_FIELD_H

#include "scene/scene.h"

#include <southpaw/terrain.h>

// Checks a terrain's source and size, and takes its samples. The caller is its one user.
sp_height_field *sp_field_create(const sp_terrain_desc *desc);

static inline size_t sp_field_index(const sp_height_field *field, int column, int row)
{
    return (size_t)row * (size_t)field->columns + (size_t)column;
}

static inline float sp_field_height(const sp_height_field *field, int column, int row)
{
    return field->heights[sp_field_index(field, column, row)];
}

sp_vec3 sp_field_position(const sp_height_field *field, int column, int row);

// The smooth normal, from the samples on either side.
sp_vec3 sp_field_normal(const sp_height_field *field, int column, int row);

#endif
