// Sorting lights into the clusters of hlsl/lights.hlsli.
#ifndef SP_SCENE_LIGHTS_GROUPING_H
#define SP_SCENE_LIGHTS_GROUPING_H

#include "scene/lights/clusters.h"

enum {
    SP_CLUSTER_DEPTHS = 3 // As many as SCENE_FOR_LIGHTS has loops for.
};

// Where a light reaches.
typedef struct sp_light_reach {
    sp_bounds box;
    float center[3];
    float size; // The box's longest side. Infinite for a light that reaches everywhere.
    int light;
} sp_light_reach;

typedef struct sp_light_grouping {
    sp_light_reach *reaches;           // One for each light, in the order that clusters count in.
    sp_surface_SceneCluster *clusters; // The outermost first. At most one a depth for each light.
    int cluster_count;
    int outermost_count;
} sp_light_grouping;

// Fills a grouping whose arrays have room.
void sp_group_lights(sp_light_grouping *grouping, const sp_shot_light *lights, int count);

#endif
