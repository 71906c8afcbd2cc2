// What one view draws: the objects in sight, sorted, and gathered into instanced draws.
#ifndef SP_SCENE_QUEUE_H
#define SP_SCENE_QUEUE_H

#include "base/sort.h"
#include "gfx/stream.h"
#include "scene/scene.h"

// An object as the vertex shader reads it.
typedef struct sp_instance {
    float columns[3][4]; // Of the world matrix.
    sp_color8 tint;
    // Where its record is among the poses, or all ones. Those also serve as the white of vertices
    // that have no colour, so a mesh that can be posed always has colours.
    uint32_t pose;
} sp_instance;

// Neighbours in the drawing order that share their state.
typedef struct sp_run {
    uint32_t mesh;
    uint32_t material;
    bool mirrored;
    int first_instance;
    int instances;
} sp_run;

typedef struct sp_queue_view {
    sp_mat4 view_projection;
    bool no_culling;
    bool shadows;    // Takes only what casts them, and ignores the state that they do not need.
    uint32_t layers; // Takes only the objects in one of these. Zero takes all.
    sp_vec3 camera;  // From which levels of detail are measured, for shadows too.
    // If not NULL: the slots of the objects to choose among, each once. The queue is then always
    // built again.
    const uint32_t *only;
    size_t only_count;
} sp_queue_view;

// Zero is empty. Its memory is kept from frame to frame.
typedef struct sp_queue {
    sp_queue_view view;
    uint64_t scene_version; // 0 if the queue is out of date.
    uint64_t builds;

    sp_run *runs; // The opaque ones come first.
    size_t run_count;
    size_t opaque_run_count;
    size_t run_capacity;
    sp_stream stream;
    int objects;
    int culled;
    bool follows_camera; // Some object in sight has levels.

    sp_sorter sorter;
    sp_sort_entry *entries;
    size_t entry_capacity;
    uint32_t *shown; // For the slot of each object in sight, the mesh that is drawn for it.
    size_t shown_capacity;
} sp_queue;

// The slot of the mesh that is drawn for a placed object: its own, a level, or 0 for none.
static inline uint32_t sp_shown_mesh(const sp_scene *scene, const sp_object_record *object,
                                     sp_vec3 camera)
{
    const sp_mesh_levels *levels = sp_mesh_at(scene, object->mesh)->levels;
    if (!levels) {
        return object->mesh;
    }
    sp_vec4 offset = sp_vec4_abs(sp_vec4_subtract(object->box.center, sp_widen(camera)));
    sp_vec3 gap =
        sp_vec3_max(sp_narrow(sp_vec4_subtract(offset, object->box.extent)), (sp_vec3){0});
    float squared_distance = sp_vec3_dot(gap, gap);
    uint32_t shown = object->mesh;
    for (int i = 0; i < levels->count && squared_distance >= levels->squared_distances[i]; i++) {
        shown = levels->meshes[i];
    }
    return shown;
}

// A little more than what a view can show, so that rounding never culls a pixel.
sp_frustum sp_culling_frustum(sp_mat4 view_projection);

// Fills the queue and uploads its instances, unless neither the scene nor the view has changed.
bool sp_queue_update(sp_queue *queue, sp_scene *scene, const sp_queue_view *view);

void sp_queue_free(sp_queue *queue, sp_device *device);

#endif
