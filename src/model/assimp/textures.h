// The textures and samplers of one model, each made once.
#ifndef SP_MODEL_TEXTURES_H
#define SP_MODEL_TEXTURES_H

#include "model/assimp/import.h"

// What an image is read as.
typedef enum sp_texture_use {
    SP_USE_COLOR,
    SP_USE_NORMALS,
    SP_USE_BUMP, // A normal map if it looks like one, as Blender's do. A height map is left out.
} sp_texture_use;

typedef struct sp_texture_request {
    sp_texture_use use;
    const char *name;    // As the model wrote it. This and the next may be empty.
    const char *opacity; // An image whose brightness or alpha becomes the texture's alpha.
} sp_texture_request;

typedef struct sp_model_texture {
    sp_texture texture;       // Zero if the image is missing or broken.
    sp_alpha_mode alpha_mode; // What its alpha seems to be for.
} sp_model_texture;

// Zero, with `device` set, is empty.
typedef struct sp_model_textures {
    sp_device *device;
    struct sp_cached_texture *textures;
    size_t texture_count;
    size_t texture_capacity;
    sp_sampler samplers[2][SP_ADDRESS_MIRROR + 1][SP_ADDRESS_MIRROR + 1];
} sp_model_textures;

// Finds or makes a texture. An image that cannot be read is a warning, not a failure.
bool sp_model_get_texture(sp_model_textures *cache, const sp_import *import,
                          const sp_texture_request *request, sp_model_texture *result);

// Finds or makes a sampler that differs from the cache's others in nothing but `mag_filter` and its
// address modes, which wrap, clamp or mirror.
sp_sampler sp_model_get_sampler(sp_model_textures *cache, const sp_sampler_desc *desc);

void sp_model_textures_free(sp_model_textures *cache);

#endif
