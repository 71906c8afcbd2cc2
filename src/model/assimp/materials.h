// assimp's materials as a scene's.
#ifndef SP_MODEL_MATERIALS_H
#define SP_MODEL_MATERIALS_H

#include "model/assimp/geometry.h"
#include "model/assimp/textures.h"

typedef struct sp_model_material {
    sp_material material;
    sp_uv_mapping mapping;
} sp_model_material;

// Makes a material, and the textures that it needs.
bool sp_model_make_material(sp_scene *scene, const sp_import *import,
                            const struct aiMaterial *source, sp_model_textures *textures,
                            sp_model_material *result);

#endif
