// Vertices that a shader has finished with, as they lie in memory between the stages of amplify.c
// and after the last of them.
#ifndef SP_GFX_CPU_FINISHED_H
#define SP_GFX_CPU_FINISHED_H

#include "gfx/cpu/work.h"

typedef struct sp_finished_vertex {
    float position[4];
    // A primitive takes these two from its leading vertex. Either is 0 if nothing wrote it.
    uint32_t primitive;
    uint32_t layer;
    uint32_t ends_strip; // It is the last of one of a geometry shader's strips.
    uint32_t stream;
    uint32_t words[]; // Four for each output location, then the clip and the cull distances.
} sp_finished_vertex;

typedef struct sp_finished_layout {
    uint8_t *vertices;
    uint32_t stride; // In bytes, a multiple of 16.
    int locations;
    int clip_distances;
    int cull_distances;
} sp_finished_layout;

static inline sp_finished_vertex *sp_finished_vertex_at(const sp_finished_layout *layout,
                                                        uint32_t vertex)
{
    return (sp_finished_vertex *)(layout->vertices + (size_t)vertex * layout->stride);
}

static inline const float *sp_finished_distances(const sp_finished_layout *layout, uint32_t vertex)
{
    return (const float *)&sp_finished_vertex_at(layout, vertex)->words[4 * layout->locations];
}

// The parts of amplification that are compiled for each instruction set.
typedef struct sp_cpu_amplify_stages {
    // In place of a vertex shader's two parts. Their first constant buffer is the layout.
    sp_cpu_function pass_position;
    sp_cpu_function pass_outputs;
} sp_cpu_amplify_stages;

#endif
