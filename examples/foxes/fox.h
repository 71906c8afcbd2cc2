// A fox, made from numbers. It faces +Z, and stands on the origin.
#ifndef FOXES_FOX_H
#define FOXES_FOX_H

#include <southpaw/southpaw.h>

// Each joint of the right side follows that of the left.
typedef enum fox_joint {
    HIPS,
    SPINE,
    CHEST,
    NECK,
    HEAD,
    TAIL,
    TAIL_MIDDLE,
    TAIL_TIP,
    EAR,
    SHOULDER = EAR + 2,
    ELBOW = SHOULDER + 2,
    FORE_PAW = ELBOW + 2,
    THIGH = FORE_PAW + 2,
    HOCK = THIGH + 2,
    HIND_PAW = HOCK + 2,
    JOINTS = HIND_PAW + 2,
    BODY = JOINTS // The skinned object, as a target of tracks.
} fox_joint;

enum {
    CLIPS = 4
};

#define HIPS_AT_REST                                                                               \
    {                                                                                              \
        0, 0.6f, -0.34f                                                                            \
    }

// One skinned mesh, whose morph target is a breath.
sp_mesh fox_create_mesh(sp_scene *scene);

// "Rest", "Walk", "Run" and "Look".
bool fox_create_clips(sp_scene *scene, sp_clip clips[CLIPS]);

#endif
