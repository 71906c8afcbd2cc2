// Checking a pipeline's descriptor, and matching its parts to each other.
#ifndef SP_GFX_LINK_H
#define SP_GFX_LINK_H

#include "gfx/device.h"

// Fills in a zeroed `linked`.
bool sp_link_pipeline(const sp_device *device, const sp_pipeline_desc *desc,
                      sp_linked_pipeline *linked);

// Its steps, each of which needs `linked` to have its shaders.
bool sp_link_layout(const sp_vertex_layout *layout, sp_linked_pipeline *linked);
bool sp_link_topology(const sp_device *device, const sp_pipeline_desc *desc,
                      sp_linked_pipeline *linked);
bool sp_link_streams(const sp_device *device, const sp_stream_output *output,
                     sp_linked_pipeline *linked);
bool sp_complete_state(const sp_device *device, const sp_pipeline_desc *desc,
                       sp_linked_pipeline *linked);

// Whether a text such as "texcoord1" names a variable.
bool sp_semantic_matches(const char *text, const sp_shader_variable *variable);

// Puts what a shader reads at a location before sp_error(), and returns false.
bool sp_fail_in_input(const sp_shader *shader, int location);

// A vertex shader is given one if it lacks it, and a hull shader is never said to lack it.
static inline bool sp_writes_position(const sp_shader *shader)
{
    return !shader->lacks_position &&
           (shader->stage != SP_STAGE_HULL || (shader->system_outputs >> SP_SYSTEM_POSITION & 1));
}

static inline bool sp_has_writable_views(const sp_shader *shader)
{
    return shader->view_count && shader->views[shader->view_count - 1].writable;
}

#endif
