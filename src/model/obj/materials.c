// An MTL material as a Phong one or, if it uses the PBR extension, as a physically based one.
#include "model/obj/library.h"

// The file's v runs upward, and ours downward: 1 - ((1 - v) scale + offset).
static sp_model_map convert_map(const sp_mtl_map *from, sp_pbr_map *placing)
{
    if (!from->image) {
        return (sp_model_map){0};
    }
    placing->scale = from->scale;
    placing->offset = (sp_vec2){from->offset.x, 1 - from->scale.y - from->offset.y};
    sp_address address = from->clamps ? SP_ADDRESS_CLAMP : SP_ADDRESS_WRAP;
    return (sp_model_map){from->image, {.address_u = address, .address_v = address}};
}

// Two maps that become one texture. The second decides how it lies only where it is alone.
static void convert_pair(const sp_mtl_map *first, const sp_mtl_map *second, sp_pbr_map_kind kind,
                         sp_model_map *joined, sp_model_material *to)
{
    *joined = convert_map(second, &to->pbr.maps[kind]);
    to->maps[kind] = first->image ? convert_map(first, &to->pbr.maps[kind])
                                  : (sp_model_map){.sampler = joined->sampler};
}

static void convert_maps(const sp_mtl_material *from, sp_model_material *to)
{
    const sp_mtl_map *maps = from->maps;
    sp_pbr_map *placings = to->pbr.maps;
    to->normal_is_bump = !maps[SP_MTL_NORMAL].image;
    const sp_mtl_map *normals = &maps[to->normal_is_bump ? SP_MTL_BUMP : SP_MTL_NORMAL];
    convert_pair(&maps[SP_MTL_COLOR], &maps[SP_MTL_OPACITY], SP_PBR_MAP_COLOR, &to->opacity, to);
    to->maps[SP_PBR_MAP_EMISSIVE] =
        convert_map(&maps[SP_MTL_EMISSIVE], &placings[SP_PBR_MAP_EMISSIVE]);
    if (normals->image && normals->strength != 0) {
        to->maps[SP_PBR_MAP_NORMAL] = convert_map(normals, &placings[SP_PBR_MAP_NORMAL]);
        to->phong.normal_scale = normals->strength;
        to->pbr.normal_scale = normals->strength;
    }
}

static float to_unit(float value)
{
    return sp_clamp(value, 0, 1);
}

// Blender's exporter writes an exponent of 1000 (1 - roughness)^2.
static float find_roughness(const sp_mtl_material *from)
{
    float shininess = to_unit(from->surface.shininess / 1000);
    return from->has_roughness ? to_unit(from->roughness) : 1 - sqrtf(shininess);
}

static void convert_physical(const sp_mtl_material *from, sp_model_material *to)
{
    sp_pbr_desc *pbr = &to->pbr;
    float sheen = to_unit(from->sheen);
    to->is_pbr = true;
    to->has_classic_maps = true;
    pbr->color = to->phong.color;
    pbr->emissive = to->phong.emissive;
    pbr->alpha_mode = to->phong.alpha_mode;
    pbr->double_sided = true;
    pbr->metallic = to_unit(from->metallic);
    pbr->roughness = find_roughness(from);
    // Exporters write 0 or 1 for a material that does not refract, which would reflect nothing.
    pbr->ior = from->ior > 1 ? from->ior : pbr->ior;
    pbr->sheen_color = sp_rgb(sheen, sheen, sheen);
    pbr->sheen_roughness = 0.5f;
    pbr->clearcoat = to_unit(from->clearcoat);
    pbr->clearcoat_roughness = to_unit(from->clearcoat_roughness);
    pbr->anisotropy = to_unit(from->anisotropy);
    pbr->anisotropy_rotation = 2 * SP_PI * sp_clamp(from->anisotropy_turns, -1, 1);
    convert_pair(&from->maps[SP_MTL_ROUGHNESS], &from->maps[SP_MTL_METALLIC],
                 SP_PBR_MAP_METALLIC_ROUGHNESS, &to->metallic, to);
    to->maps[SP_PBR_MAP_SHEEN_COLOR] =
        convert_map(&from->maps[SP_MTL_SHEEN], &pbr->maps[SP_PBR_MAP_SHEEN_COLOR]);
}

sp_model_material sp_mtl_convert(const sp_mtl_material *material)
{
    const sp_classic_surface plain = {.diffuse = SP_WHITE};
    sp_model_material result = {
        .name = material ? material->name : "",
        .pbr = sp_pbr_defaults(),
        .phong = sp_classic_material(material ? &material->surface : &plain),
    };
    if (material) {
        convert_maps(material, &result);
    }
    if (material && material->is_pbr) {
        convert_physical(material, &result);
    }
    return result;
}
