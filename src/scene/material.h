// A material's record.
#ifndef SP_SCENE_MATERIAL_H
#define SP_SCENE_MATERIAL_H

#include "scene/shared.h"

// Which shaders a material needs, in the order in which opaque objects are drawn.
typedef enum sp_shading {
    SP_SHADING_PLAIN,
    SP_SHADING_FULL,
    SP_SHADING_CUSTOM,
    SP_SHADING_MASKED,
} sp_shading;

typedef struct sp_material_record {
    sp_shared shared;
    uint64_t revision; // The scene's version when it last changed.
    sp_shading shading;
    bool blended;
    sp_buffer constants;
    sp_material_desc desc;
    struct sp_pbr_record *pbr; // NULL unless it is physically based.
} sp_material_record;

// Checks these two fields, which both kinds of material have.
bool sp_check_blending(int order, float soft_distance);

#endif
