// A mesh's record.
#ifndef SP_SCENE_MESH_H
#define SP_SCENE_MESH_H

#include "scene/affine.h"
#include "scene/shared.h"

#include <southpaw/mesh.h>

// What a pipeline must know of a mesh, as bits.
typedef enum sp_mesh_form {
    SP_FORM_COLORS = 1,
    SP_FORM_DETAILS = 2,
    SP_FORM_LINES = 4,
    SP_FORM_POINTS = 8,
} sp_mesh_form;

static inline sp_topology sp_form_topology(unsigned form)
{
    if (form & SP_FORM_LINES) {
        return SP_TOPOLOGY_LINES;
    }
    return form & SP_FORM_POINTS ? SP_TOPOLOGY_POINTS : SP_TOPOLOGY_TRIANGLES;
}

// What SceneRichVertex has beyond SceneVertex.
typedef struct sp_vertex_detail {
    sp_vec4 tangent;
    sp_vec2 uvs[SP_MAX_UV_SETS - 1];
} sp_vertex_detail;

// Which of its optional arrays a mesh's geometry had, as bits.
enum {
    SP_GIVEN_COLORS = 1,
    SP_GIVEN_TANGENTS = 2,
    SP_GIVEN_MORE_UVS = 4, // And the next, for each further set.
};

// What is drawn in place of a mesh, from near to far.
typedef struct sp_mesh_levels {
    int count;
    uint32_t meshes[SP_MAX_MESH_LEVELS]; // Slots; 0 draws nothing.
    float squared_distances[SP_MAX_MESH_LEVELS];
    sp_box own_box; // These two are the mesh's without its levels.
    bool own_convex;
} sp_mesh_levels;

// How many items the arrays of a mesh that has been changed can hold, and how many bytes its
// buffers. Each is 0 while that one is as the mesh was made with.
typedef struct sp_mesh_room {
    size_t positions;
    size_t corners;
    size_t vertices;
    size_t indices;
    size_t colors;
    size_t details;
} sp_mesh_room;

// The samples of a terrain, in one block that the meshes of its pieces share.
typedef struct sp_height_field {
    uint32_t users;
    int columns;
    int rows;
    sp_vec2 size; // Along X and Z.
    float heights[];
} sp_height_field;

typedef struct sp_mesh_record {
    sp_shared shared;
    uint64_t revision;      // The scene's version when it last changed.
    sp_mesh_levels *levels; // NULL unless it has some.
    uint32_t level_users;   // How many times it is a level. It outlives its handle for them too.
    sp_box box;             // Around its levels too.
    bool convex;            // It and its levels are known to be, so it cannot shadow itself.
    uint8_t form;           // sp_mesh_form
    uint8_t given;
    int triangle_count; // 0 for lines and points.
    int corner_count;
    int faced_corners; // Of billboards, which are drawn in place of corners and are nothing else.
    int vertex_count;
    sp_buffer vertices;
    sp_buffer indices;
    sp_buffer colors; // These two are zero if it has none.
    sp_buffer details;
    // Once it has been posed: the vertex shader that it needs, unless its material has its own. It
    // gives a SceneRichPixel, and the mesh has SP_FORM_COLORS.
    const sp_shader *posed_shader;
    struct sp_deformer *deformer; // NULL unless it has influences or morph targets.

    // For picking, collision and bounds.
    sp_vec3 *positions; // NULL only for billboards.
    uint32_t *corners;
    struct sp_tree *tree; // Built on first use.

    sp_mesh_room room;
    sp_height_field *field; // NULL unless it is a piece of a terrain.
} sp_mesh_record;

// Sets the counts, form, positions and corners from a checked geometry, for which there is room.
void sp_mesh_copy_geometry(sp_mesh_record *mesh, const sp_geometry *geometry);

// Sets `box` and `convex` from the mesh's own positions.
void sp_mesh_measure(sp_mesh_record *mesh);

// Fills in one sp_vertex_detail for each vertex.
void sp_write_vertex_details(const sp_geometry *geometry, sp_vertex_detail *details);

// Lets go of a mesh's levels, which may be NULL, and frees them.
void sp_mesh_levels_destroy(sp_scene *scene, sp_mesh_levels *levels);

// Lets go of a field, which may be NULL. Its last user frees it.
void sp_field_release(sp_height_field *field);

#endif
