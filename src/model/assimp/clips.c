// Animations of nodes and of morph weights, in seconds.
#include "model/assimp/converter.h"

// What assimp's own viewer takes when a file gives no rate.
static const double DEFAULT_TICKS_PER_SECOND = 25;

typedef struct clip_reader {
    const sp_converter *work;
    sp_model_clip *clip;
    double ticks_per_second;
    double start; // In ticks. A clip has no time before 0, so one that begins earlier is put off.
    int lost;     // Keys and channels that cannot be used.
} clip_reader;

// A track that is being filled.
typedef struct keys {
    float *times;
    float *values;
    int width;
    int count;
} keys;

static bool start_keys(const clip_reader *read, unsigned capacity, int width, keys *result)
{
    *result = (keys){sp_converter_alloc(read->work, capacity, sizeof(float)),
                     sp_converter_alloc(read->work, capacity, width * sizeof(float)), width};
    return result->times && result->values;
}

// Appends a key's time, and gives the room for its values; NULL if it is out of order.
static float *add_time(clip_reader *read, keys *track, double ticks)
{
    double seconds = (ticks - read->start) / read->ticks_per_second;
    float earliest = track->count ? track->times[track->count - 1] : 0;
    if (!(fabs(seconds) < 1e30 && (float)seconds >= earliest)) {
        read->lost++;
        return NULL;
    }
    track->times[track->count] = (float)seconds;
    return track->values + (size_t)track->count++ * track->width;
}

static void add_key(clip_reader *read, keys *track, double ticks, sp_vec4 value)
{
    if (!isfinite(sp_vec4_dot(value, value))) {
        read->lost++;
        return;
    }
    float *room = add_time(read, track, ticks);
    if (room) {
        memcpy(room, &value, track->width * sizeof(float));
    }
}

static void add_track(const clip_reader *read, int node, sp_track_kind kind, const keys *track)
{
    if (track->count) {
        read->clip->tracks[read->clip->track_count++] = (sp_track){
            .target = node,
            .kind = kind,
            .key_count = track->count,
            .times = track->times,
            .values = track->values,
            .weight_count = kind == SP_TRACK_WEIGHTS ? track->width : 0,
        };
    }
}

// --- Nodes ---

static bool read_vectors(clip_reader *read, int node, sp_track_kind kind,
                         const struct aiVectorKey *source, unsigned count)
{
    keys track;
    if (!start_keys(read, count, 3, &track)) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        struct aiVector3D v = source[i].mValue;
        add_key(read, &track, source[i].mTime,
                (sp_vec4){v.x, v.y, kind == SP_TRACK_POSITION ? -v.z : v.z});
    }
    add_track(read, node, kind, &track);
    return true;
}

// A mirror in Z reverses the turns about X and Y.
static bool read_rotations(clip_reader *read, int node, const struct aiNodeAnim *channel)
{
    keys track;
    if (!start_keys(read, channel->mNumRotationKeys, 4, &track)) {
        return false;
    }
    for (unsigned i = 0; i < channel->mNumRotationKeys; i++) {
        struct aiQuaternion q = channel->mRotationKeys[i].mValue;
        add_key(read, &track, channel->mRotationKeys[i].mTime, (sp_vec4){-q.x, -q.y, q.z, q.w});
    }
    add_track(read, node, SP_TRACK_ROTATION, &track);
    return true;
}

static bool is_pivot_of(const sp_model_node *pivot, const char *name)
{
    static const char MARK[] = "_$AssimpFbx$_";
    size_t length = strlen(name);
    return strncmp(pivot->name, name, length) == 0 &&
           strncmp(pivot->name + length, MARK, sizeof MARK - 1) == 0;
}

static void set_transform(sp_model_node *node, sp_mat4 transform)
{
    node->transform = transform;
    sp_mat4_decompose(transform, &node->scale, &node->rotation, &node->position);
}

// assimp spreads the transform of an FBX node with a pivot or a pre-rotation, as Mixamo's joints
// have, over a chain of nodes above it. Since 5.1 it may still key the whole transform on the node
// itself, where the chain would apply it twice.
static void absorb_pivots(sp_model_node *nodes, int index)
{
    sp_model_node *node = &nodes[index];
    for (int above = node->parent; above != SP_NONE && is_pivot_of(&nodes[above], node->name);
         above = nodes[above].parent) {
        set_transform(node, sp_mat4_multiply(node->transform, nodes[above].transform));
        set_transform(&nodes[above], sp_mat4_identity());
    }
}

static bool read_node_channel(clip_reader *read, const struct aiNodeAnim *channel)
{
    const char *name = channel->mNodeName.data;
    int node = sp_converter_find_node(read->work, name, strlen(name));
    if (node == SP_NONE) {
        read->lost++;
        return true;
    }
    absorb_pivots(read->work->model->nodes, node);
    return read_vectors(read, node, SP_TRACK_POSITION, channel->mPositionKeys,
                        channel->mNumPositionKeys) &&
           read_rotations(read, node, channel) &&
           read_vectors(read, node, SP_TRACK_SCALE, channel->mScalingKeys,
                        channel->mNumScalingKeys);
}

// --- Morph weights ---

// FBX keys each target at its own times, so a key may leave some out. Those are NaN until here.
static void fill_gaps(const keys *track, int target)
{
    float *values = track->values + target;
    size_t width = (size_t)track->width;
    int before = -1;
    for (int after = 0; after <= track->count; after++) {
        bool is_end = after == track->count;
        if (!is_end && !isfinite(values[after * width])) {
            continue;
        }
        float from = before >= 0 ? values[before * width] : is_end ? 0 : values[after * width];
        float span = before >= 0 && !is_end ? track->times[after] - track->times[before] : 0;
        for (int i = before + 1; i < after; i++) {
            values[i * width] = span > 0 ? sp_lerp(from, values[after * width],
                                                   (track->times[i] - track->times[before]) / span)
                                         : from;
        }
        before = after;
    }
}

static bool read_weights(clip_reader *read, int node, const struct aiMeshMorphAnim *channel)
{
    const sp_model_description *model = read->work->model;
    int mesh = model->nodes[node].mesh;
    int width = mesh == SP_NONE ? 0 : model->meshes[mesh].surfaces[0].geometry.target_count;
    keys track;
    if (width == 0 || !start_keys(read, channel->mNumKeys, width, &track)) {
        return width == 0;
    }
    for (unsigned i = 0; i < channel->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[i];
        float *weights = add_time(read, &track, key->mTime);
        for (int target = 0; weights && target < width; target++) {
            weights[target] = NAN;
        }
        for (unsigned j = 0; weights && j < key->mNumValuesAndWeights; j++) {
            if (key->mValues[j] < (unsigned)width && fabs(key->mWeights[j]) < 1e30) {
                weights[key->mValues[j]] = (float)key->mWeights[j];
            }
        }
    }
    for (int target = 0; target < width; target++) {
        fill_gaps(&track, target);
    }
    add_track(read, node, SP_TRACK_WEIGHTS, &track);
    return true;
}

// For FBX, assimp appends a star and a number to the node's name.
static int find_morphed_node(const sp_converter *work, const struct aiMeshMorphAnim *channel)
{
    const char *name = channel->mName.data;
    const char *star = strrchr(name, '*');
    int node = sp_converter_find_node(work, name, strlen(name));
    return node == SP_NONE && star ? sp_converter_find_node(work, name, (size_t)(star - name))
                                   : node;
}

static bool read_morph_channel(clip_reader *read, const struct aiMeshMorphAnim *channel)
{
    int node = find_morphed_node(read->work, channel);
    read->lost += node == SP_NONE;
    bool done = true;
    for (int i = 0; done && node != SP_NONE && i <= read->work->mesh_children[node]; i++) {
        done = read_weights(read, node + i, channel);
    }
    return done;
}

// --- Clips ---

static double find_start(const struct aiAnimation *animation)
{
    double start = 0;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        start = fmin(start, channel->mNumPositionKeys ? channel->mPositionKeys[0].mTime : 0);
        start = fmin(start, channel->mNumRotationKeys ? channel->mRotationKeys[0].mTime : 0);
        start = fmin(start, channel->mNumScalingKeys ? channel->mScalingKeys[0].mTime : 0);
    }
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *channel = animation->mMorphMeshChannels[i];
        start = fmin(start, channel->mNumKeys ? channel->mKeys[0].mTime : 0);
    }
    return start;
}

static size_t most_tracks(const sp_converter *work, const struct aiAnimation *animation)
{
    size_t count = 3 * (size_t)animation->mNumChannels;
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++) {
        int node = find_morphed_node(work, animation->mMorphMeshChannels[i]);
        count += node == SP_NONE ? 0 : 1 + (size_t)work->mesh_children[node];
    }
    return count;
}

static bool read_clip(const sp_converter *work, const struct aiAnimation *animation,
                      sp_model_clip *clip)
{
    double rate = animation->mTicksPerSecond;
    clip_reader read = {work, clip, rate > 0 ? rate : DEFAULT_TICKS_PER_SECOND,
                        find_start(animation)};
    clip->name = sp_convert_name(work, &animation->mName);
    clip->tracks = sp_converter_alloc(work, most_tracks(work, animation), sizeof *clip->tracks);
    bool done = clip->name && clip->tracks;
    for (unsigned i = 0; done && i < animation->mNumChannels; i++) {
        done = read_node_channel(&read, animation->mChannels[i]);
    }
    for (unsigned i = 0; done && i < animation->mNumMorphMeshChannels; i++) {
        done = read_morph_channel(&read, animation->mMorphMeshChannels[i]);
    }
    if (done && read.lost) {
        sp_model_warn(work->source,
                      "clip \"%s\" leaves out %d keys or channels that are out of order, not "
                      "finite or for no node",
                      clip->name, read.lost);
    }
    return done;
}

bool sp_convert_clips(sp_converter *work)
{
    sp_model_description *model = work->model;
    model->clips = sp_converter_alloc(work, work->scene->mNumAnimations, sizeof *model->clips);
    bool done = model->clips != NULL;
    for (unsigned i = 0; done && i < work->scene->mNumAnimations; i++) {
        done = read_clip(work, work->scene->mAnimations[i], &model->clips[model->clip_count++]);
    }
    return done;
}
