// Decoding a model's images, and judging what they are for.
#ifndef SP_MODEL_IMAGES_H
#define SP_MODEL_IMAGES_H

#include "model/description.h"

// Gives NULL for NULL and, with a warning, for an image that is missing or broken. It fails only
// for lack of memory.
bool sp_model_decode_image(const sp_model_source *source, const sp_model_image *image,
                           sp_image **decoded);

// What an image's alpha seems to be for, and whether it seems to be a normal map.
bool sp_judge_image(const sp_image *image, bool alpha_is_opacity, sp_alpha_mode *alpha_mode,
                    bool *is_normal_map);

// A new image: `colors`, or white if that is NULL, with its alpha from `opacity`.
sp_image *sp_image_with_opacity(const sp_image *colors, const sp_image *opacity);

// A new metallic-roughness map. One of the two may be NULL, and its channel is then full.
sp_image *sp_image_pair(const sp_image *roughness, const sp_image *metallic);

#endif
