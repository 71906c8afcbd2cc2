// A mesh's record.
#ifndef SP_SCENE_MESH_H
#define SP_SCENE_MESH_H

#include "scene/affine.h"
#include "scene/shared.h"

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

typedef struct sp_mesh_record {
    sp_shared shared;
    uint64_t revision; // The scene's version when it last changed.
    sp_box box;
    bool convex;  // Known to be, so it cannot shadow itself.
    uint8_t form; // sp_mesh_form
    uint8_t given;
    int triangle_count; // 0 for lines and points.
    int corner_count;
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
    sp_vec3 *positions;
    uint32_t *corners;
    struct sp_tree *tree; // Built on first use.
} sp_mesh_record;

#endif
