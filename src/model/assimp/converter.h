// Turning assimp's scene into a description.
#ifndef SP_MODEL_ASSIMP_CONVERTER_H
#define SP_MODEL_ASSIMP_CONVERTER_H

#include "model/assimp/import.h"
#include "model/weld.h"

#include <string.h>

// Which of a mesh's texture coordinates its material reads, and how it moves them. Both sides
// start top left: result = origin + u * u_axis + v * v_axis.
typedef struct sp_uv_mapping {
    unsigned channel;
    sp_vec2 u_axis;
    sp_vec2 v_axis;
    sp_vec2 origin;
} sp_uv_mapping;

// The description's meshes and materials are numbered as assimp's are. Each mesh has one surface,
// or none if it has no triangles or no node shows it.
typedef struct sp_converter {
    const sp_model_source *source;
    const struct aiScene *scene;
    sp_model_description *model;
    sp_arena scratch;
    sp_uv_mapping *mappings;  // For each material.
    sp_model_image *embedded; // For each of the scene's textures.
    sp_welder names;          // Hashes of the nodes' names.
    int *named_nodes;         // The first node with each of those.
    int *mesh_children;       // For each node: how many that follow it each show one of its meshes.
    bool has_points_or_lines;
    bool is_rigid; // Its bones and clips are left out.
} sp_converter;

// In this order.
bool sp_convert_materials(sp_converter *work);
bool sp_convert_nodes(sp_converter *work);
bool sp_convert_skins(sp_converter *work);
bool sp_convert_clips(sp_converter *work);

// Fills in one of the description's meshes, unless that is done.
bool sp_convert_mesh(sp_converter *work, unsigned index);

// Gives a geometry the influences of a mesh's bones, if it has any. The joint after the last bone
// stands for the mesh's own node.
bool sp_convert_influences(const struct aiMesh *mesh, sp_geometry *geometry, sp_arena *arena);

// The first node whose name is these bytes, or SP_NONE.
int sp_converter_find_node(const sp_converter *work, const char *name, size_t length);

static inline void *sp_converter_alloc(const sp_converter *work, size_t count, size_t size)
{
    return sp_arena_alloc(&work->model->arena, count, size);
}

static inline const char *sp_convert_name(const sp_converter *work, const struct aiString *name)
{
    return sp_arena_copy(&work->model->arena, name->data, strlen(name->data));
}

// A point or direction in Southpaw's coordinates.
static inline sp_vec3 sp_convert_vector(struct aiVector3D v)
{
    return (sp_vec3){v.x, v.y, -v.z};
}

// assimp's matrices are for columns. Negating Z on the way in and out negates the rest of Z's row
// and column.
static inline sp_mat4 sp_convert_matrix(const struct aiMatrix4x4 *m)
{
    return (sp_mat4){{
        {m->a1, m->b1, -m->c1, 0},
        {m->a2, m->b2, -m->c2, 0},
        {-m->a3, -m->b3, m->c3, 0},
        {m->a4, m->b4, -m->c4, 1},
    }};
}

#endif
