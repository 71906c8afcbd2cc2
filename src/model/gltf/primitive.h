// One of a mesh's primitives, on its way to being a geometry.
#ifndef SP_MODEL_GLTF_PRIMITIVE_H
#define SP_MODEL_GLTF_PRIMITIVE_H

#include "model/gltf/accessors.h"

typedef struct sp_gltf_primitive {
    sp_gltf_value json;
    sp_gltf_value attributes;
    sp_arena scratch; // Lasts while the primitive is read.
    struct sp_draco_mesh *draco;
    size_t source_count; // The vertices in each of its accessors.
    uint32_t *sources;   // Which of those each of the geometry's vertices is.
    sp_arena *arena;     // For the geometry: `scratch` if it is to be made again with flat normals.
    sp_geometry *geometry;
} sp_gltf_primitive;

// --- topology.c ---

// Sets the geometry's topology, indices and count of vertices, `sources` and `arena`. `indices`
// may be NULL. False if nothing is left to draw, or on failure.
bool sp_gltf_assemble(sp_gltf_primitive *primitive, const sp_gltf_accessor *indices,
                      bool has_normals);

// --- vertices.c ---

// An attribute, as sp_gltf_get_accessor() gives it, but from Draco's data if it is there.
const sp_gltf_accessor *sp_gltf_attribute(sp_gltf_primitive *primitive, const char *name, int least,
                                          int most);

// Fills in the vertices of an assembled geometry. `normals` may be NULL.
void sp_gltf_read_vertices(sp_gltf_primitive *primitive, const sp_gltf_accessor *positions,
                           const sp_gltf_accessor *normals);

// Returns how many joints a skin needs for them.
int sp_gltf_read_influences(sp_gltf_primitive *primitive);

void sp_gltf_read_targets(sp_gltf_primitive *primitive, int count, bool has_normals);

// --- draco.c ---

// Decodes a primitive that is compressed, and returns its indices. Otherwise NULL.
const sp_gltf_accessor *sp_gltf_open_draco(sp_gltf_primitive *primitive);

// NULL if the attribute is not among those compressed.
const sp_gltf_accessor *sp_gltf_draco_attribute(sp_gltf_primitive *primitive, const char *name);

void sp_gltf_close_draco(sp_gltf_primitive *primitive);

#endif
