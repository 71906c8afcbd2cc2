// Triangles in memory, and generators of common shapes. Nothing here needs a device.
#ifndef SOUTHPAW_GEOMETRY_H
#define SOUTHPAW_GEOMETRY_H

#include <southpaw/math.h>
#include <southpaw/pipeline.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_GEOMETRY_VERTICES (1 << 25)
#define SP_MAX_GEOMETRY_INDICES (1 << 28)
#define SP_MAX_UV_SETS 4

// A vertex: POSITION, NORMAL and TEXCOORD, packed.
typedef struct sp_vertex {
    sp_vec3 position;
    sp_vec3 normal;
    sp_vec2 uv;
} sp_vertex;

// Four of the joints that move a vertex. A joint whose weight is 0 does not count.
typedef struct sp_influence {
    uint16_t joints[4]; // Within the skin.
    float weights[4];   // All of a vertex's are scaled to add up to 1.
} sp_influence;

// What a morph target adds to each vertex, at a weight of 1. Any of them may be NULL.
typedef struct sp_morph_target {
    sp_vec3 *positions;
    sp_vec3 *normals;
    sp_vec3 *tangents;
} sp_morph_target;

// A list of triangles, clockwise from the front. One that Southpaw returns is freed with
// sp_geometry_destroy(). You may also fill one in yourself, over your own memory.
typedef struct sp_geometry {
    sp_vertex *vertices;
    int vertex_count;
    uint32_t *indices; // Three a triangle. NULL takes the vertices in order.
    int index_count;
    sp_color *colors; // One a vertex, or NULL for white.

    // SP_TOPOLOGY_LINES or SP_TOPOLOGY_POINTS lists those in place of triangles. They are not
    // picked, and neither stop cameras nor cast shadows.
    sp_topology topology;
    // The rest have one item a vertex, or are NULL.
    sp_vec2 *more_uvs[SP_MAX_UV_SETS - 1]; // Set 1 and on, for the maps of pbr.h.
    // For those maps too: the way that u grows, and in w the sign that makes cross(normal, tangent)
    // point the way that v falls. Default: worked out at each pixel.
    sp_vec4 *tangents;
    sp_influence *influences; // See animation.h. Each vertex has `influence_sets` in a row.
    int influence_sets;       // Default 1.
    sp_morph_target *targets;
    int target_count;
} sp_geometry;

// The shapes. Each is centred on the origin, and the round ones stand along Y. Around those, u
// starts at +Z and the texture is upright and unmirrored from outside.
typedef enum sp_shape_kind {
    SP_SHAPE_BOX,      // size. The top is mapped as a plane, and the bottom has v = 0 at -Z.
    SP_SHAPE_PLANE,    // size.x, size.z. Faces +Y; u runs along +X, and v along -Z.
    SP_SHAPE_SPHERE,   // radius
    SP_SHAPE_CYLINDER, // radius, height
    SP_SHAPE_CONE,     // radius, height. The tip is up.
    SP_SHAPE_CAPSULE,  // radius, and height between the centres of its two ends
    SP_SHAPE_TORUS,    // radius to the middle of the tube, tube_radius
} sp_shape_kind;

// A shape. Zero is a unit cube.
typedef struct sp_shape {
    sp_shape_kind kind;
    sp_vec3 size;      // Each defaults to 1.
    float radius;      // Default 0.5.
    float height;      // Default 1.
    float tube_radius; // Default: a third of the radius.
    // Cells along u, for each face of a box. Default 1, or 32 (at least 3) around a round shape.
    int columns;
    // Cells along v. Default 1; or 16 for a sphere (at least 2) or a torus (at least 3); or 8 for
    // a cone, and for each end of a capsule.
    int rows;
    sp_vec2 repeat; // How many times the texture repeats along u and v. Each defaults to 1.
} sp_shape;

// Generates a shape, with unit normals, indices and no colours.
SP_API sp_geometry *sp_geometry_create(const sp_shape *desc);

// Frees a geometry that Southpaw returned.
SP_API void sp_geometry_destroy(sp_geometry *geometry);

// Replaces each normal with the area-weighted average over the triangles that use its vertex.
SP_API bool sp_geometry_compute_normals(sp_geometry *geometry);

// Writes a triangle fan of `count` indices to `list`, as 3 * (count - 2) indices of the same
// winding, and returns how many it wrote. A NULL `fan` means 0, 1, 2 and so on.
SP_API int sp_fan_to_list(const uint32_t *fan, int count, uint32_t *list);

#ifdef __cplusplus
}
#endif

#endif
