// Metallic-roughness materials with their extensions.
#include "model/gltf/reader.h"

#include <float.h>
#include <stddef.h>
#include <string.h>

// The objects of a material that hold its properties.
typedef enum part {
    TOP,
    METAL,
    STRENGTH,
    IOR,
    SPECULAR,
    CLEARCOAT,
    SHEEN,
    TRANSMISSION,
    VOLUME,
    IRIDESCENCE,
    ANISOTROPY,
    PART_COUNT,
} part;

static const char *const extensions[PART_COUNT] = {
    [STRENGTH] = "KHR_materials_emissive_strength",
    [IOR] = "KHR_materials_ior",
    [SPECULAR] = "KHR_materials_specular",
    [CLEARCOAT] = "KHR_materials_clearcoat",
    [SHEEN] = "KHR_materials_sheen",
    [TRANSMISSION] = "KHR_materials_transmission",
    [VOLUME] = "KHR_materials_volume",
    [IRIDESCENCE] = "KHR_materials_iridescence",
    [ANISOTROPY] = "KHR_materials_anisotropy",
};

#define FIELD(name) offsetof(sp_pbr_desc, name)

// Anisotropy turns from the tangent to the bitangent. Both are mirrored, so its angle holds.
static const struct {
    part part;
    const char *key;
    size_t field;
    float absent, least, most;
} factors[] = {
    {METAL, "metallicFactor", FIELD(metallic), 1, 0, 1},
    {METAL, "roughnessFactor", FIELD(roughness), 1, 0, 1},
    {TOP, "alphaCutoff", FIELD(alpha_cutoff), 0.5f, 0, FLT_MAX},
    {IOR, "ior", FIELD(ior), 1.5f, 0, FLT_MAX},
    {SPECULAR, "specularFactor", FIELD(specular), 1, 0, 1},
    {CLEARCOAT, "clearcoatFactor", FIELD(clearcoat), 0, 0, 1},
    {CLEARCOAT, "clearcoatRoughnessFactor", FIELD(clearcoat_roughness), 0, 0, 1},
    {SHEEN, "sheenRoughnessFactor", FIELD(sheen_roughness), 0, 0, 1},
    {TRANSMISSION, "transmissionFactor", FIELD(transmission), 0, 0, 1},
    {VOLUME, "thicknessFactor", FIELD(thickness), 0, 0, FLT_MAX},
    {VOLUME, "attenuationDistance", FIELD(attenuation_distance), 0, 0, FLT_MAX},
    {IRIDESCENCE, "iridescenceFactor", FIELD(iridescence), 0, 0, 1},
    {IRIDESCENCE, "iridescenceIor", FIELD(iridescence_ior), 1.3f, 1, FLT_MAX},
    {IRIDESCENCE, "iridescenceThicknessMinimum", FIELD(iridescence_thinnest), 100, 0, FLT_MAX},
    {IRIDESCENCE, "iridescenceThicknessMaximum", FIELD(iridescence_thickest), 400, 0, FLT_MAX},
    {ANISOTROPY, "anisotropyStrength", FIELD(anisotropy), 0, 0, 1},
    {ANISOTROPY, "anisotropyRotation", FIELD(anisotropy_rotation), 0, -FLT_MAX, FLT_MAX},
};

static const struct {
    part part;
    const char *key;
} maps[SP_MAX_PBR_MAPS] = {
    [SP_PBR_MAP_COLOR] = {METAL, "baseColorTexture"},
    [SP_PBR_MAP_METALLIC_ROUGHNESS] = {METAL, "metallicRoughnessTexture"},
    [SP_PBR_MAP_NORMAL] = {TOP, "normalTexture"},
    [SP_PBR_MAP_OCCLUSION] = {TOP, "occlusionTexture"},
    [SP_PBR_MAP_EMISSIVE] = {TOP, "emissiveTexture"},
    [SP_PBR_MAP_SPECULAR] = {SPECULAR, "specularTexture"},
    [SP_PBR_MAP_SPECULAR_COLOR] = {SPECULAR, "specularColorTexture"},
    [SP_PBR_MAP_CLEARCOAT] = {CLEARCOAT, "clearcoatTexture"},
    [SP_PBR_MAP_CLEARCOAT_ROUGHNESS] = {CLEARCOAT, "clearcoatRoughnessTexture"},
    [SP_PBR_MAP_CLEARCOAT_NORMAL] = {CLEARCOAT, "clearcoatNormalTexture"},
    [SP_PBR_MAP_SHEEN_COLOR] = {SHEEN, "sheenColorTexture"},
    [SP_PBR_MAP_SHEEN_ROUGHNESS] = {SHEEN, "sheenRoughnessTexture"},
    [SP_PBR_MAP_TRANSMISSION] = {TRANSMISSION, "transmissionTexture"},
    [SP_PBR_MAP_THICKNESS] = {VOLUME, "thicknessTexture"},
    [SP_PBR_MAP_IRIDESCENCE] = {IRIDESCENCE, "iridescenceTexture"},
    [SP_PBR_MAP_IRIDESCENCE_THICKNESS] = {IRIDESCENCE, "iridescenceThicknessTexture"},
    [SP_PBR_MAP_ANISOTROPY] = {ANISOTROPY, "anisotropyTexture"},
};

static sp_color read_color(sp_gltf_value object, const char *key, float absent, float strength)
{
    float rgb[3] = {absent, absent, absent};
    sp_gltf_numbers(object, key, rgb, 3);
    return sp_rgb(sp_clamp(rgb[0] * strength, 0, FLT_MAX), sp_clamp(rgb[1] * strength, 0, FLT_MAX),
                  sp_clamp(rgb[2] * strength, 0, FLT_MAX));
}

// A colour of all zeros would mean the default, white.
static sp_color read_base_color(sp_gltf_value object, const char *key)
{
    float rgba[4] = {1, 1, 1, 1};
    sp_gltf_numbers(object, key, rgba, sp_gltf_length(sp_gltf_array(object, key)) == 3 ? 3 : 4);
    return (sp_color){fmaxf(rgba[0], 0), fmaxf(rgba[1], 0), fmaxf(rgba[2], 0),
                      sp_clamp(rgba[3], FLT_MIN, 1)};
}

static sp_alpha_mode read_alpha_mode(sp_gltf_value item, float cutoff)
{
    static const char *const names[] = {"OPAQUE", "MASK", "BLEND", NULL};
    static const sp_alpha_mode modes[] = {SP_ALPHA_OPAQUE, SP_ALPHA_MASK, SP_ALPHA_BLEND};
    int choice = sp_gltf_choice(item, "alphaMode", names);
    if (choice == SP_NONE) {
        sp_gltf_warn(item, SP_GLTF_WARN_ALPHA, "its \"alphaMode\" is unknown, so it is opaque");
        return SP_ALPHA_OPAQUE;
    }
    return modes[choice] == SP_ALPHA_MASK && cutoff == 0 ? SP_ALPHA_OPAQUE : modes[choice];
}

static float read_map_number(const sp_gltf_value *parts, sp_pbr_map_kind kind, const char *key)
{
    return sp_gltf_number(sp_gltf_object(parts[maps[kind].part], maps[kind].key), key, 1);
}

static void read_factors(const sp_gltf_value *parts, sp_pbr_desc *pbr)
{
    for (size_t i = 0; i < SP_COUNT_OF(factors); i++) {
        float value = sp_gltf_number(parts[factors[i].part], factors[i].key, factors[i].absent);
        value = sp_clamp(value, factors[i].least, factors[i].most);
        memcpy((char *)pbr + factors[i].field, &value, sizeof value);
    }
    pbr->color = read_base_color(parts[METAL], "baseColorFactor");
    pbr->emissive = read_color(parts[TOP], "emissiveFactor", 0,
                               sp_gltf_number(parts[STRENGTH], "emissiveStrength", 1));
    pbr->specular_color = read_color(parts[SPECULAR], "specularColorFactor", 1, 1);
    pbr->sheen_color = read_color(parts[SHEEN], "sheenColorFactor", 0, 1);
    pbr->attenuation_color = read_color(parts[VOLUME], "attenuationColor", 1, 1);
    pbr->normal_scale = read_map_number(parts, SP_PBR_MAP_NORMAL, "scale");
    pbr->clearcoat_normal_scale = read_map_number(parts, SP_PBR_MAP_CLEARCOAT_NORMAL, "scale");
    pbr->occlusion_strength =
        sp_clamp(read_map_number(parts, SP_PBR_MAP_OCCLUSION, "strength"), 0, 1);
    pbr->alpha_mode = read_alpha_mode(parts[TOP], pbr->alpha_cutoff);
    pbr->double_sided = sp_gltf_flag(parts[TOP], "doubleSided");
    pbr->unlit = sp_gltf_extension(parts[TOP], "KHR_materials_unlit").json != NULL;
    // KHR_materials_ior writes an infinite index as 0.
    pbr->ior = pbr->ior == 0 ? 1e4f : fmaxf(pbr->ior, 1);
}

// The old extension is warned of. Without a fallback, its colour is a better guess than white
// metal.
static void borrow_diffuse(sp_gltf_value item, sp_model_material *material)
{
    sp_gltf_value old = sp_gltf_extension(item, "KHR_materials_pbrSpecularGlossiness");
    if (old.json) {
        material->pbr.color = read_base_color(old, "diffuseFactor");
        material->pbr.metallic = 0;
        material->pbr.roughness = sp_clamp(1 - sp_gltf_number(old, "glossinessFactor", 1), 0, 1);
        sp_gltf_read_map(sp_gltf_object(old, "diffuseTexture"), material, SP_PBR_MAP_COLOR);
    }
}

static void read_material(sp_gltf_value item, bool unlit, sp_model_material *material)
{
    sp_gltf_value parts[PART_COUNT] = {item, sp_gltf_object(item, "pbrMetallicRoughness")};
    for (int i = STRENGTH; i < PART_COUNT; i++) {
        parts[i] = sp_gltf_extension(item, extensions[i]);
    }
    material->name = sp_gltf_name(item);
    material->is_pbr = true;
    read_factors(parts, &material->pbr);
    material->pbr.unlit |= unlit;
    for (int kind = 0; kind < SP_MAX_PBR_MAPS; kind++) {
        sp_gltf_read_map(sp_gltf_object(parts[maps[kind].part], maps[kind].key), material,
                         (sp_pbr_map_kind)kind);
    }
    if (!parts[METAL].json) {
        borrow_diffuse(item, material);
    }
}

// Each of the file's materials, and the default, may be needed both lit and unlit.
int sp_gltf_material(sp_gltf_value material, bool unlit)
{
    sp_gltf *file = material.file;
    sp_model_description *model = file->model;
    size_t count = (size_t)file->counts[SP_GLTF_MATERIALS] + 1;
    if (!model->materials) {
        file->material_places = sp_gltf_scratch(material, 2 * count, sizeof(int));
        model->materials = sp_gltf_keep(material, 2 * count, sizeof *model->materials);
    }
    if (file->failed) {
        return SP_NONE;
    }
    int *place = &file->material_places[2 * (material.json ? material.index + 1 : 0) + unlit];
    if (!*place) {
        read_material(material, unlit, &model->materials[model->material_count]);
        *place = ++model->material_count;
    }
    return *place - 1;
}
