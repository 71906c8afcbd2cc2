// Materials, and the images that they name.
#include "base/memory.h"
#include "base/path.h"
#include "model/assimp/converter.h"
#include "model/classic.h"

#include <assimp/material.h>

#include <stdlib.h>

// One of a material's textures.
typedef struct slot {
    enum aiTextureType type;
    struct aiString name; // Empty if there is none.
} slot;

typedef struct reader {
    const sp_converter *work;
    const struct aiMaterial *source;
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
    return found ? sp_rgb(color.r, color.g, color.b) : absent;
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

// assimp turns coordinates about the texture's middle, with v upward.
static sp_uv_mapping read_mapping(const reader *read)
{
    enum aiTextureType type = leading_type(read);
    float values[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(read->source, AI_MATKEY_UVTRANSFORM(type, 0), values, &(unsigned){5});
    sp_vec2 shift = {values[0], values[1]};
    sp_vec2 scale = {values[2], values[3]};
    float sine = sp_sin(values[4]);
    float cosine = sp_cos(values[4]);
    sp_vec2 corner = sp_vec2_rotate((sp_vec2){shift.x - 0.5f, shift.y + scale.y - 0.5f}, values[4]);
    return (sp_uv_mapping){
        .channel = (unsigned)get_integer(read, 0, AI_MATKEY_UVWSRC(type, 0)),
        .u_axis = {scale.x * cosine, -scale.x * sine},
        .v_axis = {scale.y * sine, scale.y * cosine},
        .origin = {0.5f + corner.x, 0.5f - corner.y},
    };
}

// Embedded textures are named by "*" and a number, or by the file that they came from.
static int find_embedded(const struct aiScene *scene, const char *name)
{
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? (int)index : SP_NONE;
    }
    int namesake = SP_NONE;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *file = scene->mTextures[i]->mFilename.data;
        if (strcmp(file, name) == 0) {
            return (int)i;
        }
        if (strcmp(sp_path_name(file), sp_path_name(name)) == 0) {
            namesake = (int)i;
        }
    }
    return namesake;
}

// With no height, the width counts the bytes of an image file.
static bool copy_embedded(const sp_converter *work, const struct aiTexture *texture,
                          sp_model_image *image)
{
    if (texture->mHeight == 0) {
        image->size = texture->mWidth;
        image->bytes = sp_arena_copy(&work->model->arena, texture->pcData, image->size);
        return image->bytes != NULL;
    }
    size_t count = (size_t)texture->mWidth * texture->mHeight;
    sp_image *pixels = sp_converter_alloc(work, 1, sizeof *pixels);
    uint8_t *bytes = pixels ? sp_converter_alloc(work, count, 4) : NULL;
    if (!bytes) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        struct aiTexel texel = texture->pcData[i];
        memcpy(bytes + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    *pixels =
        (sp_image){.width = (int)texture->mWidth, .height = (int)texture->mHeight, .data = bytes};
    image->pixels = pixels;
    return true;
}

static bool read_map(const reader *read, const slot *from, sp_model_map *map)
{
    const sp_converter *work = read->work;
    if (!*from->name.data) {
        return true;
    }
    map->sampler = (sp_sampler_desc){
        .address_u = to_address(get_integer(read, 0, AI_MATKEY_MAPPINGMODE_U(from->type, 0))),
        .address_v = to_address(get_integer(read, 0, AI_MATKEY_MAPPINGMODE_V(from->type, 0))),
    };
    int embedded = find_embedded(work->scene, from->name.data);
    sp_model_image *image = embedded == SP_NONE ? sp_converter_alloc(work, 1, sizeof *image)
                                                : &work->embedded[embedded];
    map->image = image;
    if (!image || image->name) {
        return image != NULL;
    }
    image->name = sp_convert_name(work, &from->name);
    image->path = embedded == SP_NONE ? image->name : NULL;
    return image->name &&
           (image->path || copy_embedded(work, work->scene->mTextures[embedded], image));
}

// --- Materials ---

static sp_material_desc read_surface(const reader *read, const char *name)
{
    sp_color specular = get_color(read, SP_BLACK, AI_MATKEY_COLOR_SPECULAR);
    float strength = get_number(read, 1, AI_MATKEY_SHININESS_STRENGTH);
    bool is_default = strcmp(name, AI_DEFAULT_MATERIAL_NAME) == 0;
    sp_material_desc desc = sp_classic_material(&(sp_classic_surface){
        .diffuse = is_default ? SP_WHITE : get_color(read, SP_WHITE, AI_MATKEY_COLOR_DIFFUSE),
        .specular = sp_rgb(specular.r * strength, specular.g * strength, specular.b * strength),
        .emissive = get_color(read, SP_BLACK, AI_MATKEY_COLOR_EMISSIVE),
        .shininess = get_number(read, 0, AI_MATKEY_SHININESS),
        .opacity = get_number(read, 1, AI_MATKEY_OPACITY),
    });
    desc.double_sided = get_integer(read, 1, AI_MATKEY_TWOSIDED);
    return desc;
}

static bool convert_material(const sp_converter *work, unsigned index)
{
    const struct aiMaterial *source = work->scene->mMaterials[index];
    const reader read = {
        .work = work,
        .source = source,
        .base = FIND_SLOT(source, aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR),
        .normals = FIND_SLOT(source, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA,
                             aiTextureType_HEIGHT),
        .emissive = FIND_SLOT(source, aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR),
        .opacity = FIND_SLOT(source, aiTextureType_OPACITY),
    };
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    sp_model_material *material = &work->model->materials[index];
    material->name = sp_convert_name(work, &name);
    material->phong = read_surface(&read, name.data);
    material->normal_is_bump = read.normals.type == aiTextureType_HEIGHT;
    work->mappings[index] = read_mapping(&read);
    return material->name && read_map(&read, &read.base, &material->maps[SP_PBR_MAP_COLOR]) &&
           read_map(&read, &read.normals, &material->maps[SP_PBR_MAP_NORMAL]) &&
           read_map(&read, &read.emissive, &material->maps[SP_PBR_MAP_EMISSIVE]) &&
           read_map(&read, &read.opacity, &material->opacity);
}

bool sp_convert_materials(sp_converter *work)
{
    unsigned count = work->scene->mNumMaterials;
    work->model->materials = sp_converter_alloc(work, count, sizeof(sp_model_material));
    work->model->material_count = (int)count;
    work->embedded = sp_converter_alloc(work, work->scene->mNumTextures, sizeof *work->embedded);
    work->mappings = sp_arena_alloc(&work->scratch, count, sizeof *work->mappings);
    bool converted = work->model->materials && work->embedded && work->mappings;
    for (unsigned i = 0; converted && i < count; i++) {
        converted = convert_material(work, i);
    }
    return converted;
}
