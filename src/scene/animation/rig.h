// The objects that a character's clips move, and the clips that it is playing.
#ifndef SP_SCENE_ANIMATION_RIG_H
#define SP_SCENE_ANIMATION_RIG_H

#include "scene/animation/clip.h"

// A clip that is playing.
typedef struct sp_layer {
    int index;     // Among the rig's clips.
    uint32_t clip; // Its slot.
    uint32_t part; // The slot of the object that it is limited to, or 0.
    int part_size; // How many of the rig's objects that holds. Smaller parts lie over larger.
    float time;
    float speed;
    float weight;
    float presence; // How far it has faded in, from 0 to 1.
    float fade_rate;
    bool leaving;
    bool once;
    bool finished;
} sp_layer;

// It stays for one more pose, to put what it moved back to rest.
static inline bool sp_layer_is_gone(const sp_layer *layer)
{
    return layer->leaving && layer->presence == 0;
}

// Where an object's morph weights are, among those of its rig.
typedef struct sp_weight_range {
    uint32_t first;
    int count;
} sp_weight_range;

typedef struct sp_rig {
    uint32_t block_count;
    sp_object *objects; // Zeros fill the last block.
    sp_block *rests;
    sp_weight_range *weight_ranges; // For each object.
    float *rest_weights;
    size_t weight_count;
    uint32_t *clips;
    int clip_count;

    sp_layer layers[SP_MAX_PLAYING_CLIPS];
    int layer_count;
    uint8_t *masks; // For each layer and block, a bit for each object that is within its part.
} sp_rig;

static inline uint8_t *sp_masks_of(const sp_rig *rig, const sp_layer *layer)
{
    return rig->masks + (size_t)(layer - rig->layers) * rig->block_count;
}

// One block's share of the room in which layers are blended.
typedef struct sp_blend_block {
    sp_block pose;
    sp_block sum;
    float totals[SP_TRANSFORM_KINDS][SP_BLOCK]; // The weights in `sum`.
    uint8_t moved;
} sp_blend_block;

enum {
    // Of a rig's weights, in that room: the pose, the sum, its totals, and one sample.
    SP_WEIGHT_ARRAYS = 4
};

// --- rig.c ---

// While objects are being cloned: a rig for their copies.
sp_rig *sp_rig_clone(sp_scene *scene, const sp_rig *rig);
void sp_rig_destroy(sp_scene *scene, sp_rig *rig);

// --- blend.c ---

// Sets the transforms and weights of what a rig's layers move, and drops the layers that are gone.
void sp_rig_apply(sp_scene *scene, sp_rig *rig);

#endif
