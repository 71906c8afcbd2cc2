// Joining placed and coloured shapes into one geometry.
#include <southpaw/parts.h>

#include "base/memory.h"
#include "scene/geometry.h"
#include "scene/values.h"

#include <southpaw/random.h>

#include <stdlib.h>

// The colours share its allocation, which is how sp_geometry_destroy() frees them.
typedef struct colored_geometry {
    sp_geometry geometry;
    sp_color colors[];
} colored_geometry;

static bool check_source(const sp_geometry *source)
{
    if (!sp_geometry_check(source)) {
        return false;
    }
    bool rich = source->tangents || source->influences || source->target_count;
    for (int i = 0; i < SP_MAX_UV_SETS - 1; i++) {
        rich = rich || source->more_uvs[i];
    }
    return (source->topology == SP_TOPOLOGY_TRIANGLES || sp_fail("only triangles are joined")) &&
           (!rich || sp_fail("tangents, more_uvs, influences and targets are not joined"));
}

// Checks a part, and generates its shape if it has no geometry.
static bool prepare(const sp_mesh_part *part, sp_geometry **shape)
{
    if (!sp_check_vec3("position", part->position) || !sp_check_vec3("scale", part->scale) ||
        !sp_check_vec3("angles", part->angles) || !sp_check_color("color", part->color) ||
        !sp_check_amount("jitter", part->jitter)) {
        return false;
    }
    if (part->geometry) {
        return check_source(part->geometry);
    }
    *shape = sp_geometry_create(&part->shape);
    return *shape != NULL;
}

static sp_geometry *allocate(int64_t vertices, int64_t indices)
{
    colored_geometry *block = sp_alloc(1, sizeof *block + (size_t)vertices * sizeof(sp_color));
    if (!block) {
        return NULL;
    }
    sp_geometry *geometry = &block->geometry;
    geometry->colors = block->colors;
    geometry->vertices = sp_alloc((size_t)vertices, sizeof *geometry->vertices);
    geometry->indices = sp_alloc((size_t)indices, sizeof *geometry->indices);
    if (!geometry->vertices || !geometry->indices) {
        sp_geometry_destroy(geometry);
        return NULL;
    }
    return geometry;
}

// The noise is as fine as lets neighbours move apart without often passing each other.
static sp_vec3 jittered(sp_vec3 point, float jitter)
{
    if (jitter == 0) {
        return point;
    }
    sp_vec3 at = sp_vec3_scale(point, 0.3f / jitter);
    sp_vec3 offset = {sp_noise(at, 1, 0), sp_noise(at, 1, 1), sp_noise(at, 1, 2)};
    return sp_vec3_step(point, offset, jitter);
}

static void flatten(sp_vertex corners[3])
{
    sp_vec3 along = sp_vec3_subtract(corners[1].position, corners[0].position);
    sp_vec3 across = sp_vec3_subtract(corners[2].position, corners[0].position);
    sp_vec3 normal = sp_vec3_normalize(sp_vec3_cross(along, across));
    for (int i = 0; i < 3 && !sp_vec3_is_zero(normal); i++) {
        corners[i].normal = normal;
    }
}

// A mirror turns triangles inside out, unless two corners of each change places.
static uint32_t wound_index(const sp_geometry *source, int corner, bool mirrored)
{
    static const int SWAP[3] = {0, 1, -1};
    return sp_geometry_index(source, corner + (mirrored ? SWAP[corner % 3] : 0));
}

static int vertices_of(const sp_mesh_part *part, const sp_geometry *source)
{
    return part->faceted ? sp_geometry_corners(source) : source->vertex_count;
}

static void append(sp_geometry *whole, const sp_mesh_part *part, const sp_geometry *source)
{
    sp_mat4 place = sp_mat4_compose(
        sp_vec3_is_zero(part->scale) ? (sp_vec3){1, 1, 1} : part->scale,
        sp_quat_from_euler(part->angles.x, part->angles.y, part->angles.z), part->position);
    sp_mat4 turn = sp_mat4_normal(place);
    bool mirrored = sp_mat4_determinant(place) < 0;
    sp_color tint = sp_color_or(part->color, SP_WHITE);
    int first = whole->vertex_count;
    for (int i = 0; i < vertices_of(part, source); i++) {
        uint32_t from = part->faceted ? wound_index(source, i, mirrored) : (uint32_t)i;
        sp_vertex vertex = source->vertices[from];
        vertex.position = jittered(sp_vec3_transform_point(vertex.position, place), part->jitter);
        vertex.normal = sp_vec3_normalize(sp_vec3_transform_direction(vertex.normal, turn));
        sp_color own = source->colors ? source->colors[from] : SP_WHITE;
        whole->colors[first + i] =
            (sp_color){own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a};
        whole->vertices[whole->vertex_count++] = vertex;
        if (part->faceted && i % 3 == 2) {
            flatten(&whole->vertices[first + i - 2]);
        }
    }
    for (int i = 0; i < sp_geometry_corners(source); i++) {
        uint32_t index = part->faceted ? (uint32_t)i : wound_index(source, i, mirrored);
        whole->indices[whole->index_count++] = (uint32_t)first + index;
    }
}

// Leaves the shapes that it generates in `shapes`, whether or not it fails.
static sp_geometry *join(const sp_mesh_part *parts, int count, sp_geometry **shapes)
{
    int64_t vertices = 0;
    int64_t indices = 0;
    for (int i = 0; i < count; i++) {
        if (!prepare(&parts[i], &shapes[i])) {
            sp_fail("part %d: %s", i, sp_error());
            return NULL;
        }
        const sp_geometry *source = shapes[i] ? shapes[i] : parts[i].geometry;
        vertices += vertices_of(&parts[i], source);
        indices += sp_geometry_corners(source);
        if (vertices > SP_MAX_GEOMETRY_VERTICES || indices > SP_MAX_GEOMETRY_INDICES) {
            sp_fail("part %d passes the limit of %d vertices or %d indices", i,
                    SP_MAX_GEOMETRY_VERTICES, SP_MAX_GEOMETRY_INDICES);
            return NULL;
        }
    }
    sp_geometry *whole = allocate(vertices, indices);
    for (int i = 0; whole && i < count; i++) {
        append(whole, &parts[i], shapes[i] ? shapes[i] : parts[i].geometry);
    }
    return whole;
}

sp_geometry *sp_geometry_from_parts(const sp_mesh_part *parts, int count)
{
    if (!parts || count < 1) {
        sp_fail("parts: there must be at least one");
        return NULL;
    }
    sp_geometry **shapes = sp_alloc((size_t)count, sizeof(sp_geometry *));
    sp_geometry *whole = shapes ? join(parts, count, shapes) : NULL;
    for (int i = 0; shapes && i < count; i++) {
        sp_geometry_destroy(shapes[i]);
    }
    free(shapes);
    return whole;
}

sp_mesh sp_mesh_from_parts(sp_scene *scene, const sp_mesh_part *parts, int count)
{
    sp_geometry *geometry = sp_geometry_from_parts(parts, count);
    sp_mesh mesh = geometry ? sp_mesh_create(scene, geometry) : (sp_mesh){0};
    sp_geometry_destroy(geometry);
    return mesh;
}
