// Physically based materials: making them, and carrying them to the shaders.
#include "scene/pbr.h"

#include "base/memory.h"
#include "pbr.hlsl.h"
#include "scene/surroundings.h"
#include "vertices.hlsl.h"

#include <stdlib.h>

// As PBR_TEXELS_NONE and the rest, in pbr_surface.hlsli.
typedef enum texels {
    TEXELS_NONE,
    TEXELS_READY,
    TEXELS_SRGB,
    TEXELS_XY,
    TEXELS_SIGNED_XY,
} texels;

_Static_assert(sizeof((sp_pbr_PbrMaterial){0}.PbrLayerMaps) ==
                   SP_LAYER_MAPS * sizeof(sp_pbr_PbrMap),
               "the cbuffer has room for every layer's map");

static texels texels_of(const sp_device *device, sp_texture texture, sp_pbr_map_kind kind)
{
    if (!texture.id) {
        return TEXELS_NONE;
    }
    sp_format format = sp_texture_describe(device, texture).format;
    if (kind == SP_PBR_MAP_COLOR || kind == SP_PBR_MAP_EMISSIVE ||
        kind == SP_PBR_MAP_SPECULAR_COLOR || kind == SP_PBR_MAP_SHEEN_COLOR) {
        return sp_format_is_linear(format) ? TEXELS_READY : TEXELS_SRGB;
    }
    if (format == SP_FORMAT_BC5_SNORM) {
        return TEXELS_SIGNED_XY;
    }
    return sp_format_describe(format)->channels == 2 ? TEXELS_XY : TEXELS_READY;
}

static sp_pbr_PbrMap map_constants(const sp_device *device, const sp_pbr_desc *desc,
                                   sp_pbr_map_kind kind)
{
    const sp_pbr_map *map = &desc->maps[kind];
    sp_vec2 scale = map->scale.x == 0 && map->scale.y == 0 ? (sp_vec2){1, 1} : map->scale;
    float cosine = sp_cos(map->rotation);
    float sine = sp_sin(map->rotation);
    return (sp_pbr_PbrMap){
        .u = {cosine * scale.x, sine * scale.y, map->offset.x},
        .v = {-sine * scale.x, cosine * scale.y, map->offset.y},
        .uvSet = map->uv_set,
        .texels = (int32_t)texels_of(device, map->texture, kind),
        .kind = (int32_t)kind,
    };
}

static float share(float value)
{
    return fminf(value, 1);
}

static sp_pbr_PbrMaterial constants_of(const sp_device *device, const sp_pbr_record *material)
{
    const sp_pbr_desc *desc = &material->desc;
    float distance = desc->attenuation_distance;
    sp_pbr_PbrMaterial constants = {
        .PbrSpecularColor = sp_color_rgb(desc->specular_color),
        .PbrSpecular = share(desc->specular),
        .PbrSheenColor = sp_color_rgb(desc->sheen_color),
        .PbrSheenRoughness = share(desc->sheen_roughness),
        .PbrAttenuationColor = sp_color_rgb(desc->attenuation_color),
        .PbrAttenuationRate = distance > 0 ? 1 / fmaxf(distance, 1e-20f) : 0,
        // KHR_materials_ior lets 0 stand for infinity.
        .PbrIor = sp_or(desc->ior, 1e6f),
        .PbrAnisotropyTurn = {sp_cos(desc->anisotropy_rotation), sp_sin(desc->anisotropy_rotation)},
        .PbrAnisotropy = share(desc->anisotropy),
        .PbrMetallic = desc->metallic,
        .PbrRoughness = desc->roughness,
        .PbrNormalScale = desc->normal_scale,
        .PbrOcclusionStrength = share(desc->occlusion_strength),
        .PbrClearcoat = share(desc->clearcoat),
        .PbrClearcoatRoughness = share(desc->clearcoat_roughness),
        .PbrClearcoatNormalScale = desc->clearcoat_normal_scale,
        .PbrTransmission = share(desc->transmission),
        .PbrThickness = desc->thickness,
        .PbrIridescence = share(desc->iridescence),
        .PbrIridescenceIor = desc->iridescence_ior,
        .PbrThinnestFilm = desc->iridescence_thinnest,
        .PbrThickestFilm = desc->iridescence_thickest,
        .PbrLayerMapCount = material->layer_count,
    };
    for (int kind = 0; kind < SP_BASE_MAPS; kind++) {
        constants.PbrBaseMaps[kind] = map_constants(device, desc, (sp_pbr_map_kind)kind);
    }
    for (int i = 0; i < material->layer_count; i++) {
        constants.PbrLayerMaps[i] = map_constants(device, desc, material->layers[i]);
    }
    return constants;
}

// The colour, emissive and normal maps are bound as any material's are.
static bool bind_material(sp_device *device, const sp_pbr_record *material)
{
    const sp_pbr_map *maps = material->desc.maps;
    const sp_stages stages = material->desc.shaders.vertex ? SP_STAGE_BOTH : SP_STAGE_PIXEL;
    bool bound = sp_set_constants(device, stages, sp_pbr_PbrMaterial_slot, material->constants) &&
                 sp_set_texture(device, stages, sp_pbr_PbrMetallicRoughnessMap_slot,
                                maps[SP_PBR_MAP_METALLIC_ROUGHNESS].texture) &&
                 sp_set_texture(device, stages, sp_pbr_PbrOcclusionMap_slot,
                                maps[SP_PBR_MAP_OCCLUSION].texture);
    for (int kind = SP_PBR_MAP_METALLIC_ROUGHNESS; bound && kind < SP_BASE_MAPS; kind++) {
        int slot = sp_pbr_PbrMetallicRoughnessSampler_slot + kind - SP_PBR_MAP_METALLIC_ROUGHNESS;
        bound = sp_set_sampler(device, stages, slot, maps[kind].sampler);
    }
    // An earlier material's maps must not stay bound, for they may since have been destroyed.
    int registers =
        material->pixel == &sp_pbr_BasePS && !material->desc.shaders.pixel ? 0 : SP_LAYER_MAPS;
    for (int i = 0; bound && i < registers; i++) {
        sp_pbr_map map = i < material->layer_count ? maps[material->layers[i]] : (sp_pbr_map){0};
        bound = sp_set_texture(device, stages, sp_pbr_PbrLayerTextures_slot + i, map.texture) &&
                (i >= SP_LAYER_SAMPLERS ||
                 sp_set_sampler(device, stages, sp_pbr_PbrLayerSamplers_slot + i, map.sampler));
    }
    return bound;
}

static const sp_shader *pixel_shader_of(const sp_pbr_record *material)
{
    const sp_pbr_desc *desc = &material->desc;
    bool layered = material->layer_count || desc->clearcoat > 0 || desc->transmission > 0 ||
                   desc->iridescence > 0 || desc->anisotropy > 0 ||
                   !sp_vec3_is_zero(sp_color_rgb(desc->sheen_color));
    return layered || desc->alpha_mode == SP_ALPHA_MASK ? &sp_pbr_FullPS : &sp_pbr_BasePS;
}

static bool commit(sp_scene *scene, sp_material_record *record, sp_pbr_record *changed)
{
    sp_pbr_PbrMaterial constants = constants_of(scene->device, changed);
    sp_material_desc shared = sp_pbr_shared(&changed->desc);
    return (changed->constants.id || sp_create_constants(scene->device, &changed->constants,
                                                         sizeof constants, "material")) &&
           sp_check_material_shaders(scene, &shared, changed) &&
           sp_buffer_update(scene->device, changed->constants, &constants, sizeof constants) &&
           sp_material_commit(scene, record, &shared);
}

static bool replace(sp_scene *scene, sp_material_record *record, const sp_pbr_desc *desc)
{
    sp_pbr_record changed = {.desc = *desc, .transmits = desc->transmission > 0 && !desc->unlit};
    if (!sp_pbr_check(scene->device, desc) || !sp_pbr_place_layers(&changed)) {
        return false;
    }
    changed.pixel = pixel_shader_of(&changed);
    sp_pbr_record *old = record->pbr;
    sp_pbr_record *kept = old ? old : sp_alloc(1, sizeof *kept);
    changed.constants = old ? old->constants : (sp_buffer){0};
    if (kept && commit(scene, record, &changed)) {
        *kept = changed;
        record->pbr = kept;
        return true;
    }
    if (!old) {
        sp_buffer_destroy(scene->device, changed.constants);
        free(kept);
    }
    return false;
}

static bool set_shared(sp_scene *scene, sp_material_record *record, const sp_material_desc *shared)
{
    sp_pbr_desc desc = record->pbr->desc;
    sp_pbr_take_shared(&desc, shared);
    return replace(scene, record, &desc);
}

static const sp_pbr_calls CALLS = {
    .vertex = &sp_vertices_RichVS,
    .masked_caster = &sp_pbr_MaskedShadowPS,
    .set_shared = set_shared,
    .bind_material = bind_material,
    .draw_behind = sp_draw_behind,
    .bind_behind = sp_bind_behind,
    .destroy_behind = sp_destroy_behind,
};

bool sp_pbr_set(sp_scene *scene, sp_material material, const sp_pbr_desc *desc)
{
    sp_material_record *record = sp_find_material(scene, material);
    if (record) {
        scene->renderer->pbr = &CALLS;
    }
    return (record && (desc || sp_fail("the descriptor is NULL")) && sp_scene_surround(scene) &&
            replace(scene, record, desc)) ||
           sp_fail("material: %s", sp_error());
}

sp_material sp_pbr_create(sp_scene *scene, const sp_pbr_desc *desc)
{
    sp_pbr_desc complete = sp_pbr_complete(desc ? *desc : (sp_pbr_desc){0});
    sp_material material = sp_material_create(scene, NULL);
    if (material.id && !sp_pbr_set(scene, material, &complete)) {
        sp_material_destroy(scene, material);
        return (sp_material){0};
    }
    return material;
}

bool sp_material_is_pbr(const sp_scene *scene, sp_material material)
{
    const sp_material_record *record = sp_find_material(scene, material);
    return record && record->pbr;
}

sp_pbr_desc sp_pbr_describe(const sp_scene *scene, sp_material material)
{
    const sp_material_record *record = sp_find_material(scene, material);
    if (record && !record->pbr) {
        sp_fail("the material is not physically based");
    }
    return record && record->pbr ? record->pbr->desc : (sp_pbr_desc){0};
}
