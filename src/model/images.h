// Decoding a model's images, and judging what they are for.
#ifndef SP_MODEL_IMAGES_H
#define SP_MODEL_IMAGES_H

#include "base/error.h"
#include "model/description.h"
#include "model/paths.h"

// An image on its way to being texels. Only sp_model_decode_image() may run on another thread.
typedef struct sp_model_decoding {
    const sp_model_image *image; // NULL if there is nothing to decode.
    const sp_model_file *given;
    char path[SP_PATH_SIZE];
    sp_image *decoded;             // The caller destroys it.
    char warning[SP_MESSAGE_SIZE]; // For the caller to log, unless it is empty.
} sp_model_decoding;

// Starts a zeroed decoding. `image` may be NULL.
void sp_model_find_image(const sp_model_source *source, const sp_model_image *image,
                         sp_model_decoding *decoding);

// An image that is missing or broken gives no texels, and a warning. It fails only for lack of
// memory.
bool sp_model_decode_image(sp_model_decoding *decoding);

// What an image's alpha seems to be for, and whether it seems to be a normal map.
bool sp_judge_image(const sp_image *image, bool alpha_is_opacity, sp_alpha_mode *alpha_mode,
                    bool *is_normal_map);

// A new image: `colors`, or white if that is NULL, with its alpha from `opacity`.
sp_image *sp_image_with_opacity(const sp_image *colors, const sp_image *opacity);

// A new metallic-roughness map. One of the two may be NULL, and its channel is then full.
sp_image *sp_image_pair(const sp_image *roughness, const sp_image *metallic);

#endif
