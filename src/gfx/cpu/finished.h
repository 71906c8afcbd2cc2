// Primitives whose vertices a shader has finished with, as they lie in memory between the stages of
// amplify.c and after the last of them.
#ifndef SP_GFX_CPU_FINISHED_H
#define SP_GFX_CPU_FINISHED_H

#include "gfx/cpu/work.h"

// What a primitive has besides its vertices.
typedef struct sp_primitive_label {
    uint32_t number; // SV_PrimitiveID.
    uint32_t instance;
    uint32_t layer; // As the shader wrote it, so perhaps out of range; or 0.
} sp_primitive_label;

// A vertex is quads of words: its position, each output location, and then its distances.
// When it is drawn, a vertex ID is a place in `corners`.
typedef struct sp_finished_layout {
    uint8_t *memory;
    uint32_t *corners; // Offsets into the memory, `corner_count` for each primitive.
    sp_primitive_label *labels;
    uint32_t primitive_count;
    uint32_t corner_count;
    int locations;
    int distance_quads;
} sp_finished_layout;

enum {
    SP_QUAD_BYTES = 16
};

static inline uint32_t sp_finished_stride(const sp_finished_layout *layout)
{
    return (uint32_t)(1 + layout->locations + layout->distance_quads) * SP_QUAD_BYTES;
}

// Where in a vertex an output location lies, or SP_POINT_POSITION.
static inline size_t sp_finished_offset(int location)
{
    return (size_t)(location - SP_POINT_POSITION) * SP_QUAD_BYTES;
}

// The label of the primitive that has this vertex ID.
static inline const sp_primitive_label *sp_finished_label(const sp_finished_layout *layout,
                                                          uint32_t vertex)
{
    return &layout->labels[vertex / layout->corner_count];
}

#endif
