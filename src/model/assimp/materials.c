#include "model/assimp/materials.h"

#include "base/memory.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>

#include <float.h>
#include <string.h>

enum {
    GLTF_NEAREST = 9728
};

// One of a material's textures.
typedef struct slot {
    enum aiTextureType type;
    struct aiString name; // Empty if there is none.
} slot;

typedef struct reader {
    const sp_import *import;
    const struct aiMaterial *source;
    sp_model_textures *textures;
    slot base;
    slot normals;
    slot emissive;
    slot opacity;
} reader;

// --- Properties. Each of assimp's keys expands to the last three arguments. ---

static float get_number(const reader *read, float absent, const char *key, unsigned type,
                        unsigned index)
{
    float value = absent;
    aiGetMaterialFloatArray(read->source, key, type, index, &value, &(unsigned){1});
    return isfinite(value) ? value : absent;
}

static int get_integer(const reader *read, int absent, const char *key, unsigned type,
                       unsigned index)
{
    int value = 0;
    bool found =
        aiGetMaterialIntegerArray(read->source, key, type, index, &value, NULL) == aiReturn_SUCCESS;
    return found ? value : absent;
}

static sp_color get_color(const reader *read, sp_color absent, const char *key, unsigned type,
                          unsigned index)
{
    struct aiColor4D color;
    bool found = aiGetMaterialColor(read->source, key, type, index, &color) == aiReturn_SUCCESS;
    return found ? sp_rgb(fmaxf(color.r, 0), fmaxf(color.g, 0), fmaxf(color.b, 0)) : absent;
}

static bool has_text(const reader *read, const char *text, const char *key, unsigned type,
                     unsigned index)
{
    struct aiString value;
    return aiGetMaterialString(read->source, key, type, index, &value) == aiReturn_SUCCESS &&
           strcmp(value.data, text) == 0;
}

// Importers file the same texture under different types. The list ends with aiTextureType_NONE.
static slot find_slot(const struct aiMaterial *source, const enum aiTextureType *types)
{
    slot found = {0};
    for (; *types != aiTextureType_NONE && !*found.name.data; types++) {
        found.type = *types;
        aiGetMaterialString(source, AI_MATKEY_TEXTURE(*types, 0), &found.name);
    }
    return found;
}

#define FIND_SLOT(source, ...)                                                                     \
    find_slot(source, (enum aiTextureType[]){__VA_ARGS__, aiTextureType_NONE})

// A material has one sampler and one set of coordinates, and this texture decides them.
static enum aiTextureType leading_type(const reader *read)
{
    const slot *slots[] = {&read->base, &read->opacity, &read->emissive, &read->normals};
    for (size_t i = 0; i < SP_COUNT_OF(slots); i++) {
        if (*slots[i]->name.data) {
            return slots[i]->type;
        }
    }
    return aiTextureType_NONE;
}

// --- Textures ---

static sp_address to_address(int mode)
{
    return mode == aiTextureMapMode_Wrap     ? SP_ADDRESS_WRAP
           : mode == aiTextureMapMode_Mirror ? SP_ADDRESS_MIRROR
                                             : SP_ADDRESS_CLAMP;
}

static sp_sampler read_sampler(const reader *read)
{
    enum aiTextureType type = leading_type(read);
    bool nearest = get_integer(read, 0, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GLTF_NEAREST;
    sp_sampler_desc desc = {
        .mag_filter = nearest ? SP_FILTER_POINT : SP_FILTER_LINEAR,
        .address_u = to_address(get_integer(read, 0, AI_MATKEY_MAPPINGMODE_U(type, 0))),
        .address_v = to_address(get_integer(read, 0, AI_MATKEY_MAPPINGMODE_V(type, 0))),
        .anisotropy = nearest ? 1 : read->import->desc.anisotropy,
    };
    return sp_model_get_sampler(read->textures, &desc);
}

// assimp turns coordinates about the texture's middle, with v upward. It recasts the offset of
// KHR_texture_transform towards those terms, which is undone here to apply the extension as
// written.
static sp_uv_mapping read_mapping(const reader *read)
{
    enum aiTextureType type = leading_type(read);
    float values[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(read->source, AI_MATKEY_UVTRANSFORM(type, 0), values, &(unsigned){5});
    sp_vec2 shift = {values[0], values[1]};
    sp_vec2 scale = {values[2], values[3]};
    float sine = sp_sin(read->import->is_gltf ? -values[4] : values[4]);
    float cosine = sp_cos(values[4]);
    sp_uv_mapping mapping = {
        .channel = (unsigned)get_integer(read, 0, AI_MATKEY_UVWSRC(type, 0)),
        .u_axis = {scale.x * cosine, -scale.x * sine},
        .v_axis = {scale.y * sine, scale.y * cosine},
    };
    if (read->import->is_gltf) {
        mapping.origin.x = shift.x - scale.x * (1 - cosine + sine) / 2;
        mapping.origin.y = 1 - shift.y - scale.y * (3 - cosine - sine) / 2;
    } else {
        sp_vec2 corner =
            sp_vec2_rotate((sp_vec2){shift.x - 0.5f, shift.y + scale.y - 0.5f}, values[4]);
        mapping.origin = (sp_vec2){0.5f + corner.x, 0.5f - corner.y};
    }
    return mapping;
}

static bool read_texture(const reader *read, sp_texture_use use, const slot *from,
                         const char *opacity, sp_model_texture *result)
{
    sp_texture_request request = {use, from->name.data, opacity};
    return sp_model_get_texture(read->textures, read->import, &request, result);
}

static bool read_normal_map(const reader *read, sp_material_desc *desc)
{
    sp_model_texture map;
    sp_texture_use use = read->normals.type == aiTextureType_HEIGHT ? SP_USE_BUMP : SP_USE_NORMALS;
    if (!read_texture(read, use, &read->normals, "", &map)) {
        return false;
    }
    desc->normal_scale = get_number(read, 1, AI_MATKEY_GLTF_TEXTURE_SCALE(read->normals.type, 0));
    desc->normal_map = desc->normal_scale != 0 ? map.texture : (sp_texture){0};
    desc->normal_green_up = true;
    return true;
}

// Without its texture, a surface would glow all over.
static bool read_emission(const reader *read, sp_material_desc *desc)
{
    sp_model_texture map;
    if (!read_texture(read, SP_USE_COLOR, &read->emissive, "", &map)) {
        return false;
    }
    desc->emissive_texture = map.texture;
    desc->emissive = get_color(read, SP_BLACK, AI_MATKEY_COLOR_EMISSIVE);
    if (*read->emissive.name.data && !map.texture.id) {
        desc->emissive = SP_BLACK;
    } else if (map.texture.id && !read->import->is_gltf) {
        desc->emissive = SP_WHITE;
    }
    return true;
}

// --- Surfaces ---

// A highlight is no brighter than that of a non-metal, which reflects 4% over a lobe of this width.
static void set_highlight(sp_material_desc *desc, sp_color color, float strength, float power)
{
    desc->power = sp_clamp(power, 1, 512);
    float most = 0.04f * (desc->power + 2) / 2;
    desc->specular =
        sp_rgb(sp_clamp(color.r * strength, 0, most), sp_clamp(color.g * strength, 0, most),
               sp_clamp(color.b * strength, 0, most));
}

static void read_gltf_surface(const reader *read, sp_material_desc *desc)
{
    desc->color.a = get_number(read, 1, AI_MATKEY_OPACITY);
    desc->unlit = get_integer(read, 0, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    desc->alpha_cutoff = get_number(read, 0.5f, AI_MATKEY_GLTF_ALPHACUTOFF);
    if (has_text(read, "BLEND", AI_MATKEY_GLTF_ALPHAMODE)) {
        desc->alpha_mode = SP_ALPHA_BLEND;
    } else if (has_text(read, "MASK", AI_MATKEY_GLTF_ALPHAMODE) && desc->alpha_cutoff > 0) {
        desc->alpha_mode = SP_ALPHA_MASK;
    }
    // A microfacet lobe of width a, the roughness squared, is near a Phong lobe of 1 / (2 a a).
    float roughness = sp_clamp(get_number(read, 1, AI_MATKEY_ROUGHNESS_FACTOR), 0.01f, 1);
    float width = roughness * roughness;
    set_highlight(desc, SP_WHITE, 0.5f * (1 - roughness), 1 / (2 * width * width));
}

// In the programs that write these formats, a texture replaces the colour. Some of them write
// transparency where opacity belongs, so a surface that would be invisible is taken as solid.
static void read_classic_surface(const reader *read, sp_alpha_mode texture_alpha,
                                 sp_material_desc *desc)
{
    if ((desc->texture.id && *read->base.name.data) ||
        has_text(read, AI_DEFAULT_MATERIAL_NAME, AI_MATKEY_NAME)) {
        desc->color = SP_WHITE;
    }
    float opacity = get_number(read, 1, AI_MATKEY_OPACITY);
    desc->color.a = opacity > 0 && opacity < 1 ? opacity : 1;
    desc->alpha_mode = desc->color.a < 1 ? SP_ALPHA_BLEND : texture_alpha;
    float shininess = get_number(read, 0, AI_MATKEY_SHININESS);
    float strength = shininess > 1 ? get_number(read, 1, AI_MATKEY_SHININESS_STRENGTH) : 0;
    set_highlight(desc, get_color(read, SP_BLACK, AI_MATKEY_COLOR_SPECULAR), strength, shininess);
}

static bool read_surface(const reader *read, sp_material_desc *desc)
{
    sp_model_texture base;
    if (!read_texture(read, SP_USE_COLOR, &read->base, read->opacity.name.data, &base)) {
        return false;
    }
    desc->texture = base.texture;
    desc->color = get_color(read, SP_WHITE, AI_MATKEY_COLOR_DIFFUSE);
    desc->double_sided = get_integer(read, !read->import->is_gltf, AI_MATKEY_TWOSIDED);
    if (read->import->is_gltf) {
        read_gltf_surface(read, desc);
    } else {
        read_classic_surface(read, base.alpha_mode, desc);
    }
    // A colour of all zeros would mean the default, white.
    desc->color.a = sp_clamp(desc->color.a, FLT_MIN, 1);
    return true;
}

bool sp_model_make_material(sp_scene *scene, const sp_import *import,
                            const struct aiMaterial *source, sp_model_textures *textures,
                            sp_model_material *result)
{
    const reader read = {
        .import = import,
        .source = source,
        .textures = textures,
        .base = FIND_SLOT(source, aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR),
        .normals = FIND_SLOT(source, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA,
                             aiTextureType_HEIGHT),
        .emissive = FIND_SLOT(source, aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR),
        .opacity = FIND_SLOT(source, aiTextureType_OPACITY),
    };
    sp_material_desc desc = {.srgb = true, .sampler = read_sampler(&read)};
    if (!desc.sampler.id || !read_surface(&read, &desc) || !read_normal_map(&read, &desc) ||
        !read_emission(&read, &desc)) {
        return false;
    }
    result->mapping = read_mapping(&read);
    result->material = sp_material_create(scene, &desc);
    return result->material.id != 0;
}
