// The textures and samplers of one model, each made once. All of its textures are requested before
// any is made, so that an image with two uses is decoded once, and none is kept.
#ifndef SP_MODEL_TEXTURES_H
#define SP_MODEL_TEXTURES_H

#include "model/description.h"
#include "model/weld.h"

typedef struct sp_texture_request {
    const sp_model_image *image;   // This and the next may be NULL.
    const sp_model_image *opacity; // Its brightness or alpha becomes the texture's alpha.
    bool is_color;                 // And so is decoded from sRGB.
    bool judged;                   // Its texels are examined for what they seem to be.
    bool is_pair; // The image holds only roughness, and is joined with the next, which may be NULL.
    const sp_model_image *metallic;
} sp_texture_request;

typedef struct sp_model_texture {
    sp_texture texture; // Zero if the image is missing or broken.
    bool has_colors;    // It is more than an opacity map.
    bool has_metallic;
    // These two are for one that was judged.
    sp_alpha_mode alpha_mode;
    bool looks_like_normals;
} sp_model_texture;

// Zero can be freed.
typedef struct sp_model_textures {
    sp_device *device;
    sp_welder picture_keys;
    struct sp_model_picture *pictures;
    size_t picture_capacity;
    sp_welder sampler_keys;
    sp_sampler *samplers;
    size_t sampler_capacity;
} sp_model_textures;

sp_model_textures sp_model_textures_start(sp_device *device);

bool sp_model_request_texture(sp_model_textures *cache, const sp_texture_request *request);

// Makes all that were requested. An image that cannot be read is a warning, not a failure.
bool sp_model_make_textures(sp_model_textures *cache, const sp_model_source *source);

sp_model_texture sp_model_get_texture(const sp_model_textures *cache,
                                      const sp_texture_request *request);

// Finds or makes a sampler, with the anisotropy that the program asked for.
sp_sampler sp_model_get_sampler(sp_model_textures *cache, const sp_model_source *source,
                                sp_sampler_desc desc);

void sp_model_textures_free(sp_model_textures *cache);

#endif
