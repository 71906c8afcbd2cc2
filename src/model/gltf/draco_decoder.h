// Draco's decoder, which has only a C++ interface, for C.
#ifndef SP_MODEL_GLTF_DRACO_DECODER_H
#define SP_MODEL_GLTF_DRACO_DECODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sp_draco_mesh sp_draco_mesh;

// NULL if the data is damaged, or memory ran out.
sp_draco_mesh *sp_draco_decode(const void *bytes, size_t size);
void sp_draco_destroy(sp_draco_mesh *mesh);

size_t sp_draco_vertex_count(const sp_draco_mesh *mesh);
size_t sp_draco_index_count(const sp_draco_mesh *mesh);
void sp_draco_copy_indices(const sp_draco_mesh *mesh, uint32_t *indices);

// Writes `width` numbers a vertex, with integers as they are. False if there is no such attribute.
bool sp_draco_copy_attribute(const sp_draco_mesh *mesh, uint32_t id, int width, float *numbers,
                             bool *are_integers);

#ifdef __cplusplus
}
#endif

#endif
