// Physically based materials, as the rest of a scene sees them.
#ifndef SP_SCENE_PBR_H
#define SP_SCENE_PBR_H

#include "scene/renderer.h"

#include <southpaw/pbr.h>

enum {
    SP_BASE_MAPS = SP_PBR_MAP_SPECULAR,
    SP_LAYER_MAPS = SP_MAX_PBR_MAPS - SP_BASE_MAPS,
    SP_LAYER_SAMPLERS = 8
};

// What a material's record has besides, if it is physically based. Its sp_material_desc holds the
// fields that the two kinds share.
typedef struct sp_pbr_record {
    sp_pbr_desc desc;
    const sp_shader *pixel; // The built-in one that suits it.
    bool transmits;
    sp_buffer constants;
    int layer_count;
    sp_pbr_map_kind layers[SP_LAYER_MAPS]; // The maps in use, in the order of their registers.
} sp_pbr_record;

// `southpaw_core` reaches the rest through these, so that other programs do not link it.
typedef struct sp_pbr_calls {
    const sp_shader *vertex;
    const sp_shader *masked_caster;
    bool (*set_shared)(sp_scene *scene, sp_material_record *record, const sp_material_desc *desc);
    bool (*bind_material)(sp_device *device, const sp_pbr_record *material);
    bool (*draw_behind)(sp_scene *scene, const sp_shot *shot, sp_surface_use use);
    bool (*bind_behind)(sp_scene *scene);
    void (*destroy_behind)(sp_renderer *renderer);
} sp_pbr_calls;

// --- pbr_desc.c ---

// Fills in the defaults of the fields that are zero.
sp_pbr_desc sp_pbr_complete(sp_pbr_desc desc);

bool sp_pbr_check(const sp_device *device, const sp_pbr_desc *desc);

// Fills in a record's layers from its descriptor, or fails if their samplers do not fit.
bool sp_pbr_place_layers(sp_pbr_record *material);

// The fields that Phong materials have too, and the way back.
sp_material_desc sp_pbr_shared(const sp_pbr_desc *desc);
void sp_pbr_take_shared(sp_pbr_desc *desc, const sp_material_desc *shared);

// --- transmission.c ---

// Draws what shows through the materials that transmit, if a prepared shot has any, outside a pass.
bool sp_draw_behind(sp_scene *scene, const sp_shot *shot, sp_surface_use use);

// Binds that picture, if it is of the queue as it stands.
bool sp_bind_behind(sp_scene *scene);

void sp_destroy_behind(sp_renderer *renderer);

#endif
