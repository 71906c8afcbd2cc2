#include "model/materials.h"

#include "model/classic.h"

static bool becomes_pbr(const sp_model_source *source, const sp_model_material *material)
{
    return material->is_pbr && !source->desc.phong;
}

static bool is_classic(const sp_model_material *material)
{
    return !material->is_pbr || material->has_classic_maps;
}

// It names no image if the material has no such map, or will not use it.
static sp_texture_request request_for(const sp_model_source *source,
                                      const sp_model_material *material, int kind)
{
    bool in_phong =
        kind == SP_PBR_MAP_COLOR || kind == SP_PBR_MAP_EMISSIVE || kind == SP_PBR_MAP_NORMAL;
    if (!in_phong && !becomes_pbr(source, material)) {
        return (sp_texture_request){0};
    }
    bool is_pair = kind == SP_PBR_MAP_METALLIC_ROUGHNESS && is_classic(material);
    return (sp_texture_request){
        .image = material->maps[kind].image,
        .opacity = kind == SP_PBR_MAP_COLOR ? material->opacity.image : NULL,
        .is_color = kind == SP_PBR_MAP_COLOR || kind == SP_PBR_MAP_EMISSIVE ||
                    kind == SP_PBR_MAP_SPECULAR_COLOR || kind == SP_PBR_MAP_SHEEN_COLOR,
        .judged = in_phong && is_classic(material),
        .is_pair = is_pair,
        .metallic = is_pair ? material->metallic.image : NULL,
    };
}

bool sp_model_request_maps(sp_model_textures *textures, const sp_model_source *source,
                           const sp_model_material *material)
{
    bool requested = true;
    for (int kind = 0; requested && kind < SP_MAX_PBR_MAPS; kind++) {
        sp_texture_request request = request_for(source, material, kind);
        requested = sp_model_request_texture(textures, &request);
    }
    return requested;
}

static sp_model_texture texture_for(const sp_model_textures *textures,
                                    const sp_model_source *source,
                                    const sp_model_material *material, int kind)
{
    sp_texture_request request = request_for(source, material, kind);
    return sp_model_get_texture(textures, &request);
}

// Without its texture, a surface would glow all over.
static bool lost_emission(const sp_model_material *material, sp_texture texture)
{
    return material->maps[SP_PBR_MAP_EMISSIVE].image && !texture.id;
}

// In the programs that write the older formats, a texture replaces its factor.
static void follow_classic_map(const sp_model_material *material, int kind,
                               const sp_model_texture *found, sp_pbr_desc *desc)
{
    if (kind == SP_PBR_MAP_COLOR) {
        desc->color = found->has_colors ? sp_rgba(1, 1, 1, desc->color.a) : desc->color;
        desc->alpha_mode =
            desc->alpha_mode == SP_ALPHA_OPAQUE ? found->alpha_mode : desc->alpha_mode;
    } else if (kind == SP_PBR_MAP_METALLIC_ROUGHNESS) {
        desc->roughness = found->has_colors ? 1 : desc->roughness;
        desc->metallic = found->has_metallic ? 1 : desc->metallic;
    } else if (kind == SP_PBR_MAP_EMISSIVE) {
        desc->emissive = SP_WHITE;
    } else if (kind == SP_PBR_MAP_SHEEN_COLOR) {
        desc->sheen_color = SP_WHITE;
    } else if (kind == SP_PBR_MAP_NORMAL && material->normal_is_bump &&
               !found->looks_like_normals) {
        desc->maps[kind].texture = (sp_texture){0};
    }
}

static sp_material make_pbr(sp_scene *scene, sp_model_textures *textures,
                            const sp_model_source *source, const sp_model_material *material)
{
    sp_pbr_desc desc = material->pbr;
    for (int kind = 0; kind < SP_MAX_PBR_MAPS; kind++) {
        sp_pbr_map *map = &desc.maps[kind];
        sp_model_texture found = texture_for(textures, source, material, kind);
        map->texture = found.texture;
        if (map->texture.id && is_classic(material)) {
            follow_classic_map(material, kind, &found, &desc);
        }
        if (map->texture.id) {
            map->sampler = sp_model_get_sampler(textures, source, material->maps[kind].sampler);
            if (!map->sampler.id) {
                return (sp_material){0};
            }
        }
    }
    if (lost_emission(material, desc.maps[SP_PBR_MAP_EMISSIVE].texture)) {
        desc.emissive = SP_BLACK;
    }
    // Creating would take a roughness of zero, and the like, for the default.
    sp_material made = sp_pbr_create(scene, &(sp_pbr_desc){0});
    if (made.id && !sp_pbr_set(scene, made, &desc)) {
        sp_material_destroy(scene, made);
        return (sp_material){0};
    }
    return made;
}

// A Phong material has one sampler and one set of coordinates, and this map decides them.
static int leading_map(const sp_model_material *material)
{
    if (material->maps[SP_PBR_MAP_COLOR].image || material->opacity.image) {
        return SP_PBR_MAP_COLOR;
    }
    return material->maps[SP_PBR_MAP_EMISSIVE].image ? SP_PBR_MAP_EMISSIVE : SP_PBR_MAP_NORMAL;
}

const sp_pbr_map *sp_model_phong_mapping(const sp_model_source *source,
                                         const sp_model_material *material)
{
    const sp_pbr_map *map = &material->pbr.maps[leading_map(material)];
    bool unscaled = map->scale.x == map->scale.y && (map->scale.x == 0 || map->scale.x == 1);
    bool as_it_is =
        unscaled && !map->uv_set && map->rotation == 0 && map->offset.x == 0 && map->offset.y == 0;
    return as_it_is || becomes_pbr(source, material) ? NULL : map;
}

static void follow_classic_maps(const sp_model_material *material, const sp_model_texture *base,
                                sp_material_desc *desc)
{
    if (base->has_colors) {
        desc->color = sp_rgba(1, 1, 1, desc->color.a);
    }
    if (desc->alpha_mode == SP_ALPHA_OPAQUE) {
        desc->alpha_mode = base->alpha_mode;
    }
    if (material->maps[SP_PBR_MAP_EMISSIVE].image) {
        desc->emissive = SP_WHITE;
    }
}

static sp_material make_phong(sp_scene *scene, sp_model_textures *textures,
                              const sp_model_source *source, const sp_model_material *material)
{
    sp_material_desc desc = material->is_pbr ? sp_phong_from_pbr(&material->pbr) : material->phong;
    sp_model_texture base = texture_for(textures, source, material, SP_PBR_MAP_COLOR);
    sp_model_texture normals = texture_for(textures, source, material, SP_PBR_MAP_NORMAL);
    desc.texture = base.texture;
    desc.emissive_texture = texture_for(textures, source, material, SP_PBR_MAP_EMISSIVE).texture;
    if (desc.normal_scale != 0 && (!material->normal_is_bump || normals.looks_like_normals)) {
        desc.normal_map = normals.texture;
    }
    if (is_classic(material)) {
        follow_classic_maps(material, &base, &desc);
    }
    if (lost_emission(material, desc.emissive_texture)) {
        desc.emissive = SP_BLACK;
    }
    const sp_model_map *leader = &material->maps[leading_map(material)];
    desc.sampler = sp_model_get_sampler(
        textures, source, leader->image ? leader->sampler : material->opacity.sampler);
    return desc.sampler.id ? sp_material_create(scene, &desc) : (sp_material){0};
}

sp_material sp_model_make_material(sp_scene *scene, sp_model_textures *textures,
                                   const sp_model_source *source, const sp_model_material *material)
{
    return becomes_pbr(source, material) ? make_pbr(scene, textures, source, material)
                                         : make_phong(scene, textures, source, material);
}
