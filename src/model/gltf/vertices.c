// A primitive's attributes and morph targets.
#include "model/gltf/primitive.h"

#include <stdio.h>

enum {
    ATTRIBUTE_NAME_SIZE = 32
};

// One that is shorter than POSITION can't be used, but the shape is still worth showing.
static const sp_gltf_accessor *check_count(const sp_gltf_primitive *primitive, const char *name,
                                           const sp_gltf_accessor *accessor)
{
    if (accessor && accessor->count < primitive->source_count) {
        sp_gltf_warn(primitive->json, SP_GLTF_WARN_ATTRIBUTE,
                     "%s has %zu elements for %zu vertices, so it is left out", name,
                     accessor->count, primitive->source_count);
        return NULL;
    }
    return accessor;
}

const sp_gltf_accessor *sp_gltf_attribute(sp_gltf_primitive *primitive, const char *name, int least,
                                          int most)
{
#if SP_HAS_DRACO
    const sp_gltf_accessor *decoded = sp_gltf_draco_attribute(primitive, name);
    if (decoded) {
        bool fits = sp_gltf_check_width(primitive->json, name, decoded, least, most);
        return fits ? check_count(primitive, name, decoded) : NULL;
    }
#endif
    return check_count(primitive, name,
                       sp_gltf_get_accessor(primitive->attributes, name, least, most));
}

static const sp_gltf_accessor *get_set(sp_gltf_primitive *primitive, const char *stem, int set,
                                       int least)
{
    char name[ATTRIBUTE_NAME_SIZE];
    snprintf(name, sizeof name, "%s_%d", stem, set);
    return sp_gltf_attribute(primitive, name, least, 4);
}

// Room for an item for each vertex, if there is an accessor to fill it from.
static void *make_room(const sp_gltf_primitive *primitive, const sp_gltf_accessor *accessor,
                       size_t size)
{
    return accessor ? sp_gltf_alloc(primitive->json, primitive->arena,
                                    primitive->geometry->vertex_count, size)
                    : NULL;
}

// A vertex's element, whose w is 1 unless it has one.
static sp_vec4 read_vertex(const sp_gltf_primitive *primitive, const sp_gltf_accessor *accessor,
                           int vertex)
{
    float numbers[4] = {0, 0, 0, 1};
    sp_gltf_read_element(accessor, primitive->sources[vertex], numbers);
    return (sp_vec4){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static sp_vec3 to_vector(sp_vec4 element)
{
    return (sp_vec3){element.x, element.y, -element.z};
}

// --- Attributes ---

static void read_uvs(sp_gltf_primitive *primitive)
{
    sp_geometry *geometry = primitive->geometry;
    for (int set = 0; set < SP_MAX_UV_SETS; set++) {
        const sp_gltf_accessor *accessor = get_set(primitive, "TEXCOORD", set, 2);
        sp_vec2 *more = set ? make_room(primitive, accessor, sizeof *more) : NULL;
        if (!accessor || (set && !more)) {
            continue;
        }
        for (int i = 0; i < geometry->vertex_count; i++) {
            sp_vec4 uv = read_vertex(primitive, accessor, i);
            *(more ? &more[i] : &geometry->vertices[i].uv) = (sp_vec2){uv.x, uv.y};
        }
        if (more) {
            geometry->more_uvs[set - 1] = more;
        }
    }
}

static void read_colors(sp_gltf_primitive *primitive)
{
    const sp_gltf_accessor *accessor = sp_gltf_attribute(primitive, "COLOR_0", 3, 4);
    sp_color *colors = make_room(primitive, accessor, sizeof *colors);
    if (!accessor || !colors) {
        return;
    }
    // Integers can only mean fractions here, though some exporters don't say so.
    sp_gltf_accessor fractions = *accessor;
    fractions.normalized = true;
    for (int i = 0; i < primitive->geometry->vertex_count; i++) {
        sp_vec4 color = read_vertex(primitive, &fractions, i);
        colors[i] = (sp_color){color.x, color.y, color.z, color.w};
    }
    primitive->geometry->colors = colors;
}

// The cross product of two mirrored vectors is the opposite of their mirrored cross product, so the
// sign changes.
static void read_tangents(sp_gltf_primitive *primitive)
{
    const sp_gltf_accessor *accessor = sp_gltf_attribute(primitive, "TANGENT", 3, 4);
    sp_vec4 *tangents = make_room(primitive, accessor, sizeof *tangents);
    for (int i = 0; accessor && tangents && i < primitive->geometry->vertex_count; i++) {
        sp_vec4 element = read_vertex(primitive, accessor, i);
        sp_vec3 along = sp_vec3_normalize(to_vector(element));
        tangents[i] = (sp_vec4){along.x, along.y, along.z, element.w < 0 ? 1.0f : -1.0f};
    }
    primitive->geometry->tangents = tangents;
}

void sp_gltf_read_vertices(sp_gltf_primitive *primitive, const sp_gltf_accessor *positions,
                           const sp_gltf_accessor *normals)
{
    sp_geometry *geometry = primitive->geometry;
    geometry->vertices = make_room(primitive, positions, sizeof(sp_vertex));
    if (!geometry->vertices) {
        return;
    }
    for (int i = 0; i < geometry->vertex_count; i++) {
        float position[3] = {0};
        if (!sp_gltf_read_element(positions, primitive->sources[i], position)) {
            sp_gltf_fail(primitive->json, "a position is not a finite number");
            return;
        }
        geometry->vertices[i].position = sp_gltf_vector(position);
        if (normals) {
            geometry->vertices[i].normal =
                sp_vec3_normalize(to_vector(read_vertex(primitive, normals, i)));
        }
    }
    read_uvs(primitive);
    read_colors(primitive);
    // Tangents count only with the normals that they were made for (glTF 2.0, 3.7.2.1).
    if (normals) {
        read_tangents(primitive);
    }
}

// --- Joints ---

static int count_influence_sets(sp_gltf_primitive *primitive)
{
    for (int set = 0;; set++) {
        bool has_joints = get_set(primitive, "JOINTS", set, 4) != NULL;
        bool has_weights = get_set(primitive, "WEIGHTS", set, 4) != NULL;
        if (has_joints != has_weights) {
            sp_gltf_warn(primitive->json, SP_GLTF_WARN_ATTRIBUTE,
                         "it has only one of JOINTS_%d and WEIGHTS_%d, which is left out", set,
                         set);
        }
        if (!has_joints || !has_weights) {
            return set;
        }
    }
}

// Returns the highest joint that counts.
static int read_influence_set(sp_gltf_primitive *primitive, int set)
{
    const sp_geometry *geometry = primitive->geometry;
    const sp_gltf_accessor *joints = get_set(primitive, "JOINTS", set, 4);
    const sp_gltf_accessor *weights = get_set(primitive, "WEIGHTS", set, 4);
    if (!joints || !weights) {
        return 0;
    }
    int highest = 0;
    for (int i = 0; i < geometry->vertex_count; i++) {
        sp_influence *influence = &geometry->influences[(size_t)i * geometry->influence_sets + set];
        float numbers[4] = {0};
        sp_gltf_read_element(joints, primitive->sources[i], numbers);
        sp_gltf_read_element(weights, primitive->sources[i], influence->weights);
        for (int k = 0; k < 4; k++) {
            bool counts = influence->weights[k] > 0;
            influence->weights[k] = counts ? influence->weights[k] : 0;
            influence->joints[k] = counts ? (uint16_t)sp_clamp(numbers[k], 0, UINT16_MAX) : 0;
            highest = influence->joints[k] > highest ? influence->joints[k] : highest;
        }
    }
    return highest;
}

int sp_gltf_read_influences(sp_gltf_primitive *primitive)
{
    sp_geometry *geometry = primitive->geometry;
    int sets = count_influence_sets(primitive);
    if (sets == 0) {
        return 0;
    }
    geometry->influence_sets = sets;
    geometry->influences = sp_gltf_alloc(primitive->json, primitive->arena, geometry->vertex_count,
                                         sets * sizeof(sp_influence));
    int highest = 0;
    for (int set = 0; geometry->influences && set < sets; set++) {
        int joint = read_influence_set(primitive, set);
        highest = joint > highest ? joint : highest;
    }
    return highest + 1;
}

// --- Morph targets ---

static sp_vec3 *read_shifts(const sp_gltf_primitive *primitive, sp_gltf_value target,
                            const char *name)
{
    const sp_gltf_accessor *accessor =
        check_count(primitive, name, sp_gltf_get_accessor(target, name, 3, 4));
    if (!accessor || accessor->stride == 0) {
        return NULL;
    }
    sp_vec3 *shifts = make_room(primitive, accessor, sizeof *shifts);
    for (int i = 0; shifts && i < primitive->geometry->vertex_count; i++) {
        shifts[i] = to_vector(read_vertex(primitive, accessor, i));
    }
    return shifts;
}

static void read_target(const sp_gltf_primitive *primitive, sp_gltf_value json, bool has_normals,
                        sp_morph_target *target)
{
    static const char *const unread[] = {"TEXCOORD_0", "TEXCOORD_1", "COLOR_0"};
    target->positions = read_shifts(primitive, json, "POSITION");
    if (has_normals) {
        target->normals = read_shifts(primitive, json, "NORMAL");
    }
    if (primitive->geometry->tangents) {
        target->tangents = read_shifts(primitive, json, "TANGENT");
    }
    for (size_t i = 0; i < SP_COUNT_OF(unread); i++) {
        if (sp_gltf_follow(json, unread[i], SP_GLTF_ACCESSORS).json) {
            sp_gltf_warn(json, SP_GLTF_WARN_TARGET, "morphing %s is not supported", unread[i]);
        }
    }
}

void sp_gltf_read_targets(sp_gltf_primitive *primitive, int count, bool has_normals)
{
    sp_morph_target *targets =
        count ? sp_gltf_alloc(primitive->json, primitive->arena, count, sizeof *targets) : NULL;
    if (!targets) {
        return;
    }
    primitive->geometry->targets = targets;
    primitive->geometry->target_count = count;
    SP_GLTF_EACH (target, sp_gltf_array(primitive->json, "targets")) {
        read_target(primitive, target, has_normals, targets++);
    }
}
