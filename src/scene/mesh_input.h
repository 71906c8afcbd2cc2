// How a mesh's buffers and the queue's instances reach a vertex shader.
#ifndef SP_SCENE_MESH_INPUT_H
#define SP_SCENE_MESH_INPUT_H

#include "scene/queue.h"

// A pipeline's vertex buffers.
enum {
    SP_SLOT_VERTICES,
    SP_SLOT_INSTANCES,
    SP_SLOT_COLORS,
    SP_SLOT_DETAILS,
};

// Sets a pipeline's layout and topology for meshes of one sp_mesh_form. The layout feeds both
// SceneVertex and SceneRichVertex.
void sp_describe_mesh_input(unsigned form, sp_pipeline_desc *desc);

// Binds a run's mesh and draws it, with the pipeline and the queue's instances already bound.
bool sp_draw_mesh(sp_scene *scene, const sp_run *run);

#endif
