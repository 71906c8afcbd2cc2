// From the clips that a rig is playing to its objects' transforms and weights.
//
// The layers of one part are averaged by weight, each property by itself. Where their weights come
// to less than 1, what lies beneath makes up the rest: a larger part's pose, or the rest pose.
#include "scene/animation/rig.h"

enum {
    WHOLE_BLOCK = (1 << SP_BLOCK) - 1
};

// --- Setting the objects ---

// As sp_mat4_compose(), for rotations of any length. Zero is none.
static inline void compose(const sp_block *block, sp_mat4 *const matrices[SP_BLOCK])
{
    const float(*position)[SP_BLOCK] = block->rows + SP_ROW_POSITION;
    const float(*rotation)[SP_BLOCK] = block->rows + SP_ROW_ROTATION;
    const float(*scale)[SP_BLOCK] = block->rows + SP_ROW_SCALE;
    float m[3][3][SP_BLOCK];
    SP_SIDE_BY_SIDE
    for (int i = 0; i < SP_BLOCK; i++) {
        float x = rotation[0][i], y = rotation[1][i], z = rotation[2][i], w = rotation[3][i];
        float twice = 2 / (x * x + y * y + z * z + w * w + 1e-30f);
        float x2 = x * twice, y2 = y * twice, z2 = z * twice;
        float xx = x2 * x, xy = x2 * y, xw = x2 * w;
        float yy = y2 * y, yz = y2 * z, yw = y2 * w;
        float zz = z2 * z, zx = z2 * x, zw = z2 * w;
        m[0][0][i] = (1 - yy - zz) * scale[0][i];
        m[0][1][i] = (xy + zw) * scale[0][i];
        m[0][2][i] = (zx - yw) * scale[0][i];
        m[1][0][i] = (xy - zw) * scale[1][i];
        m[1][1][i] = (1 - zz - xx) * scale[1][i];
        m[1][2][i] = (yz + xw) * scale[1][i];
        m[2][0][i] = (zx + yw) * scale[2][i];
        m[2][1][i] = (yz - xw) * scale[2][i];
        m[2][2][i] = (1 - xx - yy) * scale[2][i];
    }
    sp_deal_row(matrices, 3, position[0], position[1], position[2]);
    for (int row = 0; row < 3; row++) {
        sp_deal_row(matrices, row, m[row][0], m[row][1], m[row][2]);
    }
}

// What is not moved, or is destroyed, goes to slot 0, whose transform means nothing.
static void set_transforms(const sp_scene *scene, const sp_object *objects, const sp_block *block,
                           unsigned moved)
{
    sp_object_record *records = sp_object_at(scene, 0);
    sp_mat4 *matrices[SP_BLOCK];
    for (int i = 0; i < SP_BLOCK; i++) {
        sp_object_record *record = &records[moved & 1u << i ? sp_slot_of(objects[i].id) : 0];
        record->changed = true;
        matrices[i] = &record->local;
    }
    compose(block, matrices);
}

static void set_weights(const sp_scene *scene, const sp_rig *rig, int target, const float *weights)
{
    const sp_object_record *object = sp_pool_get(&scene->objects, rig->objects[target].id);
    if (object) {
        sp_actor *actor = sp_actor_at(scene, object->actor);
        sp_weight_range range = rig->weight_ranges[target];
        memcpy(actor->weights, weights + range.first, (size_t)range.count * sizeof *weights);
        actor->weight_count = range.count > actor->weight_count ? range.count : actor->weight_count;
    }
}

// --- One clip, in full ---

static void apply_alone(const sp_scene *scene, const sp_rig *rig)
{
    const sp_animation *animation = sp_animation_of(scene);
    const sp_clip_record *clip = sp_clip_record_at(scene, rig->layers[0].clip);
    sp_find_keys(clip, rig->layers[0].time, animation->cursors);
    for (uint32_t i = 0; i < clip->block_count; i++) {
        const sp_clip_block *from = &clip->blocks[i];
        sp_block block;
        sp_sample_block(from, animation->cursors, &rig->rests[from->index], &block);
        set_transforms(scene, rig->objects + (size_t)from->index * SP_BLOCK, &block,
                       from->moved_at_all);
    }
    for (uint32_t i = 0; i < clip->weight_track_count; i++) {
        const sp_weight_track *track = &clip->weight_tracks[i];
        sp_weight_range range = rig->weight_ranges[track->target];
        float *weights = animation->weights + range.first;
        memcpy(weights, rig->rest_weights + range.first, (size_t)range.count * sizeof *weights);
        sp_sample_weights(track, animation->cursors, weights);
        set_weights(scene, rig, track->target, animation->weights);
    }
}

// --- Several ---

// The rows of a rig's weights in the room for blending.
typedef struct weight_room {
    float *pose;
    float *sum;
    float *totals;
    float *sample;
} weight_room;

static inline void add_rows(float (*restrict sum)[SP_BLOCK], const float (*restrict rows)[SP_BLOCK],
                            int count, const float *restrict factors)
{
    for (int row = 0; row < count; row++) {
        SP_SIDE_BY_SIDE
        for (int i = 0; i < SP_BLOCK; i++) {
            sum[row][i] += rows[row][i] * factors[i];
        }
    }
}

// A rotation counts as of unit length, and with the sign that lies nearer to the sum.
static void add_block(sp_block *restrict sum, const sp_block *restrict block,
                      float weights[restrict SP_TRANSFORM_KINDS][SP_BLOCK])
{
    const float(*q)[SP_BLOCK] = block->rows + SP_ROW_ROTATION;
    float(*to)[SP_BLOCK] = sum->rows + SP_ROW_ROTATION;
    float factors[SP_BLOCK];
    SP_SIDE_BY_SIDE
    for (int i = 0; i < SP_BLOCK; i++) {
        float square =
            q[0][i] * q[0][i] + q[1][i] * q[1][i] + q[2][i] * q[2][i] + q[3][i] * q[3][i];
        float side =
            q[0][i] * to[0][i] + q[1][i] * to[1][i] + q[2][i] * to[2][i] + q[3][i] * to[3][i];
        factors[i] = copysignf(weights[SP_TRACK_ROTATION][i] / sqrtf(square + 1e-30f), side);
    }
    add_rows(to, q, 4, factors);
    add_rows(sum->rows + SP_ROW_POSITION, block->rows + SP_ROW_POSITION, 3,
             weights[SP_TRACK_POSITION]);
    add_rows(sum->rows + SP_ROW_SCALE, block->rows + SP_ROW_SCALE, 3, weights[SP_TRACK_SCALE]);
}

static void add_transforms(const sp_animation *animation, const sp_clip_block *from, unsigned mask,
                           float weight)
{
    static const float BITS[1 << SP_BLOCK][SP_BLOCK] = {
        {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0},
        {0, 1, 1, 0}, {1, 1, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
        {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1},
    };
    sp_blend_block *room = &animation->blocks[from->index];
    room->moved |= (uint8_t)(from->moved_at_all & mask);
    float weights[SP_TRANSFORM_KINDS][SP_BLOCK];
    for (int kind = 0; kind < SP_TRANSFORM_KINDS; kind++) {
        const float *bits = BITS[from->moved[kind] & mask];
        SP_SIDE_BY_SIDE
        for (int i = 0; i < SP_BLOCK; i++) {
            weights[kind][i] = bits[i] * weight;
            room->totals[kind][i] += weights[kind][i];
        }
    }
    sp_block block;
    sp_sample_block(from, animation->cursors, &room->pose, &block);
    add_block(&room->sum, &block, weights);
}

static unsigned mask_of(const sp_rig *rig, const sp_layer *layer, uint32_t block)
{
    return layer->part ? sp_masks_of(rig, layer)[block] : WHOLE_BLOCK;
}

static bool is_within(const sp_rig *rig, const sp_layer *layer, int target)
{
    return mask_of(rig, layer, (uint32_t)target / SP_BLOCK) >> target % SP_BLOCK & 1;
}

static void add_layer(const sp_scene *scene, const sp_rig *rig, const sp_layer *layer,
                      const weight_room *room)
{
    const sp_animation *animation = sp_animation_of(scene);
    const sp_clip_record *clip = sp_clip_record_at(scene, layer->clip);
    float weight = layer->weight * layer->presence;
    sp_find_keys(clip, layer->time, animation->cursors);
    for (uint32_t i = 0; i < clip->block_count; i++) {
        unsigned mask = mask_of(rig, layer, clip->blocks[i].index);
        if (mask) {
            add_transforms(animation, &clip->blocks[i], mask, weight);
        }
    }
    for (uint32_t i = 0; i < clip->weight_track_count; i++) {
        const sp_weight_track *track = &clip->weight_tracks[i];
        size_t first = rig->weight_ranges[track->target].first;
        sp_sample_weights(track, animation->cursors, room->sample);
        for (int k = 0; k < track->count && is_within(rig, layer, track->target); k++) {
            room->sum[first + (size_t)k] += room->sample[k] * weight;
            room->totals[first + (size_t)k] += weight;
        }
    }
}

// Makes the sum the pose, and empties it for the next part.
static void resolve_block(sp_blend_block *room)
{
    float beneath[SP_TRANSFORM_KINDS][SP_BLOCK];
    float shrink[SP_TRANSFORM_KINDS][SP_BLOCK];
    for (int kind = 0; kind < SP_TRANSFORM_KINDS; kind++) {
        SP_SIDE_BY_SIDE
        for (int i = 0; i < SP_BLOCK; i++) {
            float total = room->totals[kind][i];
            float lacking = (1 - total + fabsf(1 - total)) / 2;
            beneath[kind][i] = lacking;
            shrink[kind][i] = 1 / (total + lacking);
        }
    }
    add_block(&room->sum, &room->pose, beneath);
    const sp_block sum = room->sum;
    *room = (sp_blend_block){.moved = room->moved};
    for (int kind = 0; kind < SP_TRANSFORM_KINDS; kind++) {
        int first = sp_first_row(kind);
        add_rows(room->pose.rows + first, sum.rows + first, sp_first_row(kind + 1) - first,
                 shrink[kind]);
    }
}

static void resolve(const sp_animation *animation, const sp_rig *rig, const weight_room *room)
{
    for (uint32_t i = 0; i < rig->block_count; i++) {
        if (animation->blocks[i].moved) {
            resolve_block(&animation->blocks[i]);
        }
    }
    for (size_t i = 0; i < rig->weight_count; i++) {
        float lacking = fmaxf(1 - room->totals[i], 0);
        room->pose[i] = (room->sum[i] + room->pose[i] * lacking) / (room->totals[i] + lacking);
        room->sum[i] = room->totals[i] = 0;
    }
}

// The first of the layers that lie lowest, among those with a bit in `waiting`.
static const sp_layer *lowest_layer(const sp_rig *rig, unsigned waiting)
{
    const sp_layer *lowest = NULL;
    for (int i = 0; i < rig->layer_count; i++) {
        if (waiting >> i & 1 && (!lowest || rig->layers[i].part_size > lowest->part_size)) {
            lowest = &rig->layers[i];
        }
    }
    return lowest;
}

static void set_blended(const sp_scene *scene, const sp_rig *rig, const float *weights)
{
    const sp_blend_block *blocks = sp_animation_of(scene)->blocks;
    for (uint32_t i = 0; i < rig->block_count; i++) {
        if (blocks[i].moved) {
            set_transforms(scene, rig->objects + (size_t)i * SP_BLOCK, &blocks[i].pose,
                           blocks[i].moved);
        }
    }
    for (const sp_layer *layer = rig->layers; layer < rig->layers + rig->layer_count; layer++) {
        const sp_clip_record *clip = sp_clip_record_at(scene, layer->clip);
        for (uint32_t i = 0; i < clip->weight_track_count; i++) {
            if (is_within(rig, layer, clip->weight_tracks[i].target)) {
                set_weights(scene, rig, clip->weight_tracks[i].target, weights);
            }
        }
    }
}

static void apply_blended(const sp_scene *scene, const sp_rig *rig)
{
    const sp_animation *animation = sp_animation_of(scene);
    for (uint32_t i = 0; i < rig->block_count; i++) {
        animation->blocks[i] = (sp_blend_block){.pose = rig->rests[i]};
    }
    size_t count = rig->weight_count;
    float *weights = animation->weights;
    weight_room room = {weights, weights + count, weights + 2 * count, weights + 3 * count};
    memcpy(room.pose, rig->rest_weights, count * sizeof *weights);
    memset(room.sum, 0, 2 * count * sizeof *weights);

    unsigned waiting = (1u << rig->layer_count) - 1;
    for (const sp_layer *lowest; (lowest = lowest_layer(rig, waiting)) != NULL;) {
        for (int i = 0; i < rig->layer_count; i++) {
            if (rig->layers[i].part == lowest->part) {
                add_layer(scene, rig, &rig->layers[i], &room);
                waiting &= ~(1u << i);
            }
        }
        resolve(animation, rig, &room);
    }
    set_blended(scene, rig, room.pose);
}

static void drop_gone_layers(sp_rig *rig)
{
    sp_layer *kept = rig->layers;
    for (const sp_layer *layer = kept; layer < rig->layers + rig->layer_count; layer++) {
        if (!sp_layer_is_gone(layer)) {
            memmove(sp_masks_of(rig, kept), sp_masks_of(rig, layer), rig->block_count);
            *kept++ = *layer;
        }
    }
    rig->layer_count = (int)(kept - rig->layers);
}

// set_transforms() leaves this out, so that scenes that are not queried pay nothing for it.
static void list_changed(sp_scene *scene, const sp_rig *rig)
{
    for (size_t i = 0; i < (size_t)rig->block_count * SP_BLOCK && scene->listing; i++) {
        sp_object_record *object = sp_object_at(scene, sp_slot_of(rig->objects[i].id));
        if (rig->objects[i].id && object->changed) {
            sp_object_list(scene, object, SP_LIST_CHANGED);
        }
    }
}

void sp_rig_apply(sp_scene *scene, sp_rig *rig)
{
    sp_strike_out_lost(scene);
    const sp_layer *first = rig->layers;
    if (rig->layer_count == 1 && !first->part && first->weight * first->presence >= 1) {
        apply_alone(scene, rig);
    } else {
        apply_blended(scene, rig);
        drop_gone_layers(rig);
    }
    list_changed(scene, rig);
    scene->version++;
    scene->branch_version++;
}
