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

    sp_sorter sorter;
    sp_sort_entry *entries;
    size_t entry_capacity;
} sp_queue;

// A little more than what a view can show, so that rounding never culls a pixel.
sp_frustum sp_culling_frustum(sp_mat4 view_projection);

// Fills the queue and uploads its instances, unless neither the scene nor the view has changed.
bool sp_queue_update(sp_queue *queue, sp_scene *scene, const sp_queue_view *view);

void sp_queue_free(sp_queue *queue, sp_device *device);

#endif
