#include "scene/pbr.h"

#include "surface.hlsl.h"

#include <stdlib.h>

enum {
    CHECKER_SQUARES = 8,
    CHECKER_SIZE = 256
};

static sp_material_desc with_default_colors(sp_material_desc desc)
{
    desc.color = sp_color_or(desc.color, SP_WHITE);
    desc.ambient = sp_color_or(desc.ambient, SP_WHITE);
    desc.diffuse = sp_color_or(desc.diffuse, SP_WHITE);
    desc.emissive =
        sp_color_or(desc.emissive, desc.emissive_texture.id ? SP_WHITE : SP_TRANSPARENT);
    return desc;
}

bool sp_check_material_texture(const sp_device *device, const char *field, sp_texture texture)
{
    if (!texture.id) {
        return true;
    }
    sp_texture_info info = sp_texture_describe(device, texture);
    if (!info.width) {
        return sp_fail("%s is stale, or another device's", field);
    }
    return (info.kind == SP_TEXTURE_2D && info.samples == 1) ||
           sp_fail("%s must be a 2D texture of one sample", field);
}

bool sp_check_blending(int order, float soft_distance)
{
    return ((order >= INT8_MIN && order <= INT8_MAX) ||
            sp_fail("order is %d, but must be from %d to %d", order, INT8_MIN, INT8_MAX)) &&
           sp_check_amount("soft_distance", soft_distance);
}

static bool complete_desc(const sp_device *device, sp_material_desc *desc)
{
    desc->power = sp_or(desc->power, 32);
    desc->normal_scale = sp_or(desc->normal_scale, 1);
    desc->alpha_cutoff = sp_or(desc->alpha_cutoff, 0.5f);
    return sp_check_color("color", desc->color) && sp_check_color("ambient", desc->ambient) &&
           sp_check_color("diffuse", desc->diffuse) && sp_check_color("specular", desc->specular) &&
           sp_check_color("emissive", desc->emissive) && sp_check_amount("power", desc->power) &&
           (isfinite(desc->normal_scale) || sp_fail("normal_scale is not finite")) &&
           sp_check_amount("alpha_cutoff", desc->alpha_cutoff) &&
           sp_check_choice("alpha_mode", (int)desc->alpha_mode, SP_ALPHA_COPY) &&
           sp_check_blending(desc->order, desc->soft_distance) &&
           sp_check_material_texture(device, "texture", desc->texture) &&
           sp_check_material_texture(device, "emissive_texture", desc->emissive_texture) &&
           sp_check_material_texture(device, "normal_map", desc->normal_map);
}

static sp_shading shading_of(const sp_material_desc *desc)
{
    if (desc->alpha_mode == SP_ALPHA_MASK) {
        return SP_SHADING_MASKED;
    }
    if (desc->shaders.vertex || desc->shaders.pixel) {
        return SP_SHADING_CUSTOM;
    }
    bool glows = !sp_vec3_is_zero(sp_color_rgb(desc->emissive));
    return glows || desc->normal_map.id || desc->unlit || desc->double_sided || desc->srgb ||
                   desc->soft_distance > 0
               ? SP_SHADING_FULL
               : SP_SHADING_PLAIN;
}

// Whether a shader sees a texture's colours still encoded as sRGB.
static bool samples_as_srgb(const sp_device *device, sp_texture texture)
{
    return texture.id && !sp_format_is_linear(sp_texture_describe(device, texture).format);
}

bool sp_format_is_linear(sp_format format)
{
    bool floats = (format >= SP_FORMAT_R16F && format <= SP_FORMAT_RGBA32F) ||
                  format == SP_FORMAT_RG11B10F || format == SP_FORMAT_BC6H_UF16 ||
                  format == SP_FORMAT_BC6H_SF16;
    return floats || sp_format_describe(format)->srgb;
}

static sp_vec4 normal_decode(const sp_device *device, sp_texture map)
{
    bool is_signed = map.id && sp_texture_describe(device, map).format == SP_FORMAT_BC5_SNORM;
    return is_signed ? (sp_vec4){1, 1, 0, 0} : (sp_vec4){2, 2, -1, -1};
}

static sp_surface_SceneMaterial constants_of(const sp_device *device,
                                             const sp_material_record *material)
{
    const sp_material_desc *desc = &material->desc;
    sp_color color = desc->color;
    bool shiny = !sp_vec3_is_zero(sp_color_rgb(desc->specular));
    return (sp_surface_SceneMaterial){
        .SceneColor = {color.r, color.g, color.b, color.a * desc->diffuse.a},
        .SceneEmissive = sp_color_rgb(desc->emissive),
        .SceneAlphaCutoff = desc->alpha_mode == SP_ALPHA_MASK ? desc->alpha_cutoff : -FLT_MAX,
        .SceneNormalDecode = normal_decode(device, desc->normal_map),
        .SceneNormalScale = {desc->normal_scale,
                             desc->normal_green_up ? -desc->normal_scale : desc->normal_scale},
        .SceneHasTexture = desc->texture.id != 0,
        .SceneHasEmissiveTexture = desc->emissive_texture.id != 0,
        .SceneHasNormalMap = desc->normal_map.id && !desc->unlit,
        .SceneDecodeTexture = desc->srgb && samples_as_srgb(device, desc->texture),
        .SceneDecodeEmissive = desc->srgb && samples_as_srgb(device, desc->emissive_texture),
        .SceneLinear = desc->srgb,
        .SceneUnlit = desc->unlit,
        .SceneOpaque = !material->blended && desc->alpha_mode != SP_ALPHA_COPY,
        .SceneMaterialReflectance =
            {
                .ambient = sp_color_rgb(desc->ambient),
                .diffuse = sp_color_rgb(desc->diffuse),
                .specular = sp_color_rgb(desc->specular),
                .power = desc->power,
                .highlightCutoff = shiny ? sp_pow(2, -32 / desc->power) : 2,
            },
        .SceneAdditive = desc->alpha_mode == SP_ALPHA_ADD,
        .SceneSoftDistance = material->blended ? desc->soft_distance : 0,
    };
}

static sp_material_record with_desc(sp_material_record record, const sp_material_desc *desc)
{
    record.desc = *desc;
    record.shading = shading_of(desc);
    record.blended = desc->alpha_mode == SP_ALPHA_BLEND || desc->alpha_mode == SP_ALPHA_ADD;
    return record;
}

// They are refused here and not mid-frame. The pipeline also keeps them alive for the material.
bool sp_check_material_shaders(sp_scene *scene, const sp_material_desc *desc, sp_pbr_record *pbr)
{
    sp_material_record trial = with_desc((sp_material_record){.pbr = pbr}, desc);
    return (!desc->shaders.vertex && !desc->shaders.pixel) ||
           sp_surface_pipeline(scene->renderer, &trial, (sp_surface_use){0}).id;
}

bool sp_material_commit(sp_scene *scene, sp_material_record *record, const sp_material_desc *desc)
{
    sp_material_record changed = with_desc(*record, desc);
    sp_surface_SceneMaterial constants = constants_of(scene->device, &changed);
    if (!sp_buffer_update(scene->device, record->constants, &constants, sizeof constants)) {
        return false;
    }
    *record = changed;
    record->revision = ++scene->version;
    if (desc->shaders.vertex || desc->shaders.pixel) {
        sp_surface_pipelines_collect(scene);
    }
    return true;
}

static bool replace(sp_scene *scene, sp_material_record *record, sp_material_desc desc)
{
    if (record->pbr) {
        return scene->renderer->pbr->set_shared(scene, record, &desc);
    }
    return complete_desc(scene->device, &desc) && sp_check_material_shaders(scene, &desc, NULL) &&
           sp_material_commit(scene, record, &desc);
}

sp_material sp_material_create(sp_scene *scene, const sp_material_desc *desc)
{
    sp_material material = {0};
    sp_material_record *record =
        sp_scene_exists(scene) ? sp_pool_add(&scene->materials, &material.id) : NULL;
    if (record &&
        sp_create_constants(scene->device, &record->constants, sizeof(sp_surface_SceneMaterial),
                            "material") &&
        replace(scene, record, with_default_colors(desc ? *desc : (sp_material_desc){0}))) {
        return material;
    }
    sp_material_destroy(scene, material);
    sp_fail("material: %s", sp_error());
    return (sp_material){0};
}

sp_material_record *sp_find_material(const sp_scene *scene, sp_material material)
{
    return sp_scene_exists(scene) ? sp_shared_find(&scene->materials, material.id, "material")
                                  : NULL;
}

sp_material_desc sp_material_describe(const sp_scene *scene, sp_material material)
{
    const sp_material_record *record = sp_find_material(scene, material);
    return record ? record->desc : (sp_material_desc){0};
}

bool sp_material_set(sp_scene *scene, sp_material material, const sp_material_desc *desc)
{
    sp_material_record *record = sp_find_material(scene, material);
    return (record && (desc || sp_fail("the descriptor is NULL")) &&
            replace(scene, record, *desc)) ||
           sp_fail("material: %s", sp_error());
}

void sp_material_destroy(sp_scene *scene, sp_material material)
{
    sp_material_record *record = scene && material.id ? sp_find_material(scene, material) : NULL;
    if (record) {
        record->shared.destroyed = true;
        sp_material_collect(scene, sp_slot_of(material.id));
    }
}

void sp_material_collect(sp_scene *scene, uint32_t slot)
{
    sp_material_record *material = sp_material_at(scene, slot);
    if (material->shared.destroyed && !material->shared.users) {
        if (material->pbr) {
            sp_buffer_destroy(scene->device, material->pbr->constants);
            free(material->pbr);
        }
        sp_buffer_destroy(scene->device, material->constants);
        sp_pool_remove(&scene->materials, scene->materials.slots[slot].id);
    }
}

sp_texture sp_texture_checker(sp_device *device, sp_color first, sp_color second)
{
    sp_image *image = sp_image_create(&(sp_image){.width = CHECKER_SIZE, .height = CHECKER_SIZE});
    if (!image) {
        return (sp_texture){0};
    }
    const sp_color8 colors[2] = {sp_color_pack(first), sp_color_pack(second)};
    const int square = CHECKER_SIZE / CHECKER_SQUARES;
    sp_color8 *texels = image->data;
    for (int y = 0; y < CHECKER_SIZE; y++) {
        for (int x = 0; x < CHECKER_SIZE; x++) {
            texels[y * CHECKER_SIZE + x] = colors[(x / square + y / square) % 2];
        }
    }
    sp_texture texture = sp_texture_create(
        device, &(sp_texture_desc){.image = image, .generate_mips = true, .name = "checker"});
    sp_image_destroy(image);
    return texture;
}
