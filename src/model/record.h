// What a loaded model keeps: its description, what was worked out from that, and its handles.
#ifndef SP_MODEL_RECORD_H
#define SP_MODEL_RECORD_H

#include "model/description.h"
#include "model/textures.h"

// One surface at one node.
typedef struct sp_shown_surface {
    int node;
    int number; // Among the surfaces of all the meshes.
    const sp_model_surface *surface;
} sp_shown_surface;

typedef struct sp_model_copy {
    sp_object group;
    // Each node's and then each part's, or NULL if the model has no cameras and no variants.
    sp_object *objects;
} sp_model_copy;

// Its arrays lie in the description's arena, but for `copies`.
struct sp_model {
    sp_model_description file; // Its images are gone once the model is loaded.
    const char *path;
    bool z_up;
    bool places_lights;

    sp_model_info info;
    sp_mat4 *worlds;          // From each node to the model.
    sp_mat4 **joint_matrices; // From the mesh to the model, for each skin that is used.
    sp_shown_surface *parts;  // In the order of their nodes.
    int part_count;
    int surface_count;
    int *cameras; // These two list nodes.
    int camera_count;
    int *lights;
    int light_count;

    sp_scene *scene; // NULL if the model was only read.
    sp_model_textures textures;
    sp_mesh *meshes;        // For each surface. Those that no node shows stay zero.
    sp_material *materials; // Likewise.
    sp_clip *clips;
    sp_rest *rests;        // For each node, if there are clips.
    sp_model_copy *copies; // The program may have destroyed some of their groups.
    size_t copy_count;
    size_t copy_capacity;
};

static inline bool sp_part_is_skinned(const sp_model *model, const sp_shown_surface *part)
{
    return model->file.nodes[part->node].skin != SP_NONE && part->surface->geometry.influences;
}

static inline void *sp_model_alloc(sp_model *model, int count, size_t size)
{
    return sp_arena_alloc(&model->file.arena, (size_t)count, size);
}

// Fills in the lists and the info from the description, and refuses what could not be drawn.
bool sp_model_survey(sp_model *model);

// Writes where a part's vertices lie within the model, in the default pose.
void sp_model_pose_part(const sp_model *model, const sp_shown_surface *part, sp_vec3 *positions);

// Makes the handles of a surveyed model that has a scene.
bool sp_model_build(sp_model *model, const sp_model_source *source);

// Destroys whichever handles were made.
void sp_model_unbuild(sp_model *model);

void sp_model_remove_copies(sp_model *model);

#endif
