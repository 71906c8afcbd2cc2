// The descriptor of a physically based material: its defaults, its checks and its maps.
#include "scene/pbr.h"

static const char *const MAP_NAMES[SP_MAX_PBR_MAPS] = {
    "maps[SP_PBR_MAP_COLOR]",
    "maps[SP_PBR_MAP_METALLIC_ROUGHNESS]",
    "maps[SP_PBR_MAP_NORMAL]",
    "maps[SP_PBR_MAP_OCCLUSION]",
    "maps[SP_PBR_MAP_EMISSIVE]",
    "maps[SP_PBR_MAP_SPECULAR]",
    "maps[SP_PBR_MAP_SPECULAR_COLOR]",
    "maps[SP_PBR_MAP_CLEARCOAT]",
    "maps[SP_PBR_MAP_CLEARCOAT_ROUGHNESS]",
    "maps[SP_PBR_MAP_CLEARCOAT_NORMAL]",
    "maps[SP_PBR_MAP_SHEEN_COLOR]",
    "maps[SP_PBR_MAP_SHEEN_ROUGHNESS]",
    "maps[SP_PBR_MAP_TRANSMISSION]",
    "maps[SP_PBR_MAP_THICKNESS]",
    "maps[SP_PBR_MAP_IRIDESCENCE]",
    "maps[SP_PBR_MAP_IRIDESCENCE_THICKNESS]",
    "maps[SP_PBR_MAP_ANISOTROPY]",
};

sp_pbr_desc sp_pbr_complete(sp_pbr_desc desc)
{
    desc.color = sp_color_or(desc.color, SP_WHITE);
    desc.roughness = sp_or(desc.roughness, 0.5f);
    desc.emissive = sp_color_or(
        desc.emissive, desc.maps[SP_PBR_MAP_EMISSIVE].texture.id ? SP_WHITE : SP_TRANSPARENT);
    desc.normal_scale = sp_or(desc.normal_scale, 1);
    desc.occlusion_strength = sp_or(desc.occlusion_strength, 1);
    desc.alpha_cutoff = sp_or(desc.alpha_cutoff, 0.5f);
    desc.ior = sp_or(desc.ior, 1.5f);
    desc.specular = sp_or(desc.specular, 1);
    desc.specular_color = sp_color_or(desc.specular_color, SP_WHITE);
    desc.clearcoat_normal_scale = sp_or(desc.clearcoat_normal_scale, 1);
    desc.attenuation_color = sp_color_or(desc.attenuation_color, SP_WHITE);
    desc.iridescence_ior = sp_or(desc.iridescence_ior, 1.3f);
    desc.iridescence_thinnest = sp_or(desc.iridescence_thinnest, 100);
    desc.iridescence_thickest = sp_or(desc.iridescence_thickest, 400);
    return desc;
}

sp_pbr_desc sp_pbr_defaults(void)
{
    return sp_pbr_complete((sp_pbr_desc){0});
}

static bool check_number(const char *field, float value)
{
    return isfinite(value) || sp_fail("%s is not finite", field);
}

static bool check_map(const sp_device *device, const char *name, const sp_pbr_map *map)
{
    if (map->uv_set < 0 || map->uv_set >= SP_MAX_UV_SETS) {
        return sp_fail("%s has uv_set %d, but that must be from 0 to %d", name, map->uv_set,
                       SP_MAX_UV_SETS - 1);
    }
    float sum = map->scale.x + map->scale.y + map->rotation + map->offset.x + map->offset.y;
    return (isfinite(sum) || sp_fail("the transform of %s is not finite", name)) &&
           sp_check_material_texture(device, name, map->texture);
}

static bool check_layers(const sp_pbr_desc *desc)
{
    return sp_check_amount("ior", desc->ior) && sp_check_amount("specular", desc->specular) &&
           sp_check_color("specular_color", desc->specular_color) &&
           sp_check_amount("clearcoat", desc->clearcoat) &&
           sp_check_amount("clearcoat_roughness", desc->clearcoat_roughness) &&
           check_number("clearcoat_normal_scale", desc->clearcoat_normal_scale) &&
           sp_check_color("sheen_color", desc->sheen_color) &&
           sp_check_amount("sheen_roughness", desc->sheen_roughness) &&
           sp_check_amount("transmission", desc->transmission) &&
           sp_check_amount("thickness", desc->thickness) &&
           sp_check_color("attenuation_color", desc->attenuation_color) &&
           (desc->attenuation_distance == INFINITY ||
            sp_check_amount("attenuation_distance", desc->attenuation_distance)) &&
           sp_check_amount("iridescence", desc->iridescence) &&
           sp_check_amount("iridescence_ior", desc->iridescence_ior) &&
           sp_check_amount("iridescence_thinnest", desc->iridescence_thinnest) &&
           sp_check_amount("iridescence_thickest", desc->iridescence_thickest) &&
           sp_check_amount("anisotropy", desc->anisotropy) &&
           check_number("anisotropy_rotation", desc->anisotropy_rotation);
}

bool sp_pbr_check(const sp_device *device, const sp_pbr_desc *desc)
{
    bool valid = sp_check_color("color", desc->color) &&
                 sp_check_amount("metallic", desc->metallic) &&
                 sp_check_amount("roughness", desc->roughness) &&
                 sp_check_color("emissive", desc->emissive) &&
                 check_number("normal_scale", desc->normal_scale) &&
                 sp_check_amount("occlusion_strength", desc->occlusion_strength) &&
                 sp_check_choice("alpha_mode", (int)desc->alpha_mode, SP_ALPHA_COPY) &&
                 sp_check_amount("alpha_cutoff", desc->alpha_cutoff) &&
                 sp_check_blending(desc->order, desc->soft_distance) && check_layers(desc);
    for (int kind = 0; valid && kind < SP_MAX_PBR_MAPS; kind++) {
        valid = check_map(device, MAP_NAMES[kind], &desc->maps[kind]);
    }
    return valid;
}

// A map of a layer that is off changes nothing, unless a program's own shader reads it.
static bool matters(const sp_pbr_desc *desc, int kind)
{
    float sheen = sp_vec3_is_zero(sp_color_rgb(desc->sheen_color)) ? 0.0f : 1.0f;
    const float strengths[SP_MAX_PBR_MAPS] = {
        [SP_PBR_MAP_SPECULAR] = desc->specular,
        [SP_PBR_MAP_SPECULAR_COLOR] = 1,
        [SP_PBR_MAP_CLEARCOAT] = desc->clearcoat,
        [SP_PBR_MAP_CLEARCOAT_ROUGHNESS] = desc->clearcoat,
        [SP_PBR_MAP_CLEARCOAT_NORMAL] = desc->clearcoat,
        [SP_PBR_MAP_SHEEN_COLOR] = sheen,
        [SP_PBR_MAP_SHEEN_ROUGHNESS] = sheen,
        [SP_PBR_MAP_TRANSMISSION] = desc->transmission,
        [SP_PBR_MAP_THICKNESS] = desc->transmission,
        [SP_PBR_MAP_IRIDESCENCE] = desc->iridescence,
        [SP_PBR_MAP_IRIDESCENCE_THICKNESS] = desc->iridescence,
        [SP_PBR_MAP_ANISOTROPY] = desc->anisotropy,
    };
    return desc->maps[kind].texture.id &&
           (desc->shaders.pixel || (strengths[kind] > 0 && !desc->unlit));
}

static uint64_t commonest_sampler(const sp_pbr_desc *desc)
{
    uint64_t commonest = 0;
    int most = 0;
    for (int kind = SP_BASE_MAPS; kind < SP_MAX_PBR_MAPS; kind++) {
        uint64_t sampler = desc->maps[kind].sampler.id;
        int users = 0;
        for (int other = SP_BASE_MAPS; other < SP_MAX_PBR_MAPS; other++) {
            users += matters(desc, other) && desc->maps[other].sampler.id == sampler;
        }
        commonest = users > most ? sampler : commonest;
        most = users > most ? users : most;
    }
    return commonest;
}

// The last registers share a sampler, so the maps that have the commonest go last.
bool sp_pbr_place_layers(sp_pbr_record *material)
{
    const sp_pbr_desc *desc = &material->desc;
    uint64_t shared = commonest_sampler(desc);
    int count = 0;
    for (int kind = SP_BASE_MAPS; kind < SP_MAX_PBR_MAPS; kind++) {
        if (!matters(desc, kind) || desc->maps[kind].sampler.id == shared) {
            continue;
        }
        if (count == SP_LAYER_SAMPLERS - 1) {
            return sp_fail(
                "no sampler register is left for %s: of the maps from SP_PBR_MAP_SPECULAR "
                "on, all but %d must have the same sampler",
                MAP_NAMES[kind], SP_LAYER_SAMPLERS - 1);
        }
        material->layers[count++] = (sp_pbr_map_kind)kind;
    }
    for (int kind = SP_BASE_MAPS; kind < SP_MAX_PBR_MAPS; kind++) {
        if (matters(desc, kind) && desc->maps[kind].sampler.id == shared) {
            material->layers[count++] = (sp_pbr_map_kind)kind;
        }
    }
    material->layer_count = count;
    return true;
}

sp_material_desc sp_pbr_shared(const sp_pbr_desc *desc)
{
    return (sp_material_desc){
        .color = desc->color,
        .texture = desc->maps[SP_PBR_MAP_COLOR].texture,
        .ambient = SP_WHITE,
        .diffuse = SP_WHITE,
        .power = 32,
        .emissive = desc->emissive,
        .emissive_texture = desc->maps[SP_PBR_MAP_EMISSIVE].texture,
        .normal_map = desc->maps[SP_PBR_MAP_NORMAL].texture,
        .normal_scale = desc->normal_scale,
        .normal_green_up = true,
        .sampler = desc->maps[SP_PBR_MAP_COLOR].sampler,
        .alpha_mode = desc->alpha_mode,
        .alpha_cutoff = desc->alpha_cutoff,
        .unlit = desc->unlit,
        .double_sided = desc->double_sided,
        .srgb = true,
        .shaders = desc->shaders,
        .order = desc->order,
        .soft_distance = desc->soft_distance,
    };
}

void sp_pbr_take_shared(sp_pbr_desc *desc, const sp_material_desc *shared)
{
    if (shared->sampler.id != desc->maps[SP_PBR_MAP_COLOR].sampler.id) {
        for (int kind = 0; kind < SP_MAX_PBR_MAPS; kind++) {
            desc->maps[kind].sampler = shared->sampler;
        }
    }
    desc->color = shared->color;
    desc->maps[SP_PBR_MAP_COLOR].texture = shared->texture;
    desc->emissive = shared->emissive;
    desc->maps[SP_PBR_MAP_EMISSIVE].texture = shared->emissive_texture;
    desc->maps[SP_PBR_MAP_NORMAL].texture = shared->normal_map;
    // In an sp_material_desc, these two are the defaults whenever they are zero.
    if (shared->normal_scale != desc->normal_scale) {
        desc->normal_scale = sp_or(shared->normal_scale, 1);
    }
    if (shared->alpha_cutoff != desc->alpha_cutoff) {
        desc->alpha_cutoff = sp_or(shared->alpha_cutoff, 0.5f);
    }
    desc->alpha_mode = shared->alpha_mode;
    desc->unlit = shared->unlit;
    desc->double_sided = shared->double_sided;
    desc->shaders = shared->shaders;
    desc->order = shared->order;
    desc->soft_distance = shared->soft_distance;
}
