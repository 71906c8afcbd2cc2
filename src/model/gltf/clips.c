// Animations (glTF 2.0, 3.11). A channel whose keys make no sense is left out, for the rest is
// still of use.
#include "model/gltf/accessors.h"

#include <string.h>

// In the order of sp_track_kind, and of sp_track_curve.
static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
static const char *const curves[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
static const int widths[] = {3, 4, 3, 1};

typedef struct channel {
    sp_gltf_value json;
    sp_track_kind kind;
    int first_target;
    int target_count; // 0 if it moves nothing in the scene.
    int weight_count;
} channel;

static channel read_channel(sp_gltf_value json, const sp_gltf_node *nodes)
{
    sp_gltf_value target = sp_gltf_object(json, "target");
    sp_gltf_value item = sp_gltf_follow(target, "node", SP_GLTF_NODES);
    int path = sp_gltf_choice(target, "path", paths);
    if (!item.json || nodes[item.index].index == SP_NONE) {
        return (channel){json};
    }
    const sp_gltf_node *node = &nodes[item.index];
    if (path == SP_NONE || !sp_gltf_text(target, "path", NULL)) {
        sp_gltf_warn(json, SP_GLTF_WARN_TRACK, "a channel is left out: its \"path\" is unknown");
        return (channel){json};
    }
    if (path == SP_TRACK_WEIGHTS) {
        return (channel){json, SP_TRACK_WEIGHTS, node->first_shown,
                         node->target_count ? node->shown_count : 0, node->target_count};
    }
    return (channel){json, (sp_track_kind)path, node->index, 1};
}

// NULL if they are out of order. Most channels of a clip share theirs.
static const float *read_times(sp_gltf_value sampler, sp_gltf_accessor *input)
{
    if (input->times) {
        return input->times;
    }
    float *times = sp_gltf_keep(sampler, input->count, sizeof *times);
    for (size_t i = 0; times && i < input->count; i++) {
        if (!sp_gltf_read_element(input, i, &times[i]) || (i && times[i] < times[i - 1])) {
            return NULL;
        }
    }
    return input->times = times;
}

// The mirror is linear, so it does to a cubic key's slopes what it does to its value.
static const float *read_values(sp_gltf_value sampler, const sp_gltf_accessor *output,
                                const sp_track *track)
{
    float *values = sp_gltf_keep(sampler, output->count, output->width * sizeof *values);
    for (size_t i = 0; values && i < output->count; i++) {
        float *value = values + i * output->width;
        if (!sp_gltf_read_element(output, i, value)) {
            return NULL;
        }
        if (track->kind == SP_TRACK_POSITION) {
            value[2] = -value[2];
        } else if (track->kind == SP_TRACK_ROTATION) {
            sp_quat turn = track->curve == SP_CURVE_CUBIC ? sp_gltf_rotation(value)
                                                          : sp_gltf_unit_rotation(value);
            memcpy(value, &turn, sizeof turn);
        }
    }
    return values;
}

// Returns what is wrong with the keys, or NULL.
static const char *read_keys(sp_gltf_value sampler, sp_track *track)
{
    int width = widths[track->kind];
    int curve = sp_gltf_choice(sampler, "interpolation", curves);
    sp_gltf_accessor *input = sp_gltf_get_accessor(sampler, "input", 1, 1);
    const sp_gltf_accessor *output = sp_gltf_get_accessor(sampler, "output", width, width);
    if (!input || !output || input->count == 0) {
        return "it has no keys";
    }
    if (curve == SP_NONE) {
        return "its \"interpolation\" is unknown";
    }
    uint64_t per_key = curve == SP_CURVE_CUBIC ? 3 : 1;
    per_key *= track->kind == SP_TRACK_WEIGHTS ? (uint64_t)track->weight_count : 1;
    if (output->count != input->count * per_key) {
        return "its values do not match its times in number";
    }
    track->curve = (sp_track_curve)curve;
    track->key_count = (int)input->count;
    // Whoever takes the tracks goes through the times of each, shared or not.
    sp_gltf_spend(sampler, input->count, sizeof(float));
    track->times = read_times(sampler, input);
    track->values = read_values(sampler, output, track);
    return !track->times    ? "its times are out of order"
           : !track->values ? "a value is not a finite number"
                            : NULL;
}

static void add_tracks(const channel *from, const sp_gltf_value *samplers, size_t sampler_count,
                       sp_model_clip *clip)
{
    size_t index = sp_gltf_size(from->json, "sampler", sampler_count);
    if (index >= sampler_count) {
        sp_gltf_fail(from->json, "a channel's sampler does not exist");
        return;
    }
    sp_track track = {.kind = from->kind, .weight_count = from->weight_count};
    const char *fault = read_keys(samplers[index], &track);
    if (fault) {
        sp_gltf_warn(from->json, SP_GLTF_WARN_TRACK, "a channel is left out: %s", fault);
        return;
    }
    // Each instance has the keys again, in the end.
    sp_gltf_spend(from->json, (uint64_t)(from->target_count - 1) * (uint64_t)track.key_count,
                  ((size_t)track.weight_count + 1) * sizeof(float));
    for (int i = 0; i < from->target_count; i++) {
        track.target = from->first_target + i;
        clip->tracks[clip->track_count++] = track;
    }
}

static void read_clip(sp_gltf_value item, const sp_gltf_node *nodes, sp_model_clip *clip)
{
    sp_gltf_value list = sp_gltf_array(item, "samplers");
    sp_gltf_value *samplers = sp_gltf_scratch(item, sp_gltf_length(list), sizeof *samplers);
    size_t sampler_count = 0;
    SP_GLTF_EACH (sampler, list) {
        samplers[sampler_count++] = sampler;
    }
    size_t most_tracks = 0;
    SP_GLTF_EACH (json, sp_gltf_array(item, "channels")) {
        most_tracks += (size_t)read_channel(json, nodes).target_count;
    }
    clip->name = sp_gltf_name(item);
    clip->tracks = sp_gltf_keep(item, most_tracks, sizeof *clip->tracks);
    SP_GLTF_EACH (json, sp_gltf_array(item, "channels")) {
        channel found = read_channel(json, nodes);
        if (found.target_count) {
            add_tracks(&found, samplers, sampler_count, clip);
        }
    }
}

// One that moves nothing in this scene is kept, so that clips have the file's numbers.
void sp_gltf_read_clips(sp_gltf_value root, const sp_gltf_node *nodes)
{
    sp_model_description *model = root.file->model;
    int count = root.file->counts[SP_GLTF_ANIMATIONS];
    model->clips = sp_gltf_keep(root, count, sizeof *model->clips);
    for (int i = 0; model->clips && i < count; i++) {
        read_clip(sp_gltf_at(root.file, SP_GLTF_ANIMATIONS, i), nodes, &model->clips[i]);
        model->clip_count++;
    }
}
