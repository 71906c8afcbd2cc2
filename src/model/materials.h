// A description's materials as a scene's.
#ifndef SP_MODEL_MATERIALS_H
#define SP_MODEL_MATERIALS_H

#include "model/textures.h"

// Asks for the textures that a material needs.
bool sp_model_request_maps(sp_model_textures *textures, const sp_model_source *source,
                           const sp_model_material *material);

// Makes a material, once its textures are made.
sp_material sp_model_make_material(sp_scene *scene, sp_model_textures *textures,
                                   const sp_model_source *source,
                                   const sp_model_material *material);

// The coordinates that a material needs in a mesh's first set, or NULL if any will do as they are.
const sp_pbr_map *sp_model_phong_mapping(const sp_model_source *source,
                                         const sp_model_material *material);

#endif
