// What a mesh keeps of a geometry's influences and morph targets, until something poses it.
#ifndef SP_SCENE_DEFORMER_H
#define SP_SCENE_DEFORMER_H

#include "scene/affine.h"

#include <southpaw/geometry.h>
#include <southpaw/gfx.h>

// What one target adds to one vertex, as SceneTargets holds it.
typedef struct sp_vertex_change {
    sp_vec3 position;
    sp_vec3 normal;
    sp_vec3 tangent;
} sp_vertex_change;

// The vertices that a joint moves lie in a box. Each of its numbers stands four times, ready to
// multiply a row of the joint's matrix.
typedef struct sp_joint_box {
    _Alignas(16) float center[3][4];
    float extent[3][4];
    uint32_t joint;
} sp_joint_box;

typedef struct sp_deformer {
    // A vertex's weights add up to 1, and those that are not 0 come first.
    sp_influence *influences;
    int influence_sets; // 0 with no influences.
    int joints_needed;

    sp_vertex_change *changes; // For each target, and within it each vertex.
    sp_vec4 *reaches;          // How far each target moves any vertex along each axis.
    int target_count;

    // In the world, as the object in `posed_slot` had them at `posed_version`.
    sp_vec3 *posed_positions;
    uint32_t posed_slot;
    uint64_t posed_version;

    // These are made when first needed.
    sp_joint_box *joint_boxes;
    int joint_box_count;
    sp_buffer influence_buffer;
    sp_buffer change_buffer;
} sp_deformer;

// Checks and copies them. The rest of the geometry has been checked.
sp_deformer *sp_deformer_create(const sp_geometry *geometry);
void sp_deformer_destroy(sp_deformer *deformer, sp_device *device);

#endif
