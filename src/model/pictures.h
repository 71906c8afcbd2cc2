// From a model's images to its textures, with every processor decoding.
#ifndef SP_MODEL_PICTURES_H
#define SP_MODEL_PICTURES_H

#include "model/textures.h"

// An image, with any opacity map. The arrays are for linear values and for sRGB.
typedef struct sp_model_picture {
    sp_texture_request request;
    bool own_alpha; // The opacity map is the image itself.
    bool wanted[2];
    sp_texture textures[2];
    sp_model_texture found; // With no texture.
} sp_model_picture;

// Warnings come in the pictures' order, and on the calling thread.
bool sp_model_make_pictures(sp_device *device, const sp_model_source *source,
                            sp_model_picture *pictures, size_t count);

#endif
